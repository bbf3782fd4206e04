"""Words: their breaks, keys, lemmas, tags, parts, spellings and frequencies."""
