"""The rows of a pair that an edit of the source has touched, each with what the source said before."""

import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ...language.words.tokens import is_word
from ...matcher.matcher import Matcher
from ...matcher.sentences.alignment import Guide, align_sentences
from ...matcher.sentences.overlap import Overlap
from ..documents import Document, Place
from ..rows import Row, aligned_rows
from ..verbatim.changes import hunks

Texts = tuple[str | None, str, str]
"""A row's key, its source and its translation."""


class Edited(NamedTuple):
    """Neighbouring rows, by their `numbers`, and the one `row` that they make. `was` is empty if it is new."""

    numbers: range
    row: Row
    was: str
    only_adds: bool = False
    """Whether it has gained a sentence and is otherwise as it was. What is lacking has no age in the translation."""


def texts_of(documents: Sequence[Document], row: Row) -> Texts:
    first, second = (one.prose[slice(*place)] if place else "" for one, place in zip(documents, row.places))
    return row.key, first, second


def every_text(documents: Sequence[Document], rows: Sequence[Row]) -> list[Texts]:
    return [texts_of(documents, row) for row in rows]


class _Units:
    """A document's sentences and cells. A cell's key has its column and its row's first cell: "Yes" does not move."""

    def __init__(self, document: Document) -> None:
        self.places, self.keys, firsts = list[Place](), list[str](), dict[int, str]()
        for at, (block, span) in enumerate(zip(document.blocks, document.spans)):
            own = [span] if block.cell else document.sentences_of(at)
            row = block.cell and (firsts.setdefault(block.cell[0], block.text), block.cell[1])
            self.places += own
            self.keys += [f"{row} {document.prose[start:end]}" for start, end in own]
        self.texts = [document.prose[start:end] for start, end in self.places]

    def within(self, place: Place | None) -> range:
        if not place:
            return range(0)
        first = bisect.bisect(self.places, place[0], key=lambda one: one[1])
        return range(first, bisect.bisect_left(self.places, place[1], key=lambda one: one[0]))


_units = lru_cache(maxsize=2)(_Units)  # today's two documents meet each earlier source


@lru_cache(maxsize=1000)
def _groups(old: tuple[str, ...], new: tuple[str, ...], matcher: Matcher) -> list[tuple[Sequence[int], Sequence[int]]]:
    """The sentences of one changed stretch that correspond. Every language asks for the same."""
    if len(old) == len(new) and (len(old) == 1 or not all(map(is_word, old + new))):
        return [([at], [at]) for at in range(len(old))]
    own = [[at for at, text in enumerate(side) if is_word(text)] for side in (old, new)]
    texts = [[side[at] for at in numbers] for side, numbers in zip((old, new), own)]
    groups = align_sentences(Overlap(matcher, texts), Guide()) if all(own) else []
    return [(own[0][ours.start : ours.stop], own[1][theirs.start : theirs.stop]) for ours, theirs in groups]


class _Descent:
    """`origins` has, for each of the new units, the old ones that it comes from."""

    def __init__(self, old: _Units, new: _Units, matcher: Matcher) -> None:
        self.runs, self.origins = (runs := list(hunks(old.keys, new.keys))), defaultdict[int, set[int]](set)
        self.left, self.entered = ({at for both in runs for at in both[age]} for age in (0, 1))
        stayed = (sorted(set(range(len(one.keys))) - own) for one, own in ((old, self.left), (new, self.entered)))
        for before, after in zip(*stayed):
            self.origins[after].add(before)
        self._follow_moves(old, new)
        for both in runs:
            ours, theirs = ([at for at in run if at in own] for run, own in zip(both, (self.left, self.entered)))
            texts = tuple(old.texts[at] for at in ours), tuple(new.texts[at] for at in theirs)
            for before, after in (one for group in _groups(*texts, matcher) for one in product(*group)):
                self.origins[theirs[after]].add(ours[before])
        self.removed = self.left.difference(*self.origins.values())

    def _follow_moves(self, old: _Units, new: _Units) -> None:
        gone = defaultdict[str, list[int]](list)
        for at in sorted(self.left, reverse=True):
            gone[old.keys[at]].append(at)
        for at in sorted(self.entered):
            if gone[new.keys[at]]:
                self.origins[at].add(before := gone[new.keys[at]].pop())
                self.left.remove(before)
                self.entered.remove(at)


def _joined(first: Row, second: Row, documents: Sequence[Document]) -> Row | None:
    """None if anything stands between them."""
    places = []
    for document, both in zip(documents, zip(first.places, second.places)):
        own = sorted(filter(None, both))
        if len(own) == 2 and is_word(document.prose[own[0][1] : own[1][0]]):
            return None
        places.append((own[0][0], own[-1][1]) if own else None)
    return first._replace(places=places)


def _translated(old: Document, translation: Document, units: Sequence[_Units], across: Matcher) -> dict[int, set[int]]:
    """For each of the translation's units, those of the old source that it stands for."""
    found = defaultdict[int, set[int]](set)
    for row in aligned_rows((old, translation), across):
        for before, at in product(*(own.within(place) for own, place in zip(units, row.places))):
            found[at].add(before)
    return found


def _may_be_left_over(descent: _Descent, new: _Units, rows: Sequence[Row]) -> Iterator[Row]:
    """The rows near an edit in which the translation may have a sentence that today's source does not explain."""
    row_of = {at: number for number, row in enumerate(rows) for at in new.within(row.places[0])}
    for ours, theirs in descent.runs:
        near = rows[row_of.get(theirs.start - 1, 0) : row_of.get(theirs.stop, len(rows)) + 1]
        if not descent.left.isdisjoint(ours):
            yield from (row for row in near if not row.places[0] or not descent.removed.isdisjoint(ours))


def edited_passages(
    old: Document,
    documents: Sequence[Document],
    rows: Sequence[Row],
    matchers: Sequence[Matcher],
    applies: Callable[[int, int], bool] = lambda *_: True,
) -> Iterator[Edited]:
    """Rows that come from one old sentence are one passage. The second matcher is for the source's language alone.

    The old source is aligned with the translation only if that tells something of lines to which it `applies`.
    """
    before, (new, theirs) = _Units(old), map(_units, documents)
    descent = _Descent(before, new, matchers[1])
    doubted = (documents[1].excerpt(*at, 0) for row in _may_be_left_over(descent, new, rows) if (at := row.places[1]))
    is_needed = any(applies(one.line, one.end_line) for one in doubted)
    stood_for = _translated(old, documents[1], (before, theirs), matchers[0]) if is_needed else {}
    found: list[tuple[range, Row, set[int]]] = []
    for number, row in enumerate(rows):
        own = new.within(row.places[0])
        said = {one for at in theirs.within(row.places[1]) for one in stood_for.get(at, ())}
        origins = (said & (descent.removed if own else descent.left)).union(*(descent.origins[at] for at in own))
        if descent.entered.isdisjoint(own) and descent.left.isdisjoint(origins):
            continue
        numbers, last, shared = found[-1] if found else (range(0), row, set[int]())
        if numbers.stop == number and shared & origins and (both := _joined(last, row, documents)):
            found[-1] = range(numbers.start, number + 1), both, shared | origins
        else:
            found.append((range(number, number + 1), row, origins))
    for numbers, row, origins in found:
        if row.places[0] or origins <= descent.removed:
            was = " ".join(before.texts[at] for at in sorted(origins))
            yield Edited(numbers, row, was, bool(origins or not row.places[1]) and descent.left.isdisjoint(origins))
