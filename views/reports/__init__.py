"""The reports of `clte diff` and `clte check`, one module a format."""
