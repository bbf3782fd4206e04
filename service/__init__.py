"""Faces to other programs: HTTP with the web page, and PyTerrier."""
