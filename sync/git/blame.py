"""When each passage of a file was last changed. Wrapping, markup, a move and a mended typo are no change."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import groupby, starmap
from typing import NamedTuple

import regex
from rapidfuzz.distance import OSA

from ...language.words.tokens import UNSPACED
from ..documents import Document
from ..formats import MARKUPS
from ..readers.blocks import Block
from ..report import Excerpt
from ..verbatim.changes import tokens_of
from ..verbatim.pieces import pieces
from .lineage import Version

_TYPOS, _AMONG = 3, 12  # the words that mending changes at most: one, and another for so many that a passage has
_LONG = 6  # letters of a word in which it may change two
_TELLING = 20  # characters of a passage that cannot stand in another by chance
_WORD = regex.compile(rf"[{UNSPACED}]|[^{UNSPACED}\p{{P}}\p{{Z}}\s`]+")


class Passage(NamedTuple):
    """A sentence or an entry without its punctuation and capitals, code without its comments, or a link's target."""

    key: str
    words: tuple[str, ...]
    copy: int = 0
    """How many like it stand before it."""


def _passage(text: str, key: str = "") -> Passage:
    """A word that was typed twice counts once. Each ideograph is a word."""
    return Passage(key, tuple(word for word, _ in groupby(_WORD.findall(text.casefold()))))


def _passages(document: Document) -> Iterator[tuple[Passage, Excerpt]]:
    def whole(block: Block, text: str) -> Excerpt:
        lines = document.line(block.start), document.line(max(block.start, block.end - 1))
        return Excerpt(block.start, block.end, text, *lines, 0)

    if MARKUPS[document.markup].is_catalogue:
        for block, (start, end) in zip(document.blocks, document.spans):
            yield _passage(block.text, block.name), whole(block, document.prose[start:end])
        return
    for own in (document, document.asides):
        yield from ((_passage(own.prose[slice(*span)]), own.excerpt(*span, 0)) for span in own.sentences())
    for block in document.code:
        yield Passage("code", tuple(filter(None, tokens_of(list(pieces(block.text, block.name)))))), whole(block, "")
    yield from ((Passage(link, ()), whole(block, "")) for block in document.blocks for link in block.links)


def passages_of(document: Document) -> Iterator[tuple[Passage, Excerpt]]:
    """Only an excerpt of prose has a text."""
    copies = Counter[Passage]()
    for passage, excerpt in _passages(document):
        yield passage._replace(copy=copies[passage]), excerpt
        copies[passage] += 1


def _is_respelt(new: str, old: str) -> bool:
    most = 2 if new[0] == old[0] and len(new) >= _LONG else 1
    return OSA.distance(new, old) <= most and re.findall(r"\d", new) == re.findall(r"\d", old)


def _is_mended(new: Passage, old: Passage) -> bool:
    """Of two with as many words. None may come or go, as it may be a "not"."""
    changed = [both for both in zip(new.words, old.words) if both[0] != both[1]]
    return len(changed) <= min(_TYPOS, 1 + len(new.words) // _AMONG) and all(starmap(_is_respelt, changed))


def _forms(wanted: Collection[Passage], new: Collection[Passage], old: Collection[Passage]) -> dict[Passage, Passage]:
    """How the `old` version spelled those passages of the `new` one that it had."""
    gone = {(one.key, "".join(one.words)): one for one in old if one not in new}
    by_size = defaultdict[tuple[str, int], list[Passage]](list)
    for one in gone.values():
        by_size[one.key, len(one.words)].append(one)
    before, after = ("".join(word for one in own for word in one.words) for own in (old, new))

    def recut(text: str) -> Passage | None:
        """Mended punctuation may cut a sentence in two, or join two."""
        parts = (one for (_, own), one in gone.items() if (own in text or text in own) and own in after)
        return next(parts, None) if len(text) >= _TELLING and text in before else None

    def form(passage: Passage) -> Passage | None:
        text, alike = "".join(passage.words), by_size[passage.key, len(passage.words)]
        found = gone.get((passage.key, text)) or next((one for one in alike if _is_mended(passage, one)), None)
        return found or (None if passage.key else recut(text))

    return {one: found for one in wanted if (found := one if one in old else form(one))}


def last_changes(
    passages: Collection[Passage], lineage: Sequence[Version], read: Callable[[Version], Collection[Passage] | None]
) -> dict[Passage, Version]:
    """The version that gave each passage of the file on the disk. One that is not committed yet has none.

    A version that cannot be `read` is passed over.
    """
    found, offers = dict[Passage, Version](), defaultdict(list, {0: [({one: one for one in passages}, passages)]})
    for at, version in enumerate(lineage):
        for forms, newer in offers.pop(at, []):
            if (own := read(version)) is not None:
                older = _forms(set(forms.values()), newer, own)
                forms, newer = {one: older[form] for one, form in forms.items() if form in older}, own
                found |= dict.fromkeys(forms, version)
            for parent in version.parents if forms else ():
                if known := next((one for one, other in offers[parent] if other is newer), None):
                    known |= forms
                else:
                    offers[parent].append((dict(forms), newer))
    return found
