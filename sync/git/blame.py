"""When each passage of a file was last changed. Wrapping, markup, a move and a mended typo are no change."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

import regex
from rapidfuzz.distance import OSA

from ..documents import Document, Place
from ..formats import MARKUPS
from .lineage import Version

_TYPO, _TYPOS = 4, 0.04  # the bytes that mending changes at most, or their share in a long passage
_TELLING = 20  # bytes of a passage that cannot stand in another by chance
_NO_WORD = regex.compile(r"[\p{P}\p{Z}\s`]+")


class Passage(NamedTuple):
    """A sentence, an entry or a block of code, without its spaces, punctuation and capitals."""

    key: str
    text: bytes


def _passage(text: str, key: str = "") -> Passage:
    return Passage(key, _NO_WORD.sub("", text).casefold().encode(errors="replace"))


def passages_of(document: Document) -> Iterator[tuple[Passage, Place]]:
    """Each with its offsets in the file."""
    if MARKUPS[document.markup].is_catalogue:
        yield from ((_passage(one.text, one.name), (one.start, one.end)) for one in document.blocks)
        return
    for own in (document, document.asides):
        for start, end in own.sentences():
            yield _passage(own.prose[start:end]), (own.place(start), own.place(end - 1) + 1)
    yield from ((_passage(one.text), (one.start, one.end)) for one in document.code)


def _is_mended(new: Passage, old: Passage) -> bool:
    """Mended punctuation may cut a sentence in two, or join two."""
    if new.key != old.key:
        return False
    shorter, longer = sorted((new.text, old.text), key=len)
    if not new.key and len(shorter) >= _TELLING and (longer.startswith(shorter) or longer.endswith(shorter)):
        return True
    most = max(min(_TYPO, len(shorter) // 2), int(_TYPOS * len(shorter)))
    is_near = OSA.distance(new.text, old.text, score_cutoff=most) <= most
    return is_near and re.findall(rb"\d+", new.text) == re.findall(rb"\d+", old.text)


def _forms(wanted: Collection[Passage], new: Collection[Passage], old: Collection[Passage]) -> dict[Passage, Passage]:
    """How the `old` version spelled those passages of the `new` one that it had."""
    gone = defaultdict[str, list[Passage]](list)
    for passage in (one for one in old if one not in new):
        gone[passage.key].append(passage)
    forms = {one: one if one in old else next((o for o in gone[one.key] if _is_mended(one, o)), None) for one in wanted}
    return {one: form for one, form in forms.items() if form}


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
