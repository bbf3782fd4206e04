"""How an index that someone else built turns text into terms. Lucene does not record it, so it is found out."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..errors import InputError
from ..language.codes import PIVOT
from ..language.terms import ANALYSIS_VERSION, terms_for
from ..language.words.frequency import WORDFREQ_CODES
from .jvm import exclusive, java
from .reader import CONTENTS, LuceneReader

Analyzer = Callable[[str], list[str]]
ANALYZERS = ("porter", "language", "krovetz", "none", "whitespace", "lemmas")
"""Pyserini's default, its `--language` and `--stemmer` choices, `--pretokenized`, and our own."""
_PROBES = 4000
_ANSERINI = {"nb": "no"}


@exclusive
def _analyse(lucene: Any, text: str) -> list[str]:
    return java("io.anserini.analysis.AnalyzerUtils").analyze(lucene, text).toArray()


@exclusive
def _lucene_analyzer(name: str, lang: str, keeps_stop_words: bool = True) -> Any:
    if name == "language" and lang != PIVOT:
        return java("io.anserini.analysis.AnalyzerMap").getLanguageSpecificAnalyzer(_ANSERINI.get(lang, lang))
    stemmer = name.replace("language", "porter")
    return java("io.anserini.analysis.DefaultEnglishAnalyzer").fromArguments(stemmer, keeps_stop_words, None)


def make_analyzer(name: str, lang: str, version: int = ANALYSIS_VERSION) -> Analyzer:
    """One of `ANALYZERS`. `version` is that of our own."""
    if name not in ANALYZERS:
        raise InputError(f"There is no analyzer named {name!r}. Use one of {', '.join(ANALYZERS)}.")
    if name == "lemmas":
        return terms_for(lang, version).of
    return str.split if name == "whitespace" else partial(_analyse, _lucene_analyzer(name, lang))


@exclusive
def phrase_query(reader: LuceneReader, name: str, lang: str, version: int, text: str) -> Any:
    """For the text's terms in their places, or None. The index may lack its stop words, so their places stay free."""
    if name in ("lemmas", "whitespace"):
        terms = make_analyzer(name, lang, version)(text)
        return reader.phrase(terms) if terms else None
    builders = (java(".util.QueryBuilder")(_lucene_analyzer(name, lang, keeps)) for keeps in (False, True))
    return next(filter(None, (one.createPhraseQuery(CONTENTS, text) for one in builders)), None)


def recognise_analyzer(reader: LuceneReader, lang: str) -> str:
    """The analyzer that reaches the most of the index's terms, from its own text or else from common words."""
    import wordfreq

    sample = range(0, reader.size, max(1, reader.size // 20))
    words = dict.fromkeys(word for number in sample for word in reader.document(number).text[:3000].split())
    text = " ".join(words or (wordfreq.top_n_list(WORDFREQ_CODES[lang], _PROBES) if lang in WORDFREQ_CODES else ()))
    reached = {name: set(make_analyzer(name, lang)(text)) for name in ANALYZERS}
    present = {term for term in set().union(*reached.values()) if reader.df(term)}
    return max(ANALYZERS, key=lambda name: len(reached[name] & present))
