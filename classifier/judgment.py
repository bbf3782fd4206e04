"""The judge's answer on one pair, with the evidence behind it. Verdicts and reports are views of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..matcher.matcher import Match
from .checks.overruling import Checks
from .evidence import Evidence
from .features.profiles import Profiles
from .features.word_model import Extras
from .findings import Differences, Doubts
from .labels import BIDIRECTIONAL, LABELS, NO_ENTAILMENT
from .neural.entailment import CONTRADICTION, Answer
from .systems.models import Model
from .verdict import Finding, Verdict, WordEvidence


@dataclass(frozen=True)
class Judgment:
    """`checked` is what the system's checks found. `profiles` are its batch's; the papers' systems have none."""

    probabilities: np.ndarray
    checks: Checks
    checked: list[Finding]
    doubts: Doubts
    profiles: Profiles | None
    contradiction: float | None
    """By the neural model, if there is one."""

    @property
    def match(self) -> Match:
        return self.doubts.match

    @property
    def extras(self) -> Extras:
        return self.doubts.extras

    @property
    def difference(self) -> float:
        """The probability that the texts do not say the same."""
        return round(1 - float(self.probabilities[BIDIRECTIONAL].round(4)), 4)

    @property
    def untranslated(self) -> bool:
        return self.checks.untranslated

    def differences(self, label: int) -> Differences:
        """What differs, if the pair has this label."""
        return Differences([], ([], [])) if label == BIDIRECTIONAL else self.doubts.differences(label, self.checked)

    def _similarity(self) -> float:
        if self.profiles is None:
            return 1 - sum(self.match.scores) / 2
        texts = zip(self.profiles.of(self.match), self.extras)
        lacking = [(own.lost.sum() + own.weight @ extra) / 2 / own.weight.sum() for own, extra in texts]
        return 1 - float(sum(lacking)) / 2

    def _contradiction(self) -> float | None:
        """It cannot exceed the probability of `no_entailment`. A changed value is one."""
        if self.contradiction is None:
            return None
        is_changed = any(one.kind in ("number", "date", "unit") for one in self.checked)
        return round(float(min(1 if is_changed else self.contradiction, self.probabilities[NO_ENTAILMENT])), 4)

    def _words(self, side: int) -> list[WordEvidence]:
        """Weight and cost are the paper's. Counterpart and kind are the pairing's where the system has one."""
        own, other, found = self.match.passages[side], self.match.passages[1 - side], []
        for at, (token, word) in enumerate(zip(own.tokens, self.match.words[side])):
            kind, counterpart, via, similarity = word.kind, word.counterpart, word.via, word.similarity
            if self.profiles:
                paired = self.match.sides[side]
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

    def verdict(self, name: str | None, system: str, weights: dict[str, str], words: bool) -> Verdict:
        label, untranslated = int(self.probabilities.argmax()), self.untranslated
        findings, (only_in_t1, only_in_t2) = self.differences(label)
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
            warnings=[one.message for one in self.checks.languages] or None,
            findings=findings,
        )


def _by_answers(answers: Sequence[Answer | None]) -> float:
    found = [np.exp(answer.log_probabilities[CONTRADICTION]) for answer in answers if answer]
    return sum(found) / max(1, len(found))


def judgments(evidence: Evidence, model: Model) -> list[Judgment]:
    """One for each pair."""
    probabilities, found = evidence.probabilities(model), []
    for at, (doubts, checks) in enumerate(zip(evidence.doubts(model), evidence.checks)):
        opinion, checked = doubts.opinion, checks.findings(model.system.further_check)
        contradiction = (
            opinion.contradiction if opinion else _by_answers(evidence.answers[at]) if model.system.is_neural else None
        )
        profiles = evidence.profiles if model.words else None
        found.append(Judgment(probabilities[at], checks, checked, doubts, profiles, contradiction))
    return found
