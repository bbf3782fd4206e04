"""Transformers on a CPU, in 8-bit integers."""
