"""A paired-off text as arrays: what each word weighs, and how much of that has no counterpart."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...language.analysis import CONTENT_TAGS, negates
from ...language.words.tagger import has_tagger
from ...matcher.matcher import Match
from ...matcher.pairing import Side
from ...matcher.passage import Passage

_TAG_ORDER = "PROPN NUM NOUN X ADJ VERB ADV INTJ SYM PRON ADP SCONJ CCONJ PART AUX DET PUNCT".split()
TAG_NUMBERS = {tag: number for number, tag in enumerate(_TAG_ORDER)}
# These define stored models' columns. Another value needs columns of other names.
ANCHORED = 0.5
"""The strength from which a content word is an anchor."""
_HIGHEST_IDF, _IDF_PER_UNIT, _FUNCTION_SHARE = 8, 5, 0.25
_KNOWN = 0.5
_CLAUSE_MARKS = frozenset(",;:().!?–—、。،؛؟।։۔")


@dataclass(frozen=True)
class Profile:
    """One text's words. A run is an anchor (a well-matched content word) and the words after it."""

    passage: Passage
    side: Side
    tags: np.ndarray
    names: np.ndarray
    negations: np.ndarray
    content: np.ndarray
    idf: np.ndarray
    weight: np.ndarray
    """The idf, reduced for function words."""
    lost: np.ndarray
    """The weight that has no counterpart."""
    clause: np.ndarray
    run: np.ndarray
    run_lost: np.ndarray
    anchors: np.ndarray

    @cached_property
    def known_share(self) -> float:
        """How far the lexicon knows this text's words. Where it knows little, a lost word says little."""
        confidence = np.array([word.confidence for word in self.passage.words]) / _KNOWN
        return float(self.weight @ np.maximum(confidence.clip(0, 1), self.names)) / float(self.weight.sum())


Profiles = tuple[Profile, Profile]


def both_tagged(pair: Profiles) -> bool:
    """Whether both languages have a tagger, and with it a row of grammar and a pack fitted on a dictionary."""
    return has_tagger(pair[0].passage.lang) and has_tagger(pair[1].passage.lang)


def _clauses(passage: Passage) -> np.ndarray:
    clause, clauses = 0, []
    for token in passage.everything:
        if token.is_word:
            clauses.append(clause)
        elif token.key in _CLAUSE_MARKS:
            clause += 1
    return np.array(clauses)


def _profile(passage: Passage, side: Side) -> Profile:
    facts = [
        (TAG_NUMBERS[token.tag], token.is_name, negates(token, passage.lang), token.tag in CONTENT_TAGS, word.weight)
        for token, word in zip(passage.tokens, passage.words)
    ]
    tags, names, negations, content, idf = np.array(facts, np.float32).T
    weight = (np.minimum(idf, _HIGHEST_IDF) + 1) * (_FUNCTION_SHARE + (1 - _FUNCTION_SHARE) * content) / _IDF_PER_UNIT
    is_anchor = (content > 0) & (side.strength >= ANCHORED)
    lost, run = weight * (1 - side.strength), np.cumsum(is_anchor)
    by_word = tags, names, negations, content > 0, idf, weight, lost, _clauses(passage), run
    return Profile(passage, side, *by_word, np.bincount(run, lost * ~is_anchor), np.flatnonzero(is_anchor))


def profiles(match: Match) -> Profiles:
    """T1's and T2's."""
    first, second = map(_profile, match.passages, match.sides)
    return first, second
