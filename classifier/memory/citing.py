"""Give findings their precedents and the likely repair, and tell a translation that belongs to another source."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ...indexer.aligned import Entry
from ...matcher.memories.memory import Bitext
from ...matcher.memories.stems import words_of
from ..labels import BIDIRECTIONAL
from ..pairs import Pair
from ..signals.contract import Resources
from ..signals.precedents import Habit, broken_habits, is_content
from ..verdict import Finding, Precedent, Words, quoted

_CITED, _READ, _CANDIDATES, _JUDGED = 3, 40, 12, 3
_USUAL = 0.6  # the share of a word's entries from which its rendering is offered
_SURE_FIT, _BETTER_FIT, _DOUBT = 0.8, 0.25, 0.5  # two of `Evidence.fit`; a probability of differing
_OF_WORDS = ("inconsistent", "mistranslation", "omission", "addition", "name")
_OF_MEANING = (*_OF_WORDS, "negation")


def may_cite(findings: Sequence[Finding]) -> bool:
    return any(one.kind not in ("untranslated", "wrong_language", "missing", "stale") for one in findings)


class _Citing:
    def __init__(self, resources: Resources, bitext: Bitext, pair: Pair) -> None:
        self._doubts, self._bitext, self._source, self._texts = resources.doubts, bitext, bitext.source, pair.as_written
        self._shown, self._row = (pair.t1, pair.t2), bitext.row(pair.as_written)
        self._evidence = bitext.evidence([self._shown], [pair.as_written])[0]
        self._passage = resources.matcher.readers[self._source].read(self._shown[self._source])

    @property
    def unsupported(self) -> int:
        """The source's content words that other entries have, and never with a word of this translation."""
        seen, passage = self._evidence.sides[self._source], self._passage
        return sum(
            is_content(passage, seen.places[at]) for at in np.flatnonzero((seen.df > 0) & (seen.support == 0)).tolist()
        )

    def _is_own(self, entry: Entry) -> bool:
        return self._bitext.row(entry[:2]) == self._row

    def _precedents(self, habit: Habit) -> tuple[Precedent, ...]:
        stems = [self._bitext.sides[self._source].stem(habit.word)]
        stems.insert(1 - self._source, self._bitext.sides[1 - self._source].stem(habit.usual.word))
        found = sorted(self._bitext.holding(stems, _READ), key=lambda one: (len(one.t1), one))
        distinct = {words_of(one.t1, self._bitext.langs[0]).whole: one for one in found[::-1] if not self._is_own(one)}
        return tuple(Precedent(*one[:3]) for one in sorted(distinct.values(), key=found.index)[:_CITED])

    def with_repair(self, finding: Finding) -> Finding:
        """For one whose words in the source have a usual rendering, which the translation lacks."""
        side, words = self._source, (finding.t1, finding.t2)[self._source]
        if not words or finding.kind not in _OF_WORDS:
            return finding
        every = broken_habits(self._bitext, self._evidence, self._passage, side, _USUAL)
        habits = [one for one in every if words.start <= one.place[0] < words.end]
        if not habits or len(words_of(words.text, self._bitext.langs[side]).forms) > len(habits) + 1:
            return finding
        usual = dict.fromkeys(self._bitext.sides[1 - side].forms(one.usual.word)[0] for one in habits)
        precedents = self._precedents(max(habits, key=lambda one: one.share))
        return replace(finding, suggestion=next(iter(usual)) if len(usual) == 1 else None, precedents=precedents)

    def _crossed(self, side: int, entry: Entry) -> tuple[str, str]:
        """The pair's text on this side, with the entry's other one."""
        return (entry.t1, self._texts[1]) if side else (self._texts[0], entry.t2)

    def _counterparts(self, side: int) -> Iterator[tuple[float, Entry]]:
        """Entries whose other text may suit this side's better than the pair's own does, with their fit."""
        bitext, seen, other = self._bitext, self._evidence.sides[side], 1 - side
        twins = [one for one in bitext.having(side, self._texts[side]) if not self._is_own(one)]
        usual = (one for word in seen.words.tolist() for one in bitext.sides[side].renderings(word, 2))
        near = bitext.nearest(other, [bitext.sides[other].stem(one.word) for one in usual], _CANDIDATES)
        entries = sorted({*twins, *(one for one in near if not self._is_own(one))})
        crossed, own = [self._crossed(side, one) for one in entries], [one[:2] for one in entries]
        for entry, found, its in zip(entries, bitext.evidence(crossed), bitext.evidence(own)):
            gain, surprise = found.fit - self._evidence.fit, max(np.max(one.surprise, initial=0) for one in found.sides)
            has_slipped = min(gain, found.fit - its.fit) >= _BETTER_FIT  # it suits the entry's own text no better
            if surprise < 1 and (has_slipped or (entry in twins and gain > 0)):
                yield found.fit, entry

    def _best(self, side: int) -> Entry | None:
        """One that the memory is sure of, or that the system finds to say the same."""
        found = sorted(self._counterparts(side), reverse=True)[:_JUDGED]
        pairs = [Pair(*self._crossed(side, entry)) for _, entry in found]
        doubts = self._doubts("-".join(self._bitext.langs), pairs) if pairs and self._doubts else ()
        return next((entry for (fit, entry), doubt in zip(found, doubts) if fit >= _SURE_FIT or doubt < _DOUBT), None)

    def misplaced(self, first: Finding, score: float) -> Finding | None:
        """The finding on the whole pair, if its translation is that of another source."""
        side = self._source
        if not (owner := self._best(1 - side)):
            return None
        right, texts = self._best(side), self._shown
        return Finding(
            "inconsistent",
            score,
            f"the translation belongs to {quoted(owner[:2][side], 'inconsistent')}",
            *(Words(0, len(text), text) for text in texts),
            severity=first.severity,
            suggestion=right and right[:2][1 - side],
            precedents=tuple(Precedent(*one[:3]) for one in dict.fromkeys((owner, right)) if one),
        )


def cited(
    resources: Resources, pair: Pair, findings: Sequence[Finding], fitted: Sequence[float], renames: bool = True
) -> list[Finding]:
    """`fitted` has the labels' probabilities before the checks. Without `renames`, the findings keep their kinds.

    A term in another's place says more than the name of the source that has that term, and is kept.
    """
    if not resources.bitext or not len(fitted) or fitted[BIDIRECTIONAL] > 0.5 or not may_cite(findings):
        return list(findings)
    citing = _Citing(resources, resources.bitext, pair)
    found = list(map(citing.with_repair, findings))
    is_one_term = len(found) == 1 and found[0].kind == "inconsistent" and citing.unsupported <= 1
    if is_one_term or not renames or not (whole := citing.misplaced(found[0], round(1 - fitted[BIDIRECTIONAL], 4))):
        return found
    return [whole, *(one for one in found if one.score == 1 and one.kind not in _OF_MEANING)]
