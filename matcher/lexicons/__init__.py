"""Translations: from the language packs, added dictionaries and Wikipedia's titles."""
