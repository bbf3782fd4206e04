"""Strings with keys. A plural form's key ends in its category, as `files[one]` does."""
