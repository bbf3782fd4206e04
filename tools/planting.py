"""Sentences in which a value was changed, and sentences that only seem to be in conflict, for `fit_gaps.py`.

The changes are of many sizes, and made in real articles, in news and in REFreSD. What looks like a conflict and is none
comes from the articles as they are, and from a text that has lost the sentence which answers.
"""

import re
from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from comparable import Couple, asked, for_tuning, shared_numbers
from counterparts import Fact, as_paragraphs, facts
from parallel import MEASURING, news
from word_labels import plain_matcher

from clte.language.locales import locale
from clte.language.values.quantities import Quantity
from clte.language.words.tokens import Place, tokenize
from clte.retrieval.evidence.hearing import Question

LANGS = "es", "zh", "de", "hi", "ru", "ja", "ar", "fr", "tr", "ko"
TURNS = 3


class Case(NamedTuple):
    """The sentence of `t2` that has the offset `at` is asked about, or all are. A changed value stands there."""

    couple: Couple
    at: int | None = None
    was: frozenset = frozenset()
    """What that value was."""


def _other_digits(digits: str, rng: Random) -> str:
    value, way = int(digits), rng.random()
    if len(digits) == 4 and value < 2100:
        reach = 3 if way < 0.4 else 12 if way < 0.85 else 40 if way < 0.96 else 200
    elif way > 0.9 and value > 31:
        return rng.choice([f"{digits}0", digits[:-1], str(4 * value)])
    else:
        reach = 3 if way < 0.3 else 12 if way < 0.55 or value <= 31 else value // 2 if way < 0.8 else 2 * value
    options = range(max(1, value - reach), min(value + reach, 28 if value <= 28 else 10**9) + 1)
    return str(rng.choice([one for one in rng.sample(options, min(len(options), 3)) if one != value] or [value + 1]))


def _changed(couple: Couple, start: int, value: Quantity, rng: Random) -> Case:
    """`start` is the offset of the value's sentence."""
    first, end = start + value.start, start + value.end
    written = couple.t2[first:end]
    if value.kind == "month":
        names = [
            name for at, name in enumerate(locale(couple.langs[1]).month_names) if f"M{at + 1}" not in value.values
        ]
        written = rng.choice(names)
    else:
        written = re.sub(r"[0-9]+", lambda digits: _other_digits(digits[0], rng), written, count=1)
    return Case(couple._replace(t2=couple.t2[:first] + written + couple.t2[end:]), first, value.values)


def _line(text: str, at: int) -> Place:
    return text.rfind("\n", 0, at) + 1, f"{text}\n".find("\n", at)


def _shared(couple: Couple, first: Place, second: Place) -> list[tuple[Quantity, Quantity]]:
    """The equal values of two sentences, if T2's is in digits or a month."""
    match = plain_matcher(couple.langs).match(couple.t1[slice(*first)], couple.t2[slice(*second)])
    return [(a, b) for a, b in match.values.pairs if a.values & b.values and b.kind in ("digits", "month")]


def _of_fact(fact: Fact, rng: Random) -> Iterator[Case]:
    """Its own number; and some of the months, and of the numbers that the other spells out, which stand with it."""
    yield Case(fact.couple)
    line = _line(fact.couple.t2, fact.place[0])
    for theirs, own in _shared(fact.couple, _line(fact.couple.t1, fact.other[0]), line):
        is_its_own = own.start <= fact.place[0] - line[0] < own.end
        if is_its_own or theirs.kind == "words" or (own.kind == "month" and rng.random() < 0.4):
            yield _changed(fact.couple, line[0], own, rng)


def of_articles(is_for_tuning: bool, is_short: bool) -> Iterator[Case]:
    """The other article has a section on the subject, or only a paragraph."""
    rng, own = Random(0), facts(is_for_tuning)
    own = [as_paragraphs(fact, 4) for fact in own] if is_short else own
    return (case for fact in own for case in _of_fact(fact, rng))


def _retold(text: str, lang: str, digits: str, other: str, rng: Random) -> str:
    """The words around some digits, perhaps in another order, with a part of another sentence for the rest."""
    words, theirs = tokenize(text, lang), tokenize(other, lang)
    at = next((at for at, (start, end) in enumerate(words) if digits in text[start:end]), len(words) // 2)
    first, last = max(0, at - rng.randint(3, 20)), min(len(words) - 1, at + rng.randint(2, 16))
    before = other[: theirs[rng.randrange(len(theirs))][0]] if first else ""
    after = " " + other[theirs[rng.randrange(len(theirs))][0] :] if last + 1 < len(words) else ""
    cut = words[rng.randint(first, last)][0]
    parts = text[words[first][0] : cut], text[cut : words[last][1]]
    words_kept = " ".join(one.rstrip(".。 ") for one in parts[::-1]) if rng.random() < 0.5 else "".join(parts)
    return before + words_kept + after


def _among(texts: list[str], at: int, text: str) -> tuple[str, Place]:
    """A text in the place of another, and where it is."""
    before = "".join(f"{one}\n\n" for one in texts[:at])
    return before + "\n\n".join([text, *texts[at + 1 :]]), (len(before), len(before) + len(text))


def _of_row(rows: list[dict[str, str]], at: int, langs: tuple[str, str], rng: Random) -> Iterator[Case]:
    """In every second case the neighbours in `t2` are left out, as if the articles were not in step."""
    row, theirs, every = rows[at], [one[langs[0]] for one in rows], rng.choice(news(MEASURING))
    if not rows[1:] or not (places := shared_numbers(Couple("", langs, *map(row.get, langs)))):
        return
    first = max(0, at - 1) if (is_in_step := rng.random() < 0.5) else at
    ours = [one[langs[1]] for one in rows[first : at + 1 + is_in_step]]
    t2, (start, _) = _among(ours, at - first, row[langs[1]])
    yield Case(Couple("news", langs, "\n\n".join(theirs[:at] + theirs[at + 1 :]), t2), start + places[0][0])
    digits = re.match(r"\d+", row[langs[1]][rng.choice(places)[0] :])[0]
    retold = (_retold(row[code], code, digits, rng.choice(every)[code], rng) for code in langs)
    texts = [one if rng.random() < 0.6 else row[code] for one, code in zip(retold, langs)]
    (t1, other), (t2, own) = _among(theirs, at, texts[0]), _among(ours, at - first, texts[1])
    if pairs := _shared(couple := Couple("news", langs, t1, t2), other, own):
        yield _changed(couple, own[0], rng.choice(pairs)[1], rng)


def of_translations() -> Iterator[Case]:
    rng = Random(0)
    for rows, at in ((own, at) for own in news(MEASURING) for at, row in enumerate(own) if re.search(r"\d", row["en"])):
        for lang in rng.sample(LANGS, TURNS):
            yield from _of_row(rows, at, (lang, "en") if rng.random() < 0.5 else ("en", lang), rng)
    for one in (one for one in for_tuning() if one.source == "refresd" and shared_numbers(one)):
        yield from (_changed(one, 0, own, rng) for _, own in _shared(one, (0, len(one.t1)), (0, len(one.t2)))[:2])


def sentences(cases: Iterable[Case]) -> Iterator[tuple[Case, int, Question]]:
    """Those that are asked about, with their offsets. One that stands beside several facts comes once."""
    seen = set()
    for case in cases:
        for (start, end), one in asked(case.couple):
            if (case.couple.langs, one.texts[1]) not in seen if case.at is None else start <= case.at < end:
                seen.add((case.couple.langs, one.texts[1]))
                yield case, start, one
