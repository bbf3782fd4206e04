"""The word matcher: how strongly each word of one text answers each word of the other, and on what evidence.

The judge, the alignment of documents and reranking all read this table. Its constants were chosen on the
folds of `benchmarks/accuracy.py`.
"""

from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from ..language.analysis import CONTENT_TAGS
from ..language.locales import locale
from ..language.values.quantities import Quantity
from .acronyms import other_forms
from .lexicons.lexicon import TRUSTED
from .links import Link
from .passage import Passage
from .values import Values

KINDS = ("translation", "cognate", "meaning", "number", "group")
TRANSLATION, COGNATE, MEANING, NUMBER, GROUP = range(len(KINDS))
Groups = dict[int, tuple[float, int]]
"""For a word that is matched together with others: the strength, and the first word of its counterpart."""

_GUESS, _GUESS_STRENGTH = 0.05, 0.4  # an entry up to this score is a guess, and has this strength
_LEAST_ENTRY, _SURE_ENTRY = 0.45, 0.5  # other entries start at this strength, and reach 1 at this score
_ALIKE, _UNLIKE, _SAME = 0.55, 0.5, 0.9  # similarity of spellings: the least that counts; strength 0; strength 1
_SOUNDS_ALIKE, _BY_CONSONANTS = 0.74, np.array([0, 0, 0.45, 0.75, 0.9], np.float32)  # the strength, by their number
_FAR, _PER_COSINE, _MOST_BY_MEANING = 0.25, 1.8, 0.8  # a cosine of meanings as a strength
_OTHER_FORM, _SETTLED = 0.9, 0.8  # the strength of an acronym, which is sought for words below the second


@dataclass(frozen=True)
class WordTable:
    """Rows are T1's words and columns T2's."""

    by_kind: np.ndarray
    """A table of strengths, from 0 to 1, for each of `KINDS` but the last."""
    strengths: np.ndarray
    """The strongest of those."""
    groups: tuple[Groups, Groups]
    cosines: np.ndarray
    values: Values

    def answers(self, side: int) -> np.ndarray:
        """The strengths with the groups, and with a row for each word of that side."""
        table = (self.strengths.T if side else self.strengths).copy()
        for at, (strength, other) in self.groups[side].items():
            table[at, other] = max(table[at, other], strength)
        return table


def _entry_strength(score: float) -> float:
    return _LEAST_ENTRY + (1 - _LEAST_ENTRY) * min(1.0, score / _SURE_ENTRY) if score > _GUESS else _GUESS_STRENGTH


def _add_links(passages: tuple[Passage, Passage], links: list[Link], table: np.ndarray, groups: tuple) -> None:
    """Single words' entries go into `table`. Phrases and compounds cover several words: they go into `groups`."""
    parts: tuple[dict[int, dict[int, float]], ...] = ({}, {})
    for (a, b), _, score in reversed(links):  # the best come last, and overwrite
        strength = _entry_strength(score)
        if a.part is None and b.part is None and len(a.words) == len(b.words) == 1:
            table[a.words[0], b.words[0]] = strength
        elif score > _GUESS:
            for side, own, other in ((0, a, b), (1, b, a)):
                if own.part is None:
                    groups[side].update(dict.fromkeys(own.words, (strength, other.words[0])))
                else:
                    found = parts[side].setdefault(own.words[0], {})
                    found[own.part] = strength
                    share = sum(found.values()) / len(passages[side].words[own.words[0]].parts)
                    groups[side][own.words[0]] = max(groups[side].get(own.words[0], (0.0, 0)), (share, other.words[0]))


def _transliterations(first: Passage, second: Passage) -> np.ndarray:
    """Across scripts, a name or an unknown word is known by its consonants."""
    sounds = [[word.consonants for word in passage.words] for passage in (first, second)]
    alike = cdist(*sounds, scorer=Indel.normalized_similarity, score_cutoff=_SOUNDS_ALIKE, dtype=np.float32)
    sizes = np.minimum.outer(*(np.array([min(len(one), len(_BY_CONSONANTS) - 1) for one in side]) for side in sounds))
    ours, theirs = (
        np.array([(t.is_name or w.confidence < TRUSTED, w.is_latin) for t, w in zip(one.tokens, one.words)]).T
        for one in (first, second)
    )
    wanted = np.logical_and.outer(ours[0], theirs[0]) & ~np.logical_and.outer(ours[1], theirs[1])
    return alike**2 * _BY_CONSONANTS[sizes] * wanted


def _cognates(first: Passage, second: Passage) -> np.ndarray:
    """An acronym has no cognates: with one letter changed or moved it names something else."""
    spellings = [[word.spelling for word in passage.words] for passage in (first, second)]
    alike = cdist(*spellings, scorer=Indel.normalized_similarity, score_cutoff=_ALIKE, dtype=np.float32)
    alike[np.logical_or.outer(first.acronyms, second.acronyms) & (alike < 1)] = 0
    strengths = ((alike - _UNLIKE) / (_SAME - _UNLIKE)).clip(0, 1)
    strengths *= np.minimum.outer(first.spelling_trust, second.spelling_trust)
    return strengths if first.is_latin and second.is_latin else np.maximum(strengths, _transliterations(first, second))


def _has_hour_word(passage: Passage, number: Quantity) -> bool:
    return any(token.key in locale(passage.lang).hours for token in passage.tokens[number.last + 1 : number.last + 2])


def _stands_bare(passage: Passage, number: Quantity) -> bool:
    """As a time of day does in "at nine", where other languages say "at nine hours"."""
    beside = passage.tokens[max(0, number.first - 1) : number.first] + passage.tokens[number.last + 1 : number.last + 2]
    return number.first > 0 and not any(token.tag in CONTENT_TAGS for token in beside)


def _add_values(passages: tuple[Passage, Passage], values: Values, by_kind: np.ndarray, groups: tuple) -> None:
    """Let quantities match by value alone: 1756 is no cognate of 1757."""
    found = [passage.quantities for passage in passages]
    firm = [[word for q in side if q.kind != "weak" for word in range(q.first, q.last + 1)] for side in found]
    digits = [[q.first for q in side if q.kind == "digits"] for side in found]
    by_kind[:, digits[0], :] = by_kind[:, :, digits[1]] = 0
    by_kind[:, np.array(firm[0], int)[:, None], firm[1]] = 0
    for pair in values.pairs:
        by_kind[NUMBER, pair[0].first, pair[1].first] = 1
        for side, (own, other) in enumerate((pair, pair[::-1])):
            last = own.last + (_has_hour_word(passages[side], own) and _stands_bare(passages[1 - side], other))
            groups[side].update(dict.fromkeys(range(own.first, last + 1), (1.0, other.first)))


def _add_other_forms(passages: tuple[Passage, Passage], strengths: np.ndarray, groups: tuple) -> None:
    for side in (0, 1):
        unsettled = np.flatnonzero(strengths.max(axis=1 - side) < _SETTLED).tolist()
        for at, words in other_forms(passages[side], passages[1 - side], unsettled):
            groups[side][at] = (_OTHER_FORM, words[0])
            groups[1 - side].update(dict.fromkeys(words, (_OTHER_FORM, at)))


def word_table(first: Passage, second: Passage, links: list[Link], values: Values) -> WordTable:
    """Both texts must have a word."""
    passages, cosines = (first, second), first.meanings @ second.meanings.T
    by_kind, groups = np.zeros((GROUP, *cosines.shape), np.float32), ({}, {})
    _add_links(passages, links, by_kind[TRANSLATION], groups)
    by_kind[COGNATE] = _cognates(first, second)
    of_one_class = np.bitwise_and.outer(first.classes, second.classes) > 0
    comparable = of_one_class & ~np.logical_and.outer(first.acronyms, second.acronyms)  # USA is near AUS in meaning too
    by_kind[MEANING] = ((cosines - _FAR) * _PER_COSINE).clip(0, _MOST_BY_MEANING) * comparable
    if first.quantities or second.quantities:
        _add_values(passages, values, by_kind, groups)
    strengths = by_kind.max(axis=0)
    _add_other_forms(passages, strengths, groups)
    return WordTable(by_kind, strengths, groups, cosines, values)
