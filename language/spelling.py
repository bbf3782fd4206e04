"""Spelling that survives a change of language."""

import re

from .tokens import unaccent

_SOUNDS = {"ph": "f", "th": "t", "ch": "c", "qu": "c", "k": "c", "z": "c", "y": "i", "j": "i", "w": "v", "œ": "e"}
_SOUND = re.compile("|".join(_SOUNDS))
_SILENT = re.compile(r"(.)(?=\1)|^e(?=s[ptc])|'")


def skeleton(key: str) -> str:
    """A folded word without what cognates differ in: filosofía and philosophy become filosofia and filosofi."""
    if not key.isalpha() and any(map(str.isdigit, key)):
        return key
    return _SILENT.sub("", _SOUND.sub(lambda sound: _SOUNDS[sound[0]], unaccent(key)))
