"""The BUAP paper's n-grams and distances between each text and the other's translation."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache

from ...language.analysis import Token
from ...language.codes import PIVOT
from ...matcher.lexicons.lexicon import Lexicon
from ..features.columns import Columns, stacked
from ..systems.models import Model
from .contract import PairBatch, Signal

SYSTEMS = ("buap-1", "buap-2", "buap-3", "buap-4", "buap-5")
Texts = tuple[Sequence[Token], Sequence[Token]]
"""Two texts' words in one language: T1 or its translation, then T2 or its translation."""
Synonyms = Callable[[str], frozenset[str]]
_SURE = 0.3  # the least score of a likely translation


@lru_cache(maxsize=8)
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
        counts[f"{name}_{n}"] = len(a) - both, len(b) - both, both
    return counts


def _distances(name: str, texts: Texts) -> Columns:
    counts = Counter(token.lemma for token in texts[0])
    counts.subtract(token.lemma for token in texts[1])
    euclidean, manhattan = math.hypot(*counts.values()), sum(map(abs, counts.values()))
    return {f"{name}.euclidean": euclidean, f"{name}.manhattan": manhattan}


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
        "english.synonym_jaccard": len(first & second) / max(1, len(first | second)),
    }


def signal(batch: PairBatch, model: Model) -> Signal:
    """Tags and synonyms are those of the English side, or else of T2's language."""
    readers, rows = batch.resources.matcher.readers, []
    english = 0 if readers[0].lang == PIVOT else 1
    synonyms = round_trip_synonyms(readers[english].lexicon, readers[1 - english].lexicon)
    translations = [
        translator.translate(batch.pairs, [match.passages[side] for match in batch.matches])
        for side, translator in enumerate(batch.resources.translators)
    ]
    for match, *texts in zip(batch.matches, *translations):
        t3, t4 = ([t for t in reader.tokens(text) if t.is_word] for text, reader in zip(texts, readers[::-1]))
        by_language = (match.passages[0].tokens, t4), (t3, match.passages[1].tokens)
        rows.append(ngram_columns(by_language[1 - english], by_language[english], synonyms))
    return Signal(stacked(rows))
