"""The kinds of file that are compared with another, and how each is opened."""

import codecs
import io
import re
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from ..classifier.formats.pair_files import TRANSLATION_SUFFIXES
from ..errors import InputError
from ..files.storage import StrPath
from ..files.text import decoded_lines, open_bytes, plain_suffix
from .readers.blocks import Block
from .readers.catalogues.po import po_text

LARGEST_DOCUMENT, LARGEST_MEMORY = 20_000_000, 200_000_000
"""Bytes of a document or catalogue, and of a PO, XLIFF or TMX file."""


class Markup(NamedTuple):
    """`reader` is a module and its function, which is imported when it is needed."""

    endings: str
    reader: str
    needs_language: bool = False

    @property
    def is_catalogue(self) -> bool:
        return self.reader.startswith("catalogues")

    def blocks(self, source: str | bytes, lang: str) -> Iterable[Block]:
        module, _, name = self.reader.rpartition(".")
        read = getattr(import_module(f".readers.{module}", __package__), name)
        return read(source, lang) if self.needs_language else read(source)


MARKUPS = {
    "text": Markup(".txt .text", "documents.text.text_blocks"),
    "markdown": Markup(".md .markdown", "documents.markdown.markdown_blocks"),
    "mdx": Markup(".mdx", "documents.markdown.mdx_blocks"),
    "rst": Markup(".rst .rest", "documents.rst.rst_blocks"),
    "asciidoc": Markup(".adoc .asciidoc", "documents.asciidoc.asciidoc_blocks"),
    "html": Markup(".html .htm .xhtml", "documents.html.html_blocks"),
    "wikitext": Markup(".wiki .wikitext .mediawiki", "documents.wikitext.wikitext_blocks", True),
    "docx": Markup(".docx", "documents.docx.docx_blocks"),
    "subtitles": Markup(".srt .vtt", "documents.subtitles.subtitle_blocks"),
    "json": Markup(".json .arb", "catalogues.json.json_entries", True),
    "yaml": Markup(".yml .yaml", "catalogues.yaml.yaml_entries", True),
    "properties": Markup(".properties", "catalogues.properties.properties_entries"),
    "android": Markup(".xml", "catalogues.android.android_entries"),
    "apple": Markup(".strings", "catalogues.apple.apple_entries"),
}


def markup_named(name: str) -> Markup:
    if name not in MARKUPS:
        raise InputError(f"There is no markup named {name!r}. Use one of {', '.join(MARKUPS)}.")
    return MARKUPS[name]


def markup_of(path: StrPath) -> str | None:
    """The key of `MARKUPS` that a file's name shows."""
    return next((name for name, one in MARKUPS.items() if plain_suffix(path) in one.endings.split()), None)


def is_document(path: Path) -> bool:
    """Whether a file that is met in a folder is one to compare. Most XML is not."""
    if markup_of(path) != "android" or not path.is_file():
        return markup_of(path) not in (None, "android")
    with open_bytes(path, peeking=True) as file:
        return b"<resources" in file.read(5000)


def known_markup(path: StrPath) -> str:
    """A file without an ending, such as a pipe, is plain text."""
    if (ending := plain_suffix(path)) in TRANSLATION_SUFFIXES:
        raise InputError(f"{path} holds both its source and its translation. Run `clte check {path}`.")
    if ending and not markup_of(path):
        remedy = f"Convert it, or give --markup with one of {', '.join(MARKUPS)}."
        raise InputError(f"{path}: clte does not read {ending} files. {remedy}")
    return markup_of(path) or "text"


def read_content(path: StrPath, most: int = LARGEST_DOCUMENT) -> bytes:
    with open_bytes(path) as file:
        if len(content := file.read(most + 1)) > most:
            raise InputError(f"{path} is over the limit of {most // 10**6} MB for its kind of file. Split it.")
    return content


def source_of(content: bytes, markup: str, path: StrPath) -> str | bytes:
    """What the markup's reader takes. Text has line feeds for line endings, and no byte-order mark."""
    if markup == "apple" and content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # as Xcode wrote them
        content = content.decode("utf-16", "replace").encode()
    return content if markup == "docx" else "".join(decoded_lines(io.BytesIO(content), path))


def translations_source(content: bytes, path: StrPath) -> str:
    """The text of a PO, XLIFF or TMX file that has been parsed, in the encoding that it declares."""
    from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

    if plain_suffix(path) == ".po":
        return po_text(content, str(path))
    encoding = etree.parse(io.BytesIO(content), etree.XMLParser(resolve_entities=False)).docinfo.encoding
    return re.sub(r"\r\n?", "\n", content.decode(encoding, "replace").removeprefix("\ufeff"))
