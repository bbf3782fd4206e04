"""The making of the trained judge: its pairs, and its training."""
