"""Strings that are matched by key: a reader for each format, plural forms, and the pairing."""
