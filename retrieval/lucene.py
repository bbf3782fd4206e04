"""Search a Lucene index with a query in another language."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError, LanguageError, NotFoundError
from ..files.ledger import note_folders
from ..files.storage import StrPath
from ..indexer.analyzers import make_analyzer, phrase_query, recognise_analyzer
from ..indexer.fields import FIELDS, field_term
from ..indexer.index import WikiIndex, index_info, index_names
from ..indexer.jvm import exclusive, java
from ..indexer.reader import CONTENTS, Document, LuceneReader
from ..language.codes import language_name
from ..language.terms import ANALYSIS_VERSION
from ..language.words.lemmas import keeps_endings
from ..language.words.spelling import romanised
from ..language.words.tokens import fold, is_unspaced
from ..matcher.matcher import current_matcher
from ..matcher.memories.memory import Memory
from .engines import Engine, Filters, Found, Hit, SearchResult
from .queries import Group, informative, sought_text, translate_query
from .remembered import bitext_for
from .reranking import Query, Text
from .sounds import sounding_like
from .typed import query_language

__all__ = ["Hit", "SearchResult", "Searcher", "search_langs"]
# Chosen on the fitting half of the questions in benchmarks/retrieval.py.
_SHORTEST_MISSPELT, _BY_SPELLING = 5, 0.6
_SOUND_POWER = 2
_NEAR, _SLOP, _APART, _LIKELY, _TERMS = 0.3, 12, 3, 0.6, 4  # for two words of a query that stand together in a document
_MOST_TOGETHER, _RESCORED = 12, 100  # words of a query, as a longer one is sharp enough; the best documents
_LEAST_SHARE = 0.01
_LONGEST_ENDING = 2  # characters, in a language whose index has neither lemmas nor stems


class _Sought(NamedTuple):
    """A word of a query: its clause, its likely terms with their frequencies, and its weight with its idf."""

    clause: Any
    terms: dict[str, int]
    worth: float


def search_langs(
    queries: Iterable[str], index: StrPath, home: StrPath | None = None, candidates: Sequence[str] = ()
) -> str:
    """The queries' language, which is one of the `candidates` if there are any, and that of one of our indexes."""
    if Path(index).is_dir() and index not in index_names(home):
        raise LanguageError(f"The language of {index} is not recorded. Name the languages, as in --langs es-en.")
    lang = index_info(str(index), home)["lang"]
    return f"{query_language(queries, lang, candidates, home)}-{lang}"


class Searcher(Engine):
    """`index` is the name of one of ours, or the folder of any that Pyserini built. Threads may share it.

    `langs` is the queries' language, then the documents'. `analyzer` overrides the one that is recognised.
    """

    def __init__(
        self,
        index: StrPath,
        langs: str,
        home: StrPath | None = None,
        analyzer: str | None = None,
        *,
        memory: str | Memory | None = None,
    ) -> None:
        self.matcher, self.bitext = current_matcher(langs, home), bitext_for(memory, langs, home)
        self._lang = lang = self.matcher.langs[1]
        if isinstance(index, str) and index in index_names(home):
            ours = WikiIndex(index, home)
            if ours.lang != lang:
                raise InputError(
                    f"The index {index!r} is in {language_name(ours.lang)}. The languages are the query's, then "
                    f"the index's, so they must end in -{ours.lang}."
                )
            self.reader, self.analyzer, version = ours.reader, analyzer or "lemmas", ours.analysis.version
        elif any(Path(index).glob("segments_*")):
            note_folders([Path(index)])
            self.reader, version = LuceneReader(Path(index)), ANALYSIS_VERSION
            self.analyzer = analyzer or recognise_analyzer(self.reader, lang)
        else:
            known = ", ".join(index_names(home)) or "none"
            raise NotFoundError(f"{index} is neither an index's name (indexes: {known}) nor a Lucene folder.")
        self._has_positions = self.reader.has_positions()
        self._analyse = make_analyzer(self.analyzer, lang, version)
        self._phrase = partial(phrase_query, self.reader, self.analyzer, lang, version)
        self._terms = lru_cache(maxsize=100_000)(self._indexed_terms)
        self._clause = lru_cache(maxsize=20_000)(self._group_clause)
        self._id = lru_cache(maxsize=200_000)(lambda number: next(self.reader.stored([number], "id")))
        self._text = lru_cache(maxsize=500)(self._stored_text)

    def _indexed_terms(self, translation: str) -> list[tuple[str, int]]:
        """The terms of a translation that the index has, with their document frequencies."""
        text = " ".join(informative(translation, self._lang))
        if self.analyzer != "lemmas":  # another's analyzer may keep "d'eau" whole
            text += "".join(f" {word}" for word in sought_text(translation, self._lang).split() if "'" in word)
        text += f" {text.title()}" if self.analyzer == "whitespace" else ""
        terms = self._analyse(text)
        if self.analyzer == "lemmas" and keeps_endings(self._lang) and text and not is_unspaced(text[0]):
            terms = [form for term in terms for form in (term, *self.reader.with_endings(term, _LONGEST_ENDING))]
        return [(term, df) for term in dict.fromkeys(terms) if (df := self.reader.df(term))]

    def _spelled_like(self, word: str) -> list[tuple[str, int]]:
        """Terms that are spelled nearly as a word is, in its own script or in Latin letters."""
        forms = " ".join(dict.fromkeys((word, romanised(word.lower()).replace("'", "").replace("`", ""))))
        terms = (term for term in self._analyse(forms) if len(term) >= _SHORTEST_MISSPELT and term.isalpha())
        return [alike for term in terms for alike in self.reader.spelled_like(term)]

    def _idf(self, df: float) -> float:
        return math.log(1 + (self.reader.size - df + 0.5) / (df + 0.5))

    def _group_clause(
        self, weight: float, translations: tuple[tuple[str, float], ...], word: str, is_doubtful: bool, by_sound: float
    ) -> _Sought | None:
        """One synonym query. Lucene would give it the idf of its commonest term, however unlikely that is."""
        shares: dict[tuple[str, int], float] = {}
        for translation, share in translations:
            for term in self._terms(translation):
                shares[term] = max(shares.get(term, 0), share / len(informative(translation, self._lang)))
        if not shares or (is_doubtful and not self._terms(word.lower())):
            shares = dict.fromkeys(self._spelled_like(word), _BY_SPELLING) | shares
        if by_sound and not self._terms(word.lower()):
            for term, likeness in sounding_like(self.reader, fold(word, self.matcher.langs[0])).items():
                key = term, self.reader.df(term)
                shares[key] = max(shares.get(key, 0), by_sound * likeness**_SOUND_POWER)
        if not shares:
            return None
        builder, best = java(".search.SynonymQuery$Builder")(CONTENTS), max(shares.values())
        for (term, _), share in shares.items():
            builder.addTerm(java(".index.Term")(CONTENTS, term), max(share / best, _LEAST_SHARE))
        expected = min(self.reader.size, sum(df * (share / best) ** 2 for (_, df), share in shares.items()))
        boost = weight * best * self._idf(expected) / self._idf(max(df for _, df in shares))
        likely = sorted((one for one in shares if shares[one] >= _LIKELY * best), key=lambda one: -shares[one])[:_TERMS]
        return _Sought(self._boosted(builder.build(), boost), dict(likely), weight * best * self._idf(expected))

    def _boosted(self, query: Any, boost: float) -> Any:
        return self.reader.clause(java(".search.BoostQuery")(query, boost), "SHOULD")

    def _together(self, first: _Sought, second: _Sought) -> Any:
        """Lucene would give it the sum of all its terms' idfs."""
        if not first.terms.keys().isdisjoint(second.terms):
            return None
        total = sum(self._idf(df) for one in (first, second) for df in one.terms.values())
        return self._boosted(
            self.reader.near([[*first.terms], [*second.terms]], _SLOP), _NEAR * (first.worth + second.worth) / total
        )

    def _code_clause(self, code: str) -> Any:
        phrase = self._phrase(code)
        return self.reader.clause(phrase, "SHOULD") if phrase else None

    def _filter(self, name: str, values: Sequence[Any]) -> Any:
        if name != "id" and not self.reader.df(field_term(name), FIELDS):
            raise InputError(f"No document of the index has the field {name!r}. Index JSON lines that have it.")
        terms = [(str(one), "id") if name == "id" else (field_term(name, one), FIELDS) for one in values]
        return self.reader.boolean(
            self.reader.clause(self.reader.phrase([term], field), "SHOULD") for term, field in terms
        )

    @exclusive
    def _numbered(self, groups: Sequence[Group], k: int, filters: Filters) -> list[tuple[int, float]]:
        terms = sum(len(self._terms(one)) + 3 for group in groups for one in group.translations)
        self.reader.allow_terms(terms + 2 * _TERMS * _APART * _MOST_TOGETHER + sum(map(len, filters.values())))
        words = (
            self._clause(
                one.weight, tuple(one.translations.items()), one.word, one.kind in ("name", "unknown"), one.by_sound
            )
            for one in groups
            if not one.is_verbatim
        )
        sought = list(filter(None, words))
        clauses = [*(self._code_clause(one.word) for one in groups if one.is_verbatim), *(one.clause for one in sought)]
        query = self.reader.boolean(filter(None, clauses))
        if required := [self.reader.clause(self._filter(*one), "FILTER") for one in filters.items()]:
            query = self.reader.boolean([self.reader.clause(query, "MUST"), *required])
        firsts = enumerate(sought[:_MOST_TOGETHER] if self._has_positions else ())
        near = (self._together(first, second) for at, first in firsts for second in sought[at + 1 : at + 1 + _APART])
        return self.reader.rescored(query, self.reader.boolean(filter(None, near)), _RESCORED, k)

    def _top(self, queries: Sequence[Sequence[Group]], k: int, filters: Filters, read: bool) -> list[list[Found]]:
        best = (self._numbered(groups, k, filters) for groups in queries)
        return [[Found(self._id(n), score, partial(self.reader.document, n)) for n, score in own] for own in best]

    def documents(self, query: str, k: int = 10) -> list[Document]:
        """The best, with their texts."""
        best = self._numbered(translate_query(self.matcher, query, self.bitext), k, {})
        return [self._stored(number) for number, _ in best]

    def _stored(self, number: int) -> Document:
        document = self.reader.document(number)
        if not document.text and not self.reader.stores_text(number):
            raise InputError("The index stores no text to read. Build it with --storeRaw or --storeContents.")
        return document

    def _stored_text(self, name: str) -> Text:
        number = self.reader.number(name)
        if number is None:
            raise NotFoundError(f"The index has no document {name!r}. Name the index that the run was made from.")
        document = self._stored(number)
        return Text(self.matcher, f"{document.title}\n{document.text}")

    def rerank(self, query: str, ids: Sequence[str]) -> list[tuple[str, float]]:
        """These documents by how well they cover the query, from 0 to 1; equal ones keep their order."""
        if isinstance(ids, str):
            raise InputError("The ids must be a list of strings.")
        wanted = Query(self.matcher, query)
        return sorted(((name, wanted.cover(self._text(name))[0]) for name in ids), key=lambda hit: -hit[1])
