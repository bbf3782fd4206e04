"""Which sentences of two texts correspond."""
