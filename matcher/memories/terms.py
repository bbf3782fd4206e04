"""A project's terms: the words and phrases that it uses far more than others do, and translates in a steady way."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import regex
from scipy.sparse import csr_array

from ...language.analysis import analyse
from ...language.grammar import grammar
from ...language.values.literals import literals
from ...language.words.frequency import zipf
from ...language.words.tokens import fold, is_unspaced
from ..batch import edges
from .counts import UNKNOWN, Side
from .linking import couples
from .memory import Bitext
from .stems import words_of

# Chosen on Godot's strings in six languages; benchmarks/memory.py reads others.
_MOST_ENTRIES, _LONGEST, _LEAST_USES = 60_000, (3, 4), 3
_COMMON = 5.75  # the Zipf frequency from which a word starts or ends no term
_LEAST_STRENGTH, _OF_ANOTHER, _LEAST_SHARE, _LEAST_OF_ANOTHER = 0.45, 0.2, 0.8, 0.1
_LONGER = 0.93  # a longer rendering is taken from this share of a shorter one's strength
_LINKS = 6  # of a word's commonest
_IN_NAMES = {"NOUN", "PROPN", "ADJ", "NUM", "X"}
_IDENTIFIER = regex.compile(r"\p{L}\p{Lu}")
_JOINS = regex.compile(r"[ \u200c'’·-]?")
Phrase = tuple[int, ...]


@dataclass(frozen=True)
class Term:
    """Of the `strings` that have the term, this `share` has one of the `translations`. The usual one is first."""

    term: str
    translations: list[str]
    strings: int
    share: float


class _Run(NamedTuple):
    phrase: Phrase
    written: str
    """It is empty for a part of a compound."""


def _runs(text: str, side: Side, longest: int) -> Iterator[_Run]:
    """Those that cross no mark and no placeholder, and have no common word at an end."""
    (places, forms, stems), hidden = words_of(text, side.lang), [one[:2] for one in literals(text)]
    parts = list(map(side.words, forms, stems))
    is_free = [UNKNOWN not in own and not any(a <= at[0] < b for a, b in hidden) for own, at in zip(parts, places)]
    can_end = [
        (len(form) > 1 or not form.isascii())
        and not form.isdigit()
        and zipf(fold(form, side.lang), side.lang) < _COMMON
        for form in forms
    ]
    for first in (at for at, form in enumerate(forms) if can_end[at] or form.lower() in grammar(side.lang).negations):
        yield from (_Run((one,), "") for one in parts[first] if len(parts[first]) > 1)
        for last in range(first, min(first + longest, len(forms))):
            if not is_free[last] or (last > first and not _JOINS.fullmatch(text, places[last - 1][1], places[last][0])):
                break
            if can_end[last]:
                yield _Run(sum(parts[first : last + 1], ()), text[places[first][0] : places[last][1]])


class _Phrases:
    """Those of one side that several texts have, as the columns of a matrix."""

    def __init__(self, texts: Sequence[str], side: Side, longest: int) -> None:
        uses = Counter(one for text in texts for one in {run.phrase for run in _runs(text, side, longest)})
        self.phrases, self._side = [one for one, count in uses.items() if count >= _LEAST_USES], side
        columns, rows = {one: at for at, one in enumerate(self.phrases)}, []
        self._spellings, self._weights = (
            [dict[int, str]() for _ in columns],
            [1 / (len(one) + 10) ** 2 for one in texts],
        )
        for at, text in enumerate(texts):
            runs = [run for run in _runs(text, side, longest) if run.phrase in columns]
            rows.append(sorted({columns[run.phrase] for run in runs}))
            for run in (one for one in runs if one.written):
                self._spellings[columns[run.phrase]][at] = run.written
        cells, starts = np.array([one for row in rows for one in row], int), edges(np.array([*map(len, rows)]))
        self.matrix = csr_array((np.ones(len(cells), np.int32), cells, starts), (len(rows), len(columns)))
        self._by_column = csr_array(self.matrix.T)

    def entries(self, column: int) -> set[int]:
        return set(self._by_column.indices[slice(*self._by_column.indptr[column : column + 2])].tolist())

    def written(self, column: int, among: Collection[int] = ()) -> str:
        """Its commonest form, in these entries if they have it. A short text is likelier to have the plain one."""
        every, forms, folded = self._spellings[column], defaultdict[str, float](float), defaultdict[str, float](float)
        for at in sorted(every.keys() & among or every):
            forms[every[at]] += 1 + 4 * every[at].islower()
            folded[every[at].casefold()] += self._weights[at]
        if not forms:
            return self._side.forms(self.phrases[column][0])[0]
        return max(forms, key=lambda one: (folded[one.casefold()], forms[one]))

    def spelling(self, column: int, form: str) -> set[int]:
        """The entries that have it in this form."""
        return {at for at, own in self._spellings[column].items() if own.casefold() == form.casefold()}


def _is_other(first: int, second: int, targets: _Phrases) -> bool:
    """Whether two renderings share no word, neither is written inside the other, and the first is no identifier."""
    if _IDENTIFIER.search(targets.written(first)):
        return False
    a, b = (targets.written(one).casefold() for one in (first, second))
    return set(targets.phrases[first]).isdisjoint(targets.phrases[second]) and a not in b and b not in a


def _chosen(entries: set[int], options: Sequence[tuple[float, int]], targets: _Phrases) -> list[int]:
    """The best rendering, and others that stand where it does not."""
    best = max(options)[0]
    near = (one for one in options if one[0] >= _LONGER * best)
    found = [max(near, key=lambda one: (len(targets.phrases[one[1]]), one[0]))[1]]
    left = entries - targets.entries(found[0])
    for _, column in sorted(options, reverse=True):
        own = targets.entries(column) & entries
        is_apart = len(own & left) >= max(_LEAST_USES, _LEAST_OF_ANOTHER * len(entries), _LEAST_SHARE * len(own))
        if is_apart and all(_is_other(column, one, targets) for one in found):
            found.append(column)
            left -= own
    return found


def _is_linked(own: Phrase, side: Side, other: Phrase) -> bool:
    """Whether a phrase's ends are rendered by the other, and do not only stand beside it."""
    return all(any(one.word in other for one in side.renderings(own[at], _LINKS)) for at in (0, -1))


def _options(
    source: Phrase, found: Sequence[tuple[float, int]], targets: _Phrases, bitext: Bitext
) -> list[tuple[float, int]]:
    """A phrase that goes with the term better than any other is its rendering, whatever else its words render."""
    own = [one for one in found if _is_linked(source, bitext.sides[0], targets.phrases[one[1]])]
    sure = [one for one in own if _is_linked(targets.phrases[one[1]], bitext.sides[1], source)]
    return sure + [one for one in own if sure and one[0] > max(sure)[0]]


def _is_a_name(term: str, lang: str) -> bool:
    """Whether a word or a phrase names something, and is no piece of a sentence."""
    words = [one for one in analyse(term, lang) if one.is_word]
    tags = ["ADJ" if one.tag == "VERB" and one.key != one.lemma and not words[2:] else one.tag for one in words]
    return len(tags) == 1 or ({*tags} <= _IN_NAMES and not {"NOUN", "PROPN"}.isdisjoint((tags[0], tags[-1])))


def _weight(term: Term, lang: str) -> float:
    """A rare word of the language weighs more, and so does a phrase. One that is not translated weighs less."""
    words = words_of(term.term, lang).forms
    rarity = _COMMON + 0.5 - min(zipf(fold(one, lang), lang) or 3 for one in words)
    is_phrase = len(words) > 1 and not is_unspaced(term.term[0])
    is_kept = term.term.casefold() == term.translations[0].casefold()
    return math.log(term.strings) * term.share * min(rarity, 3) * (1.2 if is_phrase else 1) * (0.7 if is_kept else 1)


def terms(bitext: Bitext) -> list[Term]:
    texts = sorted({one[:2] for one in bitext.sample(_MOST_ENTRIES)})
    sources, targets = (_Phrases([one[at] for one in texts], bitext.sides[at], _LONGEST[at]) for at in (0, 1))
    options, found = dict[int, list[tuple[float, int]]](), []
    for rows, columns, _, strengths in couples(sources.matrix, targets.matrix) if sources.phrases else ():
        for row, column, strength in zip(
            *(one[strengths >= _OF_ANOTHER].tolist() for one in (rows, columns, strengths))
        ):
            options.setdefault(row, []).append((strength, column))
    for row, every in options.items():
        own = _options(sources.phrases[row], every, targets, bitext)
        if own and max(own)[0] >= _LEAST_STRENGTH and _is_a_name(term := sources.written(row), bitext.langs[0]):
            chosen = _chosen(entries := sources.entries(row), own, targets)
            share = round(len(entries & set().union(*map(targets.entries, chosen))) / len(entries), 2)
            forms = [targets.written(one, sources.spelling(row, term)) for one in chosen]
            found += [Term(term, forms, len(entries), share)] * (share >= _LEAST_SHARE)
    return sorted(found, key=lambda one: (-_weight(one, bitext.langs[0]), one.term))
