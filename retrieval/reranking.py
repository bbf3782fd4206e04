"""How well a document covers a query in another language."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..classifier.comparer import Comparer
from ..classifier.pairs import Pair
from ..errors import InputError
from ..files.storage import StrPath
from ..language.detect import detect_language
from ..language.sentences import paragraph_sentences
from ..matcher.matcher import Matcher, current_matcher
from .queries import read_query, sought_words
from .typed import query_language

# Chosen on the fitting half of the questions in benchmarks/retrieval.py.
_HIGHEST_IDF, _LEAST_WEIGHT = 9, 0.5
_SHARPNESS = 2  # the power of a word's strength: a long document has a weak match for any word
_HEARD = 800  # characters of a document that the judge reads
_SAMPLED, _SAMPLED_CHARACTERS = 10, 300  # for language detection


class Text:
    """A document's words and sentences."""

    def __init__(self, matcher: Matcher, text: str) -> None:
        self.text, self.passage = text, matcher.readers[1].read(text)
        starts = [token.start for token in self.passage.tokens]
        spans = paragraph_sentences(text, matcher.langs[1])
        words = np.searchsorted(starts, np.reshape(spans, (-1, 2)))
        self.sentences = [span for span, (first, end) in zip(spans, words) if first < end]
        self.firsts = words[words[:, 0] < words[:, 1], 0]
        """The number of each sentence's first word."""


class Query:
    """A query's words, weighted by their idf."""

    def __init__(self, matcher: Matcher, query: str) -> None:
        self._matcher, self._passage = matcher, read_query(matcher, query)
        self._sought = sought_words(self._passage)
        weights = [min(self._passage.words[at].weight, _HIGHEST_IDF) + _LEAST_WEIGHT for at in self._sought]
        self._shares = np.array(weights) / sum(weights)

    def cover(self, text: Text) -> tuple[float, int]:
        """The mean of the shares of the query in the whole text and in its best sentence, and that sentence."""
        if not text.sentences:
            return 0.0, 0
        strengths = self._matcher.table(self._passage, text.passage).answers(0)[self._sought]
        found = np.maximum.reduceat(strengths, text.firsts, axis=1) ** _SHARPNESS
        by_sentence = self._shares @ found
        return round(float(self._shares @ found.max(axis=1) + by_sentence.max()) / 2, 6), int(by_sentence.argmax())

    def judged(self, comparer: Comparer, texts: Sequence[Text]) -> list[float]:
        """For each text, the share of the query that a judge finds in the best sentence and the one before it."""
        places = ((text, self.cover(text)[1]) for text in texts if text.sentences)
        parts = (text.text[text.sentences[max(0, at - 1)][0] : text.sentences[at][1]][-_HEARD:] for text, at in places)
        judged = comparer.decide(Pair(self._passage.text, part) for part in parts)
        return [
            float(self._shares @ (1 - next(judged).lacking[0][self._sought])) if one.sentences else 0 for one in texts
        ]


def _by_words(matcher: Matcher, query: str, documents: Sequence[str]) -> list[float]:
    wanted = Query(matcher, query)
    return [wanted.cover(Text(matcher, text))[0] for text in documents]


def _by_judge(matcher: Matcher, query: str, documents: Sequence[str]) -> list[float]:
    wanted, texts = Query(matcher, query), [Text(matcher, text) for text in documents]
    judged = wanted.judged(Comparer("-".join(matcher.langs), "hybrid", matcher=matcher), texts)
    return [(wanted.cover(text)[0] + share) / 2 for text, share in zip(texts, judged)]


RERANKERS = {"lexical": _by_words, "hybrid": _by_judge}
"""Each gives how well each document covers a query, from 0 to 1."""


@dataclass(frozen=True)
class Ranked:
    """A document's place in the input, and how well it covers the query, from 0 to 1."""

    index: int
    relevance_score: float


def detect_langs(
    query: str,
    documents: Sequence[str],
    option: str = "--langs",
    candidates: Sequence[str] = (),
    home: StrPath | None = None,
) -> str:
    """The languages of a query, which is one of the `candidates` if there are any, and of its documents."""
    sample = " ".join(document[:_SAMPLED_CHARACTERS] for document in documents[:_SAMPLED])
    lang = detect_language(sample, "the documents", option)
    return f"{query_language([query], lang, candidates, home)}-{lang}"


def rerank(
    query: str,
    documents: Sequence[str],
    langs: str | None = None,
    *,
    top_n: int | None = None,
    home: StrPath | None = None,
) -> list[Ranked]:
    """The documents, best first; equal ones keep their order. No score depends on the other documents."""
    if isinstance(documents, str) or not all(isinstance(document, str) for document in documents):
        raise InputError("The documents must be a list of strings.")
    if not len(documents):
        return []
    matcher = current_matcher(langs or detect_langs(query, documents, home=home), home)
    ranked = [Ranked(*one) for one in enumerate(_by_words(matcher, query, documents))]
    return sorted(ranked, key=lambda one: -one.relevance_score)[:top_n]
