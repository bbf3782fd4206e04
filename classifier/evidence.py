"""What is known of a batch of pairs, and a model's answer on it. Each part is worked out once, when first needed."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

import numpy as np

from ..language.codes import PIVOT
from ..matcher.matcher import Match, Matcher, Matches
from ..matcher.sentences.groups import SentenceGroups
from .checks.overruling import Checks, overruled
from .features.buap import Synonyms, ngram_columns, round_trip_synonyms
from .features.celi import score_columns, surface_columns
from .features.columns import Columns, Table, chosen, stacked
from .features.judged import judged_columns, judged_extras
from .features.lexical import lexical_columns
from .features.profiles import Profiles, Sides
from .features.translators import COLUMNS, GLOSS, Translator, given_translations, make_translator
from .features.two_passes import answer_columns, probed
from .features.word_model import Extras, WordModel
from .findings import Doubts
from .labels import BACKWARD, BIDIRECTIONAL, FORWARD, NO_ENTAILMENT
from .neural.entailment import DEFAULT_MODEL, Answer, Question, entailment_model
from .neural.judge import JudgeWeights, trained_judge
from .opinions.opinions import Opinion, from_answers, from_judge
from .pairs import Pair
from .systems.models import Model
from .systems.two_passes import needed_directions

_INFORMATIVE = 1  # the idf from which a shared word helps to find a sentence's place in a long premise
_ONE_WAY = [FORWARD, BACKWARD]


class Analyser:
    """What evidence is made with. A translator or an entailment model is loaded when it is first needed."""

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
        return Evidence(self, pairs, self.matcher.match_many((pair.t1, pair.t2) for pair in pairs))


def _anchors(match: Match, premise: int) -> list[tuple[int, int]]:
    """Offsets of the informative words that the premise and the hypothesis share."""
    ours, theirs = match.passages[premise].tokens, match.passages[1 - premise].tokens
    return [
        (ours[word.counterpart[0]].start, token.start)
        for token, word in zip(theirs, match.words[1 - premise])
        if word.counterpart and word.weight > _INFORMATIVE
    ]


def _question(match: Match, premise: int) -> Question:
    first, second = match.passages[premise], match.passages[1 - premise]
    return Question(first.text, second.text, (first.lang, second.lang), partial(_anchors, match, premise))


class Evidence:
    """A batch of pairs and their matches. The entailment model's answers serve one model's probe."""

    def __init__(self, analyser: Analyser, pairs: Sequence[Pair], matches: Matches) -> None:
        self._analyser, self.pairs, self._together, self.matches = analyser, pairs, matches, list(matches)
        self.answers: list[list[Answer | None]] = [[None, None] for _ in pairs]
        """With T1 and then T2 as the premise; None where the entailment model was not asked."""
        self.checks = list(map(Checks, self.matches))
        self.sentences = [SentenceGroups(analyser.matcher, match) for match in self.matches]
        self._by_judge: dict[JudgeWeights, list[Opinion]] = {}
        self._by_word_model: dict[WordModel, tuple[list[Extras], Table]] = {}

    @cached_property
    def profiles(self) -> Profiles:
        return Profiles(self._together)

    @cached_property
    def _sides(self) -> list[Sides]:
        return list(map(self.profiles.of, self.matches))

    def rulings(self, model: Model) -> np.ndarray:
        """What the checks of the model's system know of each pair."""
        return np.array([checks.ruling(model.system.further_check) for checks in self.checks])

    def opinions(self, judge: JudgeWeights) -> list[Opinion]:
        """The judge's; or if another entailment model than its base was named, that model's in both directions."""
        if judge not in self._by_judge:
            if trained := trained_judge(self._analyser.nli_model, judge):
                self._by_judge[judge] = from_judge(trained, self.matches, self.sentences)
            else:
                questions = [_question(match, premise) for match in self.matches for premise in (0, 1)]
                answers = entailment_model(self._analyser.nli_model).judge(questions, {})
                self._by_judge[judge] = list(map(from_answers, zip(answers[::2], answers[1::2])))
        return self._by_judge[judge]

    @cached_property
    def _ngrams(self) -> list[Columns]:
        analyser, readers, rows = self._analyser, self._analyser.matcher.readers, []
        translations = [
            translator.translate(self.pairs, [match.passages[side] for match in self.matches])
            for side, translator in enumerate(analyser.translators)
        ]
        for match, *texts in zip(self.matches, *translations):
            t3, t4 = ([t for t in reader.tokens(text) if t.is_word] for text, reader in zip(texts, readers[::-1]))
            by_language = (match.passages[0].tokens, t4), (t3, match.passages[1].tokens)
            english = analyser.english_side
            rows.append(ngram_columns(by_language[1 - english], by_language[english], analyser.synonyms))
        return rows

    def _lexical(self, words: WordModel) -> tuple[list[Extras], Table]:
        if words not in self._by_word_model:
            extras = words.extras(self.profiles)
            self._by_word_model[words] = [*self._together.batch.by_pair(extras)], lexical_columns(self.profiles, extras)
        return self._by_word_model[words]

    def extras(self, model: Model) -> list[Extras]:
        """How far the other text lacks each word. The papers' systems have the match alone to go by."""
        if model.words is None:
            sides = ([np.array([1 - word.similarity for word in side]) for side in one.words] for one in self.matches)
            return [(first, second) for first, second in sides]
        found = self._lexical(model.words)[0]
        if model.judge:
            return list(map(judged_extras, found, self.opinions(model.judge)))
        return list(map(probed, self._sides, found, self.answers)) if model.system.is_neural else found

    def doubts(self, model: Model) -> list[Doubts]:
        opinions = self.opinions(model.judge) if model.judge else [None] * len(self.pairs)
        return list(map(Doubts, self.matches, self.sentences, self.extras(model), opinions))

    def _rows(self, block: str, model: Model) -> list[Columns]:
        """Those blocks that are worked out pair by pair."""
        if block in ("scores", "surface"):
            return list(map(score_columns if block == "scores" else surface_columns, self.matches))
        if block == "ngrams":
            return self._ngrams
        assert model.words
        if model.judge:
            return list(map(judged_columns, self._sides, self.extras(model), self.opinions(model.judge), self.checks))
        rows = enumerate(zip(self._sides, self.extras(model), self.answers))
        return [answer_columns(*facts, self._lexical(model.words)[1], row) for row, facts in rows]

    def columns(self, model: Model) -> Table:
        """Every column that the model's system has, with a value for each pair."""
        found: Table = {}
        for block in model.system.features:
            if block == "lexical" and model.words:
                found |= self._lexical(model.words)[1]
            else:
                found |= stacked(self._rows(block, model))
        return found

    def ask(self, wanted: np.ndarray, judge: Callable[[Sequence[Question]], Sequence[Answer]]) -> None:
        """Get the answers that are `wanted`, for each pair and premise, and are not yet here."""
        places = [(row, side) for row, side in np.argwhere(wanted).tolist() if self.answers[row][side] is None]
        for (row, side), answer in zip(places, judge([_question(self.matches[row], side) for row, side in places])):
            self.answers[row][side] = answer

    def features(self, model: Model, to_fit: bool = False) -> np.ndarray:
        """The model's columns for each pair. The entailment model hears what the model needs, or to fit, all."""
        if model.words and model.system.is_neural and not model.judge:
            wanted = np.ones((len(self.pairs), 2), bool)
            if not to_fit:
                names = [name for name in model.columns if name.startswith("lexical.")]
                lexical = np.array(chosen(self._lexical(model.words)[1], names), float).T
                wanted = needed_directions(model.fitted, lexical)
            # It is loaded even if no pair needs it, so that its absence is never passed over.
            self.ask(wanted, partial(entailment_model(self._analyser.nli_model).judge, probe=model.words.probe))
        return np.array(chosen(self.columns(model), model.columns), float).T

    def probabilities(self, model: Model) -> np.ndarray:
        """For each pair, the probability of each label. Every verdict comes from here."""
        found = overruled(model.system.learner.predict(model.fitted, self.features(model)), self.rulings(model))
        for row, doubts in zip(found, self.doubts(model) if model.judge else ()):
            if row.argmax() in _ONE_WAY and doubts.has_negation(int(row.argmax())):  # to deny is not to say more
                row[NO_ENTAILMENT], row[_ONE_WAY] = 1 - row[BIDIRECTIONAL], 0
        return found
