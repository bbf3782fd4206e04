"""Memories made from users' files, and the one that `clte check` keeps for a project."""
