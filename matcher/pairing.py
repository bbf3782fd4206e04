"""Pair off the words of two texts, one to one, on all the evidence there is.

The paper's matcher asks whether a translation is anywhere in the target. Here a word covers one
counterpart, and values, spelling, compounds, acronyms and nearness in meaning count too.
"""

from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from ..language.numbers import Quantity, quantities
from .acronyms import renamings
from .matcher import Match
from .passage import Passage

KINDS = ("translation", "cognate", "meaning", "number", "group")
_ROUNDS = 3


@dataclass(frozen=True)
class Side:
    """One text's share of an alignment. Each array has one value for each word."""

    partner: np.ndarray
    """The word of the other text that it is paired with, or -1."""
    strength: np.ndarray
    """How sure that pairing is, from 0 to 1."""
    best: np.ndarray
    """For each of `KINDS`, the best evidence from any word of the other text, paired or not."""
    cosines: np.ndarray
    """Nearness in meaning to each word of the other text."""
    meanings: np.ndarray
    quantities: list[Quantity]
    missing: list[Quantity]
    """The quantities whose value the other text lacks."""

    def kind(self, word: int) -> str:
        """The strongest kind of evidence on a word."""
        return KINDS[int(self.best[:, word].argmax())] if self.strength[word] >= 0.3 else "none"


def _pair_quantities(first: list[Quantity], second: list[Quantity]) -> list[tuple[Quantity, Quantity]]:
    """Equal values, each used once. A firm quantity chooses before a weak one, and prefers a firm partner."""
    free: dict[object, list[Quantity]] = {}
    for quantity in sorted(second, key=lambda quantity: quantity.kind == "weak"):
        for value in quantity.values:
            free.setdefault(value, []).append(quantity)
    pairs = []
    for quantity in sorted(first, key=lambda quantity: quantity.kind == "weak"):
        options = [free[value][0] for value in quantity.values if free.get(value)]
        if options:
            pairs.append((quantity, other := min(options, key=lambda option: option.first)))
            for value in other.values:
                free[value].remove(other)
    return pairs


def _quantities(passage: Passage) -> list[Quantity]:
    """The quantities, with their places counted in words and not in tokens."""
    found = list(quantities(passage.text, passage.everything, passage.lang))
    places = {token.start: at for at, token in enumerate(passage.tokens)} if found else {}
    starts = [(places[passage.everything[q.first].start], places.get(passage.everything[q.last].start)) for q in found]
    return [Quantity(first, last or first, q.values, q.kind) for q, (first, last) in zip(found, starts)]


def _lexicon_evidence(match: Match, table: np.ndarray, groups: list[dict[int, tuple[float, int]]]) -> None:
    """Single words' entries go into `table`. Phrases and compounds cover several words: they go into `groups`."""
    parts: tuple[dict[int, dict[int, float]], ...] = ({}, {})
    for units, _, score in reversed(match.links):  # the best come last, and overwrite
        a, b = units
        strength = 0.45 + 0.55 * min(1.0, 2 * score) if score > 0.05 else 0.4
        if a.part is None and b.part is None and len(a.words) == len(b.words) == 1:
            table[a.words[0], b.words[0]] = strength
        elif score > 0.05:
            for side, own, other in ((0, a, b), (1, b, a)):
                if own.part is None:
                    groups[side].update(dict.fromkeys(own.words, (strength, other.words[0])))
                else:
                    found = parts[side].setdefault(own.words[0], {})
                    found[own.part] = strength
                    share = sum(found.values()) / len(match.passages[side].words[own.words[0]].parts)
                    groups[side][own.words[0]] = max(groups[side].get(own.words[0], (0.0, 0)), (share, other.words[0]))


def _vector_evidence(match: Match, table: np.ndarray) -> None:
    for side, words in enumerate(match.words):
        for at, word in enumerate(words):
            if word.kind == "neighbour":
                cell = (at, word.counterpart[0])[:: 1 - 2 * side]
                table[cell] = max(table[cell], 0.5 * word.similarity)


def _cognates(first: Passage, second: Passage) -> np.ndarray:
    spellings = [[word.spelling for word in passage.words] for passage in (first, second)]
    alike = cdist(*spellings, scorer=Indel.normalized_similarity, score_cutoff=0.55, dtype=np.float32)
    # Short words are often alike by chance, unless they are names or have no translation.
    trust = [
        [
            1 if len(w.spelling) > 4 else 0.9 if t.is_name or not w.confidence else 0.15 * len(t.key)
            for t, w in zip(p.tokens, p.words)
        ]
        for p in (first, second)
    ]
    return np.minimum((alike - 0.5).clip(0) * 2.5, 1) * np.minimum.outer(
        *(np.array(side, np.float32) for side in trust)
    )


def _number_evidence(tables: np.ndarray, found: list[list[Quantity]], groups: list[dict]) -> list[list[Quantity]]:
    """Let quantities match by value alone: 1756 is no cognate of 1757. Returns those left over."""
    firm = [[word for q in side if q.kind != "weak" for word in range(q.first, q.last + 1)] for side in found]
    digits = [[q.first for q in side if q.kind == "digits"] for side in found]
    tables[:, digits[0], :] = tables[:, :, digits[1]] = 0
    tables[:, np.array(firm[0], int)[:, None], firm[1]] = 0
    pairs = [pair for pair in _pair_quantities(*found) if not pair[0].kind == pair[1].kind == "weak"]
    for pair in pairs:
        tables[3, pair[0].first, pair[1].first] = 1
        for side, (own, other) in enumerate((pair, pair[::-1])):
            groups[side].update(dict.fromkeys(range(own.first, own.last + 1), (1.0, other.first)))
    paired = [{pair[side] for pair in pairs} for side in (0, 1)]
    return [[q for q in found[side] if q.kind != "weak" and q not in paired[side]] for side in (0, 1)]


def _assign(strength: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Pair the words that are each other's best choice, in rounds. Well-matched neighbours break ties."""
    rows, columns = np.arange(len(strength)), np.arange(strength.shape[1])
    merit = strength - 0.1 * np.abs(np.subtract.outer(np.float32(rows / len(rows)), np.float32(columns / len(columns))))
    support = 0.1 * strength
    merit[1:, 1:] += support[:-1, :-1]
    merit[:-1, :-1] += support[1:, 1:]
    merit[strength < 0.15] = -1
    partners = np.full(len(rows), -1), np.full(len(columns), -1)
    for _ in range(_ROUNDS):
        choice = merit.argmax(axis=1)
        agreed = np.flatnonzero((merit.argmax(axis=0)[choice] == rows) & (merit[rows, choice] > 0))
        chosen = choice[agreed]
        partners[0][agreed], partners[1][chosen] = chosen, agreed
        merit[agreed] = merit[:, chosen] = -1
    return partners


def align(match: Match) -> tuple[Side, Side]:
    """T1's side and T2's. Both texts must have a word."""
    passages = match.passages
    meanings = [np.array([word.meaning for word in passage.words]) for passage in passages]
    cosines = meanings[0] @ meanings[1].T
    tables = np.zeros((4, *cosines.shape), np.float32)
    groups: list[dict[int, tuple[float, int]]] = [{}, {}]
    _lexicon_evidence(match, tables[0], groups)
    tables[1], tables[2] = _cognates(*passages), ((cosines - 0.25) * 1.8).clip(0, 0.8)
    _vector_evidence(match, tables[2])
    found = [_quantities(passage) for passage in passages]
    missing = _number_evidence(tables, found, groups) if any(found) else found
    strength = tables.max(axis=0)
    partners = _assign(strength)
    paired = [np.where(p >= 0, table[np.arange(len(p)), p], 0) for p, table in zip(partners, (strength, strength.T))]
    for side in (0, 1):
        for at, words in renamings(passages[side], passages[1 - side], np.flatnonzero(paired[side] < 0.8).tolist()):
            groups[side][at] = (0.9, words[0])
            groups[1 - side].update(dict.fromkeys(words, (0.9, at)))
    sides = []
    for side, (partner, held) in enumerate(zip(partners, paired)):
        best = np.zeros((len(KINDS), len(partner)), np.float32)
        best[:4] = tables.max(axis=2 - side)
        for at, (share, other) in groups[side].items():
            best[4, at] = share
            if share > held[at]:
                partner[at], held[at] = other, share
        sides.append(
            Side(partner, held, best, cosines.T if side else cosines, meanings[side], found[side], missing[side])
        )
    return sides[0], sides[1]
