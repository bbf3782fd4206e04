"""What the text and the page both say."""

from collections import Counter
from collections.abc import Sequence

from ...retrieval.evidence.answers import STATUSES
from ...sync.gaps.ranking import Ranking
from ...sync.gaps.report import Sentence

_NAMES = {"covered": "covered", "partly": "partly covered", "new": "new", "conflict": "in conflict"}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def counts(sentences: Sequence[Sentence]) -> str:
    found = Counter(one.status for one in sentences)
    parts = ", ".join(f"{found[status]:,} {_NAMES[status]}" for status in STATUSES if found[status])
    return f"{counted(len(sentences), 'sentence')}: {parts}"


def totals(ranking: Ranking, pairs: int) -> str:
    """Of which so many `pairs` are shown."""
    found = f"{counted(len(ranking), 'pair')} of articles" + (f", of which {pairs:,} shown" * (pairs < len(ranking)))
    alone = f" Without a counterpart: {counted(ranking.alone, 'article')} of {ranking.indexes[0]}." * bool(
        ranking.alone
    )
    return f"{found}.{alone}" + f" Not judged: {ranking.skipped:,}." * bool(ranking.skipped)
