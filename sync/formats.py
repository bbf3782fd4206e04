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
"""Bytes of a document or catalogue, and of a translators' file."""
_XML = re.compile(rb"[\s\x80-\xff]*<(?:\?xml|!--|!DOCTYPE|TS\b)")
_FREEMARKER = re.compile(rb"(?m)^\s*[<\[][#@]")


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
    "apple": Markup(".strings", "catalogues.apple.strings.apple_entries"),
    "stringsdict": Markup(".stringsdict", "catalogues.apple.stringsdict.stringsdict_entries"),
    "fluent": Markup(".ftl", "catalogues.fluent.fluent_entries"),
    "resx": Markup(".resx .resw", "catalogues.resx.resx_entries"),
}
_BY_ENDING = {ending: name for name, one in MARKUPS.items() for ending in one.endings.split()}


def markup_named(name: str) -> Markup:
    if name not in MARKUPS:
        raise InputError(f"There is no markup named {name!r}. Use one of {', '.join(MARKUPS)}.")
    return MARKUPS[name]


def markup_of(path: StrPath) -> str | None:
    """The key of `MARKUPS` that a file's name shows."""
    return _BY_ENDING.get(plain_suffix(path))


def _opening(path: Path) -> bytes:
    with open_bytes(path, peeking=True) as file:
        return file.read(5000)


def is_document(path: Path) -> bool:
    """Whether a file that is met in a folder is one to compare. Most XML is not, and FreeMarker also has `.ftl`."""
    if (markup := markup_of(path)) not in ("android", "fluent") or not path.is_file():
        return markup not in (None, "android")
    return b"<resources" in _opening(path) if markup == "android" else not _FREEMARKER.search(_opening(path))


def is_translators_file(path: Path) -> bool:
    """Whether it holds both a source and its translation. TypeScript also has `.ts`, and is no XML."""
    if plain_suffix(path) != ".ts" or not path.is_file():
        return plain_suffix(path) in TRANSLATION_SUFFIXES
    return bool(_XML.match(_opening(path).replace(b"\0", b"")))


def known_markup(path: StrPath) -> str:
    """A file without an ending, such as a pipe, is plain text."""
    if is_translators_file(Path(path)):
        raise InputError(f"{path} holds both its source and its translation. Run `clte check {path}`.")
    if (ending := plain_suffix(path)) and not markup_of(path):
        remedy = f"Convert it, or give --markup with one of {', '.join(MARKUPS)}."
        raise InputError(f"{path}: clte does not read {ending} files. {remedy}")
    return markup_of(path) or "text"


def read_content(path: StrPath, most: int = LARGEST_DOCUMENT) -> bytes:
    with open_bytes(path) as file:
        if len(content := file.read(most + 1)) > most:
            raise InputError(f"{path} is over the limit of {most // 10**6} MB for its kind of file. Split it.")
    return content


def _as_utf8(content: bytes, markup: str) -> bytes:
    """For the formats whose runtimes read a second encoding."""
    if markup == "apple" and content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace").encode()
    if markup == "properties" and content.decode(errors="ignore").encode() != content:
        return content.decode("iso-8859-1").encode()
    return content


def source_of(content: bytes, markup: str, path: StrPath) -> str | bytes:
    """What the markup's reader takes. Text has line feeds for line endings, and no byte-order mark."""
    if markup in ("apple", "stringsdict") and content.startswith(b"bplist"):
        raise InputError(f"{path} is a compiled property list. Give its source, or run `plutil -convert xml1` on it.")
    return content if markup == "docx" else "".join(decoded_lines(io.BytesIO(_as_utf8(content, markup)), path))


def translations_source(content: bytes, path: StrPath) -> str:
    """The text of a translators' file that has been parsed, in the encoding that it declares."""
    from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

    if plain_suffix(path) == ".po":
        return po_text(content, str(path))
    if plain_suffix(path) == ".xcstrings":
        return "".join(decoded_lines(io.BytesIO(content), path))
    encoding = etree.parse(io.BytesIO(content), etree.XMLParser(resolve_entities=False)).docinfo.encoding
    return re.sub(r"\r\n?", "\n", content.decode(encoding, "replace").removeprefix("\ufeff"))
