"""The judge's answer on one pair, with the evidence behind it. Verdicts and reports are views of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..language.detect import language_warning
from ..matcher.matcher import Match
from ..matcher.passage import Passage
from .checks.copies import is_untranslated
from .evidence import Evidence
from .features.hybrid import Answers
from .features.profiles import Profiles
from .features.word_model import Extras
from .labels import BIDIRECTIONAL, EXTRA, LABELS, NO_ENTAILMENT
from .neural.entailment import CONTRADICTION
from .spans import extra_spans
from .systems.models import Model
from .verdict import Span, Verdict, WordEvidence

_KNOWN_SHARE, _COMMON = 0.75, 4.0


def _is_strange(passage: Passage) -> bool:
    """A text whose words are common in its language is not worth the time of detection."""
    plain = [token for token in passage.tokens if token.text[0].isalpha() and not token.text[0].isupper()]
    zipf = passage.pack.zipf
    return sum(max(zipf(token.key), zipf(token.lemma)) >= _COMMON for token in plain) <= _KNOWN_SHARE * len(plain)


@dataclass(frozen=True)
class Judgment:
    """`profiles` is None for the papers' systems, and `answers` for all but `hybrid`."""

    match: Match
    probabilities: np.ndarray
    extras: Extras
    profiles: Profiles | None
    answers: Answers | None

    @property
    def difference(self) -> float:
        """The probability that the texts do not say the same."""
        return round(1 - float(self.probabilities[BIDIRECTIONAL].round(4)), 4)

    @property
    def untranslated(self) -> bool:
        return is_untranslated(self.match)

    def spans(self, label: int) -> tuple[list[Span], list[Span]]:
        """The phrases that only T1 and only T2 have, if the pair has this label."""
        sides = zip(self.match.passages, self.extras, EXTRA[label])
        first, second = (extra_spans(passage, extra) if says_more else [] for passage, extra, says_more in sides)
        return first, second

    def _similarity(self) -> float:
        if self.profiles is None:
            return 1 - sum(self.match.scores) / 2
        texts = zip(self.profiles, self.extras)
        lacking = [(own.lost.sum() + own.weight @ extra) / 2 / own.weight.sum() for own, extra in texts]
        return 1 - float(sum(lacking)) / 2

    def _contradiction(self) -> float | None:
        """The entailment model's mean probability of one, which cannot exceed that of `no_entailment`."""
        if self.answers is None:
            return None
        found = [np.exp(answer.log_probabilities[CONTRADICTION]) for answer in self.answers if answer]
        return round(float(min(sum(found) / max(1, len(found)), self.probabilities[NO_ENTAILMENT])), 4)

    def _words(self, side: int) -> list[WordEvidence]:
        """Weight and cost are the paper's. Counterpart and kind are the pairing's where the system has one."""
        own, other, found = self.match.passages[side], self.match.passages[1 - side], []
        for at, (token, word) in enumerate(zip(own.tokens, self.match.words[side])):
            kind, counterpart, via, similarity = word.kind, word.counterpart, word.via, word.similarity
            if self.profiles:
                paired = self.profiles[side].side
                if paired.kind(at) == "none":
                    kind, counterpart, via, similarity = "none", (), None, 0.0
                elif paired.partner[at] not in counterpart or paired.kind(at) == "number":
                    kind, counterpart, via = paired.kind(at), (int(paired.partner[at]),), None
                    similarity = float(paired.strength[at])
            place = (other.tokens[counterpart[0]].start, other.tokens[counterpart[-1]].end) if counterpart else None
            facts = token.start, token.end, token.text, token.lemma, token.tag, round(word.weight, 4)
            text = " ".join(other.tokens[n].text for n in counterpart) or None
            found.append(WordEvidence(*facts, round(word.cost, 4), kind, text, place, via, round(similarity, 4)))
        return found

    def _warnings(self) -> list[str]:
        found = (
            language_warning(own.text, own.lang, name)
            for own, name in zip(self.match.passages, ("T1", "T2"))
            if _is_strange(own)
        )
        return list(filter(None, found))

    def verdict(self, name: str | None, system: str, weights: dict[str, str], words: bool) -> Verdict:
        label, untranslated = int(self.probabilities.argmax()), self.untranslated
        only_in_t1, only_in_t2 = ([], []) if untranslated else self.spans(label)
        return Verdict(
            id=name,
            label=LABELS[label],
            system=system,
            langs="-".join(passage.lang for passage in self.match.passages),
            probabilities=dict(zip(LABELS, self.probabilities.round(4).tolist())),
            match_scores={way: round(abs(score), 4) for way, score in zip(("t1_to_t2", "t2_to_t1"), self.match.scores)},
            similarity=0.0 if untranslated else round(self._similarity(), 4),
            only_in_t1=only_in_t1,
            only_in_t2=only_in_t2,
            weights=dict(weights),
            untranslated=untranslated,
            contradiction=self._contradiction(),
            words={f"t{side + 1}": self._words(side) for side in (0, 1)} if words else None,
            warnings=self._warnings() or None,
        )


def judgments(evidence: Evidence, model: Model) -> list[Judgment]:
    """One for each pair."""
    probabilities, nothing = evidence.probabilities(model), [None] * len(evidence.pairs)
    profiles: Sequence[Profiles | None] = evidence.profiles if model.words else nothing
    answers: Sequence[Answers | None] = evidence.answers if model.system.is_neural else nothing
    return list(map(Judgment, evidence.matches, probabilities, evidence.extras(model), profiles, answers))
