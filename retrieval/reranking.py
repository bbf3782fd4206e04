"""How well a document covers a query in another language."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from rapidfuzz.distance import Indel
from rapidfuzz.process import extractOne

from ..errors import InputError
from ..files.storage import StrPath
from ..language.detect import detect_language
from ..language.frequency import zipf
from ..language.lemmas import TermCache
from ..language.sentences import paragraph_sentences
from ..matcher.matcher import Matcher, current_matcher
from .queries import Group, translate_query

_COMMON = 5.8  # Zipf frequency from which a word of a phrase says nothing alone
_terms = cache(TermCache)


def informative(phrase: str, lang: str) -> list[str]:
    """The words by which a translation is looked for."""
    words = phrase.split()
    return words if len(words) == 1 else [word for word in words if zipf(word, lang) < _COMMON]


class Text:
    """A document's sentences, and for each lemma the sentences that hold it."""

    def __init__(self, text: str, lang: str) -> None:
        self.text, self.sentences = text, paragraph_sentences(text, lang)
        self.places: dict[str, list[int]] = {}
        for number, (start, end) in enumerate(self.sentences):
            for term in set(_terms(lang).analyse(text[start:end]).split()):
                self.places.setdefault(term, []).append(number)
        self.lemmas = list(self.places)


class Query:
    """A query's groups as lemmas of the documents' language, weighted by their idf."""

    def __init__(self, matcher: Matcher, groups: Sequence[Group]) -> None:
        reader, self._groups = matcher.readers[1], []
        for group in groups:
            shares: dict[str, float] = {}
            for translation, share in group.translations.items():
                lemmas = informative(_terms(reader.lang).analyse(translation), reader.lang)
                shares |= {one: max(shares.get(one, 0), share / len(lemmas)) for one in lemmas}
            if shares:
                best = max(shares.values())
                idf = min(reader.word(one, one).weight for one, share in shares.items() if share == best)
                unsure = group.kind in ("name", "unknown", "neighbour") and len(group.word) > 4
                self._groups.append((group.weight * (min(idf, 9) + 0.5), shares, unsure and group.word.lower()))
        self._total = sum(weight for weight, _, _ in self._groups) or 1

    def cover(self, text: Text) -> tuple[float, int]:
        """The mean of the shares of the query in the whole text and in its best sentence, and that sentence."""
        whole, by_sentence = 0.0, {0: 0.0}
        for weight, shares, spelling in self._groups:
            found = {lemma: shares[lemma] for lemma in shares.keys() & text.places.keys()}
            if not found and spelling:
                alike = extractOne(spelling, text.lemmas, scorer=Indel.normalized_similarity, score_cutoff=0.75)
                found = {alike[0]: alike[1] ** 2} if alike else {}
            whole += weight * max(found.values(), default=0)
            best = {n: found[lemma] for lemma in sorted(found, key=found.__getitem__) for n in text.places[lemma]}
            for number, share in best.items():
                by_sentence[number] = by_sentence.get(number, 0) + weight * share
        sentence = max(by_sentence, key=lambda number: (by_sentence[number], -number))
        return round((whole + by_sentence[sentence]) / 2 / self._total, 6), sentence


@dataclass(frozen=True)
class Ranked:
    """A document's place in the input, and how well it covers the query, from 0 to 1."""

    index: int
    relevance_score: float


def detect_langs(query: str, documents: Sequence[str], option: str = "--langs") -> str:
    """The languages of a query and of its documents."""
    sample = " ".join(document[:300] for document in documents[:10])
    return f"{detect_language(query, 'the query', option)}-{detect_language(sample, 'the documents', option)}"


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
    matcher = current_matcher(langs or detect_langs(query, documents), home)
    wanted = Query(matcher, translate_query(matcher, query))
    ranked = [Ranked(at, wanted.cover(Text(text, matcher.langs[1]))[0]) for at, text in enumerate(documents)]
    return sorted(ranked, key=lambda one: -one.relevance_score)[:top_n]
