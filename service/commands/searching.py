"""The commands that search."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from ...errors import InputError
from ...views.console import json_line, write
from .flags import Candidates, Fields, Index, Json, Memory, Output, QueryLangs, Topics


def translate_query(
    query: Annotated[str, Argument(metavar="QUERY")],
    langs: Annotated[str, Option(help="The query's language, then the documents', as in es-en; or only en.")],
    candidates: Candidates = None,
    kind: Annotated[Literal["json", "opensearch", "lucene"], Option("--format")] = "json",
    field: Fields = None,
    memory: Memory = None,
) -> None:
    """Print a query's weighted translations, for another engine."""
    from ...retrieval.translating import query as translated

    found = translated(query, langs, kind, field or (), candidates=candidates or (), memory=memory)
    write([f"{found}\n" if kind == "lucene" else json_line(found)])


@dataclass(frozen=True)
class Server:
    """The flags for an OpenSearch server."""

    opensearch: Annotated[str | None, Option(help="The address of a server that has the index.")] = None
    field: Fields = None
    user: Annotated[str | None, Option(envvar="CLTE_OPENSEARCH_USER")] = None
    password: Annotated[str | None, Option(envvar="CLTE_OPENSEARCH_PASSWORD")] = None
    ca_certs: Annotated[Path | None, Option(help="The certificate of the server's authority.")] = None
    insecure: Annotated[bool, Option("--insecure", help="Do not check the server's certificate.")] = False
    timeout: Annotated[float, Option(min=0.001, help="Seconds to wait for the server.")] = 30

    def searcher(self, index: str, langs: str, analyzer: str | None, memory: str | None) -> Any:
        if not self.opensearch:
            from ...retrieval.lucene import Searcher

            if self.field:
                raise InputError("--field goes with --opensearch.")
            return Searcher(index, langs, analyzer=analyzer, memory=memory)
        from ...retrieval.opensearch import OpenSearchSearcher

        auth = (self.user, self.password or "") if self.user else None
        access = {"auth": auth, "ca_certs": self.ca_certs, "verify": not self.insecure, "timeout": self.timeout}
        return OpenSearchSearcher(self.opensearch, index, langs, self.field or (), memory=memory, **access)


def _search_langs(queries: Iterable[str], index: str | None, langs: str | None, candidates: list[str] | None) -> str:
    from ...retrieval.lucene import search_langs
    from ...retrieval.translating import query_langs

    if not langs and not index:
        raise InputError("A server does not record its documents' language. Give --langs es-en, or --langs en.")
    if langs:
        return query_langs([*queries], langs, candidates or ())
    return search_langs(queries, index or "", None, candidates or ())


def search(
    index: Index,
    server: Server,
    query: Annotated[str | None, Argument(metavar="QUERY")] = None,
    topics: Topics = None,
    langs: QueryLangs = None,
    candidates: Candidates = None,
    k: Annotated[int | None, Option("-k", min=1, help="Hits: 10, or 1000 with --topics.")] = None,
    offset: Annotated[int, Option(min=0, help="Better hits to pass over.")] = 0,
    full_text: Annotated[bool, Option("--full-text", help="Give each hit's whole text.")] = False,
    filters: Annotated[list[str] | None, Option("--filter", help="FIELD=VALUE.")] = None,
    rerank: Annotated[bool, Option("--rerank", help="Have --system read the best hits, and reorder them.")] = False,
    system: Annotated[Literal["hybrid", "lexical"], Option(help="For --rerank.")] = "hybrid",
    output: Output = None,
    analyzer: Annotated[str | None, Option(help="porter, krovetz, none, language, whitespace or lemmas.")] = None,
    memory: Memory = None,
    as_json: Json = False,
) -> None:
    """Search an index with a query in another language. With --topics or -o, write a TREC run."""
    from ...retrieval.engines import parsed_filters
    from ...retrieval.runs import read_topics, search_run
    from ...views.terminal import search_view, show

    is_run = bool(topics or (output and not as_json))
    if (query is None) == (topics is None) or (is_run and (as_json or offset or full_text)):
        raise InputError(
            "Give a QUERY or --topics, one of the two. --json, --offset and --full-text are not for a run."
        )
    queries = read_topics(topics) if topics else {"1": query or ""}
    langs = _search_langs(queries.values(), None if server.opensearch else index, langs, candidates)
    searcher = server.searcher(index, langs, analyzer, memory)
    options = {"filters": parsed_filters(filters or ()), "rerank": system if rerank else None}
    if is_run:
        return write(search_run(searcher, queries, k or (1000 if topics else 10), **options), output)
    found = searcher.search(queries["1"], k or 10, offset=offset, full_text=full_text, **options)
    write([json_line(asdict(found))], output) if as_json else show(search_view(found))


def rerank(
    run: Annotated[Path, Argument(help="A TREC run.")],
    topics: Annotated[Path, Option(help="Lines of an id, a tab and a query.")],
    index: Index,
    langs: QueryLangs = None,
    output: Output = None,
) -> None:
    """Reorder a TREC run by how well each document covers its query."""
    from ...retrieval.lucene import Searcher
    from ...retrieval.runs import read_run, read_topics, rerank_run

    queries, ranked = read_topics(topics), read_run(run)
    searcher = Searcher(index, _search_langs(queries.values(), index, langs, None), analyzer="lemmas")
    write(rerank_run(searcher, ranked, queries), output)


COMMANDS = {"search": search, "query": translate_query, "rerank": rerank}
