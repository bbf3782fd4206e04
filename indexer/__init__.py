"""Dumps, wikitext, Lucene indexes and random-indexing vectors."""
