"""The segment of a stale passage, with its one finding."""

from collections.abc import Sequence
from dataclasses import replace

from ...classifier.edits.outcomes import Outcome
from ...classifier.verdict import Words, quoted
from ...language.words.tokens import is_word, tokenize
from ..documents import Document, Place
from ..report import Excerpt, Segment, Stale
from .passages import Edited

_SURE = 0.8  # the probability from which a finding is an error


def word_count(text: str, lang: str) -> int:
    return sum(is_word(text[start:end]) for start, end in tokenize(text, lang))


def _message(left: str, entered: str, more: int, kind: str) -> str:
    old, new = (quoted(text, kind) for text in (left, entered))
    if left and entered:
        said = f"the source now says {new}, not {old}"
    else:
        said = f"the source now also says {new}" if entered else f"the source no longer says {old}"
    return f"{said}, and has {more} more change{'s' if more > 1 else ''}" if more else said


def _words(excerpt: Excerpt | None) -> Words | None:
    return excerpt and Words(excerpt.start, excerpt.end, excerpt.text)


def as_stale(segment: Segment, was: str, commit: str | None, line: int, words: int, message: str = "") -> Segment:
    """For what was added, removed or replaced as a whole. `line` is where an added one belongs."""
    first, kind = segment.findings[0], "stale" if segment.is_prose else "code"
    new = " ".join(first.t1.text.split()) if first.t1 else ""
    facts = was, commit, [was] if was else [], [new] if new else [], words, segment.t2.line if segment.t2 else line
    found = Stale("stale", 1.0, message or _message(was, new, 0, kind), first.t1, first.t2, *facts)
    return replace(segment, findings=[found])


def _excerpts(document: Document, start: int, places: Sequence[Place], score: float) -> list[Excerpt]:
    return [document.excerpt(start + a, start + b, score) for a, b in places if a < b]


def _apart(places: Sequence[Place]) -> list[Place]:
    """In order, with those that overlap as one."""
    found: list[Place] = []
    for start, end in sorted(place for place in places if place[0] < place[1]):
        first, last = found.pop() if found and start < found[-1][1] else (start, end)
        found.append((first, max(last, end)))
    return found


def stale_segment(documents: Sequence[Document], edited: Edited, outcome: Outcome, commit: str | None) -> Segment:
    """For a passage that both documents have. The finding names the weightiest change, and the marks show all."""
    places, score, (first, *others) = [place or (0, 0) for place in edited.row.places], outcome.score, outcome.changes
    t1, t2 = (document.excerpt(*place, score) for document, place in zip(documents, places))
    marks = _apart([one.entered for one in outcome.changes]), _apart(outcome.to_revisit)
    marked = (_excerpts(one, start, own, score) for one, (start, _), own in zip(documents, places, marks))
    new, old = (
        _words(next(iter(_excerpts(one, start, [place], score)), None))
        for one, (start, _), place in zip(documents, places, (first.entered, outcome.to_revisit[0]))
    )
    left = [edited.was[slice(*place)] for place in _apart([one.left for one in outcome.changes])]
    entered = [t1.text[slice(*place)] for place in marks[0]]
    message = _message(edited.was[slice(*first.left)], t1.text[slice(*first.entered)], len(others), "stale")
    line = documents[1].line(old.start) if old else t2.line
    facts = edited.was, commit, left, entered, word_count(t1.text, documents[0].lang), line
    found = Stale("stale", score, message, new, old, *facts, severity="error" if score >= _SURE else "warning")
    status = "differ" if left and entered else "a_says_more" if entered else "b_says_more"
    return Segment(status, score, t1, t2, next(marked), next(marked), marks, edited.row.moved, [found], edited.row.key)
