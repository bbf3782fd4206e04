"""Lucene indexes, their titles and their random-indexing vectors."""
