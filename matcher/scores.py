"""The CELI paper's equations: what each word costs for want of a counterpart, and the match score."""

from typing import NamedTuple

import numpy as np

from .batch import Batch, edges
from .lexicons.lexicon import TRUSTED
from .links import Link, Links
from .neighbours import NeighbourMatcher
from .passage import Passage

_POSSIBLE = 0.03  # as in the paper, every possible translation counts; below this the lexicon only has guesses
Found = dict[int, tuple[str, tuple[int, ...]]]


class WordMatch(NamedTuple):
    """The evidence on one word.

    `counterpart` numbers words of the other text. `kind` is translation, phrase, compound, name,
    identical, neighbour, composed or none; `via` is the neighbour, and `similarity` its cosine.
    """

    weight: float
    similarity: float = 0.0
    kind: str = "none"
    counterpart: tuple[int, ...] = ()
    via: str | None = None

    @property
    def cost(self) -> float:
        """The paper's match weight (equation 1)."""
        return self.weight * (1 - self.similarity)


def match_scores(batch: Batch, similarities: np.ndarray) -> np.ndarray:
    """Equation 3 for each text. If every word is in every document, and so weighs nothing, they count alike."""
    weights = batch.facts["idf"] + (batch.sums(batch.facts["idf"]) == 0)[batch.text]
    return 1 - batch.sums(weights * similarities) / np.where(batch.sizes, batch.sums(weights), 1)


def _translated(side: int, source: Passage, target: Passage, links: list[Link]) -> Found:
    """The kind and counterpart of each word whose translation, or all of whose parts', is in the target."""
    found: Found = {}
    parts: dict[int, dict[int, tuple[int, ...]]] = {}
    for lookups, _, score in links:
        if score < _POSSIBLE:
            break
        own, other = lookups[side], lookups[1 - side]
        for at in own.words:
            if at in found:
                continue
            if source.tokens[at].is_name:  # only another name can stand for it: Londres, London
                if own.part is None and not all(target.tokens[word].text[0].islower() for word in other.words):
                    found[at] = "name", other.words
            elif own.part is not None:
                parts.setdefault(at, {}).setdefault(own.part, other.words)
            else:
                kind = "phrase" if len(own.words) > 1 else "translation" if other.part is None else "compound"
                found[at] = kind, other.words
    for at, matched in parts.items():
        if len(matched) == len(source.words[at].parts):
            found.setdefault(at, ("compound", tuple(sorted({word for words in matched.values() for word in words}))))
    return found


def word_matches(
    side: int, source: Passage, target: Passage, links: list[Link], neighbours: NeighbourMatcher
) -> list[WordMatch]:
    """The evidence on each word of `source`, which is the links' T1 (side 0) or T2."""
    translated, matches = _translated(side, source, target, links), []
    for at, (token, word) in enumerate(zip(source.tokens, source.words)):
        same, untranslatable = target.lookups.get(token.key), word.confidence < TRUSTED
        if same and (token.is_name or untranslatable or target.tokens[same[0].words[0]].is_name):
            match = WordMatch(word.idf, 1.0, "name" if token.is_name else "identical", same[0].words)
        elif at in translated:
            match = WordMatch(word.idf, 1.0, *translated[at])
        elif token.is_name or not neighbours.enabled:
            match = WordMatch(word.idf)
        elif near := neighbours.by_neighbour(word.term, target):
            match = WordMatch(word.idf, near[1], "neighbour", near[:1], near[2])
        elif untranslatable and (closest := neighbours.by_composition(word.term, target)):
            match = WordMatch(word.idf, closest[1], "composed", closest[:1])
        else:
            match = WordMatch(word.idf)
        matches.append(match)
    return matches


def found_words(batch: Batch, links: Links) -> np.ndarray:
    """For each word of a batch, whether `word_matches` finds it without the vectors."""
    facts, lookups, found = batch.facts, links.lookups, np.zeros(len(batch.text), bool)
    ours, theirs, scores = links.simple
    for own, other in ((ours, theirs), (theirs, ours)):
        found[own[(scores >= _POSSIBLE) & ~(facts["is_name"][own] & facts["starts_small"][other])]] = True
    for pair, others in links.others.items():
        for side in (0, 1):
            for at in _translated(side, batch.pairs[pair][side], batch.pairs[pair][1 - side], others):
                found[batch.spans[2 * pair + side].start + at] = True
    words, same = lookups.find(lookups.ids[edges(facts["keys"].astype(int))[:-1]], batch.text ^ 1)
    is_named = facts["is_name"][words] | facts["is_name"][lookups.word[lookups.order[lookups.firsts[same]]]]
    found[words[is_named | (facts["confidence"][words] < TRUSTED)]] = True
    return found
