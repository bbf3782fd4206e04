"""Wikipedia dumps: download them, read them, and turn wikitext into prose."""
