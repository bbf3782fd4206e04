"""Tokens, sentences, lemmas, tags, names, numbers and language detection."""
