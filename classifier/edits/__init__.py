"""From an edit of a source, and its translation, to one of three: stale, updated or unharmed."""
