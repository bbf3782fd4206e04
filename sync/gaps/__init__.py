"""Two articles on one subject, which are no translations: what each has that the other lacks."""
