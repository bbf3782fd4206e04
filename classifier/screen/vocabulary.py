"""Texts as integers. What stands between two spaces is analysed once."""

from array import array
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ...language.locales import locale
from ...language.values.literals import may_have_literals
from ...language.words.tokens import fold, is_unspaced, tokenize
from .records import MARKS, MINUS_RECORD, RECORD, Describer, sign_record

_KEPT = 250_000  # records, or pieces; then all is forgotten, so that memory stays flat
_LONGEST_KEPT, _LONGEST_WORD = 30, 6  # characters of a piece, and of a word in a script without spaces
_MINUS, _SIZE = array("i", [0]).tobytes(), 4  # the first record's number, and the bytes of one


class _Remembered(dict[str, bytes]):
    def __init__(self, make: Callable[[str], bytes]) -> None:
        self._make = make

    def __missing__(self, key: str) -> bytes:
        found = self._make(key)
        if len(key) <= _LONGEST_KEPT:
            self[key] = found
        return found


class Vocabulary:
    """One language's. A word's number is its place among the `records`."""

    def __init__(self, describer: Describer) -> None:
        self._describer, self._lang, self._pack = describer, describer.lang, describer.pack
        self._forms, self._pieces = _Remembered(self._of_form), _Remembered(self._of_piece)
        self._joined = _Remembered(lambda both: b"1" * (fold(both.strip(MARKS), self._lang) in self._pack.rows))
        self._table = bytearray(MINUS_RECORD)
        meanings = self._pack.space.decode(self._pack.arrays["codes"])
        self.meanings = meanings / np.linalg.norm(meanings, axis=1, keepdims=True)

    @property
    def records(self) -> np.ndarray:
        """No text can be read while this is held."""
        return np.frombuffer(self._table, RECORD)

    def _listed_words(self, form: str) -> Iterator[str]:
        """The longest first."""
        while form:
            sizes = range(min(len(form), _LONGEST_WORD), 1, -1)
            size = next((size for size in sizes if fold(form[:size], self._lang) in self._pack.rows), 1)
            yield form[:size]
            form = form[size:]

    def _of_form(self, form: str) -> bytes:
        if len(form) > 1 and is_unspaced(form[0]) and len(form) < 5 and fold(form, self._lang) not in self._pack.rows:
            return b"".join(map(self._forms.__getitem__, self._listed_words(form)))
        return self._added(b"".join(self._describer.records(form)))

    def _added(self, records: bytes) -> bytes:
        first = len(self._table) // RECORD.itemsize
        self._table += records
        return array("i", range(first, len(self._table) // RECORD.itemsize)).tobytes()

    def _of_piece(self, piece: str) -> bytes:
        if piece.isalpha() and (piece.isascii() or not any(map(is_unspaced, piece))):
            return self._forms[piece]
        if piece[-1] in ",.;" and piece[:-1].isalpha() and not any(map(is_unspaced, piece)):
            return self._pieces[piece[:-1]] + self._forms[piece[-1]]
        if "-" in piece and (day := piece.strip(MARKS).replace("-", "").lower()) in locale(self._lang).weekdays:
            return self._of_piece(piece.lower().replace(piece.strip(MARKS).lower(), day))
        places = tokenize(piece, self._lang)
        for at in (at for at in range(len(places) - 1, 0, -1) if piece[places[at][0] - 1] == " "):  # two syllables
            places[at - 1 : at + 1] = [(places[at - 1][0], places[at][1])]
        found = b"".join([self._forms[piece[start:end]] for start, end in places])
        if "°" in piece:
            found = self._added(self._describer.mark(piece[piece.index("°") :][:2])) + found
        is_negative = piece.lstrip("(")[:1] in ("-", "−") and piece.lstrip("(")[1:2].isdigit()
        return (self._added(sign_record(piece)) if may_have_literals(piece) else b"") + _MINUS * is_negative + found

    def _syllables_joined(self, pieces: list[str]) -> Iterator[str]:
        at = 0
        while at < len(pieces):
            both = " ".join(pieces[at : at + 2])
            is_one = " " in both and self._joined[both]
            yield both if is_one else pieces[at]
            at += 1 + bool(is_one)

    def pieces(self, text: str) -> list[str]:
        return list(self._syllables_joined(text.split())) if self._pack.joins_syllables else text.split()

    def read(self, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """The numbers of all their words and marks; and where each text's start, and where the last's end."""
        if max(len(self._table) // RECORD.itemsize, len(self._pieces), len(self._joined)) > _KEPT:
            for known in (self._forms, self._pieces, self._joined):
                known.clear()
            self._table = bytearray(MINUS_RECORD)
        get = self._pieces.__getitem__
        found = [b"".join(map(get, self.pieces(text))) for text in texts]
        return np.frombuffer(b"".join(found), np.int32), np.cumsum([0, *map(len, found)]) // _SIZE

    def quoted(self, text: str, first: int, last: int) -> str:
        """The words and marks of a text from one of its `read` numbers to another."""
        found, at = [], 0
        for piece in self.pieces(text):
            size = len(self._pieces[piece]) // _SIZE
            if size and at <= last and first < at + size:  # in a script without spaces, by their shares of the piece
                shares = (
                    (max(0, first - at), min(size, last + 1 - at)) if is_unspaced(piece[-1]) or size > 6 else (0, size)
                )
                found.append(piece[len(piece) * shares[0] // size : -(-len(piece) * shares[1] // size)])
            at += size
        return " ".join(found)
