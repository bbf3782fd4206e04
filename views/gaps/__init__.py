"""Two articles' gaps and a ranking of many, as text, JSON lines or a page; and the answer to a statement."""
