"""`clte gaps` on two files, two texts, or one or two titles."""

import logging
import os
from collections.abc import Sequence
from pathlib import Path

from ...classifier.comparer import Choice, Comparer
from ...classifier.systems.models import Model
from ...errors import InputError, NotFoundError
from ...files.storage import StrPath
from ...indexer.index import index_version
from ...indexer.reader import Document as Stored
from ...language.codes import PIVOT, language_pair
from ...language.detect import detect_pair, language_warning
from ..documents import Document
from ..formats import known_markup, markup_named, read_content, source_of
from ..readers.blocks import naming
from .judging import Answers, gaps_of
from .report import Article, Gaps
from .wikis import Wikis, name_of, titled

_log = logging.getLogger(__name__)
Source = tuple[str, str | bytes, str]
"""A name, what a reader takes, and its markup."""


def _document(source: Source, lang: str) -> Document:
    name, content, markup = source
    if markup_named(markup).is_catalogue:
        raise InputError(f"{name} is a catalogue of strings, and no article. Use `clte diff` for it.")
    with naming(name):
        return Document(content, markup, lang)


def of_sources(sources: Sequence[Source], given: tuple[str | None, str | None], choice: Choice) -> Gaps:
    """A language that is not `given` is detected."""
    names, texts = (
        (sources[0][0], sources[1][0]),
        ("" if lang else _document(one, PIVOT).prose for one, lang in zip(sources, given)),
    )
    codes = detect_pair(next(texts), next(texts), names, given)
    comparer, articles = choice.comparer("-".join(codes)), [Article(_document(*one)) for one in zip(sources, codes)]
    for name, one in zip(names, articles):
        if warning := language_warning(one.document.prose, one.document.lang, name):
            _log.warning("Warning: %s", warning)
    return gaps_of(comparer, articles, names)


def stored_articles(wikis: Wikis, both: Sequence[Stored]) -> list[Article]:
    return [Article(Document(one.text, "text", lang)) for one, lang in zip(both, wikis.codes)]


def of_stored(
    wikis: Wikis, comparer: Comparer, both: Sequence[Stored], found_by: str | None, found: Answers | None = None
) -> Gaps:
    names, ids = (name_of(both[0]), name_of(both[1])), (both[0].id, both[1].id)
    return gaps_of(comparer, stored_articles(wikis, both), names, found, ids, found_by)


def of_titles(wikis: Wikis, a: str, b: str, choice: Choice) -> Gaps:
    first = titled(wikis.indexes[0], a)
    found = (titled(wikis.indexes[1], b), None) if b else wikis.counterpart(first)
    if not found:
        cause = f"The index {wikis.names[1]!r} seems to have no counterpart of {name_of(first)!r}"
        raise NotFoundError(f"{cause}. If it has one, give its title too.")
    return of_stored(wikis, choice.comparer(wikis.langs), (first, found[0]), found[1])


def opened(indexes: str | Sequence[str] | None, langs: str | None, home: StrPath | None) -> Wikis:
    """Without `indexes`, those that are named after the languages."""
    if not indexes and not langs:
        raise InputError("Name the articles' indexes, as in --indexes es,en.")
    wikis = Wikis(indexes or language_pair(langs or ""), home)
    if langs and list(language_pair(langs)) != wikis.codes:
        raise InputError(f"The indexes {','.join(wikis.names)} are in {wikis.langs}, not {langs}. Leave out --langs.")
    return wikis


def _file(path: Path, markup: str | None) -> Source:
    if not path.exists() or path.is_dir():
        raise InputError(f"{path}: there is no such file. For a title, name the indexes, as in --indexes es,en.")
    return str(path), source_of(read_content(path), markup := markup or known_markup(path), path), markup


def gaps(
    a: StrPath,
    b: StrPath | None = None,
    langs: str | None = None,
    system: str | None = None,
    *,
    indexes: str | Sequence[str] | None = None,
    markup: str | None = None,
    model: StrPath | Model | None = None,
    home: StrPath | None = None,
    nli_model: str | None = None,
) -> Gaps:
    """What each of two articles has that the other lacks, and where they disagree.

    They are files; or titles in two `indexes`, and then `b` is found if it is left out.
    """
    choice, given = Choice(system, model, home, nli_model=nli_model), language_pair(langs) if langs else (None, None)
    is_file = any(isinstance(one, Path) or os.path.exists(one) for one in (a, b) if one)
    if indexes or (not is_file and all(code and index_version(code, home) for code in given)):
        return of_titles(opened(indexes, langs, home), str(a), str(b or ""), choice)
    if not b:
        raise InputError("Give two files; or one title and its indexes, as in --indexes es,en.")
    return of_sources([_file(Path(path), markup) for path in (a, b)], given, choice)
