"""What the screen knows of one word or mark, as a row of a table that the kernel reads."""

import re
import struct
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ...language.analysis import CONTENT_TAGS, Token, negates
from ...language.codes import BUILT_IN
from ...language.detect import word_votes
from ...language.values.quantities import Quantity, may_start_quantity, quantities
from ...language.values.units import UNIT_NUMBERS, Unit, unit_after
from ...language.values.weekdays import weekdays
from ...language.words.lemmas import lemma
from ...language.words.negation import denies, may_deny
from ...language.words.spelling import consonants, is_latin, skeleton
from ...language.words.tokens import fold, is_stop, is_word
from ...matcher.passage import PassageReader

WORD, CONTENT, CAPITAL, PLAIN, LISTED, LATIN, DENIES, FIRM, DIGITS, MODIFIER, STOP, COMMA, SIGN = (
    1 << n for n in range(13)
)
"""A `PLAIN` word starts with a letter that is no capital. A `FIRM` one is surely a number, a month or a weekday.
A `MODIFIER` changes a number, as "million" and a minus do. A `SIGN` may be a link, code or a placeholder."""
INSIDE, MAY_DENY = 1 << 13, 1 << 14
"""A word that `DENIES` by a part `INSIDE` it; and one such as "unclear", which may answer a negation."""
OPTIONS = 16
_FIELDS: list[Any] = [(name, "i8") for name in ("key", "root", "value")]
_FIELDS += [(name, "u8") for name in ("units", "spelling", "more_spelling", "sounds", "more_sounds")]
_FIELDS += [("options", "i8", OPTIONS), ("scores", "f4", OPTIONS), ("row", "i4"), ("zipf", "f4"), ("flags", "i4")]
RECORD = np.dtype([*_FIELDS, ("votes", "u1", len(BUILT_IN))], align=True)
"""`key`, `root` and `options` are hashes of its forms and of its translations; `spelling` and `sounds` are sets of two
letters, as bits; `row` is that of its meaning in the pack, or -1."""
_FORM = struct.Struct(f"=3qQ16s16s{OPTIONS}q{OPTIONS}fifi{len(BUILT_IN)}s")
_NO_OPTIONS, _SCALE, _NUMBER_ZIPF, _UNLISTED_ZIPF = (0,) * OPTIONS, 100, 3.5, 2.0
MARKS, _OPENING = ',.;:!?()"“”', re.compile(r"[`<{%]")
_COMMAS, _MINUS = frozenset(",;:，、；：،"), "minus"


def _bits(letters: str) -> bytes:
    found = 0
    for first, second in pairwise(f" {letters}".encode()):
        found |= 1 << (first * 37 + second) % 128
    return found.to_bytes(16, "little")


def _unit_bits(units: frozenset[Unit]) -> int:
    """No two of one kind share a bit."""
    return sum({1 << UNIT_NUMBERS[unit] % 64 for unit in units})


def _packed(flags: int, value: object = None, units: int = 0) -> bytes:
    own = hash(repr(value)) if value is not None else 0
    return _FORM.pack(0, 0, own, units, b"", b"", *_NO_OPTIONS, *_NO_OPTIONS, -1, 0, flags, b"").ljust(RECORD.itemsize)


MINUS_RECORD = _packed(FIRM | MODIFIER, _MINUS)


def sign_record(piece: str) -> bytes:
    """It has a key, unless what it marks may go on past the next space."""
    key = 0 if _OPENING.search(piece) else hash(piece.strip(MARKS))
    return struct.pack("=q", key) + _packed(SIGN)[8:]


def _value(token: Token, found: Sequence[Quantity]) -> tuple[object, int]:
    """A date, a version, and a decimal that ends in a zero and so may be one, are equal only to the same text."""
    kind, value = found[0].kind, min(found[0].values, key=str)
    if isinstance(value, str):
        return value, FIRM
    if kind == "digits":
        return token.key if found[1:] or (value % 1 and token.key.endswith("0")) else float(value), DIGITS | FIRM
    return float(value), 0 if value in (0, 1) else FIRM | MODIFIER * (value >= _SCALE and not np.log10(value) % 1)


class Describer:
    """For the words of a reader's language. Only one of a pair's two needs translations."""

    def __init__(self, reader: PassageReader, translates: bool, by_sound: bool) -> None:
        self._reader, self._translates, self._by_sound = reader, translates, by_sound
        self.lang, self.pack = reader.lang, reader.pack

    def _quantity(self, token: Token) -> tuple[object, int, int]:
        """Its value, its flags, and the units that it may name."""
        text, lang = token.text, self.lang
        if day := next(weekdays([token._replace(key=token.key.replace(" ", ""))], lang, [0]), None):
            return f"day {day.number}", FIRM, 0
        if may_start_quantity(token, lang) and (found := list(quantities(text, [token], lang))):
            return *_value(token, found), _unit_bits(found[0].units)
        named = unit_after(text, 0, [token], lang)
        return None, 0, _unit_bits(named.units) if named else 0

    def _denial(self, token: Token) -> int:
        if denies(token, self.lang, self.pack):
            return DENIES if negates(token, self.lang) else DENIES | INSIDE
        return MAY_DENY * may_deny(token, [token.gloss], self.lang, self.pack)

    def _options(self, keys: tuple[str, str]) -> tuple:
        if not self._translates:
            return _NO_OPTIONS * 2
        get = self._reader.lexicon.translations
        found = get(keys[1]) | get(keys[0]) if keys[0] != keys[1] else get(keys[0])
        best, rest = sorted(found, key=found.__getitem__, reverse=True)[:OPTIONS], _NO_OPTIONS[len(found) :]
        return *map(hash, best), *rest, *map(found.__getitem__, best), *rest

    def mark(self, text: str) -> bytes:
        """The record of a mark, or of a unit that is written with several, as °C is."""
        named = unit_after(text, 0, [Token(0, len(text), text, text, text, "PUNCT", False, False)], self.lang)
        flags = STOP * is_stop(text) | COMMA * (text in _COMMAS)
        return _packed(flags, None, _unit_bits(named.units) if named else 0)

    def records(self, form: str) -> list[bytes]:
        """One; or for a compound that the pack lacks, one for each part."""
        lang, pack, key = self.lang, self.pack, fold(form, self.lang)
        if not is_word(form):
            return [self.mark(form)]
        root = lemma(form, lang) if " " not in form else key
        is_listed = key in pack.rows or root in pack.rows
        tag, gloss = pack.describe(key, root) if is_listed else (None, "")
        token = Token(0, len(form), form, key, root, tag or "NOUN", True, False, gloss)
        value, flags, units = self._quantity(token)
        flags |= WORD | LISTED * is_listed | LATIN * is_latin(key) | self._denial(token)
        flags |= CAPITAL if form[0].isupper() else PLAIN * form[0].isalpha()
        flags |= CONTENT * (token.tag in CONTENT_TAGS or bool(flags & DIGITS))
        spelt = (
            (b"", b"") if flags & DIGITS else (_bits(skeleton(key)), _bits(consonants(key)) if self._by_sound else b"")
        )
        common = hash(repr(value)) if value is not None else 0, units, *spelt
        votes, parts = (
            word_votes(form) if flags & PLAIN else b"",
            () if is_listed or flags & DIGITS else pack.parts(key),
        )
        found = []
        for keys in [(key, part) for part in parts] or [(key, root)]:
            row = pack.rows.get(keys[0], pack.rows.get(keys[1], -1))
            zipf = max(map(pack.zipf, keys)) or (_NUMBER_ZIPF if flags & DIGITS else _UNLISTED_ZIPF)
            record = _FORM.pack(*map(hash, keys), *common, *self._options(keys), row, zipf, flags, votes)
            found.append(record.ljust(RECORD.itemsize))
            votes, flags = b"", flags & ~PLAIN
        return found
