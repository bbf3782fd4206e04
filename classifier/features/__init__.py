"""Each system's features, as named columns."""
