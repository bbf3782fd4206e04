"""The word matcher: how strongly each word of one text answers each word of the other, and on what evidence.

The judge, the alignment of documents and reranking all read this table. Its constants were chosen in
cross-validation of `lexical`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from .batch import Batch
from .groups import Groups, entry_strength, word_groups
from .lexicons.lexicon import TRUSTED
from .links import Links
from .values import Values

KINDS = ("translation", "cognate", "meaning", "number", "group")
TRANSLATION, COGNATE, MEANING, NUMBER, GROUP = range(len(KINDS))
_ALIKE, _UNLIKE, _SAME = 0.55, 0.5, 0.9  # similarity of spellings: the least that counts; strength 0; strength 1
_SOUNDS_ALIKE, _BY_CONSONANTS = 0.74, np.array([0, 0, 0.45, 0.75, 0.9], np.float32)  # the strength, by their number
_FAR, _PER_COSINE, _MOST_BY_MEANING = 0.25, 1.8, 0.8  # a cosine of meanings as a strength
Couples = tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True)
class WordTable:
    """A batch's table. Most cells have no evidence; `cells` are the others, in order, and `words` their words."""

    batch: Batch
    cells: np.ndarray
    words: Couples
    by_kind: np.ndarray
    """For each of `KINDS` but the last, those cells' strengths, from 0 to 1."""
    strengths: np.ndarray
    """For every cell, the strongest of its kinds."""
    best: np.ndarray
    """For each of `KINDS`, each word's best evidence from any word of the other text."""
    groups: Groups
    cosines: list[np.ndarray]
    """For each pair, with a row for each word of T1."""

    def answers(self, side: int, pair: int = 0) -> np.ndarray:
        """A pair's strengths with its groups, and with a row for each word of that side."""
        table = self.strengths[slice(*self.batch.cell_starts[pair : pair + 2])].reshape(self.cosines[pair].shape)
        table, span = (table.T if side else table).copy(), self.batch.spans[2 * pair + side]
        grouped = np.arange(len(table)), self.groups.counterpart[span]
        table[grouped] = np.maximum(table[grouped], self.groups.strength[span])
        return table


def _likeness(first: list[str], second: list[str], least: float) -> np.ndarray:
    return cdist(first, second, scorer=Indel.normalized_similarity, score_cutoff=least, dtype=np.float32)


def _spellings(batch: Batch) -> np.ndarray:
    texts = [[word.spelling for word in one.words] for one in batch.passages]
    return np.concatenate([_likeness(*both, _ALIKE) for both in zip(texts[::2], texts[1::2])], axis=None)


def _sounds(batch: Batch) -> np.ndarray:
    """Only for the pairs that have a word in another script than Latin."""
    found = np.zeros(batch.cell_starts[-1], np.float32)
    for pair in np.unique(batch.text[~batch.facts["is_latin"]] >> 1).tolist():
        first, second = ([word.consonants for word in one.words] for one in batch.pairs[pair])
        found[slice(*batch.cell_starts[pair : pair + 2])] = _likeness(first, second, _SOUNDS_ALIKE).ravel()
    return found


def _transliterations(batch: Batch, words: Couples, alike: np.ndarray) -> np.ndarray:
    """Across scripts, a name or an unknown word is known by its consonants."""
    facts, (a, b) = batch.facts, words
    is_open, is_latin = facts["is_name"] | (facts["confidence"] < TRUSTED), facts["is_latin"]
    trust = _BY_CONSONANTS.take(facts["consonants"], mode="clip") * is_open
    return alike**2 * np.minimum(trust[a], trust[b]) * ~(is_latin[a] & is_latin[b])


def _cognates(batch: Batch, words: Couples, alike: np.ndarray) -> np.ndarray:
    """An acronym has no cognates: with one letter changed or moved it names something else."""
    trust, (a, b) = batch.facts["spelling_trust"], words
    alike = alike * ~((batch.acronyms[a] | batch.acronyms[b]) & (alike < 1))
    return ((alike - _UNLIKE) / (_SAME - _UNLIKE)).clip(0, 1) * np.minimum(trust[a], trust[b])


def _meanings(batch: Batch, words: Couples, cosines: np.ndarray) -> np.ndarray:
    """USA is near AUS in meaning too."""
    classes, (a, b) = batch.facts["classes"], words
    comparable = (classes[a] & classes[b] > 0) & ~(batch.acronyms[a] & batch.acronyms[b])
    return ((cosines - _FAR) * _PER_COSINE).clip(0, _MOST_BY_MEANING) * comparable


def _by_value_alone(batch: Batch, words: Couples) -> np.ndarray:
    """The cells of quantities: 1756 is no cognate of 1757."""
    (firm, digits), (a, b) = np.zeros((2, len(batch.text)), bool), words
    for span, passage in zip(batch.spans, batch.passages):
        for one in passage.quantities:
            if one.kind != "weak":
                firm[span.start + one.first : span.start + one.last + 1] = True
                digits[span.start + one.first] |= one.kind == "digits"
    return digits[a] | digits[b] | (firm[a] & firm[b])


def _equal_values(batch: Batch, values: Sequence[Values]) -> np.ndarray:
    spans = zip(batch.spans[::2], batch.spans[1::2], values)
    words = [(first.start + a.first, second.start + b.first) for first, second, own in spans for a, b in own.pairs]
    return batch.cells(*np.array(words, int).reshape(-1, 2).T)


def word_table(batch: Batch, links: Links, values: Sequence[Values]) -> WordTable:
    """Every text must have a word."""
    by_pair = [first @ second.T for first, second in batch.by_pair(batch.meanings)]
    cosines, spellings, sounds = np.concatenate(by_pair, axis=None), _spellings(batch), _sounds(batch)
    linked, equal = batch.cells(*links.simple[:2]), _equal_values(batch, values)
    has_evidence = (cosines > _FAR) | (spellings > 0) | (sounds > 0)
    has_evidence[linked] = has_evidence[equal] = True
    words = batch.cell_words(cells := np.flatnonzero(has_evidence))
    by_kind = np.zeros((GROUP, len(cells)), np.float32)
    np.maximum.at(by_kind[TRANSLATION], cells.searchsorted(linked), np.float32(entry_strength(links.simple[2])))
    by_kind[COGNATE] = np.maximum(
        _cognates(batch, words, spellings[cells]), _transliterations(batch, words, sounds[cells])
    )
    by_kind[MEANING] = _meanings(batch, words, cosines[cells])
    by_kind *= ~_by_value_alone(batch, words)
    by_kind[NUMBER, cells.searchsorted(equal)] = 1
    strengths, best = np.zeros_like(cosines), np.zeros((len(KINDS), len(batch.text)), np.float32)
    strengths[cells] = by_kind.max(axis=0)
    for kind in range(GROUP):
        for side in words:
            np.maximum.at(best[kind], side, by_kind[kind])
    groups = word_groups(batch, links, values, best.max(axis=0))
    best[GROUP] = groups.strength
    return WordTable(batch, cells, words, by_kind, strengths, best, groups, by_pair)
