"""What the user ignores is cut out of a pair, and the decision is taken on what is left.

A judge that has read a changed number cannot be told to forget it, and one finding may have hidden another.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import product
from typing import TypeVar

from ..classifier.findings import Differences
from ..classifier.labels import BIDIRECTIONAL
from ..classifier.pairs import Pair, Rewritten, rewritten
from ..classifier.verdict import Finding, Span, Words, described, found_spans
from ..language.words.tokens import is_word

Marked = TypeVar("Marked", Span, Words)
_STAND_IN = "X"  # for both sides of a finding, so that each sentence stays whole
_ROUNDS = 3


def _without(pair: Pair, ignored: Sequence[Finding], kept: Sequence[Finding]) -> list[Rewritten]:
    """The words of a finding that is kept stay, even inside an ignored phrase."""
    changes = {}, {}
    for one, side in product(ignored, (0, 1)):
        if words := (one.t1, one.t2)[side]:
            inside = (s for s in found_spans(kept, side) if words.start <= s.start and s.end <= words.end)
            ends = [words.start, *(at for span in inside for at in (span.start, span.end)), words.end]
            changes[side].update(dict.fromkeys(zip(ends[::2], ends[1::2]), _STAND_IN if one.t1 and one.t2 else " "))
    return list(map(rewritten, (pair.t1, pair.t2), changes))


def _restored(words: Marked, original: str, text: Rewritten) -> Marked:
    start, end = int(text.starts[words.start]), int(text.ends[words.end - 1])
    return replace(words, start=start, end=end, text=original[start:end])


def _placed(finding: Finding, texts: Sequence[tuple[str, Rewritten]]) -> Finding:
    """With the offsets and the words of the pair as it was given."""
    t1, t2 = (words and _restored(words, *both) for words, both in zip((finding.t1, finding.t2), texts))
    is_plain = finding.message == described(finding.kind, finding.score, finding.t1, finding.t2).message
    message = described(finding.kind, finding.score, t1, t2).message if is_plain else finding.message
    return replace(finding, message=message, t1=t1, t2=t2)


def restored(found: Differences, pair: Pair, judged: Sequence[Rewritten]) -> Differences:
    """What was found in the two rewritten texts, at its places in the pair."""
    texts = list(zip((pair.t1, pair.t2), judged))
    doubts = [[_restored(one, *both) for one in side] for side, both in zip(found.doubts, texts)]
    return replace(found, findings=[_placed(one, texts) for one in found.findings], doubts=doubts)


def without_ignored(
    pairs: Sequence[Pair],
    kinds: Collection[str],
    judge: Callable[[Sequence[Pair]], Sequence[Differences]],
    counts: Callable[[Differences], bool],
    rounds: int = _ROUNDS,
) -> list[Differences]:
    """What differs in each pair but for these kinds. `counts` says whether that is over the threshold."""
    found, cut = list(judge(pairs)), {}
    for at, (pair, own) in enumerate(zip(pairs, found)):
        if counts(own) and (ignored := [one for one in own.findings if one.kind in kinds]):
            kept = [one for one in own.findings if one.kind not in kinds]
            found[at] = replace(own, findings=kept) if kept else Differences(0, (0, 0), BIDIRECTIONAL, [], ([], []))
            texts = _without(pair, ignored, kept)
            if rounds and all(is_word(one.text) for one in texts):
                cut[at] = texts
    left = [pairs[at].reworded(first.text, second.text) for at, (first, second) in cut.items()]
    for at, own in zip(cut, without_ignored(left, kinds, judge, counts, rounds - 1) if left else ()):
        found[at] = restored(own, pairs[at], cut[at])
    return found
