"""Placeholders without numbers that a translation has moved past each other. The program fills them in as before.

The constants were chosen on `benchmarks/messages.py`.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise, product

from ...language.codes import PIVOT
from ...language.grammar import grammar
from ...matcher.matcher import Match
from ...matcher.pairing import MATCHED
from ...matcher.passage import Passage
from ..marks import Mark, Place

_UNNUMBERED = re.compile(r"%[^$(]*[a-zA-Z@]|\{(?:[:!].*)?\}")
_QUOTES = re.compile("[\"'`«»‹›“”„‘’‚「」『』#]")
_BESIDE = re.compile(rf"(?:\s|{_QUOTES.pattern})*+")
_BEFORE = re.compile(rf"[:：=]?{_BESIDE.pattern}")
_MOST, _SURE = 6, 0.4  # placeholders in a text; the strength of a label's translation
_OUTCOME = "they have no numbers and have changed places, so each gets the other's value"


def _unnumbered(passage: Passage) -> list[Place]:
    """None, if any is numbered."""
    found = [(one.start, one.end) for one in passage.literals if one.kind == "placeholder"]
    if any("$" in passage.text[start:end] for start, end in found):
        return []
    return [place for place in found if _UNNUMBERED.fullmatch(passage.text, *place)]


def _labels(passage: Passage, places: Sequence[Place]) -> dict[int, dict[int, bool]]:
    """For each word that the text has once, the placeholders that it touches, and whether it stands before each."""
    text, counts, found = passage.text, Counter(one.lemma for one in passage.tokens), dict[int, dict[int, bool]]()
    for (at, token), (number, (start, end)) in product(enumerate(passage.tokens), enumerate(places)):
        is_before = token.end <= start and bool(_BEFORE.fullmatch(text, token.end, start))
        if counts[token.lemma] == 1 and (
            is_before or (end <= token.start and _BESIDE.fullmatch(text, end, token.start))
        ):
            found.setdefault(at, {})[number] = is_before
    return found


def _stayed(ours: dict[int, bool], theirs: dict[int, bool], follow: bool) -> list[int]:
    """The placeholders that a word touches in both texts. Between two of them, it goes with the one on its old side."""
    is_plain = len(ours) == 1 == len(theirs) or follow
    return [n for n in ours if n in theirs and 1 in (len(ours), len(theirs)) and (is_plain or ours[n] == theirs[n])]


def _by_labels(match: Match, places: Sequence[Sequence[Place]], own: int) -> Iterator[Sequence[Place]]:
    """A noun beside one placeholder of the text `own` is beside another in the other, and no word has stayed."""
    first, second, side = match.passages[own], match.passages[1 - own], match.sides[own]
    ours, theirs, follow = (
        _labels(first, places[own]),
        _labels(second, places[1 - own]),
        grammar(second.lang).labels_follow,
    )
    couples = [(a, int(side.partner[a])) for a in ours if side.partner[a] in theirs and side.strength[a] >= MATCHED]
    kept = {n for a, b in couples for n in _stayed(ours[a], theirs[b], follow)}
    for a, b in couples:
        is_noun = first.tokens[a].tag in ("NOUN", "PROPN") and side.strength[a] >= _SURE
        if is_noun and len(ours[a]) == 1 == len(theirs[b]):
            ((i, was_before),), ((j, is_before),) = ours[a].items(), theirs[b].items()
            left, right = sorted((places[1 - own][i], places[1 - own][j]))
            is_apart = any(left[1] <= token.start < right[0] for token in second.tokens)
            if is_apart and not {i, j} & kept and (was_before == is_before or (was_before and follow)):
                both = zip((first.tokens[a], second.tokens[b]), (places[own][i], places[1 - own][j]))
                spans = [(min(token.start, place[0]), max(token.end, place[1])) for token, place in both]
                yield spans[::-1] if own else spans


def _wholes(passage: Passage, places: Sequence[Place]) -> set[tuple[int, int]]:
    """Of neighbours that are a part and its whole, as in "3 of 10": the part's number and the whole's."""
    own, text, found = grammar(passage.lang), _QUOTES.sub(" ", passage.text), set()
    for at, (first, second) in enumerate(pairwise(places)):
        before, between = text[: first[0]].rstrip(), text[first[1] : second[0]].strip()
        if own.part_of and re.fullmatch(own.part_of, between):
            found.add((at, at + 1))
        is_total = bool(own.totals) and before.endswith(own.totals) and not between.endswith(own.totals)
        if is_total or (own.among and re.fullmatch(own.among, between)):
            found.add((at + 1, at))
    return found


def _by_wholes(match: Match, places: Sequence[Sequence[Place]]) -> Iterator[Sequence[Place]]:
    ours, theirs = map(_wholes, match.passages, places)
    for low, high in (sorted(one) for one in sorted(ours) if one[::-1] in theirs):
        yield [(own[low][0], own[high][1]) for own in places]


def changed_order(match: Match) -> Iterator[Mark]:
    """One mark at most. Nouns are known best in English. Where the types differ, the check of literals says so."""
    places, own = list(map(_unnumbered, match.passages)), int(match.passages[1].lang == PIVOT != match.passages[0].lang)
    if 2 <= len(places[0]) == len(places[1]) <= _MOST:
        for spans in islice(chain(_by_wholes(match, places), _by_labels(match, places, own)), 1):
            first, second = (one.text[start:end] for one, (start, end) in zip(match.passages, spans))
            yield Mark("placeholder", spans[0], spans[1], message=f"{first} against {second}: {_OUTCOME}")
