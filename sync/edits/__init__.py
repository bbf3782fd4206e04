"""What an edit of the source has done to its translation."""
