"""Which word answers which, and the match scores."""
