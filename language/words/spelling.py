"""Spelling that survives a change of language, or of script."""

import re

import regex
from anyascii import anyascii

from .tokens import unaccent

_SOUNDS = {"ph": "f", "th": "t", "ch": "c", "qu": "c", "k": "c", "z": "c", "y": "i", "j": "i", "w": "v"}
_SOUND = re.compile("|".join(_SOUNDS))
_SILENT = re.compile(r"(.)(?=\1)|^e(?=s[ptc])|[^a-z0-9]")
_NOT_LATIN = regex.compile(r"[^\P{L}\p{Latin}]")
_DIGRAPHS = {"ph": "f", "ch": "s", "sh": "s", "zh": "s", "dzh": "s", "ts": "s", "ng": "n", "x": "ks"}
_DIGRAPH = re.compile("dzh|ph|ch|sh|zh|ts|ng$|x(?!i|u)|c(?=[eiy])")
_CONSONANTS = str.maketrans("bpfvdtkgcqszjxrlmn", "ppppttkkkkssssllmn", "aeiouyhw")


def is_latin(key: str) -> bool:
    return key.isascii() or not _NOT_LATIN.search(key)


def romanised(key: str) -> str:
    """A folded word in ASCII."""
    return key if key.isascii() else anyascii(unaccent(key).replace("œ", "e")).lower()


def skeleton(key: str) -> str:
    """A folded word in Latin letters, without what cognates differ in: filosofía and philosophy become alike."""
    if not key.isalpha() and any(map(str.isdigit, key)):
        return key
    return _SILENT.sub("", _SOUND.sub(lambda sound: _SOUNDS[sound[0]], romanised(key))) or key


def consonants(key: str) -> str:
    """A word's consonants by class. They outlast a script that has no vowels, or adds some: Tesla, تسلا, テスラ."""
    letters = _DIGRAPH.sub(lambda found: _DIGRAPHS.get(found[0], "s"), re.sub("[^a-z]", "", romanised(key)))
    return re.sub(r"(.)(?=\1)", "", letters.translate(_CONSONANTS))
