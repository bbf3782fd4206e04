"""For a terminal."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from ...sync.gaps.ranking import Ranking, Row
from ...sync.gaps.report import Gaps, Sentence
from ..terminal import marked_text, safe_text, table
from .wording import counted, counts, totals

_STYLES = {"conflict": "bold red", "partly": "bold yellow", "new": "bold green"}


def _lines(sentence: Sentence, name: str, other: str) -> Iterator[Text]:
    text = safe_text(sentence.text) if sentence.status == "new" else marked_text(sentence.text, sentence.marks)
    yield Text.assemble(safe_text(f"{name}:{sentence.line}: "), (sentence.status, _STYLES[sentence.status]), ": ", text)
    for one in sentence.conflicts:
        yield safe_text(f"    {one}", "red")
    if sentence.status == "partly":
        yield safe_text(f"    new: {' | '.join(one.text for one in sentence.new)}", "yellow")
    for evidence in sorted(sentence.evidence, key=lambda one: one.number):
        yield safe_text(f"    {other}:{evidence.line}  {evidence.text}", "dim")


def gaps_text(gaps: Gaps) -> Iterator[RenderableType]:
    """The sentences that are not covered, and at the end, where they stay in sight, the conflicts and the counts.

    The surest conflict comes last.
    """
    codes = gaps.langs.split("-")
    names = [f"{name} ({code})" for name, code in zip(gaps.names, codes)] if gaps.ids else gaps.names
    for sentences, name, other in zip((gaps.t1, gaps.t2), names, names[::-1]):
        if lines := [line for one in sentences if one.status != "covered" for line in _lines(one, name, other)]:
            yield from (*lines, Text())
    for one in sorted(gaps.conflicts, key=lambda one: one.score):
        places = " and ".join(f"{name}:{getattr(words, 'line', '')}" for name, words in zip(names, (one.t1, one.t2)))
        label = ("conflict", _STYLES["conflict"]) if one.severity == "error" else ("possible conflict", "red")
        yield Text.assemble(label, safe_text(f": {one.message}, at {places}"))
    for sentences, name, other, words in zip((gaps.t1, gaps.t2), names, names[::-1], gaps.lacks[::-1]):
        yield safe_text(f"{name} has {counts(sentences)}. {other} lacks {counted(words, 'word')} of it.", "bold")


def ranking_text(ranking: Ranking, rows: Sequence[Row]) -> Iterator[RenderableType]:
    """A line for each article, so two for a pair."""
    articles = sorted(((row, side) for row in rows for side in (0, 1)), key=lambda one: -one[0].lacks[one[1]])
    cells = (
        (f"{row.lacks[side]:,}", row.conflicts, ranking.indexes[side], row.names[side], row.names[1 - side])
        for row, side in articles
    )
    if rows:
        yield table(("words lacking", "conflicts", "index", "article", "counterpart"), cells)
    yield safe_text(totals(ranking, len(rows)), "bold")
