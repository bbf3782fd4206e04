"""What each route does. Everything is loaded once, and again when an index or a lexicon changes."""

import re
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from functools import cache, lru_cache
from typing import Any, NamedTuple

from starlette.responses import Response

from ...classifier.comparer import Choice
from ...classifier.pairs import Pair
from ...classifier.systems.models import choose_model
from ...classifier.systems.registry import SYSTEMS
from ...errors import InputError, NotFoundError
from ...indexer.index import WikiIndex, index_version
from ...language.codes import language_name, language_pair
from ...language.detect import detect_pair
from ...language.direction import is_right_to_left
from ...matcher.matcher import current_matcher
from ...matcher.memories.memory import Memory, current_memory
from ...matcher.memories.nearest import searched
from ...matcher.packs.store import language_codes
from ...retrieval.evidence.verifying import Verifier
from ...retrieval.lucene import Searcher, search_langs
from ...retrieval.reranking import detect_langs, rerank
from ...retrieval.server_queries import field_boosts
from ...retrieval.translating import query
from ...sync.gaps.comparing import of_sources, of_titles
from ...sync.gaps.wikis import Wikis
from ...views.gaps.page import gaps_page
from .refusals import Refusal, json_response
from .schemas import CompareBody, GapsBody, MemoryBody, QueryBody, RerankBody, SearchBody, VerifyBody, chosen_languages

_SAMPLE = 30  # pairs that detection reads
_PAIR_IN_MODEL = re.compile(
    r"(?:clte[-:/])?([a-z]{2,3}(?:[-_](?:[a-z]{2}|han[st]))?-[a-z]{2,3}(?:[-_](?:[a-z]{2}|han[st]))?)", re.IGNORECASE
)


class _Manner(NamedTuple):
    """What the pairs of one batch share."""

    system: str | None
    langs: str
    words: bool
    memory: Memory | None


@contextmanager
def _blaming(field: str) -> Iterator[None]:
    try:
        yield
    except (InputError, NotFoundError) as error:
        raise Refusal(404 if isinstance(error, NotFoundError) else 422, error, field) from error


class Operations:
    """`choice` is the system for requests that name none."""

    def __init__(self, choice: Choice) -> None:
        self._choice, self._home = choice, choice.home
        self._default = choose_model(choice.system, choice.model, choice.home)
        self.default_system = self._default.system.name
        self._index = lru_cache(maxsize=16)(lambda name, _version: WikiIndex(name, self._home))
        self._wikis = lru_cache(maxsize=4)(lambda names, *_: Wikis(names, self._home))
        self._searcher = lru_cache(maxsize=16)(
            lambda name, langs, memory, *_: Searcher(name, langs, self._home, memory=memory)
        )

    def is_neural(self, system: str | None) -> bool:
        return SYSTEMS[system or self.default_system].is_neural

    def choice(self, system: str | None) -> Choice:
        system = system or self.default_system
        model = self._default if system == self.default_system else None
        return Choice(system, model, self._home, nli_model=self._choice.nli_model if self.is_neural(system) else None)

    def languages(self) -> dict[str, str]:
        return {code: language_name(code) for code in language_codes(self._home)}

    def right_to_left(self) -> list[str]:
        return list(filter(is_right_to_left, language_codes(self._home)))

    def load_neural_model(self) -> None:
        self.choice(None).comparer("en-en").compare("Ready.", "Set.")

    def _task(self, body: CompareBody) -> tuple[_Manner, list[Pair]]:
        if body.pairs is None and not (body.t1 and body.t2):
            raise Refusal(422, "Give t1 and t2, or pairs.", "t2" if body.t1 else "t1")
        if body.pairs is not None and (body.t1 or body.t2):
            raise Refusal(422, "Give t1 and t2, or pairs, and not both.", "pairs")
        pairs = [Pair(one.t1 or "", one.t2 or "", one.id) for one in ([body] if body.pairs is None else body.pairs)]
        with _blaming("langs"):
            t1, t2 = " ".join(pair.t1 for pair in pairs[:_SAMPLE]), " ".join(pair.t2 for pair in pairs[:_SAMPLE])
            langs = "-".join(detect_pair(t1, t2, given=chosen_languages(body.langs)))
            current_matcher(langs, self._home)  # which refuses a language that has no pack
        words = body.pairs is None if body.words is None else body.words
        return _Manner(body.system, langs, words, self._memory(body.memory, langs)), pairs

    def _memory(self, name: str | None, langs: str | None = None) -> Memory | None:
        with _blaming("memory"):
            found = current_memory(name, self._home) if name else None
            if found and langs:
                found.between(langs)
            return found

    def _verdicts(self, manner: _Manner, pairs: Sequence[Pair]) -> list[dict[str, Any]]:
        with _blaming("system"):
            comparer = replace(self.choice(manner.system), memory=manner.memory).comparer(manner.langs)
            return [verdict.to_dict() for verdict in comparer.compare_many(pairs, words=manner.words)]

    def compare(self, body: CompareBody) -> dict[str, Any]:
        if body.pairs == [] and not (body.t1 or body.t2):
            return {"verdicts": []}
        verdicts = self._verdicts(*self._task(body))
        return verdicts[0] if body.pairs is None else {"verdicts": verdicts}

    def compare_together(self, bodies: Sequence[CompareBody]) -> dict[int, dict[str, Any]]:
        """Single pairs' verdicts by their places, judged in batches. A bad request is left out, and so is its batch."""
        groups: dict[_Manner, dict[int, Pair]] = {}
        for at, body in enumerate(bodies):
            with suppress(Exception):
                manner, (pair,) = self._task(body)
                groups.setdefault(manner, {})[at] = pair
        found: dict[int, dict[str, Any]] = {}
        for manner, pairs in groups.items():
            with suppress(Exception):
                found.update(zip(pairs, self._verdicts(manner, list(pairs.values()))))
        return found

    def _opened(self, name: str) -> WikiIndex:
        with _blaming("index"):
            return self._index(name, index_version(name, self._home))

    def search(self, body: SearchBody) -> dict[str, Any]:
        index = self._opened(body.index)  # which refuses a name that is no index's, before it is taken for a path
        with _blaming("langs"):
            langs = body.langs or search_langs([body.query], body.index, self._home, body.query_langs)
            versions = index.info["generation"], current_matcher(langs, self._home)
            searcher = self._searcher(body.index, langs, self._memory(body.memory), *versions)
        options = body.model_dump(include={"offset", "filters", "rerank", "full_text"})
        with _blaming("filters"):
            return asdict(searcher.search(body.query, body.k, **options))

    def verify(self, body: VerifyBody) -> dict[str, Any]:
        index = self._opened(body.index)
        with _blaming("langs"):
            langs = body.langs or search_langs([body.text], body.index, self._home)
            versions = index.info["generation"], current_matcher(langs, self._home)
            searcher = self._searcher(body.index, langs, None, *versions)
        with _blaming("system"):
            return Verifier(searcher, self.choice(body.system).comparer(langs)).verify(body.text).to_dict()

    def gaps(self, body: GapsBody) -> dict[str, Any]:
        given, choice = [bool(one) for one in (body.t1, body.t2, body.titles, body.indexes)], self.choice(body.system)
        if given not in ([True, True, False, False], [False, False, True, True]):
            raise Refusal(422, "Give t1 and t2, or titles and indexes.", "titles" if any(given[2:]) else "t1")
        if body.titles and body.indexes:
            with _blaming("indexes"):
                wikis = self._wikis(tuple(body.indexes), *(index_version(name, self._home) for name in body.indexes))
            with _blaming("titles"):
                found = of_titles(wikis, body.titles[0], "".join(body.titles[1:]), choice)
        else:
            texts = {"t1": body.t1 or "", "t2": body.t2 or ""}
            with _blaming("langs"):
                found = of_sources([(*one, body.markup) for one in texts.items()], chosen_languages(body.langs), choice)
        return found.to_dict() | ({"html": "".join(gaps_page(found))} if body.html else {})

    def query(self, body: QueryBody) -> dict[str, Any]:
        with _blaming("fields"):
            field_boosts(body.fields)
        with _blaming("langs"):
            options = {"candidates": body.query_langs, "home": self._home, "memory": self._memory(body.memory)}
            found = query(body.query, body.langs, body.format, body.fields, **options)
        return {"query": found} if body.format == "lucene" else found

    def memory_search(self, body: MemoryBody) -> dict[str, Any]:
        with _blaming("memory"):
            memory = current_memory(body.memory, self._home)
        with _blaming("langs"):
            return searched(memory, body.text, body.langs, body.k, body.least)

    def term(self, index: str, word: str, limit: int) -> dict[str, Any]:
        opened = self._opened(index)
        with _blaming("word"):
            return opened.describe(word, limit)

    def rerank(self, body: RerankBody) -> dict[str, Any]:
        ranked = []
        with _blaming("model"):
            named = _PAIR_IN_MODEL.fullmatch(body.model or "")
            if body.documents:
                found = (
                    named[1]
                    if named
                    else detect_langs(body.query, body.documents, "--langs", body.query_langs, self._home)
                )
                langs = "-".join(language_pair(found))
                ranked = rerank(body.query, body.documents, langs, top_n=body.top_n, home=self._home)
        texts = ({"document": {"text": body.documents[one.index]}} if body.return_documents else {} for one in ranked)
        return {"id": str(uuid.uuid4()), "results": [asdict(one) | text for one, text in zip(ranked, texts)]}


operations_for = cache(Operations)


def warm_up(choice: Choice) -> None:
    """Start a worker before its first request."""
    operations_for(choice)


def compare_each(choice: Choice, bodies: Sequence[CompareBody]) -> list[Response | Exception]:
    """For each request of one pair, the answer or the error that it would get alone. A worker process can run it."""
    operations = operations_for(choice)
    found = operations.compare_together(bodies)
    answers: list[Response | Exception] = []
    for at, body in enumerate(bodies):
        try:
            answers.append(json_response(found.get(at) or operations.compare(body)))
        except Exception as error:  # its request raises it
            answers.append(error)
    return answers
