"""Translators' files (TMX, XLIFF, PO): T1 is the source and T2 its translation."""

from collections.abc import Iterator
from typing import IO

from ...classifier.formats.pair_files import TRANSLATION_SUFFIXES, PairFile, pair_file, read_pair_file
from ...classifier.pairs import Pair
from ...files.storage import StrPath
from ...files.text import open_bytes, plain_suffix
from .catalogues.messages import Message
from .catalogues.po import po_messages, po_text
from .catalogues.tmx import tmx_messages
from .catalogues.xliff import xliff_messages


def read_messages(file: IO[bytes], name: str, suffix: str, langs: str | None) -> Iterator[Message]:
    """`langs` chooses among the languages of a TMX file."""
    if suffix == ".po":
        return po_messages(po_text(file.read(), name), name)
    return tmx_messages(file, name, langs) if suffix == ".tmx" else xliff_messages(file, name)


def _pairs(path: StrPath, langs: str | None) -> Iterator[tuple[Pair, str | None]]:
    """Each form of each message as a pair, with the languages that the file declares."""
    with open_bytes(path) as file:
        first = None
        for one in read_messages(file, str(path), plain_suffix(path), langs):
            first, stray = first or one.langs, None
            if not langs and one.langs not in (first, None):
                stray = f"the entry is {one.langs}, and the first {first}. Run `clte check`, which takes each as it is."
            for form, (text, _) in enumerate(one.targets):
                source, entry = one.sources[min(form, len(one.sources) - 1)], f"{one.id}[{form}]" if form else one.id
                fault = stray if text.strip() else "the entry is not translated. Translate it, or leave it out."
                origin = f"{path}, line {source.lines[0]}"
                yield Pair(source.text, text, entry, origin=origin, columns=dict(one.notes), fault=fault), one.langs


def read_pairs(path: StrPath, langs: str | None = None, *, target: StrPath | None = None) -> PairFile:
    """Open a pair file or a translators' file, or standard input for `-`; or with `target`, two files that have T1 and
    T2 line by line. Without `langs` they are the file's own, or are detected.
    """
    if plain_suffix(path) in TRANSLATION_SUFFIXES and not target:
        return pair_file(str(path), langs, _pairs(path, langs))
    return read_pair_file(path, langs, target)
