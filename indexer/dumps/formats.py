"""The formats that documents come in, each a way to cut a file into records and to read one."""

import html
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Protocol

from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

from ...language.codes import BY_WIKI
from ...language.grammar import grammar
from .wikitext import Cleaner

WIKIDATA = "wikidata"


@dataclass(frozen=True)
class Article:
    """A document's prose. `links` maps a language to its title there, and `wikidata` to its item."""

    id: str
    title: str
    text: str
    links: dict[str, str] = field(default_factory=dict)
    fields: dict[str, Any] = field(default_factory=dict)
    """What else its line of JSON has."""

    def as_json(self) -> str:
        """Pyserini's form. JSON can hold half a surrogate pair, which neither Java nor a file can."""
        row = {"id": self.id, "title": self.title, "contents": self.text, **self.fields}
        return json.dumps(row, ensure_ascii=False).encode(errors="replace").decode()


@dataclass(frozen=True)
class Redirect:
    """Another name for the article titled `target`."""

    title: str
    target: str


@dataclass(frozen=True)
class LanguageLink:
    """The title in `lang` of the article with this id."""

    id: str
    lang: str
    title: str


Entry = Article | Redirect | LanguageLink


class Format(Protocol):
    """Records start with `marker`. `read` raises ValueError for a bad one, EOFError for one cut short."""

    @property
    def marker(self) -> bytes: ...

    def read(self, record: bytes, last: bool) -> Iterator[Entry]: ...


class MediaWikiXml:
    """An XML export of any schema."""

    marker = b"<page>"
    _REDIRECT = re.compile(r"\s*#(?:REDIRECT|REDIRECCI[ÓO]N|RINVI[AO]|WEITERLEITUNG)\w*[\s:]*\[\[([^\]|]*)", re.I)
    _STANDARD = "talk user wikipedia project file image mediawiki template help category portal module draft"

    def __init__(self, head: str, lang: str) -> None:
        names = {html.unescape(name): key for key, name in re.findall(r'<namespace key="(-?\d+)"[^>/]*>([^<]+)', head)}
        self._cleaner = Cleaner(lang, [name for name, key in names.items() if key in ("-2", "6", "14")])
        self._prefixes = {name.casefold() for name in names or self._STANDARD.split()} | grammar(lang).namespaces
        declared = re.search(r'<mediawiki[^>]*xml:lang="([\w-]+)"', head)
        self.declared_lang = declared[1] if declared else lang

    def read(self, record: bytes, last: bool) -> Iterator[Entry]:
        body, closed, trailer = record.rpartition(b"</page>")
        if last and b"</mediawiki>" not in trailer:
            raise EOFError
        try:
            page = etree.fromstring(body + closed or record, etree.XMLParser(resolve_entities=False))
        except etree.XMLSyntaxError as error:
            raise ValueError(f"this page is not well-formed XML ({error.msg.partition(', line')[0]})") from error
        title = page.findtext("title", "")
        prefix, colon, _ = title.partition(":")
        if page.findtext("ns", "1" if colon and prefix.casefold() in self._prefixes else "0").strip() != "0":
            return
        revisions = page.findall("revision")
        text = revisions[-1].findtext("text", "") if revisions else ""
        redirect, written = page.find("redirect"), self._REDIRECT.match(text)
        if written or redirect is not None:
            yield Redirect(title, written[1] if written else redirect.get("title", ""))
        else:
            yield Article(page.findtext("id") or title.replace(" ", "_"), title, *self._cleaner.clean(text))


class JsonLines:
    """Pyserini's documents, wikiextractor's JSON, or CirrusSearch's alternating action and document lines."""

    marker = b"\n"

    def read(self, record: bytes, last: bool) -> Iterator[Entry]:
        if not record.strip():
            return
        try:
            row = json.loads(record.strip().decode("utf-8-sig"))
        except json.JSONDecodeError as error:
            cause = "the file is cut short" if last else error.msg
            raise ValueError(f"this is not one JSON object on one line ({cause})") from error
        if not isinstance(row, dict):
            raise ValueError("this line is not a JSON object")
        is_cirrus = isinstance(row.get("namespace"), int) and "contents" not in row
        if row.keys() != {"index"} and not (is_cirrus and (row["namespace"] or row.get("page_type") == "redirect")):
            yield from self._entries(row, is_cirrus)

    @staticmethod
    def _entries(row: dict[str, Any], is_cirrus: bool) -> Iterator[Entry]:
        title, text = str(row.get("title") or ""), row.get("contents", row.get("text"))
        ids = (row[key] for key in ("id", "page_id", "docid", "_id") if row.get(key) is not None)
        name = str(next(ids, title.replace(" ", "_")))
        if not isinstance(text, str) or not name:
            raise ValueError('each line needs an "id", and its text as a string in "contents" or "text"')
        if not text and "revid" in row:  # wikiextractor writes redirects as empty articles
            return
        name, title, text = (part.encode(errors="replace").decode() for part in (name, title, text))
        own = ("id", "title", "contents" if "contents" in row else "text")
        fields = {} if is_cirrus else {key: value for key, value in row.items() if key not in own}
        yield Article(
            name, title, text, {WIKIDATA: str(row["wikibase_item"])} if row.get("wikibase_item") else {}, fields
        )
        for redirect in row["redirect"] if isinstance(row.get("redirect"), list) else ():
            if isinstance(redirect, dict) and redirect.get("namespace") == 0:
                yield Redirect(str(redirect.get("title", "")), title)


class ExtractorDocs:
    """wikiextractor's `<doc>` elements, which are not well-formed XML."""

    marker = b'<doc id="'
    _DOC = re.compile(r'<doc id="([^"]*)"[^\n]*? title="([^\n]*)">\r?\n(.*)</doc>', re.DOTALL)

    def read(self, record: bytes, last: bool) -> Iterator[Entry]:
        doc = self._DOC.match(record.decode())
        if not doc:
            raise EOFError if last else ValueError("this <doc> element is incomplete")
        title = html.unescape(doc[2])
        if text := html.unescape(doc[3]).strip().removeprefix(title).strip():
            yield Article(doc[1], title, text)


class LanguageLinksSql:
    """A dump of MediaWiki's `langlinks` table."""

    marker = b"\n"
    _ROW = re.compile(rf"\((\d+),'({'|'.join(BY_WIKI)})','((?:[^'\\]|\\.)*+)'\)".encode())

    def read(self, record: bytes, last: bool) -> Iterator[Entry]:
        for page, lang, title in self._ROW.findall(record):
            yield LanguageLink(
                page.decode(), BY_WIKI[lang.decode()], re.sub(r"\\(.)", r"\1", title.decode(errors="replace"))
            )


def recognise(head: bytes, lang: str) -> Format | None:
    """The format of a file that starts with `head`."""
    text = head.decode("utf-8-sig", errors="replace").lstrip()
    if text.startswith("<doc "):
        return ExtractorDocs()
    if text.startswith("<") and "<mediawiki" in text[:1000]:
        return MediaWikiXml(text.partition("<page>")[0], lang)
    if text.startswith("{"):
        return JsonLines()
    return LanguageLinksSql() if "`langlinks`" in text[:5000] else None
