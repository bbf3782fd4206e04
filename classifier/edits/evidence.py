"""What is seen of an edit, as named columns: whether it `matters`, and whether the translation is `behind` it."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel

from ...language.analysis import CONTENT_TAGS, negates
from ...language.words.tokens import Place
from ...matcher.matcher import Match
from ...matcher.pairing import MATCHED
from ..checks.registry import failures
from ..findings import Differences
from ..labels import BIDIRECTIONAL, EXTRA
from ..marks import Mark
from ..odds import logit
from .changes import MENTION, Change
from .reversals import reversals

Columns = dict[str, dict[str, float]]
"""Under `matters` and under `behind`, each column by its name."""
_HIGHEST_IDF, _FUNCTION_SHARE = 8, 0.25
_NEAR = 8  # words of a translation, within which those that answer one change lie
_FORCE = frozenset(
    "must may should shall can need required optional all every each any some most only always sometimes usually "
    "and or before after until unless except with without least less more".split()
)
"""Small words, in English, on which an instruction turns."""
_EXACT = ("number", "date", "unit", "placeholder", "link", "code")


class Hearing(NamedTuple):
    """What the judge says of each version against the translation, and of the one against the other."""

    old: Differences
    new: Differences
    between: Differences


def _overlap(first: Place, second: Place) -> bool:
    return first[0] < second[1] and second[0] < first[1]


@dataclass(frozen=True)
class _Version:
    """The old source or the new one: its match with the translation, its changed places, and the other version."""

    match: Match
    places: Sequence[Place]
    kept: np.ndarray
    """For each word, how strongly the other version answers it."""

    def words_in(self, places: Sequence[Place]) -> list[int]:
        tokens = self.match.passages[0].tokens
        return [at for at, token in enumerate(tokens) if any(start <= token.start < end for start, end in places)]

    @cached_property
    def changed(self) -> list[int]:
        return self.words_in(self.places)

    @cached_property
    def weights(self) -> list[np.ndarray]:
        """For the source's words, and for the translation's."""
        return [
            np.array([min(word.weight, _HIGHEST_IDF) / _HIGHEST_IDF for word in own.words])
            * [1 if token.tag in CONTENT_TAGS else _FUNCTION_SHARE for token in own.tokens]
            for own in self.match.passages
        ]

    @cached_property
    def lost(self) -> np.ndarray:
        """For each word, the weight that only this version has."""
        return self.weights[0] * (1 - self.kept) * np.isin(np.arange(len(self.kept)), self.changed)

    @cached_property
    def failed(self) -> list[Mark]:
        return [mark for mark in failures(self.match) if mark.kind in _EXACT]

    def own_failures(self, other: "_Version") -> list[Mark]:
        """The checks that fail at the changed words, or at words of the translation that suit the other version."""
        known = {mark.t2 for mark in other.failed}
        return [
            mark
            for mark in self.failed
            if (any(_overlap(mark.t1, place) for place in self.places) if mark.t1 else mark.t2 not in known)
        ]

    def edit_columns(self) -> dict[str, float]:
        source = self.match.passages[0]
        gone = [source.tokens[at] for at in self.changed if self.kept[at] < MATCHED]
        tags = Counter(token.tag for token in gone)
        english = {source.tokens[at].gloss or source.tokens[at].key for at in self.changed}
        return {
            "words": math.log1p(len(self.changed)),
            "weight": math.log1p(3 * self.lost.sum()),
            "heaviest": self.lost.max(),
            "share": math.sqrt(self.lost.sum() / max(self.weights[0].sum(), 1e-6)),
            "content": any(tag in CONTENT_TAGS for tag in tags),
            "nouns": math.log1p(tags["NOUN"] + tags["PROPN"] + tags["X"]),
            "verbs": math.log1p(tags["VERB"]),
            "adjectives": math.log1p(tags["ADJ"]),
            "adverbs": math.log1p(tags["ADV"]),
            "function": any(tag not in CONTENT_TAGS for tag in tags),
            "force": not english.isdisjoint(_FORCE),
            "name": any(token.is_name for token in gone),
            "literal": any(_overlap(one[:2], place) for one in source.literals for place in self.places),
        }

    def translation_columns(self, other: "_Version") -> dict[str, float]:
        (source, translation), (ours, theirs) = self.match.passages, self.match.sides
        written = translation.text.casefold()
        kept = [at for at in self.changed if len(source.tokens[at].key) > 1 and source.tokens[at].key in written]
        only_ours = self.weights[1] * (theirs.strength - other.match.sides[1].strength).clip(min=0)
        size = len(translation.text) / translation.pack.length_ratio * source.pack.length_ratio
        return {
            "said": math.log1p(3 * self.lost @ ours.strength),
            "unsaid": math.log1p(3 * self.lost @ (1 - ours.strength)),
            "best_said": (self.lost * ours.strength).max(),
            "copied": math.log1p(3 * self.lost[kept].sum()),
            "answered": math.log1p(3 * only_ours.sum()),
            "failed": bool(self.own_failures(other)),
            "length": abs(math.log(size / len(source.text))),
            "sentences": min(abs(len(source.sentences) - len(translation.sentences)), 2),
        }

    def doubt(self, found: Differences, side: int = 0) -> float:
        """The judge's highest at the changed words."""
        own = (one.score for one in found.doubts[side] if any(_overlap((one.start, one.end), at) for at in self.places))
        return max(own, default=0)


def _odds(found: Differences) -> list[float]:
    """That the two differ, that the first says more, and that the second does."""
    fitted = np.array(found.fitted)
    return logit(np.array([1 - fitted[BIDIRECTIONAL], *fitted @ EXTRA])).tolist()


class Evidence:
    """`old` and `new` match each version with the translation, and `between` the old one with the new."""

    def __init__(self, changes: Sequence[Change], old: Match, new: Match, between: Match) -> None:
        self.changes, self._between, self._turned = changes, between, list(reversals(changes, between))
        self.old, self.new = self._version(0, old), self._version(1, new)

    def _version(self, age: int, match: Match) -> _Version:
        kept = self._between.sides[age].strength.copy()
        kept[[words[age] for words in self._turned]] = 0
        return _Version(match, [place for one in self.changes if (place := one[age])[0] < place[1]], kept)

    @property
    def is_exactly_stale(self) -> bool:
        """Whether a number, code or the like was changed, and the translation suits the old one alone."""
        texts = self.old.match.passages[1], *self._between.passages
        own, old, new = ({*MENTION.findall(one.text)} for one in texts)
        if own & (old - new) and new - old - own:
            return True
        return bool(self.new.own_failures(self.old)) and not self.old.own_failures(self.new)

    def weight(self, change: Change) -> float:
        """How much a change says."""
        both = list(zip((self.old, self.new), change))
        is_exact = any(mark.t1 and _overlap(mark.t1, change.entered) for mark in self.new.failed)
        return _HIGHEST_IDF * is_exact + sum(one.lost[one.words_in([place])].sum() for one, place in both)

    def to_revisit(self, change: Change) -> Place:
        """The translation's words for those that left; or else those for the words around the change; or all."""
        tokens, side = self.old.match.passages[1].tokens, self.old.match.sides[0]
        words = self.old.words_in([change.left])
        found = [int(side.partner[at]) for at in words if side.strength[at] >= MATCHED]
        if not found:
            before = max(len(self.old.words_in([(0, change.left[0])])) - 1, 0)
            found = side.partners_near(words or [before, before + 1], 1 if words else 0)
        if not found or min(found) < 0 or max(found) - min(found) > _NEAR + 2 * len(words):
            found = [0, len(tokens) - 1]
        return tokens[min(found)].start, tokens[max(found)].end

    def _likeness(self) -> dict[str, float]:
        """Of the words that left to those that entered."""
        both = list(zip((self.old, self.new), self._between.passages))
        texts = [" ".join(passage.tokens[at].key for at in one.changed) for one, passage in both]
        first, second = (one.lost @ passage.meanings for one, passage in both)
        size = max(float(np.linalg.norm(first) * np.linalg.norm(second)), 1e-6)
        first_count, second_count = (sum(negates(token, own.lang) for token in own.tokens) for _, own in both)
        return {
            "spelling": 0 if self._turned else Indel.normalized_similarity(*texts) ** 2,
            "meaning": 0 if self._turned else float(first @ second) / size,
            "reversal": bool(self._turned),
            "negation": first_count != second_count,
            "failed": any(mark.kind in _EXACT for mark in failures(self._between)),
        }

    def word_columns(self) -> Columns:
        """Those that need no judge."""
        edit = [one.edit_columns() for one in (self.old, self.new)]
        said = self.old.translation_columns(self.new), self.new.translation_columns(self.old)
        matters = {f"{way.__name__}.{k}": way(edit[0][k], edit[1][k]) for k in edit[0] for way in (min, max)}
        behind = {f"{age}.{name}": value for age, own in zip(("old", "new"), said) for name, value in own.items()}
        return {"matters": matters | self._likeness(), "behind": behind}

    def judge_columns(self, heard: Hearing) -> Columns:
        old, new, between = map(_odds, heard)
        matters = {
            "differ": between[0],
            "doubt": max(self.old.doubt(heard.between), self.new.doubt(heard.between, 1)),
            "gap": math.log1p(abs(new[0] - old[0])),
        }
        behind = {
            "old.differ": old[0],
            "new.differ": new[0],
            "gap": math.asinh(new[0] - old[0]),
            "source_gap": math.asinh(new[1] - old[1]),
            "translation_gap": math.asinh(new[2] - old[2]),
            "old.doubt": self.old.doubt(heard.old),
            "new.doubt": self.new.doubt(heard.new),
        }
        return {"matters": matters, "behind": behind}
