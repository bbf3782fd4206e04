"""Faces to people and other programs: terminal views, HTTP, the web page and PyTerrier."""
