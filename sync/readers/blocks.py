"""What a reader of markup gives."""

Block = tuple[int, str]
"""A line number from 0, and prose."""
