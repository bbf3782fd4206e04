"""`clte query`: a query's weighted translations, in the form that an engine takes. It needs no index."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ..errors import InputError, LanguageError
from ..files.storage import StrPath
from ..language.codes import language_code, language_pair
from ..matcher.matcher import current_matcher
from ..matcher.memories.memory import Memory
from .queries import Group, as_prose, translate_query
from .remembered import bitext_for
from .server_queries import lucene_query, opensearch_query
from .typed import query_language

FORMATS = ("json", "opensearch", "lucene")


def documents_language(langs: str) -> str | None:
    """The code, if `langs` names one language and not a pair."""
    try:
        language_pair(langs)
    except LanguageError:
        return language_code(langs)
    return None


def query_langs(queries: Sequence[str], langs: str, candidates: Sequence[str] = (), home: StrPath | None = None) -> str:
    """`langs` is the pair; or the documents' language alone, and then that of the queries is found."""
    if lang := documents_language(langs):
        return f"{query_language(queries, lang, candidates, home)}-{lang}"
    if candidates:
        raise InputError("With candidates for the query's language, name only the documents': --langs en.")
    return "-".join(language_pair(langs))


def _as_json(group: Group) -> dict[str, Any]:
    written = {as_prose(text): share for text, share in group.translations.items()}
    return asdict(group) | ({} if group.is_verbatim else {"translations": written})


def query(
    text: str,
    langs: str,
    format: str = "json",
    fields: Sequence[str] = (),
    *,
    candidates: Sequence[str] = (),
    home: StrPath | None = None,
    memory: str | Memory | None = None,
) -> Any:
    """The groups for `json`, a whole request body for `opensearch`, and a string for `lucene`."""
    if format not in FORMATS:
        raise InputError(f"There is no format {format!r}. Use one of {', '.join(FORMATS)}.")
    matcher = current_matcher(langs := query_langs([text], langs, candidates, home), home)
    groups, lang = translate_query(matcher, text, bitext_for(memory, langs, home)), matcher.langs[1]
    if format == "json":
        return {"query": text, "langs": langs, "groups": list(map(_as_json, groups))}
    return (
        {"query": opensearch_query(groups, lang, fields)}
        if format == "opensearch"
        else lucene_query(groups, lang, fields)
    )
