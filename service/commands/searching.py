"""The commands that search."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from cyclopts import Parameter
from cyclopts.validators import Number

from ...errors import InputError
from ...views.console import json_line, write
from .flags import POSITIVE, Candidates, Fields, Index, Json, Output, QueryLangs, Topics, Words


def translate_query(
    query: Words,
    /,
    *,
    langs: Annotated[str, Parameter(help="The query's language, then the documents', as in es-en; or only en.")],
    candidates: Candidates = None,
    kind: Annotated[Literal["json", "opensearch", "lucene"], Parameter("--format")] = "json",
    field: Fields = None,
) -> None:
    """Print a query's weighted translations, for your own search engine."""
    from ...retrieval.translating import query as translated

    found = translated(query, langs, kind, field or (), candidates=candidates or ())
    write([f"{found}\n" if kind == "lucene" else json_line(found)])


@Parameter(name="*")
@dataclass(frozen=True)
class Server:
    """The flags for an OpenSearch server."""

    opensearch: Annotated[str | None, Parameter(help="The address of a server that has the index.")] = None
    field: Fields = None
    user: Annotated[str | None, Parameter(env_var="CLTE_OPENSEARCH_USER")] = None
    password: Annotated[str | None, Parameter(env_var="CLTE_OPENSEARCH_PASSWORD", allow_leading_hyphen=True)] = None
    ca_certs: Annotated[Path | None, Parameter(help="The certificate of the server's authority.")] = None
    insecure: Annotated[bool, Parameter(help="Do not check the server's certificate.")] = False
    timeout: Annotated[float, Parameter(validator=Number(gt=0), help="Seconds to wait for the server.")] = 30

    def searcher(self, index: str, langs: str, analyzer: str | None) -> Any:
        if not self.opensearch:
            from ...retrieval.lucene import Searcher

            if self.field:
                raise InputError("--field goes with --opensearch.")
            return Searcher(index, langs, analyzer=analyzer)
        from ...retrieval.opensearch import OpenSearchSearcher

        auth = (self.user, self.password or "") if self.user else None
        access = {"auth": auth, "ca_certs": self.ca_certs, "verify": not self.insecure, "timeout": self.timeout}
        return OpenSearchSearcher(self.opensearch, index, langs, self.field or (), **access)


def _search_langs(queries: Iterable[str], index: str | None, langs: str | None, candidates: list[str] | None) -> str:
    from ...retrieval.lucene import search_langs
    from ...retrieval.translating import query_langs

    if not langs and not index:
        raise InputError("A server does not record its documents' language. Give --langs es-en, or --langs en.")
    return (
        query_langs([*queries], langs, candidates or ())
        if langs
        else search_langs(queries, index or "", None, candidates or ())
    )


def search(
    query: str | None = None,
    /,
    *,
    index: Index,
    topics: Topics = None,
    langs: QueryLangs = None,
    candidates: Candidates = None,
    k: Annotated[int | None, Parameter("-k", validator=POSITIVE, help="Hits: 10, or 1000 with --topics.")] = None,
    offset: Annotated[int, Parameter(validator=Number(gte=0), help="Better hits to pass over.")] = 0,
    full_text: Annotated[bool, Parameter(help="Give each hit's whole text.")] = False,
    filters: Annotated[list[str] | None, Parameter("--filter", consume_multiple=1, help="FIELD=VALUE.")] = None,
    rerank: Annotated[bool, Parameter(help="Have --system read the best hits, and reorder them.")] = False,
    system: Annotated[Literal["hybrid", "lexical"], Parameter(help="For --rerank.")] = "hybrid",
    output: Output = None,
    analyzer: Annotated[
        str | None, Parameter(help="porter, krovetz, none, language, whitespace or lemmas. Recognised if left out.")
    ] = None,
    as_json: Json = False,
    server: Server | None = None,
) -> None:
    """Search an index with a query in another language. With --topics or -o, write a TREC run."""
    from ...retrieval.engines import parsed_filters
    from ...retrieval.runs import read_topics, search_run
    from ...views.terminal import search_view, show

    is_run, server = bool(topics or (output and not as_json)), server or Server()
    if (query is None) == (topics is None) or (is_run and (as_json or offset or full_text)):
        raise InputError(
            "Give a QUERY or --topics, one of the two. --json, --offset and --full-text are not for a run."
        )
    queries = read_topics(topics) if topics else {"1": query or ""}
    searcher = server.searcher(
        index, _search_langs(queries.values(), None if server.opensearch else index, langs, candidates), analyzer
    )
    options = {"filters": parsed_filters(filters or ()), "rerank": system if rerank else None}
    if is_run:
        return write(search_run(searcher, queries, k or (1000 if topics else 10), **options), output, [topics])
    found = searcher.search(queries["1"], k or 10, offset=offset, full_text=full_text, **options)
    write([json_line(asdict(found))], output) if as_json else show(search_view(found))


def rerank(
    run: Annotated[Path, Parameter(help="A TREC run.")],
    /,
    *,
    topics: Annotated[Path, Parameter(help="Lines of an id, a tab and a query.")],
    index: Index,
    langs: QueryLangs = None,
    output: Output = None,
) -> None:
    """Reorder a TREC run by how well each document covers its query."""
    from ...retrieval.lucene import Searcher
    from ...retrieval.runs import read_run, read_topics, rerank_run

    queries, ranked = read_topics(topics), read_run(run)
    searcher = Searcher(index, _search_langs(queries.values(), index, langs, None), analyzer="lemmas")
    write(rerank_run(searcher, ranked, queries), output, [run, topics])
