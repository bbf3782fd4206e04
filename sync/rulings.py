"""What a report needs of the judge's answer on a pair, whatever the threshold, in a form that the cache can keep."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..classifier.checks.reporting import described
from ..classifier.comparer import Comparer
from ..classifier.findings import Spans
from ..classifier.judgment import Judgment
from ..classifier.labels import BIDIRECTIONAL, EXTRA, NO_ENTAILMENT
from ..classifier.pairs import Pair, batches
from ..classifier.spans import graded_spans
from ..classifier.verdict import Finding, Span, Words
from ..language.words.tokens import is_word
from .project.cache import Cache, digest

_SAVED_EVERY = 48  # pairs, so that a run that is stopped has lost little


@dataclass(frozen=True)
class Ruling:
    """`label`, `findings` and `spans` are those that the pair has if it differs."""

    difference: float
    says_more: Sequence[float]
    label: int
    findings: list[Finding]
    spans: Spans
    graded: Spans

    @classmethod
    def of(cls, judged: Judgment) -> "Ruling":
        label = 1 + int(judged.probabilities[1:].argmax()) if judged.difference else BIDIRECTIONAL
        first, second = (list(graded_spans(*own)) for own in zip(judged.match.passages, judged.extras))
        says_more = (judged.probabilities @ EXTRA).tolist()
        return cls(judged.difference, says_more, label, *judged.differences(label), (first, second))

    @classmethod
    def from_dict(cls, row: Mapping[str, Any]) -> "Ruling":
        spans = {name: tuple([Span(**one) for one in side] for side in row[name]) for name in ("spans", "graded")}
        return cls(**{**row, **spans, "findings": list(map(Finding.from_dict, row["findings"]))})


def _wordless(pair: Pair) -> Ruling:
    """The judge takes only words. A tick against a cross differs, and so does a word against none."""
    texts = pair.t1, pair.t2
    first, second = ({one for one in text if one.isalnum() or unicodedata.category(one) == "So"} for text in texts)
    if first == second:
        return Ruling(0, (0, 0), BIDIRECTIONAL, [], ([], []), ([], []))
    t1, t2 = (Words(0, len(text), text) if own else None for text, own in zip(texts, (first, second)))
    kind = "mistranslation" if t1 and t2 else "omission" if t1 else "addition"
    ours, theirs = ([Span(**vars(words), score=1)] if words else [] for words in (t1, t2))
    label = NO_ENTAILMENT if t1 and t2 else bool(t1) + 2 * bool(t2)
    return Ruling(
        1.0, (float(bool(t1)), float(bool(t2))), label, [described(kind, 1, t1, t2)], (ours, theirs), (ours, theirs)
    )


def rulings(pairs: Sequence[Pair], comparer: Comparer, cache: Cache, judge: bytes) -> Iterator[Ruling]:
    """`judge` is the comparer's digest."""
    for batch in batches(pairs, _SAVED_EVERY):
        keys = [digest(judge, pair.t1, pair.t2) for pair in batch]
        known = {key: Ruling.from_dict(row) for key, row in cache.get(keys).items()}
        known |= {key: _wordless(pair) for key, pair in zip(keys, batch) if not (is_word(pair.t1) and is_word(pair.t2))}
        new = {key: pair for key, pair in zip(keys, batch) if key not in known}
        made = dict(zip(new, map(Ruling.of, comparer.judge(new.values()))))
        cache.put(made)
        yield from map((known | made).__getitem__, keys)
