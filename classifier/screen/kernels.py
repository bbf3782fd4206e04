"""The columns of many pairs in one compiled pass. Its constants define the fitted trees' columns."""

from typing import Any, TypeAlias

import numpy as np
from numba import types
from numba.extending import intrinsic

from ...runtime.compiling import kernel
from .records import (
    CAPITAL,
    COMMA,
    CONTENT,
    DENIES,
    DIGITS,
    FIRM,
    INSIDE,
    LATIN,
    LISTED,
    MAY_DENY,
    MODIFIER,
    OPTIONS,
    PLAIN,
    SIGN,
    STOP,
    WORD,
)

WEIGHED = """covered firmly mutually first_third last_third ending lost run names_lost digits_lost listed common reach
    start disorder same same_plain stops commas has_stop last_zipf behind denies""".split()
_OTHERS = "words weight likeliest run_first run_last lone_values lone_modifiers digits lone_units signs".split()
_OTHERS += ["lone_denials", "lone_doubts", "lone_signs"]
SEEN = np.dtype([(name, "f4") for name in (*WEIGHED, *_OTHERS)])
"""Of one text. The others give its size, say what to check, and place what was found."""
F = np.float32
Record: TypeAlias = Any
Table: TypeAlias = Any  # Numba reads a record's fields as attributes
STRENGTH, FIRMLY, PARTNER, COPIED = range(4)
"""Of a word: its best evidence, that without meanings, the word that gave the first, and whether it is copied."""
_SIEVE, _MATCHED, _SETTLED, _COMMON = 1024, 0.4, 0.8, 4.0


def _set_bits(_: object, bits: object) -> object:
    return types.int64(types.uint64), lambda _, code, _types, given: code.ctpop(given[0])


_count: Any = intrinsic(_set_bits)


@kernel
def _dice(ours: int, our_rest: int, theirs: int, their_rest: int, fewest: int) -> float:
    """Of two sets of 128 bits."""
    sizes = _count(ours) + _count(our_rest), _count(theirs) + _count(their_rest)
    shared = _count(ours & theirs) + _count(our_rest & their_rest)
    return 2 * shared / (sizes[0] + sizes[1]) if min(sizes) >= fewest else 0.0


@kernel
def _evidence(a: Record, b: Record, is_sought: bool) -> float:
    """Of two words, without their meanings."""
    if a.value and a.value == b.value:
        return 1.0
    if (a.flags | b.flags) & DIGITS:
        return 0.0
    found = 0.0
    for option in range(OPTIONS if is_sought else 0):
        if a.options[option] == b.key or a.options[option] == b.root:
            score = a.scores[option]
            found = max(found, 0.4 if score <= 0.05 else min(1.0, 0.45 + 1.1 * score))
    if a.key == b.key and (a.flags & b.flags & CONTENT or a.flags & b.flags & CAPITAL):
        return 1.0
    if a.flags & b.flags & CONTENT:
        found = max(found, min(1.0, (_dice(a.spelling, a.more_spelling, b.spelling, b.more_spelling, 4) - 0.4) * 2.2))
        is_open = (a.flags & CAPITAL or a.zipf < 4.5) and (b.flags & CAPITAL or b.zipf < 4.5)
        if is_open and not a.flags & b.flags & LATIN:
            found = max(found, min(0.8, (_dice(a.sounds, a.more_sounds, b.sounds, b.more_sounds, 3) - 0.55) * 2.2))
    return found


@kernel
def _match(tables: tuple, meanings: tuple, ids: tuple, best: np.ndarray, sieve: np.ndarray) -> None:
    """`best` gets, those four by side and word. `sieve` tells which words may have a key among their translations."""
    (ours, theirs), (our_meanings, their_meanings), (our_ids, their_ids) = tables, meanings, ids
    sieve[:] = 0
    for i in range(len(our_ids)):
        for option in range(OPTIONS):
            sieve[ours[our_ids[i]].options[option] & (_SIEVE - 1)] |= 1 << (i & 63)
    for j in range(len(their_ids)):
        b = theirs[their_ids[j]]
        seeking = sieve[b.key & (_SIEVE - 1)] | sieve[b.root & (_SIEVE - 1)]
        for i in range(len(our_ids) if b.flags & WORD else 0):
            a = ours[our_ids[i]]
            if not a.flags & WORD:
                continue
            strength = firm = _evidence(a, b, seeking >> (i & 63) & 1)
            if firm < 0.8 and min(a.row, b.row) >= 0 and a.flags & b.flags & CONTENT:
                row, other_row, cosine = np.uint32(a.row), np.uint32(b.row), F(0)
                for at in range(our_meanings.shape[1]):
                    cosine += our_meanings[row, np.uint32(at)] * their_meanings[other_row, np.uint32(at)]
                strength = max(firm, min(0.8, (cosine - 0.25) * 1.8))
            if strength <= 0 and a.key != b.key:
                continue
            merit = strength * (1 - 0.1 * abs(i / len(our_ids) - j / len(their_ids)))
            for side, own, other in ((0, i, j), (1, j, i)):
                if merit > best[side, own, STRENGTH]:
                    best[side, own, STRENGTH], best[side, own, PARTNER] = merit, other
                best[side, own, FIRMLY] = max(best[side, own, FIRMLY], firm)
                best[side, own, COPIED] = max(best[side, own, COPIED], F(a.key == b.key))


@kernel
def _weight(word: Record) -> float:
    return min(4.0, max(0.3, 6.8 - word.zipf)) * (1.0 if word.flags & CONTENT else 0.35)


@kernel
def _is_mutual(own: np.ndarray, other: np.ndarray, at: int) -> bool:
    return own[at, STRENGTH] >= _MATCHED and other[int(own[at, PARTNER]), PARTNER] == at


@kernel
def _coverage(table: Table, ids: np.ndarray, own: np.ndarray, other: np.ndarray, seen: Record) -> None:
    """How much of a text has a counterpart, and where the rest is."""
    first, last, run, start, seen.ending, seen.weight = 1e-6, 1e-6, 0.0, 0, 0.5, 1e-6
    for at in range(len(ids)):
        word = table[ids[at]]
        if not word.flags & WORD:
            continue
        weight, is_mutual = _weight(word), _is_mutual(own, other, at)
        strength = own[at, STRENGTH] * (1.0 if is_mutual else 0.7)
        seen.weight += weight
        seen.lost += weight * (1 - strength)
        seen.firmly += weight * own[at, FIRMLY]
        seen.mutually += weight * is_mutual
        seen.ending += (strength - seen.ending) * weight / 7
        seen.names_lost += bool(word.flags & CAPITAL) and at > 0 and strength < _MATCHED
        seen.digits_lost += bool(word.flags & DIGITS) and strength < _MATCHED
        if 3 * at < len(ids):
            first, seen.first_third = first + weight, seen.first_third + weight * strength
        elif 3 * at >= 2 * len(ids) - 1:
            last, seen.last_third = last + weight, seen.last_third + weight * strength
        start, run = at if run <= 0 else start, max(0.0, run) + weight * (0.45 - strength)
        if run > seen.run:
            seen.run, seen.run_first, seen.run_last = run, start, at
    seen.covered, seen.firmly = 1 - seen.lost / seen.weight, seen.firmly / seen.weight
    seen.mutually, seen.first_third, seen.last_third = (
        seen.mutually / seen.weight,
        seen.first_third / first,
        seen.last_third / last,
    )


@kernel
def _order(table: Table, ids: np.ndarray, own: np.ndarray, other: np.ndarray, seen: Record) -> None:
    """Where in the other text the counterparts stand."""
    count, seen.start = 1, 1
    for at in range(len(ids)):
        if table[ids[at]].flags & CONTENT and _is_mutual(own, other, at):
            place = (own[at, PARTNER] + 1) / len(other)
            count, seen.reach, seen.start = count + 1, max(seen.reach, place), min(seen.start, place)
            seen.disorder += place - (at + 1) / len(ids)
    seen.disorder /= count


@kernel
def _surface(table: Table, ids: np.ndarray, own: np.ndarray, lang: int, seen: Record) -> None:
    """Its marks, and how its words look. `lang` is its place among the built-in languages, or -1."""
    votes, plain = np.zeros(len(table[0].votes), np.int32), 0
    for at in range(len(ids)):
        word = table[ids[at]]
        seen.stops += bool(word.flags & STOP)
        seen.commas += bool(word.flags & COMMA)
        seen.denies += bool(word.flags & DENIES)
        seen.lone_denials += bool(word.flags & DENIES) and (own[at, FIRMLY] < _SETTLED or bool(word.flags & INSIDE))
        seen.lone_doubts += bool(word.flags & MAY_DENY) and own[at, STRENGTH] < _MATCHED
        if word.flags & WORD:
            seen.words, seen.listed = seen.words + 1, seen.listed + bool(word.flags & LISTED)
            seen.has_stop, seen.last_zipf, seen.same = 0, word.zipf, seen.same + own[at, COPIED]
        elif not word.flags & SIGN:
            seen.has_stop = max(seen.has_stop, 1.0 if word.flags & STOP else 0.5)
        if word.flags & PLAIN:
            plain, seen.common = plain + 1, seen.common + (word.zipf >= _COMMON)
            seen.same_plain += own[at, COPIED]
            for number in range(len(votes)):
                votes[number] += word.votes[number]
    seen.listed, seen.same = seen.listed / max(1, seen.words), seen.same / max(1, seen.words)
    seen.common, seen.likeliest = (seen.common + 1) / (plain + 1.5), votes.argmax()
    seen.behind = (votes.max() - votes[lang]) / 10 if lang >= 0 else 0


@kernel
def _counted_units(table: Table, ids: np.ndarray, at: int) -> np.uint64:
    """Those that a word names, if it is close to a number."""
    for near in range(max(0, at - 2), min(len(ids), at + 2) if table[ids[at]].units else 0):
        if table[ids[near]].value:
            return table[ids[at]].units
    return np.uint64(0)


@kernel
def _values(table: Table, ids: np.ndarray, others: Table, theirs: np.ndarray, seen: Record) -> None:
    """The numbers, dates, units and signs that the other text lacks."""
    units = np.uint64(0)
    for at in range(len(theirs)):
        units |= _counted_units(others, theirs, at)
    for at in range(len(ids)):
        word, own, spare = table[ids[at]], _counted_units(table, ids, at), 0
        seen.lone_units += own != 0 and own & units == 0
        if word.flags & SIGN:
            for number in theirs:
                spare += bool(others[number].flags & SIGN) and others[number].key == word.key != 0
            seen.signs, seen.lone_signs = seen.signs + 1, seen.lone_signs + (spare == 0)
        if word.flags & FIRM:
            for number in ids[: at + 1]:
                spare -= table[number].value == word.value
            for number in theirs:
                spare += others[number].value == word.value
            seen.lone_values += spare < 0
            seen.lone_modifiers += spare < 0 and bool(word.flags & MODIFIER)
            seen.digits += bool(word.flags & DIGITS)


@kernel
def measure(tables: tuple, meanings: tuple, ids: tuple, starts: tuple, langs: tuple, out: np.ndarray) -> None:
    """Each tuple has the side with the translations first. `out` has a `SEEN` of zeros by pair and side."""
    sieve = np.empty(_SIEVE, np.int64)
    for row in range(len(out)):
        own = ids[0][starts[0][row] : starts[0][row + 1]], ids[1][starts[1][row] : starts[1][row + 1]]
        best = np.zeros((2, max(1, len(own[0]), len(own[1])), 4), F)
        _match(tables, meanings, own, best, sieve)
        for side in range(2):
            table, other, seen = tables[side], best[1 - side, : max(1, len(own[1 - side]))], out[row, side]
            _coverage(table, own[side], best[side], other, seen)
            _order(table, own[side], best[side], other, seen)
            _surface(table, own[side], best[side], langs[side], seen)
            _values(table, own[side], tables[1 - side], own[1 - side], seen)


@kernel
def tree_scores(features: np.ndarray, thresholds: np.ndarray, leaves: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """`runtime/trees.py`'s sums, which that takes four times as long for."""
    found, nodes, inner = np.zeros(len(rows)), np.empty(len(features), np.uint32), features.shape[1]
    for row in range(len(rows)):
        nodes[:] = 0
        while nodes[0] < inner:
            for tree in range(len(features)):
                node = nodes[tree]
                nodes[tree] = 2 * node + 1 + (rows[row, np.uint32(features[tree, node])] > thresholds[tree, node])
        for tree in range(len(features)):
            found[row] += leaves[tree, nodes[tree] - inner]
    return found
