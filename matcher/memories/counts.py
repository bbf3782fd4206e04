"""What a memory has counted in one pair of languages, as memory-mapped arrays. It needs no Java."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np

from ...files.archives import Arrays, part
from .stems import number_of, parts_of

Number = TypeVar("Number", int, np.ndarray)
UNKNOWN = -1


def identity(source: Number, target: Number) -> Number:
    """Of an entry, from its two `Words.whole`."""
    return source ^ (target >> 1)


class Rendering(NamedTuple):
    """A word of the other language, and the number of entries in which it is the one."""

    word: int
    entries: int


class Side:
    """The words of one language, each known by its place in `df`, the number of entries that have it.

    `steady` counts the entries in which a word has a rendering that another entry has too.
    """

    def __init__(self, lang: str, arrays: Arrays) -> None:
        self.lang, self._arrays, self.df, self.steady = lang, arrays, arrays["df"], arrays["steady"]
        self._place, self.words = lru_cache(100_000)(self._place_of), lru_cache(100_000)(self._words)

    def _place_of(self, stem: str) -> int:
        at = int((numbers := self._arrays["numbers"]).searchsorted(own := number_of(stem)))
        return at if at < len(numbers) and numbers[at] == own else UNKNOWN

    def _uses(self, stem: str) -> int:
        return 0 if (at := self._place(stem)) == UNKNOWN else int(self.df[at])

    def _words(self, form: str, stem: str) -> tuple[int, ...]:
        """A word as it is written, or its parts."""
        stems = [stem] if self._place(stem) != UNKNOWN else parts_of(form, self.lang, self._uses)
        return tuple(map(self._place, stems))

    def _names(self, word: int) -> list[str]:
        return (
            self._arrays["names"][slice(*self._arrays["name_starts"][word : word + 2])].tobytes().decode().split("\t")
        )

    def stem(self, word: int) -> str:
        return self._names(word)[0]

    def forms(self, word: int) -> list[str]:
        """As the project writes it, the usual way first."""
        return self._names(word)[1:]

    def renderings(self, word: int, most: int = 1) -> list[Rendering]:
        """The commonest first."""
        start, end = self._arrays["starts"][word : word + 2] if word != UNKNOWN else (0, 0)
        own = (self._arrays[name][start : min(end, start + most)].tolist() for name in ("partners", "counts"))
        return list(map(Rendering, *own))

    def beside(self, whole: int) -> list[int]:
        """The `Words.whole` of each text that an entry has beside this one."""
        wholes = self._arrays["wholes"]
        return self._arrays["other_wholes"][wholes.searchsorted(whole) : wholes.searchsorted(whole, "right")].tolist()


class Counts:
    """A link joins a source's word to the one that renders it. `cells` has those that occur, and `links` how often."""

    def __init__(self, langs: Sequence[str], arrays: Arrays) -> None:
        self.sides = [Side(lang, part(arrays, name)) for lang, name in zip(langs, ("source", "target"))]
        self._arrays = part(arrays, "links")
        self.cells, self.links = self._arrays["cells"], self._arrays["counts"]

    def cell(self, source: np.ndarray, target: np.ndarray) -> np.ndarray:
        return source * len(self.sides[1].df) + target

    def row(self, wholes: Sequence[int]) -> int | None:
        """That in which the memory has counted an entry. Its copies and its message's other forms have the same."""
        at = int((entries := self._arrays["entries"]).searchsorted(own := identity(*wholes)))
        return int(self._arrays["rows"][at]) if at < len(entries) and entries[at] == own else None

    def own_links(self, row: int | None) -> np.ndarray | None:
        """Their places in `cells`."""
        return None if row is None else self._arrays["own"][slice(*self._arrays["own_starts"][row : row + 2])]

    def has_twin(self, wholes: Sequence[int], side: int, row: int | None) -> bool:
        """Whether an entry of another row has this side's text beside another."""
        others = (one for one in self.sides[side].beside(wholes[side]) if one != wholes[1 - side])
        return any(self.row((one, wholes[1]) if side else (wholes[0], one)) != row for one in others)
