"""Search an index of an OpenSearch server, with its own analyzer, through the official client."""

import logging
import os
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any
from urllib.parse import unquote, urlsplit

from opensearchpy import OpenSearch, exceptions

from ..errors import InputError, NotFoundError, UnavailableError
from ..files.storage import StrPath
from ..indexer.reader import Document
from ..matcher.matcher import current_matcher
from ..matcher.memories.memory import Memory
from .engines import Engine, Filters, Found
from .queries import Group
from .remembered import bitext_for
from .server_queries import field_boosts, opensearch_query

_TEXT_TYPES = ("text", "match_only_text", "search_as_you_type")
logging.getLogger("opensearch").addHandler(logging.NullHandler())


def _client(
    url: str, auth: tuple[str, str] | None, ca_certs: StrPath | None, verify: bool, timeout: float
) -> OpenSearch:
    try:
        parts = urlsplit(url if "://" in url else f"http://{url}")
        port = parts.port or {"http": 80, "https": 443}[parts.scheme]
    except (ValueError, KeyError):
        raise InputError("The server's address is not valid. Write it like https://localhost:9200.") from None
    if ca_certs and not os.path.isfile(ca_certs):
        raise InputError(f"{ca_certs}: there is no such file.")
    return OpenSearch(
        [
            {
                "host": parts.hostname,
                "port": port,
                "use_ssl": parts.scheme == "https",
                "url_prefix": parts.path.strip("/"),
            }
        ],
        http_auth=auth or (parts.username and (unquote(parts.username), unquote(parts.password or ""))),
        ca_certs=ca_certs and str(ca_certs),
        verify_certs=verify,
        ssl_show_warn=False,
        timeout=timeout,
        max_retries=0,
    )


def _reason(answer: Any) -> str:
    """The deepest that an error's body gives."""
    error = answer.get("error", answer) if isinstance(answer, dict) else answer
    if not isinstance(error, dict):
        return str(error)[:200]
    return str((error.get("root_cause") or [error])[0].get("reason"))[:200]


def _why_partial(answer: Mapping[str, Any]) -> str | None:
    """A skipped shard has no hit, and counts as successful. A skipped cluster was not reached."""
    shards, clusters = answer["_shards"], answer.get("_clusters", {"total": 0, "successful": 0})
    if answer["timed_out"]:
        return "it ran out of time"
    if shards["successful"] < shards["total"] or shards.get("failed") or shards.get("failures"):
        why = "".join(f" ({_reason(one['reason'])})" for one in shards.get("failures", ())[:1])
        return f"{shards['successful']} of {shards['total']} shards answered{why}"
    if clusters["successful"] < clusters["total"]:
        return f"{clusters['successful']} of {clusters['total']} clusters answered in full"
    return "it stopped early, as terminate_after makes it do" if answer.get("terminated_early") else None


def _values(source: Any, path: str) -> Iterator[str]:
    """A name with dots may be written whole or nested. One that is neither is a subfield, as `body.english` is."""
    if isinstance(source, list):
        yield from (text for one in source for text in _values(one, path))
    elif isinstance(source, dict):
        for key in (key for key in source if f"{path}.".startswith(f"{key}.")):
            yield from _values(source[key], path[len(key) + 1 :])
    elif source is not None:
        yield str(source)


class OpenSearchSearcher(Engine):
    """`server` is an address, or a client that is set up already. `fields` may have boosts, as `title^2` has."""

    batch = 20

    def __init__(
        self,
        server: str | OpenSearch,
        index: str,
        langs: str,
        fields: Sequence[str] = (),
        *,
        auth: tuple[str, str] | None = None,
        ca_certs: StrPath | None = None,
        verify: bool = True,
        timeout: float = 30,
        home: StrPath | None = None,
        memory: str | Memory | None = None,
    ) -> None:
        self.bitext = bitext_for(memory, langs, home)
        self.matcher, self._index, self._fields, self._timeout = current_matcher(langs, home), index, fields, timeout
        self._client = _client(server, auth, ca_certs, verify, timeout) if isinstance(server, str) else server
        self._name = "OpenSearch at {host}:{port}".format_map(
            {"host": "", "port": 9200} | self._client.transport.hosts[0]
        )
        found = self._asked(
            partial(self._client.field_caps, index=index, params={"fields": "*", "allow_no_indices": "false"})
        )
        if not isinstance(found, dict) or "fields" not in found:
            raise UnavailableError(f"What answers as {self._name} is another program. Check the address.")
        self._types = {name: set(kinds) for name, kinds in found["fields"].items() if name == "_id" or name[0] != "_"}
        for name in field_boosts(fields):
            self._check_field(name, (*_TEXT_TYPES, "keyword"), "--field")

    def _check_field(self, name: str, kinds: Sequence[str], flag: str) -> None:
        suited = sorted(one for one, own in self._types.items() if not kinds or not own.isdisjoint(kinds))
        if name not in suited:
            what = "text field" if kinds else "field"
            raise NotFoundError(
                f"The index {self._index!r} has no {what} {name!r}. Give {flag} one of: {', '.join(suited[:30])}."
            )

    def _asked(self, request: Callable[[], Any]) -> Any:
        try:
            with warnings.catch_warnings(action="ignore", category=exceptions.OpenSearchWarning):
                return request()
        except exceptions.SSLError as error:
            raise UnavailableError(
                f"{self._name} failed the TLS check. "
                "Give its authority's certificate with --ca-certs, or check that it speaks TLS."
            ) from error
        except exceptions.ConnectionTimeout as error:
            raise UnavailableError(f"{self._name} gave no answer in {self._timeout:g} s. Raise --timeout.") from error
        except (exceptions.ConnectionError, exceptions.SerializationError) as error:
            raise UnavailableError(f"{self._name} does not answer. Check the address, and that it runs.") from error
        except (exceptions.AuthenticationException, exceptions.AuthorizationException) as error:
            raise UnavailableError(
                f"{self._name} refused the user (status {error.status_code}). "
                "Set CLTE_OPENSEARCH_USER and CLTE_OPENSEARCH_PASSWORD to one who may read the index."
            ) from error
        except exceptions.NotFoundError as error:
            raise NotFoundError(f"{self._name} has no index {self._index!r}. Check --index.") from error
        except exceptions.TransportError as error:
            raise UnavailableError(f"{self._name} refused the request: {_reason(error.info or error.error)}") from error

    def _filter(self, name: str, values: Sequence[Any]) -> dict[str, Any]:
        """A field of text is held to its keyword where it has one, and else must hold the value's words."""
        name = "_id" if name == "id" and name not in self._types else name
        self._check_field(name, (), "--filter")
        if self._types[name].isdisjoint(_TEXT_TYPES) or f"{name}.keyword" in self._types:
            return {"terms": {f"{name}.keyword" if f"{name}.keyword" in self._types else name: list(values)}}
        return {"bool": {"should": [{"match_phrase": {name: value}} for value in values], "minimum_should_match": 1}}

    def _document(self, hit: Mapping[str, Any]) -> Document:
        source, names = hit.get("_source", {}), list(field_boosts(self._fields))
        bodies = [name for name in names if name.partition(".")[0] != "title"] or names
        text = "\n".join(dict.fromkeys(value for name in bodies for value in _values(source, name)))
        others = {key: value for key, value in source.items() if key not in (*bodies, "title", "id")}
        return Document(hit["_id"], " ".join(_values(source, "title")), text, others)

    def _hits(self, answer: Mapping[str, Any]) -> list[Found]:
        if "error" in answer:
            raise UnavailableError(f"{self._name} refused the search: {_reason(answer)}")
        if cause := _why_partial(answer):
            raise UnavailableError(f"{self._name} gave only part of the hits: {cause}. Mend that and search again.")
        return [Found(hit["_id"], hit["_score"], partial(self._document, hit)) for hit in answer["hits"]["hits"]]

    def _top(self, queries: Sequence[Sequence[Group]], k: int, filters: Filters, read: bool) -> list[list[Found]]:
        wanted, body = [self._filter(*one) for one in filters.items()], []
        for groups in queries:
            query = {"bool": {"must": opensearch_query(groups, self.matcher.langs[1], self._fields), "filter": wanted}}
            body += [{}, {"query": query, "size": k, "_source": read, "track_total_hits": False}]
        answers = self._asked(partial(self._client.msearch, body=body, index=self._index))["responses"]
        if len(answers) != len(queries):
            raise UnavailableError(f"{self._name} answered {len(answers)} of {len(queries)} queries. Search again.")
        return list(map(self._hits, answers))
