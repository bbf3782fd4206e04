"""Lexicons, word matching, match scores and cross-language search."""
