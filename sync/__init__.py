"""Whole documents: read them, align their sentences and report what each side lacks."""
