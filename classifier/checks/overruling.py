"""Run the checks, and hold a system's answer to what they found."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from ...matcher.matcher import Match
from ..labels import BIDIRECTIONAL, LABELS
from ..verdict import Finding
from .amounts import changed_amounts
from .copies import is_identical, is_kept, is_untranslated
from .languages import wrong_languages
from .literals import changed_literals
from .negation import one_sided_negations
from .opposites import opposites
from .reporting import finding

OPEN, T1_MORE, T2_MORE, DIFFERENT, SAME = range(5)
"""A ruling. The first four are the labels' numbers, whose two bits say which text has more."""
_OF_BOTH = ("negation", "wrong_language")
Further = Literal["negations", "opposites"] | None


@dataclass(frozen=True)
class Checks:
    """Each is run when it is first needed."""

    match: Match

    @cached_property
    def untranslated(self) -> bool:
        return is_untranslated(self.match)

    @cached_property
    def languages(self) -> list[Finding]:
        return list(wrong_languages(self.match))

    @cached_property
    def negations(self) -> list[Finding]:
        return list(one_sided_negations(self.match))

    @cached_property
    def _opposites(self) -> list[Finding]:
        return list(opposites(self.match))

    @cached_property
    def _exact(self) -> list[Finding]:
        if self.untranslated:
            first, second = ((0, len(one.text)) for one in self.match.passages)
            whole = finding(self.match, "untranslated", first, second)
            return [replace(whole, message="one text is a copy of the other")]
        if is_identical(self.match):
            return []
        literal = list(changed_literals(self.match))
        amounts = [one for one in changed_amounts(self.match) if not any(overlap(one, other) for other in literal)]
        return [*self.languages, *amounts, *literal]

    def findings(self, further: Further) -> list[Finding]:
        """Those of the exact checks, and of one that goes by the lexicon."""
        if self.untranslated or not further:
            return self._exact
        return self._exact + (self.negations if further == "negations" else self._opposites)

    def ruling(self, further: Further) -> int:
        """What is certain of the pair."""
        found = OPEN
        for one in self.findings(further):
            found |= DIFFERENT if one.kind in _OF_BOTH else T1_MORE * bool(one.t1) | T2_MORE * bool(one.t2)
        return SAME if is_identical(self.match) or (found == OPEN and is_kept(self.match)) else found


def overlap(first: Finding, second: Finding) -> bool:
    """Whether two findings share a character."""
    return any(
        a and b and a.start < b.end and b.start < a.end for a, b in ((first.t1, second.t1), (first.t2, second.t2))
    )


def overruled(probabilities: np.ndarray, rulings: Sequence[int] | np.ndarray) -> np.ndarray:
    """Each label's probability goes to the label that also has what the checks found, so no threshold hides that."""
    labels, ruled = np.arange(len(LABELS)), np.asarray(rulings)[:, None]
    targets = np.where(ruled == SAME, BIDIRECTIONAL, labels | ruled)
    return np.einsum("pl,plt->pt", probabilities, np.eye(len(LABELS))[targets])
