"""Each sentence of two articles is looked up in the other, and judged."""

from collections.abc import Sequence

from ...classifier.comparer import Comparer
from ...errors import InputError
from ...retrieval.evidence.answers import Answer, answers
from ...retrieval.evidence.choosing import Chooser
from ...retrieval.evidence.hearing import questions
from .report import Article, Gaps

MOST_SENTENCES = 10_000
Answers = Sequence[Sequence[Answer]]
"""For A's sentences, and for B's."""


def judged(comparer: Comparer, articles: Sequence[Article], names: Sequence[str]) -> Answers:
    for name, size in zip(names, (len(one.texts) for one in articles)):
        if not size:
            raise InputError(f"{name} holds no sentence. Give an article with some prose.")
        if size > MOST_SENTENCES:
            raise InputError(f"{name} has {size:,} sentences, over the limit of {MOST_SENTENCES:,}. Split it.")
    chooser = Chooser(comparer.matcher, [one.texts for one in articles])
    found = answers(comparer, [*questions(chooser, 0), *questions(chooser, 1)])
    return found[: len(articles[0].texts)], found[len(articles[0].texts) :]


def gaps_of(
    comparer: Comparer,
    articles: Sequence[Article],
    names: tuple[str, str],
    found: Answers | None = None,
    ids: tuple[str, str] | None = None,
    found_by: str | None = None,
) -> Gaps:
    """They are judged, unless that was `found` before."""
    (a, b), found = articles, found or judged(comparer, articles, names)
    lacks, sentences = (
        (b.new_words(found[1]), a.new_words(found[0])),
        (a.sentences(found[0], b, 0), b.sentences(found[1], a, 1)),
    )
    return Gaps(names, ids, found_by, comparer.langs, comparer.system, lacks, *sentences)
