"""What differs in a pair: the checks' findings, and those of meaning that its words' probabilities give."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..matcher.matcher import Match
from ..matcher.pairing import MATCHED
from ..matcher.sentences.groups import SentenceGroups
from .checks.negation import denied_word
from .checks.overruling import overlap
from .checks.reporting import described, facing, finding
from .features.word_model import Extras
from .labels import EXTRA
from .neural import heads
from .opinions.opinions import Opinion
from .spans import extra_spans, whole_sentences
from .verdict import Finding, Span, Words

# Chosen on the tuning part of benchmarks/errors.py.
_BESIDE_ANOTHER = 0.6  # the score from which a phrase is reported where something else explains the label
_NEGATED, _IN_ONE_PLACE = 0.3, 3  # the share of a word's doubt that makes it a negation; a distance in words
Spans = tuple[list[Span], list[Span]]


class Differences(NamedTuple):
    findings: list[Finding]
    spans: Spans
    """The words of each side that has more."""


@dataclass(frozen=True)
class Doubts:
    """How far each word lacks a counterpart; and why, if the judge has said."""

    match: Match
    sentences: SentenceGroups
    extras: Extras
    opinion: Opinion | None

    def _words(self, side: int, span: Span) -> list[int]:
        return [at for at, token in enumerate(self.match.passages[side].tokens) if span.start <= token.start < span.end]

    def _shares(self, side: int) -> np.ndarray | None:
        """For each word, the share of each class among those that are not `COVERED`."""
        if not self.opinion or self.opinion.words is None:
            return None
        return self.opinion.words[side] / (self.opinion.words[side][:, 1:].sum(axis=1, keepdims=True) + 1e-9)

    def _phrases(self, side: int) -> list[Span]:
        passage, extra, shares = self.match.passages[side], self.extras[side], self._shares(side)
        found = extra_spans(passage, extra, None if shares is None else shares[:, heads.EXTRA] < 0.5)
        return whole_sentences(passage, extra, found, lambda: self.sentences.lone(side))

    def _is_negation(self, side: int, span: Span) -> bool:
        passage, shares, words = self.match.passages[side], self._shares(side), self._words(side, span)
        if shares is None or len(words) > _IN_ONE_PLACE:
            return False
        denying = [at for at in words if passage.uses[at].denies]
        other = self.match.passages[1 - side]
        is_alone = bool(denying) and not any(use.denies for use in other.uses)
        return is_alone or shares[denying or words, heads.NEGATED].max() > (_NEGATED if denying else 1 - _NEGATED)

    def _is_replaced(self, side: int, span: Span) -> bool:
        shares, words = self._shares(side), self._words(side, span)
        weights = self.extras[side][words]
        return (
            shares is not None and float(weights @ (shares[words, heads.CONTRADICTED] - shares[words, heads.EXTRA])) > 0
        )

    def _in_one_place(self, ours: Span, theirs: Span) -> bool:
        """Whether a word beside the one is paired with a word beside the other."""
        first, second, paired = self._words(0, ours), self._words(1, theirs), self.match.sides[0]
        near = [
            at
            for at in range(first[0] - 2, first[-1] + 3)
            if 0 <= at < len(paired.partner) and paired.strength[at] >= MATCHED
        ]
        is_beside = any(second[0] - 2 <= paired.partner[at] <= second[-1] + 2 for at in near)
        sizes = sorted(map(len, (first, second)))
        return (is_beside or not near) and sizes[1] <= _IN_ONE_PLACE * sizes[0] + 1

    def _replacement(self, ours: Span, theirs: Span) -> Finding:
        tokens = [
            [self.match.passages[s].tokens[at] for at in self._words(s, span)] for s, span in enumerate((ours, theirs))
        ]
        kind = "mistranslation"
        if all(side[-1].is_name and len(side) <= _IN_ONE_PLACE + 1 for side in tokens):
            kind = "name"
        elif all(token.tag == "NUM" for side in tokens for token in side):
            kind = "number"
        return finding(
            self.match, kind, (ours.start, ours.end), (theirs.start, theirs.end), max(ours.score, theirs.score)
        )

    def _alone(self, side: int, span: Span, kind: str) -> Finding:
        tokens = self.match.passages[side].tokens
        first = self._words(side, span)[0]
        place = tokens[first - 1].start if tokens[first].key == "n't" and first else span.start, span.end
        return finding(self.match, kind, *((None, place) if side else (place, None)), span.score)

    def _negations(self, side: int, spans: list[Span]) -> list[Span]:
        """Two words close together are one negation, as French "ne … pas" is."""
        found: list[Span] = []
        for span in (one for one in spans if self._is_negation(side, one)):
            if found and self._words(side, span)[0] - self._words(side, found[-1])[-1] <= _IN_ONE_PLACE:
                start, score = found[-1].start, max(found.pop().score, span.score)
                span = Span(start, span.end, self.match.passages[side].text[start : span.end], score)
            found.append(span)
        return found

    def has_negation(self, label: int) -> bool:
        """Whether one is among the phrases of a text that this label says has more, or is a sure phrase of either."""
        found = ((side, span) for side in (0, 1) for span in self._negations(side, self._phrases(side)))
        return any(EXTRA[label][side] or span.score >= _BESIDE_ANOTHER for side, span in found)

    def _denial(self, side: int, span: Span, others: list[Span]) -> Finding:
        """It takes from the other text's phrases a word that stands in its place: "never" against "always"."""
        found = self._alone(side, span, "negation")
        for other in others:
            couple = (other, span) if side else (span, other)
            if len(self._words(1 - side, other)) == 1 and self._in_one_place(*couple):
                others.remove(other)
                words = Words(other.start, other.end, other.text)
                return described("negation", found.score, found.t1 or words, found.t2 or words)
        return found

    def _of_meaning(self, spans: Spans) -> Iterator[Finding]:
        negations = [self._negations(side, spans[side]) for side in (0, 1)]
        least = _BESIDE_ANOTHER * any(negations)
        ours, theirs = (
            [one for one in own if one.score >= least and not any(n.start <= one.start < n.end for n in denying)]
            for own, denying in zip(spans, negations)
        )
        yield from (self._denial(side, span, (theirs, ours)[side]) for side in (0, 1) for span in negations[side])
        couples = [
            (ours[i], theirs[j])
            for i, j in facing(self.match, *([(s.start, s.end) for s in side] for side in (ours, theirs)))
        ]
        couples = [
            (a, b) for a, b in couples if self._is_replaced(0, a) or self._is_replaced(1, b) or self._in_one_place(a, b)
        ]
        yield from (self._replacement(*couple) for couple in couples)
        for side, (own, kind) in enumerate(((ours, "omission"), (theirs, "addition"))):
            yield from (
                self._alone(side, span, kind) for span in own if all(span != couple[side] for couple in couples)
            )

    def _marked(self, side: int, found: Sequence[Finding], phrases: list[Span]) -> list[Span]:
        """The findings' words. Against a negation stands the word that it should deny."""
        spans = [Span(**vars(words), score=one.score) for one in found if (words := (one.t1, one.t2)[side])]
        for one in found:
            if one.kind == "negation" and not (one.t1 and one.t2) and (words := (one.t2, one.t1)[side]):
                negation = self._words(1 - side, Span(**vars(words), score=0))[-1]
                if (at := denied_word(self.match, 1 - side, negation)) is not None:
                    spans.append(Span(*self.match.passages[side].tokens[at][:3], one.score))
        kept: list[Span] = []
        for span in sorted(spans or phrases[:1], key=lambda span: (span.start, -span.end)):
            kept += [span] * (not kept or kept[-1].end <= span.start)
        return kept

    def differences(self, label: int, checked: Sequence[Finding]) -> Differences:
        """Where the checks' findings explain the label, only a sure phrase is added to them."""
        if any(one.kind == "untranslated" for one in checked):
            return Differences(list(checked), ([], []))
        first, second = (self._phrases(side) if says_more else [] for side, says_more in enumerate(EXTRA[label]))
        explained = [any((one.t1, one.t2)[side] or one.kind == "negation" for one in checked) for side in (0, 1)]
        sure = [
            [
                span
                for span in spans
                if (span.score >= _BESIDE_ANOTHER or not explained[side])
                and not any(overlap(self._alone(side, span, "omission"), one) for one in checked)
            ]
            for side, spans in enumerate((first, second))
        ]
        found = [*checked, *self._of_meaning((sure[0], sure[1]))]
        ours, theirs = (
            self._marked(side, found, sorted(spans, key=lambda span: -span.score)) if spans else []
            for side, spans in enumerate((first, second))
        )
        return Differences(sorted(found, key=lambda one: -one.score), (ours, theirs))
