"""Exact checks. A pair that fails one does not say the same thing, whatever a system makes of it."""
