"""Real articles on one subject, and the facts that two of them state with the same number.

A script pairs the sentences. About one pair in ten has its number in common by chance (model-labelled).
"""

import io
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, product
from pathlib import Path
from random import Random
from typing import NamedTuple

from comparable import NUMBER, Couple, hidden
from corpora import CACHE, DATA, json_lines
from word_labels import plain_matcher

from clte.indexer.dumps.extract import extract
from clte.language.words.tokens import Place, tokenize
from clte.matcher.sentences.overlap import Overlap
from clte.sync.documents import Document
from clte.sync.gaps.report import Article

DUMPS = (
    *(f"enwiki-{name}.xml{part}.bz2" for name, part in (("pages-articles1", "-p10p30302"), ("schema-0.6", ""))),
    *("enwiki-minidump.xml.bz2", "dewiki-sample.xml.bz2", "frwiki-sample.xml.bz2", "itwiki-sample.xml.gz"),
    *("eswiki-schema-0.4.xml", "elwiki-first-pages.xml.bz2", "jawiki-first-pages.xml.bz2"),
)
_BYTES, _LONGEST, _MOST_COUPLES = 36_000, 500, 12  # of an article; characters of a sentence; sentences with one number
_LIKELY = 24  # a score
_OURS, _THEIRS = 2, 12  # sentences that are kept on each side of a fact


class Fact(NamedTuple):
    """The sentences around it in both articles. `place` is that of its number in `t2`, and `other` that in `t1`."""

    couple: Couple
    place: Place
    other: Place
    subject: int


def _lines(name: str) -> list[str]:
    return Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8").splitlines()[1:]


def _contents() -> Iterator[tuple[str, str]]:
    for lang in ("en", "de", "es", "fr"):
        yield from ((f"{lang}:{row['title']}", row["contents"]) for row in json_lines(f"articles/{lang}.jsonl.bz2"))
    for name in DUMPS:
        extract(name[:2], [DATA / "dumps" / name], lines := io.BytesIO(), workers=1)
        rows = map(json.loads, lines.getvalue().splitlines())
        yield from ((f"{name[:2]}:{row['title']}", row["contents"]) for row in rows)


def _sentences(text: str, lang: str) -> list[str]:
    """Without the marks of footnotes and headings."""
    text = re.sub(r"\[\d+\]|[\u200b\ufeff]|^=+ *", "", text.encode()[:_BYTES].decode(errors="ignore"), flags=re.M)
    return Article(Document(text.replace("\n", "\n\n"), lang=lang)).texts[:-1]


def _numbers(texts: list[str]) -> dict[str, list[tuple[int, Place]]]:
    found = defaultdict(list)
    for at, text in enumerate(texts):
        for one in NUMBER.finditer(text) if len(text) < _LONGEST else ():
            found[re.sub(r"\D", "", one[0])].append((at, one.span()))
    return found


def _shared(langs: tuple[str, str], texts: list[list[str]]) -> Iterator[tuple[tuple[int, Place], ...]]:
    """For two sentences that are the likest with a number, and the likest for one of them: that number in each."""
    ours, theirs = map(_numbers, texts)
    options = [[*product(ours[number], theirs[number])] for number in ours]
    options = [own for own in options if 0 < len(own) <= _MOST_COUPLES]
    overlap, scores = Overlap(plain_matcher(langs), texts), {}
    list(overlap.measured((a, b) for own in options for (a, _), (b, _) in own))
    for own in options:
        for both in own:
            covered = [float(side.sum()) for side in overlap.covered(both[0][0], both[1][0])]
            shares = sum(covered[side] / float(overlap.weights(side, both[side][0]).sum()) for side in (0, 1))
            scores[both] = min(covered) * shares**0.5 / (1 + len(own) / 20)
    best = {(side, both[side][0]): both[1 - side][0] for both in sorted(scores, key=scores.get) for side in (0, 1)}
    for both in (max(own, key=scores.get) for own in options):
        if scores[both] >= _LIKELY and any(best[side, both[side][0]] == both[1 - side][0] for side in (0, 1)):
            yield both


def _around(texts: list[str], number: tuple[int, Place], reach: int) -> tuple[str, Place]:
    at, (start, end) = number
    before = "".join(f"{text}\n\n" for text in texts[max(0, at - reach) : at])
    return before + "\n\n".join(texts[at : at + reach + 1]), (len(before) + start, len(before) + end)


def _found() -> Iterator[Fact]:
    subjects = [line.split("|") for line in _lines("subjects")]
    wanted, rng = {name for own in subjects for name in own}, Random(0)
    articles = {name: _sentences(text, name[:2]) for name, text in _contents() if name in wanted}
    for line, names in ((line, both) for line, own in enumerate(subjects) for both in combinations(own, 2)):
        for both in _shared((names[0][:2], names[1][:2]), [articles[name] for name in names]):
            (theirs, number), (ours, own) = rng.sample([*zip(names, both)], 2)
            (t1, other), (t2, place) = _around(articles[theirs], number, _THEIRS), _around(articles[ours], own, _OURS)
            yield Fact(Couple("articles", (theirs[:2], ours[:2]), t1, t2), place, other, line)


@cache
def facts(is_for_tuning: bool) -> list[Fact]:
    """Those of the subjects to choose settings on, or of those to fit on."""
    if not (path := CACHE / "facts.json").exists():
        CACHE.mkdir(exist_ok=True)
        path.write_text(json.dumps(list(_found())))
    return [
        Fact(Couple(source, tuple(langs), t1, t2), tuple(place), tuple(other), subject)
        for (source, langs, t1, t2, _), place, other, subject in json.loads(path.read_text())
        if (subject % 4 == 3) == is_for_tuning
    ]


def _checksum(texts: Iterable[str]) -> str:
    return f"{zlib.crc32(''.join(texts).encode()):08x}"


@cache
def _conflicts() -> set[str]:
    return set(_lines("conflicts"))


def is_conflict(sentence: str, other: str) -> bool:
    """Whether the articles are known to disagree there."""
    return _checksum(sorted((sentence, other))) in _conflicts()


def _near(text: str, place: Place, reach: int) -> tuple[str, Place]:
    at, start = text.count("\n\n", 0, place[0]), text.rfind("\n", 0, place[0]) + 1
    return _around(text.split("\n\n"), (at, (place[0] - start, place[1] - start)), reach)


def _paragraphs(fact: Fact) -> Fact:
    """Only the sentences that are nearest to it."""
    (t1, other), (t2, place) = _near(fact.couple.t1, fact.other, 3), _near(fact.couple.t2, fact.place, 2)
    return Fact(fact.couple._replace(t1=t1, t2=t2), place, other, fact.subject)


@cache
def _every_paragraph() -> list[Fact]:
    return [_paragraphs(fact) for part in (False, True) for fact in facts(part)]


def as_paragraphs(fact: Fact, others: int) -> Fact:
    """The sentences that are nearest to it. Those of `t1` are hidden among paragraphs on other subjects."""
    own = _paragraphs(fact)
    couple = hidden(own.couple, [one.couple for one in _every_paragraph() if one.subject != fact.subject], others)
    start = couple.t1.index(own.couple.t1)
    return own._replace(couple=couple, other=(start + own.other[0], start + own.other[1]))


def with_new_words(is_for_tuning: bool, others: int) -> Iterator[Couple]:
    """The facts `as_paragraphs` whose words are labelled."""
    labels = {key: spans for key, *spans in map(str.split, _lines("new_words"))}
    for fact in facts(is_for_tuning):
        one = _paragraphs(fact).couple
        if (spans := labels.pop(_checksum((one.t1, one.t2)), None)) is not None:
            new = [range(*map(int, span.split("-"))) for span in spans]
            tokens = [(a, b, int(any(a in span for span in new))) for a, b in tokenize(one.t2, one.langs[1])]
            yield as_paragraphs(fact, others).couple._replace(tokens=tokens)
