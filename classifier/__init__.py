"""Pair files, features, the systems, training and evaluation."""
