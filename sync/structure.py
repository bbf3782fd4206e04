"""What two documents' headings, lists, rows and cue times say about which of their sentences correspond."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ..matcher.sentences.alignment import Group, Guide
from ..matcher.sentences.overlap import Overlap
from .documents import Document, Place
from .readers.blocks import Block

# Chosen on the pages for tuning in benchmarks/sites.py.
_FACING, _LENGTH, _OTHER_ROLE = 0.3, 0.2, 0.25  # for any two blocks; off for each unit of log length; off for a role
_TWINS, _UNLIKE = 0.25, 0.15  # added to the merit of sentences in blocks that face each other; taken off for a role
_ROWS = 0.15  # added for any two rows, which a translation may sort anew
_SLACK, _USUAL = 0.1, 5  # the log length by which a group may lose balance; groups that the usual ratio counts for
_LONGEST_ROW, _MOST_COUPLES = 1500, 25_000_000  # characters of a row of cells; blocks of one page times the other's
_AT_ONCE = 100  # blocks
_RUNNING, _ALONE = ("paragraph", "item", "cue"), ("cell", "title", "description")


class Part(NamedTuple):
    """A block with its sentences; or a row, which is aligned as one sentence, with its cells by column."""

    block: Block
    spans: list[Place]
    cells: dict[int, Place]


def parts_of(document: Document) -> Iterator[Part]:
    """A table that only lays out a page has long cells, which are paragraphs."""
    for row, numbers in groupby(range(len(document.blocks)), lambda at: (document.blocks[at].cell or [None])[0]):
        found = [(document.blocks[at], document.spans[at], document.sentences_of(at)) for at in numbers]
        whole = found[0][1][0], found[-1][1][1]
        if row is None or whole[1] - whole[0] > _LONGEST_ROW:
            plain = ((b._replace(role="paragraph") if b.cell else b, spans) for b, _, spans in found if spans)
            yield from (Part(block, spans, {}) for block, spans in plain)
        elif any(spans for *_, spans in found):
            cells: dict[int, Place] = {}
            for column, span in ((block.cell[1], span) for block, span, _ in found if block.cell):
                cells[column] = cells.get(column, span)[0], span[1]
            yield Part(found[0][0], [whole], cells)


def _in_step(gains: Iterable[np.ndarray], rows: int, columns: int) -> dict[int, int]:
    """The rows and columns, paired in order, that gain the most together."""
    best = np.zeros((rows + 1, columns + 1), np.float32)
    for row, gain in enumerate(gains):
        best[row + 1, 1:] = np.maximum.accumulate(np.maximum(best[row, 1:], best[row, :-1] + gain))
    row, column, found = rows, columns, {}
    while row and column:
        if best[row, column] == best[row - 1, column]:
            row -= 1
        elif best[row, column] == best[row, column - 1]:
            column -= 1
        else:
            row, column = row - 1, column - 1
            found[row] = column
    return found


def _shared_words(keys: Sequence[Sequence[set[str]]]) -> Iterator[np.ndarray]:
    """For each of the first document's blocks, the share of each other block's rarer words that it has."""
    columns = {key: at for at, key in enumerate(sorted(set().union(*keys[1])))}
    cells = [[(row, columns[key]) for row, own in enumerate(side) for key in own if key in columns] for side in keys]
    spots = (np.array(own, int).reshape(-1, 2).T for own in cells)
    shapes = ((len(side), len(columns)) for side in keys)
    first, second = (sparse.csr_array((np.ones(at.shape[1], np.float32), at), to) for at, to in zip(spots, shapes))
    weighted = second * np.log(1 + len(keys[1]) / second.sum(axis=0))
    by_word, sizes = weighted.T.tocsr(), weighted.sum(axis=1) + 1
    for start in range(0, len(keys[0]), _AT_ONCE):
        yield from (first[start : start + _AT_ONCE] @ by_word).toarray() / sizes


def _loss(role: str, other: str) -> float:
    return 0 if role == other else _OTHER_ROLE if role in _RUNNING and other in _RUNNING else 2


class Structure(Guide):
    """Blocks that face each other when both documents are walked in step are twins."""

    def __init__(self, parts: Sequence[Sequence[Part]], overlap: Overlap, sizes: Sequence[Sequence[float]]) -> None:
        """`sizes` are the sentences' lengths, on one scale for both languages."""
        self._parts, self._sizes, self._ratio = parts, sizes, 1.0
        self._owners = [[at for at, part in enumerate(side) for _ in part.spans] for side in parts]
        self._runs = [[list(run) for _, run in groupby(range(len(own)), own.__getitem__)] for own in self._owners]
        is_feasible = 0 < len(parts[0]) * len(parts[1]) <= _MOST_COUPLES
        twins = _in_step(self._gains(overlap), *map(len, parts)) if is_feasible else {}
        self._twins = twins, {second: first for first, second in twins.items()}

    def _gains(self, overlap: Overlap) -> Iterator[np.ndarray]:
        keys = [
            [set().union(*(overlap.keys(s, at) for at in run)) for run in runs] for s, runs in enumerate(self._runs)
        ]
        lengths = [
            np.log([sum(own[run[0] : run[-1] + 1]) + 10 for run in runs], dtype=np.float32)
            for own, runs in zip(self._sizes, self._runs)
        ]
        ours, theirs = ([part.block for part in side] for side in self._parts)
        losses = {role: np.array([_loss(role, one.role) for one in theirs]) for role in {one.role for one in ours}}
        numbers = {one.name: at for at, one in enumerate(theirs) if one.name}
        names = np.array([numbers.get(one.name, -1) for one in theirs])
        starts, ends = np.array([one.seconds or (0, 0) for one in theirs]).T
        for block, length, shared in zip(ours, lengths[0], _shared_words(keys)):
            gains = _FACING + shared - _LENGTH * abs(length - lengths[1]) - losses[block.role]
            if block.name in numbers:
                gains += names == numbers[block.name]
            if block.seconds and theirs[0].seconds:
                start, end = block.seconds
                both = np.minimum(end, ends) - np.maximum(start, starts)
                gains += both.clip(min=0) / (np.maximum(end, ends) - np.minimum(start, starts) + 1e-3)
            yield gains

    def _role(self, side: int, sentence: int) -> str:
        return self._parts[side][self._owners[side][sentence]].block.role

    def bonus(self, first: int, second: int) -> float:
        roles = {self._role(0, first), self._role(1, second)}
        if len(roles) > 1 and roles & {*_ALONE}:
            return -math.inf
        are_twins = self._twins[0].get(self._owners[0][first]) == self._owners[1][second]
        return _TWINS if are_twins else _ROWS if roles == {"cell"} else -_UNLIKE if len(roles) > 1 else 0

    def joins(self, side: int, sentence: int) -> bool:
        before, after = self._owners[side][sentence - 1 : sentence + 1]
        is_running = self._role(side, sentence - 1) in _RUNNING and self._role(side, sentence) in _RUNNING
        are_both_twins = before in self._twins[side] and after in self._twins[side]
        return before == after or (is_running and (not are_both_twins or self._role(side, sentence) == "cue"))

    def pairs(self) -> Iterator[tuple[int, int]]:
        for ours, theirs in ((self._runs[0][a], self._runs[1][b]) for a, b in sorted(self._twins[0].items())):
            yield from ((ours[end], theirs[end]) for end in (0, -1))

    def _proportion(self, group: Group) -> float:
        first, second = (sum(sizes[run.start : run.stop]) for sizes, run in zip(self._sizes, group))
        return second / first

    def _imbalance(self, group: Group) -> float:
        return abs(math.log(self._proportion(group) / self._ratio))

    def _grown(self, groups: list[Group], side: int, lone: range) -> None:
        """Lone sentences join the neighbouring group of their block whose lengths they bring most into balance."""
        gains = {}
        for at, group in enumerate(groups):
            if lone.start == group[side].stop or lone.stop == group[side].start:
                run = range(min(lone.start, group[side].start), max(lone.stop, group[side].stop))
                grown = (group[0], run) if side else (run, group[1])
                gains[at, grown] = self._imbalance(group) - self._imbalance(grown)
        if gains and max(gains.values()) > -_SLACK:
            at, groups[at] = max(gains, key=gains.__getitem__)

    def completed(self, groups: Sequence[Group]) -> list[Group]:
        """With the sentences of twins that their words have left free."""
        owners = [{at: group for group in groups for at in group[side]} for side in (0, 1)]
        found = {group[0].start: group for group in groups}
        self._ratio = float(np.median([*map(self._proportion, groups), *[1] * _USUAL]))
        for a, b in self._twins[0].items():
            runs = self._runs[0][a], self._runs[1][b]
            held = [{owners[side][at] for at in runs[side] if at in owners[side]} for side in (0, 1)]
            inside = sorted(held[0], key=lambda group: group[0].start)
            if held[0] != held[1] or inside != sorted(inside, key=lambda group: group[1].start):
                continue
            inside, edges = [found.pop(group[0].start) for group in inside], [[], []]
            for side, run in enumerate(runs):
                marks = [run[0], *(n for group in inside for n in (group[side].start, group[side].stop)), run[-1] + 1]
                edges[side] = list(map(range, marks[::2], marks[1::2]))
            facing = [gap for gap in zip(*edges) if all(gap) and self._is_short(gap)]
            for gap in (gap for gap in zip(*edges) if bool(gap[0]) != bool(gap[1]) and self._is_short(gap)):
                self._grown(inside, *((0, gap[0]) if gap[0] else (1, gap[1])))
            found |= {group[0].start: group for group in (*inside, *facing)}
        return [found[start] for start in sorted(found)]

    def _is_short(self, gap: Sequence[range]) -> bool:
        return all(sum(sizes[run.start : run.stop]) <= _LONGEST_ROW for sizes, run in zip(self._sizes, gap))
