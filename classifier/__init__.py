"""From a pair of texts to a verdict."""
