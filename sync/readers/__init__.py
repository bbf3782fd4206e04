"""Readers of documents and of catalogues, one module a format."""
