"""What git knows of a project's files: their earlier versions, and what has changed since a commit."""
