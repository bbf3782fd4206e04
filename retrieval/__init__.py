"""Queries, searching, reranking and runs."""
