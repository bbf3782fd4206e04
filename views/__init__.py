"""Results as terminal text, HTML and plots."""
