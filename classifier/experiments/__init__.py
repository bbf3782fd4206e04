"""Training and evaluating on labelled pairs."""
