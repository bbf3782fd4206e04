"""Files of pairs, and files of verdicts."""
