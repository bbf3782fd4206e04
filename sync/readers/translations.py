"""Translators' files (TMX, XLIFF, PO, Qt, Xcode): T1 is the source and T2 its translation."""

from collections.abc import Iterator
from typing import IO

from ...classifier.formats.pair_files import TRANSLATION_SUFFIXES, PairFile, pair_file, read_pair_file
from ...classifier.pairs import Pair
from ...files.storage import StrPath
from ...files.text import decoded_lines, open_bytes, plain_suffix
from .blocks import naming
from .catalogues.apple.xcstrings import xcstrings_messages
from .catalogues.messages import Message, Text
from .catalogues.po import po_messages, po_text
from .catalogues.qt import qt_messages
from .catalogues.tmx import tmx_messages
from .catalogues.xliff import xliff_messages


def _xcstrings(file: IO[bytes], name: str, langs: str | None) -> Iterator[Message]:
    with naming(name):
        yield from xcstrings_messages("".join(decoded_lines(file, name)), langs)


def read_messages(file: IO[bytes], name: str, suffix: str, langs: str | None) -> Iterator[Message]:
    """`langs` chooses among the languages of a file that has several."""
    if suffix == ".po":
        return po_messages(po_text(file.read(), name), name)
    if suffix == ".ts":
        return qt_messages(file, name)
    if suffix == ".xcstrings":
        return _xcstrings(file, name, langs)
    return tmx_messages(file, name, langs) if suffix == ".tmx" else xliff_messages(file, name)


def _source_of(message: Message, form: int) -> Text:
    if not message.blocks:
        return message.sources[min(form, len(message.sources) - 1)]
    sources, targets = ([(one.name, one.case) for one in side if one.role == "entry"] for side in message.blocks)
    usual = [text for text, (name, _) in zip(message.sources, sources) if name.endswith("[other]")] or message.sources
    return dict(zip(sources, message.sources)).get(targets[form], usual[-1])


def _pairs(path: StrPath, langs: str | None) -> Iterator[tuple[Pair, str | None]]:
    """Each form of each message as a pair, with the languages that the file declares."""
    with open_bytes(path) as file:
        first = None
        for one in read_messages(file, str(path), plain_suffix(path), langs):
            first, stray = first or one.langs, None
            if not langs and one.langs not in (first, None):
                stray = f"the entry is {one.langs}, and the first {first}. Run `clte check`, which takes each as it is."
            for form, (text, *_) in enumerate(() if one.skipped else one.targets):
                source, entry = _source_of(one, form), f"{one.id}[{form}]" if form else one.id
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
