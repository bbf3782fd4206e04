"""Write and merge Lucene indexes, with the fields that Pyserini's reader expects.

`id` is the document's name; `contents` its lemmas, indexed with positions and stored; `raw` the
document as JSON; `capitalised` the lemmas that it writes with a capital inside a sentence.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import regex

from ..errors import StorageError
from ..language.terms import terms_for
from .dumps.formats import Article
from .jvm import directory, exclusive, java, java_error

_CAPITALISED = regex.compile(r" (?<=[\p{Ll},] )(\p{Lu}\w+)")
# Pyjnius would choose the constructor that takes bytes.
_TEXT_FIELD = "(Ljava/lang/String;Ljava/lang/CharSequence;Lorg/apache/lucene/index/IndexableFieldType;)V"
_MOST_SEGMENTS = 32


@contextmanager
def _writing(path: Path) -> Iterator[Any]:
    config = java(".index.IndexWriterConfig")(java(".analysis.core.WhitespaceAnalyzer")())
    config.setRAMBufferSizeMB(64.0)
    config.setMergePolicy(java(".index.LogByteSizeMergePolicy")())  # merges neighbours, so the order holds
    config.setMergeScheduler(java(".index.SerialMergeScheduler")())
    config.setUseCompoundFile(False)
    try:
        writer = java(".index.IndexWriter")(directory(path), config)
        try:
            yield writer
            writer.close()
        finally:
            writer.rollback()
    except java_error() as error:
        cause = getattr(error, "innermessage", None) or error
        raise StorageError(
            f"Lucene cannot write in {path.parent}: {cause}. Mend that and run the same command to resume."
        ) from error


@exclusive
def write_index(path: Path, articles: Iterable[Article], lang: str) -> None:
    """Index the articles in their order."""
    terms, store = terms_for(lang), java(".document.Field$Store")
    flags = java(".document.FieldType")(java(".document.TextField").TYPE_NOT_STORED)
    flags.setIndexOptions(java(".index.IndexOptions").DOCS)
    flags.setOmitNorms(True)
    fields = (
        java(".document.StringField")("id", "", store.YES),
        java(".document.TextField")("contents", "", store.YES),
        java(".document.StoredField")("raw", ""),
        java(".document.Field")("capitalised", "", flags, signature=_TEXT_FIELD),
    )
    document = java(".document.Document")()
    for field in fields:
        document.add(field)
    with _writing(path) as writer:
        for article in articles:
            raw = json.dumps({"id": article.id, "title": article.title, "contents": article.text}, ensure_ascii=False)
            text = article.text if article.text.startswith(article.title) else f"{article.title}\n{article.text}"
            capitalised = " ".join(dict.fromkeys(_CAPITALISED.findall(article.text)))
            for field, value in zip(fields, (article.id, terms.joined(text), raw, terms.joined(capitalised))):
                field.setStringValue(value)
            writer.addDocument(document)


@exclusive
def merge_indexes(path: Path, parts: Sequence[Path], advance: Callable[[int], object]) -> None:
    """Join indexes into one, in their order."""
    with _writing(path) as writer:
        for part in parts:
            source = directory(part)
            writer.addIndexes(source)
            source.close()
            advance(1)
        if len(parts) > _MOST_SEGMENTS:
            writer.forceMerge(_MOST_SEGMENTS)
