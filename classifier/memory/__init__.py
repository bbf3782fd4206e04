"""What a project's own translations add to a decision, and to its findings."""
