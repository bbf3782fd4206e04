"""What a neural model makes of a whole pair."""
