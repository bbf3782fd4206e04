"""Language packs: each language's words, in one shared space of meanings."""
