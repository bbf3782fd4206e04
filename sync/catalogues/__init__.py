"""Strings that are matched by key: plural forms, and the pairing."""
