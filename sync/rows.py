"""Rows: the places of two documents that are held against each other."""

import bisect
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf
from typing import NamedTuple

from ..matcher.matcher import Matcher
from ..matcher.sentences.alignment import Group, Guide, align_sentences, in_order
from ..matcher.sentences.overlap import Overlap
from .catalogues.pairing import Couple
from .catalogues.reading import Reading
from .documents import Document, Place
from .readers.blocks import GLOSS, Block
from .report import Segment
from .structure import Part, Structure, parts_of

_LONGEST_KIND = 40  # bytes
_DENSE = 0.7  # the length ratio under which a script is not Latin


class Row(NamedTuple):
    """A place in the prose of each document; None in one that has no counterpart."""

    places: Sequence[Place | None]
    moved: bool = False
    key: str | None = None
    lacking: str = ""
    """The plural form that the second document lacks."""
    reading: Reading | None = None
    """Of a catalogue's message."""


def _reading_order(groups: Sequence[Group], ordered: set[Group], counts: Sequence[int]) -> list[Group]:
    """A's order, with each sentence that only B has after the last unmoved group before it."""
    in_a, in_b = ({at for group in groups for at in group[side]} for side in (0, 1))
    keyed = [((group[0].start, 0), group) for group in groups]
    keyed += [((at, 0), (range(at, at + 1), range(0))) for at in range(counts[0]) if at not in in_a]
    follows, last = {group[1].start: group[0].start for group in ordered}, -1
    for at in range(counts[1]):
        last = follows.get(at, last)
        if at not in in_b:
            keyed.append(((last, at + 1), (range(0), range(at, at + 1))))
    return [group for _, group in sorted(keyed, key=lambda item: item[0])]


def _names_a_kind(block: Block) -> bool:
    """A box without a title shows its kind, such as Note, which a translation may spell out."""
    return block.role == "label" and len(block.text.split()) <= 2 and len(block.text.encode()) <= _LONGEST_KIND


def _rows(sentences: Sequence[Sequence[tuple[Place, Part]]], moved: bool) -> Iterator[Row]:
    """Those of one group. Two rows of cells give one for each column, and a lone kind of box none."""
    places = [(own[0][0][0], own[-1][0][1]) if own else None for own in sentences]
    cells = [own[0][1].cells if own else {} for own in sentences]
    if all(cells):
        yield from (Row([own.get(column) for own in cells], moved) for column in sorted(cells[0] | cells[1]))
    elif all(places) or not _names_a_kind((sentences[0] or sentences[1])[0][1].block):
        yield Row(places, moved)


def _size(text: str, length_ratio: float) -> float:
    """In English characters. Names and code in a Chinese or Japanese text are as long as in English."""
    kept = len(text.encode("ascii", "ignore")) if length_ratio < _DENSE else 0
    return kept + (len(text) - kept) / length_ratio


def aligned_rows(documents: Sequence[Document], matcher: Matcher) -> list[Row]:
    """Every sentence of both documents is in one."""
    parts = [list(parts_of(document)) for document in documents]
    sentences = [[(span, part) for part in own for span in part.spans] for own in parts]
    texts = [[one.prose[a:b] for (a, b), _ in own] for one, own in zip(documents, sentences)]
    sizes = [[_size(text, reader.pack.length_ratio) for text in own] for own, reader in zip(texts, matcher.readers)]
    overlap, is_plain = Overlap(matcher, texts), all(document.markup == "text" for document in documents)
    groups = align_sentences(overlap, Guide() if is_plain else Structure(parts, overlap, sizes))
    ordered = in_order(groups)
    return [
        row
        for group in _reading_order(groups, ordered, overlap.counts)
        for row in _rows(
            [own[run.start : run.stop] for own, run in zip(sentences, group)], all(group) and group not in ordered
        )
    ]


def without_own_glosses(rows: Sequence[Row], translation: Document) -> list[Row]:
    """A translator may explain a term that the source takes for granted."""
    owners = [bisect.bisect(translation.spans, ((row.places[1] or (0,))[0], inf)) - 1 for row in rows]
    glosses = {at for at, block in enumerate(translation.blocks) if block.name.startswith(GLOSS)}
    own = glosses - {owner for row, owner in zip(rows, owners) if all(row.places)}
    return [row for row, owner in zip(rows, owners) if row.places[0] or owner not in own]


def keyed_rows(
    couples: Sequence[Couple], sources: Sequence[str], langs: Sequence[str]
) -> tuple[list[Document], list[Row]]:
    """The two documents that the couples make, and a row for each."""
    sides = [couple.source for couple in couples], [couple.target for couple in couples]
    documents = [
        Document(source, lang=lang, blocks=filter(None, own)) for source, lang, own in zip(sources, langs, sides)
    ]
    spans = [iter(document.spans) for document in documents]
    places = ([block and next(own) for block, own in zip(blocks, spans)] for blocks in zip(*sides))
    return documents, [
        Row(both, False, one.key or None, one.lacking, one.reading) for one, both in zip(couples, places)
    ]


def switched_on(rows: Sequence[Row], documents: Sequence[Document]) -> list[Row]:
    """Without those that either document switches off, and without what the other has at such a place."""
    if not any(document.switched_off for document in documents):
        return list(rows)

    def stretch(row: Row, side: int) -> Place | None:
        place, document = row.places[side], documents[side]
        return place and (document.place(place[0]), document.place(place[1] - 1))

    def is_off(row: Row) -> bool:
        return any((own := stretch(row, side)) and documents[side].is_off(*own) for side in (0, 1))

    runs = [(is_firm, list(run)) for is_firm, run in groupby(rows, lambda row: all(row.places) and not is_off(row))]
    kept = []
    for at, (is_firm, run) in enumerate(runs):
        before, after = runs[at - 1][1][-1] if at else None, runs[at + 1][1][0] if at + 1 < len(runs) else None
        gaps = [
            (((before and stretch(before, s)) or (0, 0))[1], ((after and stretch(after, s)) or (len(one.source),))[0])
            for s, one in enumerate(documents)
        ]
        is_excused = [row.key is None and documents[not row.places[1]].is_off(*gaps[not row.places[1]]) for row in run]
        kept += [row for row, excused in zip(run, is_excused) if is_firm or not (is_off(row) or excused)]
    return kept


def unexcused(found: Sequence[Segment], prose: Sequence[Segment], documents: Sequence[Document]) -> Iterator[Segment]:
    """Without the code or link of one document that stands where the other is switched off. `prose` says where."""
    both = [(one.t1, one.t2) for one in prose if one.t1 and one.t2 and not one.moved]
    for one in found:
        side = int(one.t1 is None)
        if (own := one.t1 or one.t2) and not (one.t1 and one.t2):
            at, other = bisect.bisect(both, own.start, key=lambda pair: pair[side].start), documents[1 - side]
            start = both[at - 1][1 - side].end if at else 0
            if other.is_off(start, both[at][1 - side].start if at < len(both) else len(other.source)):
                continue
        yield one
