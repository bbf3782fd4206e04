"""The features of a batch of pairs. Each block is worked out once, when a system first asks for it."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

import numpy as np

from ...files.archives import Arrays
from ...language.analysis import analyse
from ...language.table import PIVOT
from ...matcher.matcher import Match, Matcher
from ..neural.entailment import DEFAULT_MODEL, Answer, Question, entailment_model
from ..pairs import Pair
from ..systems.hybrid import needed_directions
from ..systems.registry import System
from .buap import Synonyms, buap_features, round_trip_synonyms
from .celi import surface_measures
from .extra_words import Coverage, cover
from .hybrid import answer_features, refined
from .lexical import pair_features
from .translators import COLUMNS, GLOSS, Translator, given_translations, make_translator


class Analyser:
    """What features are made with. A translator or an entailment model is loaded when it is first needed."""

    def __init__(self, matcher: Matcher, translator: str | None = None, nli_model: str | None = None) -> None:
        self.matcher, self.translator, self.nli_model = (matcher, translator or GLOSS, nli_model or DEFAULT_MODEL)
        self.english_side = 0 if matcher.langs[0] == PIVOT else 1
        """The side whose language gets tags and synonyms: the English one, or else T2."""

    @property
    def translates_by_model(self) -> bool:
        return self.translator not in (GLOSS, COLUMNS)

    @cached_property
    def translators(self) -> list[Translator]:
        return [make_translator(self.translator, self.matcher, side) for side in (0, 1)]

    @cached_property
    def synonyms(self) -> Synonyms:
        out, back = (self.matcher.readers[side].lexicon for side in (self.english_side, 1 - self.english_side))
        return round_trip_synonyms(out, back)

    def check(self, pair: Pair) -> None:
        """Refuse a pair that cannot be judged."""
        pair.check()
        if self.translator == COLUMNS:
            given_translations(pair)

    def evidence(self, pairs: Sequence[Pair]) -> "Evidence":
        """The evidence on checked pairs."""
        return Evidence(self, pairs, [self.matcher.match(pair.t1, pair.t2) for pair in pairs])


def _anchors(match: Match, premise: int) -> list[tuple[int, int]]:
    """Offsets of the informative words that the premise and the hypothesis share."""
    ours, theirs = match.passages[premise].tokens, match.passages[1 - premise].tokens
    return [
        (ours[word.counterpart[0]].start, token.start)
        for token, word in zip(theirs, match.words[1 - premise])
        if word.counterpart and word.weight > 1
    ]


def question(match: Match, premise: int) -> Question:
    """Whether the text on the side `premise` entails the other."""
    first, second = match.passages[premise], match.passages[1 - premise]
    return Question(first.text, second.text, (first.lang, second.lang), partial(_anchors, match, premise))


class Evidence:
    """A batch of pairs, their matches, and the blocks `scores`, `surface`, `ngrams`, `coverage`, `entailment`."""

    def __init__(self, analyser: Analyser, pairs: Sequence[Pair], matches: Sequence[Match]) -> None:
        self._analyser, self.pairs, self.matches = analyser, pairs, matches
        self.answers: list[list[Answer | None]] = [[None, None] for _ in pairs]
        """The entailment model's, with T1 and then T2 as the premise; None where it was not asked."""

    @cached_property
    def scores(self) -> np.ndarray:
        return np.array([match.scores for match in self.matches])

    @cached_property
    def surface(self) -> np.ndarray:
        return np.array([surface_measures(match) for match in self.matches])

    @cached_property
    def ngrams(self) -> np.ndarray:
        analyser, langs, rows = self._analyser, self._analyser.matcher.langs, []
        translations = [
            translator.translate(self.pairs, [match.passages[side] for match in self.matches])
            for side, translator in enumerate(analyser.translators)
        ]
        for match, *texts in zip(self.matches, *translations):
            t3, t4 = ([t for t in analyse(text, lang) if t.is_word] for text, lang in zip(texts, langs[::-1]))
            by_language = (match.passages[0].tokens, t4), (t3, match.passages[1].tokens)
            english = analyser.english_side
            rows.append(buap_features(by_language[1 - english], by_language[english], analyser.synonyms))
        return np.array(rows)

    @cached_property
    def coverages(self) -> list[Coverage]:
        return cover(self.matches)

    @cached_property
    def coverage(self) -> np.ndarray:
        return np.array([pair_features(*both) for both in zip(self.matches, self.coverages)])

    @property
    def entailment(self) -> np.ndarray:
        return np.array([answer_features(*pair) for pair in zip(self.matches, self.coverages, self.answers)])

    def best_coverage(self, row: int) -> Coverage:
        """A pair's coverage, with the entailment model's view of the words where it was asked."""
        return refined(self.matches[row], self.coverages[row], self.answers[row])

    def take(self, rows: Sequence[int]) -> "Evidence":
        """The evidence on some of the pairs. The answers that it gets are this one's too."""
        taken = Evidence(self._analyser, [self.pairs[row] for row in rows], [self.matches[row] for row in rows])
        taken.coverages, taken.answers = [self.coverages[row] for row in rows], [self.answers[row] for row in rows]
        taken.coverage = self.coverage[rows]
        return taken

    def ask(self, wanted: np.ndarray, judge: Callable[[Sequence[Question]], Sequence[Answer]]) -> None:
        """Get the answers that are `wanted`, for each pair and premise, and are not yet here."""
        places = [(row, side) for row, side in np.argwhere(wanted).tolist() if self.answers[row][side] is None]
        for (row, side), answer in zip(places, judge([question(self.matches[row], side) for row, side in places])):
            self.answers[row][side] = answer

    def features(self, system: System, fitted: Arrays | None = None) -> np.ndarray:
        """A row for each pair. Given the `fitted` system, the entailment model hears only what that needs."""
        if system.is_neural:  # the model is loaded even if no pair needs it, so that its absence is never passed over
            wanted = needed_directions(fitted, self.coverage) if fitted else np.ones((len(self.pairs), 2), bool)
            self.ask(wanted, entailment_model(self._analyser.nli_model).judge)
        return np.hstack([getattr(self, block).reshape(len(self.pairs), -1) for block in system.features])
