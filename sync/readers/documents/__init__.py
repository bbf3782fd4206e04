"""Prose, which is aligned sentence by sentence."""
