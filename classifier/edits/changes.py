"""The words that an edit took out of a text and put in. Case, punctuation, markup and a mended typo are no change."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import regex
from rapidfuzz.distance import OSA, Indel

from ...language.words.tokens import Place
from ...matcher.passage import Passage

_JOINS = regex.compile(r"[`'’]|(?<!\d)\s+|\s+(?!\d)|(?<=\p{L})[-‐](?=\p{L})")
_SIGN = regex.compile(r"(?<![\w-])-(?=\d)|[%‰]|(?<=\p{L})\#")  # punctuation that says something
_SHORTENED = regex.compile(r"(?i)\b(?:ca|wo|sha)n['’]t\b|n['’]t\b")  # their lemmas spell them out
_LOOSE = regex.compile(r" ?([,:;=+|()\[\]{}]) ?")  # in code, beside which a space says nothing
MENTION = regex.compile(r"""(?<=(?<!\w)['"“‘«])\p{P}(?=['"”’»])|(?<=\s)[;\\#](?=\s)|(?<![\w-])-[A-Za-z](?![\w-])""")
"""A sign that the text speaks of, or a short option. It counts as code does."""
_MISSPELT, _COMMONER = 2.0, 1.0  # the Zipf frequency under which a word may be a typo; how far its mending lies above


class Change(NamedTuple):
    """A run that left the old text, and the one that entered the new text there. One of them may be empty."""

    left: Place
    entered: Place


class _Unit(NamedTuple):
    start: int
    end: int
    key: str
    is_literal: bool = False
    zipf: float | None = None
    """Of a plain word."""


def _literal_key(written: str, kind: str, value: str) -> str:
    if kind == "code":
        return _LOOSE.sub(r"\1", value)
    return written if kind == "placeholder" else value


def _units(passage: Passage) -> list[_Unit]:
    """Code, a link or a placeholder is one, and keeps its case."""
    found = [
        _Unit(start, end, _literal_key(passage.text[start:end], kind, value), True)
        for start, end, kind, value in passage.literals
    ]
    hidden, words = {at for one in found for at in range(one.start, one.end)}, dict(zip(passage.tokens, passage.words))
    for one in (one for one in MENTION.finditer(passage.text) if one.start() not in hidden):
        found.append(_Unit(*one.span(), one[0], True))
        hidden.update(range(*one.span()))
    shortened = {at for one in _SHORTENED.finditer(passage.text) for at in range(*one.span())}
    for token in (one for one in passage.everything if one.start not in hidden):
        is_symbol = unicodedata.category(token.text[0]) in ("Sc", "Sm", "So") or _SIGN.match(passage.text, token.start)
        if token.is_word or is_symbol:
            is_plain = token in words and token.text.isalpha() and not token.is_name
            key = token.lemma if token.start in shortened else token.key
            found.append(_Unit(token.start, token.end, key, zipf=words[token].zipf if is_plain else None))
    return sorted(found, key=lambda unit: unit.start)


def _is_mended(old: _Unit, new: _Unit) -> bool:
    if old.zipf is None or new.zipf is None or old.zipf >= min(_MISSPELT, new.zipf - _COMMONER):
        return False
    return old.key[0] == new.key[0] and OSA.distance(old.key, new.key) == 1


def _is_cosmetic(left: Sequence[_Unit], entered: Sequence[_Unit]) -> bool:
    if any(one.is_literal for one in left) and any(one.is_literal for one in entered):
        return False
    old, new = (_JOINS.sub("", " ".join(one.key for one in run).casefold()) for run in (left, entered))
    return old == new or (len(left) == len(entered) and all(map(_is_mended, left, entered)))


def _place(units: Sequence[_Unit], start: int, end: int) -> Place:
    after = units[start - 1].end if start else 0
    return (units[start].start, units[end - 1].end) if start < end else (after, after)


def _runs(old: Sequence[_Unit], new: Sequence[_Unit]) -> Iterator[tuple[int, int, int, int]]:
    kept = Indel.opcodes([one.key for one in old], [one.key for one in new]).as_matching_blocks()
    for (a, b, size), (c, d, _) in pairwise([(0, 0, 0), *kept]):
        if not _is_cosmetic(old[a + size : c], new[b + size : d]):
            yield a + size, c, b + size, d


def changes(old: Passage, new: Passage) -> list[Change]:
    """In the texts' order."""
    first, second = _units(old), _units(new)
    return [Change(_place(first, a, b), _place(second, c, d)) for a, b, c, d in _runs(first, second)]
