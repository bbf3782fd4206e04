"""Numbers and dates by value."""
