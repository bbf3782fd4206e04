"""A project's own translations: stored, searched, and counted."""
