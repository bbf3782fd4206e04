"""The BUAP paper's features: n-grams and distances between each text and the other's translation."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache

from ...language.analysis import Token
from ...matcher.lexicons.lexicon import Lexicon

DIFFERENCES, INTERSECTIONS, DISTANCES = 34, 17, 5
Texts = tuple[Sequence[Token], Sequence[Token]]
"""Two texts' words in one language: T1 or its translation, then T2 or its translation."""
Synonyms = Callable[[str], frozenset[str]]
_SURE = 0.3


def round_trip_synonyms(out: Lexicon, back: Lexicon) -> Synonyms:
    """A word's synonyms are the words that its likely translations translate back into."""

    @lru_cache(maxsize=50_000)
    def synonyms(lemma: str) -> frozenset[str]:
        pivots = (pivot for pivot, score in out.translations(lemma).items() if score >= _SURE)
        found = (word for pivot in pivots for word, score in back.translations(pivot).items() if score >= _SURE)
        return frozenset({lemma, *found})

    return synonyms


def _overlaps(texts: Sequence[Sequence[str]], sizes: range) -> list[tuple[int, int, int]]:
    """For each n, the number of distinct n-grams in the first only, in the second only, and in both."""
    counts = []
    for n in sizes:
        a, b = (set(zip(*(items[at:] for at in range(n)))) for items in texts)
        both = len(a & b)
        counts.append((len(a) - both, len(b) - both, both))
    return counts


def _distances(texts: Texts) -> tuple[float, float]:
    counts = Counter(token.lemma for token in texts[0])
    counts.subtract(token.lemma for token in texts[1])
    return math.hypot(*counts.values()), sum(map(abs, counts.values()))


def buap_features(other: Texts, english: Texts, synonyms: Synonyms) -> list[float]:
    """The 34 differences, the 17 intersections and the 5 distances, in that order."""
    counts = []
    for texts in (other, english):
        counts += _overlaps([" ".join(token.lemma for token in text) for text in texts], range(2, 6))
        counts += _overlaps([[token.lemma for token in text] for text in texts], range(2, 5))
    counts += _overlaps([[token.tag for token in text] for text in english], range(2, 5))
    first, second = (frozenset().union(*(synonyms(token.lemma) for token in text)) for text in english)
    jaccard = len(first & second) / max(1, len(first | second))
    differences = [count for row in counts for count in row[:2]]
    return [*differences, *(row[2] for row in counts), *_distances(other), *_distances(english), jaccard]
