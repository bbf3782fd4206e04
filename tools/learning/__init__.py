"""The training of the judge: its recipe, its network, its losses, and its validation."""
