"""Write and merge Lucene indexes, with the fields that Pyserini's reader expects.

`id` is the document's name; `contents` its lemmas, indexed with positions and stored; `raw` the
document as JSON; `capitalised` the lemmas that it writes with a capital inside a sentence; `fields` the
terms of its other fields.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import regex

from ..errors import StorageError
from ..language.terms import ANALYSIS_VERSION, terms_for
from .dumps.formats import Article
from .fields import FIELDS, field_terms
from .jvm import as_java, directory, exclusive, java, java_error

_CAPITALISED = regex.compile(r" (?<=[\p{Ll},] )(\p{Lu}\w+)")
# Pyjnius would choose the constructor that takes bytes.
_TEXT_FIELD = "(Ljava/lang/String;Ljava/lang/CharSequence;Lorg/apache/lucene/index/IndexableFieldType;)V"
_MOST_SEGMENTS = 32


@contextmanager
def writing(path: Path) -> Iterator[Any]:
    """Lucene's writer, for text that is terms with spaces between them."""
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


def _named(name: str) -> Any:
    return java(".index.Term")("id", name)


def delete(writer: Any, name: str) -> None:
    writer.updateDocuments(_named(name), as_java("java.lang.Iterable", java("java.util.ArrayList")()))


@exclusive
def write_index(
    path: Path, articles: Iterable[Article], lang: str, version: int = ANALYSIS_VERSION, deleted: Iterable[str] = ()
) -> None:
    """Add the articles in order, each in the place of any with its id, and remove those with the `deleted` ids."""
    terms, store = terms_for(lang, version), java(".document.Field$Store")
    flags = java(".document.FieldType")(java(".document.TextField").TYPE_NOT_STORED)
    flags.setIndexOptions(java(".index.IndexOptions").DOCS)
    flags.setOmitNorms(True)
    fields = (
        java(".document.StringField")("id", "", store.YES),
        java(".document.TextField")("contents", "", store.YES),
        java(".document.StoredField")("raw", ""),
        java(".document.Field")("capitalised", "", flags, signature=_TEXT_FIELD),
        java(".document.Field")(FIELDS, "", flags, signature=_TEXT_FIELD),
    )
    document = java(".document.Document")()
    for field in fields:
        document.add(field)
    with writing(path) as writer:
        for article in articles:
            text = article.text if article.text.startswith(article.title) else f"{article.title}\n{article.text}"
            capitalised = " ".join(dict.fromkeys(_CAPITALISED.findall(article.text)))
            others = " ".join(field_terms({"title": article.title, **article.fields}))
            values = article.id, terms.joined(text), article.as_json(), terms.joined(capitalised), others
            for field, value in zip(fields, values):
                field.setStringValue(value)
            writer.updateDocument(_named(article.id), document)
        for name in deleted:
            delete(writer, name)
        writer.forceMergeDeletes()  # until then Lucene only marks a document, and keeps its text and terms


@exclusive
def merge_indexes(path: Path, parts: Mapping[Path, Iterable[str]], advance: Callable[[int], object]) -> None:
    """Join indexes into one without gaps, in their order. Each comes with the ids that it replaces in earlier ones."""
    with writing(path) as writer:
        for part, replaced in parts.items():
            for name in replaced:
                delete(writer, name)
            source = directory(part)
            writer.addIndexes(source)
            source.close()
            advance(1)
        writer.forceMergeDeletes()
        if len(parts) > _MOST_SEGMENTS:
            writer.forceMerge(_MOST_SEGMENTS)
