"""Count a memory's entries in one pair of languages. `counts.py` says what the arrays are."""

from array import array
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from ...files.archives import Arrays, nested
from ...language.terms import terms_for
from ...language.words.tokens import fold
from ..batch import edges
from .counts import identity
from .linking import links
from .stems import Words, number_of, parts_of, stem_of

_MOST_WORDS = 150  # of a text that is counted; a longer one says little of any word
_FORMS, _AS_LEMMA = 3, 8  # how many are kept of a stem; the weight of one that is its lemma


class _Side:
    def __init__(self, lang: str) -> None:
        self._lang, self._forms, self._words, self._sizes = lang, dict[str, int](), array("i"), array("i")

    def add(self, words: Words) -> None:
        self._words.extend(self._forms.setdefault(form, len(self._forms)) for form in words.forms)
        self._sizes.append(len(words.forms))

    def _spellings(
        self, whole: Sequence[str], parts: Sequence[Sequence[str]], uses: np.ndarray
    ) -> dict[str, list[str]]:
        """Each stem's commonest forms, in any capitals once."""
        lang, found, forms = self._lang, dict[str, list[str]](), list(self._forms)
        weights = uses * [_AS_LEMMA if fold(one, lang) == terms_for(lang).term(one) else 1 for one in forms]
        for at in sorted(range(len(forms)), key=lambda at: (-weights[at], forms[at])):
            own = found.setdefault(whole[at], [])
            is_new = len(own) < _FORMS and all(one.casefold() != forms[at].casefold() for one in own)
            own += [forms[at]] * is_new
        return {one: found.get(one, [one]) for own in parts for one in own}

    def counted(self) -> tuple[csr_array, Arrays]:
        """Which entry has which stem, and the stems' own arrays."""
        words, whole = np.asarray(self._words), [stem_of(form, self._lang) for form in self._forms]
        form_uses, uses = np.bincount(words), dict[str, int]()
        for one, count in zip(whole, form_uses.tolist()):
            uses[one] = uses.get(one, 0) + count
        parts = [parts_of(form, self._lang, lambda one: uses.get(one, 0)) for form in self._forms]
        spellings = self._spellings(whole, parts, form_uses)
        stems = sorted(spellings, key=number_of)
        columns = dict(zip(stems, range(len(stems))))
        by_form = _matrix(np.array([columns[one] for own in parts for one in own], int), [*map(len, parts)], len(stems))
        matrix = csr_array(_matrix(words, self._sizes, len(whole)) @ by_form)
        matrix.data[:] = 1
        matrix.sort_indices()
        names = ["\t".join([one, *spellings[one]]).encode() for one in stems]
        return matrix, {
            "numbers": np.array([*map(number_of, stems)], np.int64),
            "df": matrix.sum(axis=0).astype(np.int32),
            "names": np.frombuffer(b"".join(names), np.uint8),
            "name_starts": edges(np.array([*map(len, names)], int)),
        }


def _matrix(columns: np.ndarray, sizes: Sequence[int], width: int) -> csr_array:
    starts = edges(np.array(sizes, int)).astype(np.int32)
    return csr_array((np.ones(len(columns), np.int32), columns.astype(np.int32), starts), (len(sizes), width))


def _renderings(words: np.ndarray, partners: np.ndarray, counts: np.ndarray, size: int) -> Arrays:
    order = np.lexsort((partners, -counts, words))
    found = {"partners": partners[order].astype(np.int32), "counts": counts[order]}
    return found | {"starts": edges(np.bincount(words, minlength=size))}


def _steady(entries: np.ndarray, words: np.ndarray, size: int) -> np.ndarray:
    return np.bincount(np.unique(entries.astype(np.int64) * size + words) % max(size, 1), minlength=size)


class Tally:
    """It takes the entries one by one, as rows. Those with the same stems share one, and so do a message's forms."""

    def __init__(self, langs: Sequence[str]) -> None:
        self._sides, self._wholes, self._rows = [_Side(lang) for lang in langs], array("q"), dict[int, int]()
        self._size, self._last = 0, None

    def add(self, words: Sequence[Words], wholes: Sequence[int], is_form: bool) -> None:
        if (own := identity(*wholes)) in self._rows:
            self._last = self._last if is_form else self._rows[own]
            return
        if not is_form or self._last is None:
            if not all(0 < len(one.forms) <= _MOST_WORDS for one in words):
                self._last = None
                return
            self._size, self._last = self._size + 1, self._size
            for side, one in zip(self._sides, words):
                side.add(one)
        self._rows[own] = self._last
        self._wholes.extend([*wholes, self._last])

    def _counted(self) -> Iterator[tuple[csr_array, Arrays]]:
        self._rows.clear()
        while self._sides:
            yield self._sides.pop(0).counted()

    def arrays(self) -> Arrays:
        """It can be asked once."""
        (first, sources), (second, targets) = self._counted()
        sizes, (entries, *words) = (len(sources["df"]), len(targets["df"])), links(first, second)
        del first, second
        own = words[0].astype(np.int64) * sizes[1] + words[1]
        cells, counts = np.unique(own, return_counts=True)
        counts, own, both = counts.astype(np.int32), cells.searchsorted(own), np.divmod(cells, max(sizes[1], 1))
        (*wholes, rows), is_steady = np.asarray(self._wholes).reshape(-1, 3).T, counts[own] > 1
        for side, arrays in enumerate((sources, targets)):
            arrays |= _renderings(both[side], both[1 - side], counts, sizes[side])
            arrays["steady"] = _steady(entries[is_steady], words[side][is_steady], sizes[side]).astype(np.int32)
            order = np.lexsort((wholes[1 - side], wholes[side]))
            arrays |= {"wholes": wholes[side][order], "other_wholes": wholes[1 - side][order]}
        order = (identities := identity(*wholes)).argsort()
        found = {"cells": cells, "counts": counts, "entries": identities[order], "rows": rows[order].astype(np.int32)}
        found["own"] = own[entries.argsort()].astype(np.int32)
        found["own_starts"] = edges(np.bincount(entries, minlength=self._size))
        return nested(source=sources, target=targets, links=found)
