"""Sentences that people wrote apart, and that are alike by chance or by their subject. The teacher labels them.

No edit made these, so they keep the judge from forgetting what its base knew of free wording.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

import numpy as np
from corpora import json_lines
from parallel import FITTING
from sklearn.feature_extraction.text import TfidfVectorizer

from clte.language.codes import PIVOT
from clte.language.sentences import sentence_spans

from .held_out import UNSEEN_LANGUAGES
from .samples import ANY, UNKNOWN, Sample
from .teacher import says_more
from .true_pairs import true_pairs

TRANSLATED = {"tatoeba": (0.66, 3000), "ntrex": (0.22, 250), "tico19": (0.35, 500), "ted": (0.35, 150)}
"""For each corpus of true pairs, the least cosine of two English sentences, and how many couples are taken."""
ARTICLES = {"en": 1100, "de": 600, "fr": 300, "es": 300}
_ALIKE, _COPIED = 0.45, 0.88  # cosines of two sentences of Wikipedia
_SENTENCES, _LETTERS, _COMMON, _BLOCK = 70_000, range(50, 200), 0.01, 4000


def _couples(texts: Sequence[str], least: float) -> list[tuple[int, int]]:
    """Each text with the most alike other one, in a seeded order. Common words count for nothing."""
    rows = TfidfVectorizer(max_df=max(20, int(_COMMON * len(texts))), sublinear_tf=True).fit_transform(texts)
    found, columns = set(), rows.T.tocsr()
    for start in range(0, len(texts), _BLOCK):
        cosines = rows[start : start + _BLOCK] @ columns
        cosines.data *= (cosines.data >= least) & (cosines.data < _COPIED)
        cosines.eliminate_zeros()
        for at in np.flatnonzero(np.diff(cosines.indptr)).tolist():
            own = slice(*cosines.indptr[at : at + 2])
            found.add(tuple(sorted((start + at, int(cosines.indices[own][cosines.data[own].argmax()])))))
    return Random(0).sample(sorted(found), len(found))


def _sample(corpus: str, langs: tuple[str, str], texts: tuple[str, str]) -> Sample:
    return Sample(corpus, "neighbour", langs, texts, ANY, None, tuple([(0, len(text), UNKNOWN)] for text in texts))


def _translated() -> Iterator[tuple[Sample, tuple[str, str]]]:
    """The teacher reads both in English, where it is surest. The judge is shown a translation of one."""
    rng = Random(0)
    for corpus, (least, size) in TRANSLATED.items():
        versions = defaultdict(list)
        for one in true_pairs(FITTING)[corpus]:
            side = one.langs.index(PIVOT)
            if one.langs[1 - side] not in UNSEEN_LANGUAGES:
                versions[one.texts[side]].append((one.langs[1 - side], one.texts[1 - side]))
        english = list(versions)
        for couple in _couples(english, least)[:size]:
            first, second = (english[at] for at in rng.sample(couple, 2))
            lang, text = rng.choice(versions[first])
            yield _sample("neighbours", (lang, PIVOT), (text, second)), (first, second)


def _in_articles() -> Iterator[tuple[Sample, tuple[str, str]]]:
    for lang, size in ARTICLES.items():
        lines = (
            line for row in json_lines(f"articles/{lang}.jsonl.bz2") for line in row["contents"][:2500].split("\n")
        )
        found = (line[a:b] for line in lines if line.endswith(".") for a, b in sentence_spans(line, lang))
        texts = list(dict.fromkeys(islice((text for text in found if len(text) in _LETTERS), _SENTENCES)))
        for first, second in _couples(texts, _ALIKE)[:size]:
            yield _sample("wikipedia", (lang, lang), both := (texts[first], texts[second])), both


def from_neighbours(part: int) -> Iterator[Sample]:
    """They are all for fitting."""
    if part == FITTING:
        samples, read = zip(*_translated(), *_in_articles())
        yield from (one._replace(taught=own) for one, own in zip(samples, says_more(read).round(4).tolist()))
