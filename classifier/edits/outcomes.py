"""The decision on an edit. `tools/fit_edits.py` fits its weights."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ...language.words.tokens import Place
from ...matcher.matcher import Matcher, Matches
from ..odds import expit
from .changes import Change, changes
from .evidence import Columns, Evidence, Hearing

WEIGHTS = Path(__file__).with_name("data") / "weights.json"
WORDS = "words"
"""The stage that needs no judge. A system with a stage of its own takes this one's log odds as a column."""
THRESHOLD = 0.4
"""The score over which a translation is stale. It was chosen in the fit's cross-validation."""
_SINCE = {None: 0.0, False: 1.0, True: -1.5}  # added to the log odds of being behind; a prior, which is not fitted


class Edit(NamedTuple):
    """Each text has a word. `is_rewritten` says whether the translation has changed since `old`, if that is known."""

    old: str
    new: str
    translation: str
    is_rewritten: bool | None = None


@dataclass(frozen=True)
class Outcome:
    """`score` is the probability that the translation is stale."""

    score: float = 0.0
    matters: bool = False
    """Whether the meaning has changed. If so, a translation that is not stale has been updated."""
    changes: Sequence[Change] = ()
    """The weightiest first."""
    to_revisit: Sequence[Place] = ()
    """For each, the translation's words."""


def as_a_whole(edit: Edit, score: float) -> Outcome:
    """For an edit in which no words can be singled out."""
    whole = Change((0, len(edit.old)), (0, len(edit.new)))
    return Outcome(score, edit.old != edit.new, [whole], [(0, len(edit.translation))])


@cache
def fitted() -> dict[str, Any]:
    """For each stage, the weights of `matters` and of `behind`."""
    return json.loads(WEIGHTS.read_text("utf-8"))


def log_odds(stage: Mapping[str, Any], columns: Columns) -> dict[str, float]:
    return {
        head: stage[head]["bias"] + sum(stage[head][name] * value for name, value in own.items())
        for head, own in columns.items()
    }


def stacked(odds: Mapping[str, float], columns: Columns) -> Columns:
    """The judge's columns, with the first stage's log odds."""
    return {head: {WORDS: odds[head], **own} for head, own in columns.items()}


def evidence_on(edits: Sequence[Edit], across: Matcher, within: Matcher) -> list[Evidence | None]:
    """None for an edit that changes no word. `within` matches the source's language with itself."""
    source, target = across.readers
    read = [(source.read(one.old), source.read(one.new)) for one in edits]
    found = {at: own for at, both in enumerate(read) if (own := changes(*both))}
    if not found:
        return [None] * len(edits)
    translations = {at: target.read(edits[at].translation) for at in found}
    old, new = (Matches(across, [(read[at][age], translations[at]) for at in found]) for age in (0, 1))
    between = within.match_many((edits[at].old, edits[at].new) for at in found)
    seen = dict(zip(found, map(Evidence, found.values(), old, new, between)))
    return [seen.get(at) for at in range(len(edits))]


def _outcome(edit: Edit, seen: Evidence, heard: Hearing | None, system: str) -> Outcome:
    ranked = sorted(seen.changes, key=seen.weight, reverse=True)
    places = list(map(seen.to_revisit, ranked))
    if seen.is_exactly_stale:
        return Outcome(1.0, True, ranked, places)
    odds = log_odds(fitted()[WORDS], seen.word_columns())
    odds = log_odds(fitted()[system], stacked(odds, seen.judge_columns(heard))) if heard else odds
    matters, behind = expit(np.array([odds["matters"], odds["behind"] + _SINCE[edit.is_rewritten]])).tolist()
    return Outcome(min(round(matters * behind, 4), 0.9999), matters > 0.5, ranked, places)


def outcomes(
    edits: Sequence[Edit], matchers: Sequence[Matcher], system: str, hear: Callable[[Sequence[Edit]], Sequence[Hearing]]
) -> Iterator[Outcome]:
    """The judge is not asked about an exact case, nor in a system that has no stage."""
    every = evidence_on(edits, *matchers)
    asked = [at for at, seen in enumerate(every) if seen and not seen.is_exactly_stale and system in fitted()]
    heard = dict(zip(asked, hear([edits[at] for at in asked])))
    for at, (edit, seen) in enumerate(zip(edits, every)):
        yield _outcome(edit, seen, heard.get(at), system) if seen else Outcome()
