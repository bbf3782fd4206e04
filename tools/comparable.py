"""Texts on one subject, for `gaps` and `verify`. X-PARADE is for measuring only, so settings are chosen on others."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from corpora import json_lines
from judging.held_out import TUNING, refresd
from judging.real_errors import untokenised
from parallel import MEASURING
from word_labels import plain_matcher

from clte.language.words.tokens import Place
from clte.retrieval.evidence.choosing import Chooser
from clte.retrieval.evidence.hearing import Question, questions
from clte.sync.documents import Document
from clte.sync.gaps.report import Article

NUMBER = re.compile(r"(?<![\d.,A-Za-z])[0-9]+(?:[.,][0-9]+)*(?![\dA-Za-z])")


class Couple(NamedTuple):
    """`tokens` are places in `t2`, each with whether people found it new beside `t1`."""

    source: str
    langs: tuple[str, str]
    t1: str
    t2: str
    tokens: Sequence[tuple[int, int, int]] = ()


@cache
def x_parade() -> list[Couple]:
    rows = json_lines("comparable/xparade.jsonl.gz")
    return [Couple(row["langs"], tuple(row["langs"].split("-")), row["t1"], row["t2"], row["tokens"]) for row in rows]


def _of_refresd() -> Iterator[Couple]:
    """The rows that the judge was not trained on. A word is new if two annotators of three marked it."""
    for row in (*refresd(TUNING), *refresd(MEASURING)):
        marks = ([int(int(count) > 1) for count in row[f"{name}_marks"].split()] for name in ("t1", "t2"))
        (french, ours), (english, theirs) = map(untokenised, (row["t1"], row["t2"]), marks)
        source = "unrelated" if row["judgment"] == "unrelated" else "refresd"
        yield Couple(source, ("fr", "en"), french, english, theirs)
        yield Couple(source, ("en", "fr"), english, french, ours)


@cache
def for_tuning() -> list[Couple]:
    return list(_of_refresd())


def hidden(couple: Couple, among: Sequence[Couple], others: int = 30) -> Couple:
    """With `t1` somewhere among other paragraphs of its language."""
    rng = Random(couple.t1)
    alike = (one for one in among if one.source == couple.source and one.langs[0] == couple.langs[0])
    texts = sorted({one.t1 for one in alike} - {couple.t1})
    chosen = [couple.t1, *rng.sample(texts, min(len(texts), others))]
    return couple._replace(t1="\n\n".join(rng.sample(chosen, len(chosen))))


def shared_numbers(couple: Couple) -> list[Place]:
    """Those of `t2` that are not new, and that `t1` has in the same digits."""
    theirs = {re.sub(r"\D", "", one) for one in NUMBER.findall(couple.t1)}
    new = [(start, end) for start, end, is_new in couple.tokens if is_new]
    found = (one.span() for one in NUMBER.finditer(couple.t2) if re.sub(r"\D", "", one[0]) in theirs)
    return [(start, end) for start, end in found if not any(a < end and start < b for a, b in new)]


def planted(couple: Couple, place: Place, rng: Random) -> Couple:
    """With another number of as many digits at this place, which neither text has."""
    written, known = couple.t2[slice(*place)], set(re.findall(r"\d+", f"{couple.t1} {couple.t2}"))
    first = re.match(r"\d+", written)[0]
    value, least = int(first), 10 ** (len(first) - 1)
    reach = 12 if value <= 31 or 1000 <= value < 2100 else max(12, value // 2)
    near = range(max(least, value - reach), min(10 * least, value + reach, 29 if value <= 28 else 10 * least))
    other = rng.choice([one for one in rng.sample(near, min(len(near), 20)) if str(one) not in known] or [value])
    return couple._replace(t2=couple.t2[: place[0]] + str(other).zfill(len(first)) + couple.t2[place[0] + len(first) :])


def asked(couple: Couple) -> list[tuple[Place, Question]]:
    """Each sentence of `t2`, with its offsets."""
    articles = [Article(Document(text, lang=lang)) for text, lang in zip((couple.t1, couple.t2), couple.langs)]
    if not all(one.texts for one in articles):
        return []
    chooser = Chooser(plain_matcher(couple.langs), [one.texts for one in articles])
    return list(zip(articles[1].spans, questions(chooser, 1)))
