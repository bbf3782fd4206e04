"""What a message's syntax finds, and how that joins what the judge finds."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ...classifier.findings import Differences
from ...classifier.labels import EXTRA
from ...classifier.marks import Mark
from ...classifier.pairs import Pair, Rewritten, rewritten
from ...classifier.verdict import Severity, Words, described
from ...language.words.tokens import Place

_STAND_IN = "X"  # for both sides of a fault, so that each sentence stays whole


class Spot(NamedTuple):
    """Some characters of a text, after as many others like them. Where they are not found, it is the whole text."""

    written: str = ""
    after: int = 0

    def place(self, text: str) -> Place | None:
        found = re.finditer(re.escape(wanted), text) if (wanted := " ".join(self.written.split())) else ()
        return next((one.span() for one in reversed(list(islice(found, self.after + 1)))), None)


class Fault(NamedTuple):
    """What is exactly known. The judge is not shown the spots of one that `is_cut`, so that it is found once."""

    message: str
    t1: Spot | None
    t2: Spot | None
    kind: str = "placeholder"
    is_cut: bool = False
    severity: Severity = "error"


def labelled(first: str | None, second: str | None, outcome: str = "") -> str:
    """The message about something that was changed, lost or added."""
    start = f"{first} against {second}" if first and second else f"{first or second} has no counterpart"
    return f"{start}: {outcome}" if outcome else start


class Reading(NamedTuple):
    """`shown` has, for both texts, what the judge reads in the place of what is written."""

    faults: Sequence[Fault] = ()
    shown: Mapping[str, str] | None = None
    is_judged: bool = True

    def _changes(self, text: str, side: int) -> dict[Place, str]:
        if not self.is_judged:
            return {(0, len(text)): ""}
        shown = {" ".join(one.split()): new for one, new in (self.shown or {}).items()}
        pattern = "|".join(map(re.escape, sorted(filter(None, shown), key=len, reverse=True)))
        changes = {one.span(): shown[one[0]] for one in re.finditer(pattern, text)} if pattern else {}
        for fault in (one for one in self.faults if one.is_cut):
            if (spot := (fault.t1, fault.t2)[side]) and (place := spot.place(text)):
                changes[place] = _STAND_IN if fault.t1 and fault.t2 else " "
        return {place: new for place, new in changes.items() if new != text[slice(*place)]}

    def for_judge(self, pair: Pair) -> list[Rewritten]:
        """Both texts; or none, if it is to read them as they are."""
        changes = self._changes(pair.t1, 0), self._changes(pair.t2, 1)
        return list(map(rewritten, (pair.t1, pair.t2), changes)) if any(changes) else []

    def added_to(self, found: Differences, pair: Pair, ignore: Collection[str]) -> Differences:
        """As any exact check does, a fault overrules the judge."""
        label, exact = found.label, []
        for fault in (one for one in self.faults if one.kind not in ignore):
            texts = zip((fault.t1, fault.t2), (pair.t1, pair.t2))
            places = [spot and (spot.place(text) or (0, len(text))) for spot, text in texts]
            t1, t2 = (at and Words(*at, text[slice(*at)]) for at, text in zip(places, (pair.t1, pair.t2)))
            exact.append(replace(described(fault.kind, 1.0, t1, t2, message=fault.message), severity=fault.severity))
            label |= Mark(fault.kind, places[0], places[1]).label
        if not exact:
            return found
        says_more = list(map(max, found.says_more, EXTRA[label].astype(float).tolist()))
        findings = sorted([*exact, *found.findings], key=lambda one: one.severity != "error")
        return replace(found, score=1.0, says_more=says_more, label=label, findings=findings)
