"""Where another text says what a sentence says: covered, partly, new, or in conflict."""
