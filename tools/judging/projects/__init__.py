"""Pairs from real projects: documentation, its edits, and interface strings."""
