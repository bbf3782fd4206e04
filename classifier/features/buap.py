"""The columns of the BUAP systems: n-grams and distances between each text and the other's translation."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache

from ...language.analysis import Token
from ...matcher.lexicons.lexicon import Lexicon
from .columns import Columns

DIFFERENCES, INTERSECTIONS, DISTANCES = 34, 17, 5
Texts = tuple[Sequence[Token], Sequence[Token]]
"""Two texts' words in one language: T1 or its translation, then T2 or its translation."""
Synonyms = Callable[[str], frozenset[str]]
_SURE = 0.3  # the least score of a likely translation


def round_trip_synonyms(out: Lexicon, back: Lexicon) -> Synonyms:
    """A word's synonyms are the words that its likely translations translate back into."""

    @lru_cache(maxsize=50_000)
    def synonyms(lemma: str) -> frozenset[str]:
        pivots = (pivot for pivot, score in out.translations(lemma).items() if score >= _SURE)
        found = (word for pivot in pivots for word, score in back.translations(pivot).items() if score >= _SURE)
        return frozenset({lemma, *found})

    return synonyms


def _overlaps(name: str, texts: Sequence[Sequence[str]], sizes: range) -> dict[str, tuple[int, int, int]]:
    """For each n, the number of distinct n-grams in the first only, in the second only, and in both."""
    counts = {}
    for n in sizes:
        a, b = (set(zip(*(items[at:] for at in range(n)))) for items in texts)
        both = len(a & b)
        counts[f"ngrams.{name}_{n}"] = len(a) - both, len(b) - both, both
    return counts


def _distances(name: str, texts: Texts) -> Columns:
    counts = Counter(token.lemma for token in texts[0])
    counts.subtract(token.lemma for token in texts[1])
    euclidean, manhattan = math.hypot(*counts.values()), sum(map(abs, counts.values()))
    return {f"ngrams.{name}.euclidean": euclidean, f"ngrams.{name}.manhattan": manhattan}


def ngram_columns(other: Texts, english: Texts, synonyms: Synonyms) -> Columns:
    """The 34 differences, the 17 intersections and the 5 distances, in that order."""
    counts = {}
    for name, texts in (("other", other), ("english", english)):
        lemmas = [[token.lemma for token in text] for text in texts]
        counts |= _overlaps(f"{name}.characters", [" ".join(text) for text in lemmas], range(2, 6))
        counts |= _overlaps(f"{name}.words", lemmas, range(2, 5))
    counts |= _overlaps("english.tags", [[token.tag for token in text] for text in english], range(2, 5))
    first, second = (frozenset().union(*(synonyms(token.lemma) for token in text)) for text in english)
    return {
        **{f"{name}.only_t{side + 1}": row[side] for name, row in counts.items() for side in (0, 1)},
        **{f"{name}.both": row[2] for name, row in counts.items()},
        **_distances("other", other),
        **_distances("english", english),
        "ngrams.english.synonym_jaccard": len(first & second) / max(1, len(first | second)),
    }
