"""Pairs that say the same: translations, paraphrases, interface strings and documentation."""

import re
import tarfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from random import Random

from corpora import DATA
from parallel import FITTING, MEASURING, lines, news

from clte.language.codes import BUILT_IN, PIVOT
from clte.language.sentences import sentence_spans

from .held_out import GOOD, TUNING, biomqm, demetr, news_part, part_of, pawsx, talks
from .projects.catalogues import PACKAGES, package_strings
from .samples import SAME, Sample

_TUNING_SHARE = 8


def _true(corpus: str, langs: tuple[str, str], first: str, second: str) -> Sample:
    return Sample(corpus, "none", langs, (first, second), SAME)


def in_part(group: str, part: int) -> bool:
    """The fitting part of the parallel text is cut again."""
    return (zlib.crc32(f"tuning {group}".encode()) % _TUNING_SHARE == 0) == (part == TUNING)


def _parallel(part: int) -> Iterator[Sample]:
    versions = defaultdict(list)
    for lang in (lang for lang in BUILT_IN if lang != PIVOT):
        kept_out = lines(lang, MEASURING, "ntrex") if part == TUNING else []
        found = [line for line in lines(lang, FITTING) if in_part(line.group, part)]
        for line in found + [line for line in kept_out if news_part(line.group) == TUNING]:
            yield _true(line.corpus, (lang, PIVOT), line.text, line.english)
            if line.corpus == "tatoeba":
                versions[line.english].append((lang, line.text))
                versions[line.text].append((PIVOT, line.english))
    for (a, first), (b, second) in (two for texts in versions.values() for two in combinations(texts[:4], 2)):
        if first != second and (a == b or part == FITTING):
            yield _true("paraphrases" if a == b else "crossed", (a, b), first, second)
    rng = Random(part)
    couples = [tuple(rng.sample(BUILT_IN, 2)) for _ in range(40)]
    for row in (row for rows in news(FITTING) for row in rows if in_part(row["document"], part)):
        yield from (_true("crossed-news", langs, row[langs[0]], row[langs[1]]) for langs in rng.sample(couples, 12))


def _interface(part: int) -> Iterator[Sample]:
    kept_out = {english for *_, english in package_strings("django")}
    for lang, text, english in sorted({row for package in PACKAGES for row in package_strings(package)}):
        if english not in kept_out and lang != PIVOT and text != english and in_part(english, part):
            yield _true("interface", (lang, PIVOT), " ".join(text.split()), " ".join(english.split()))


def _prose(line: str) -> str:
    line = re.sub(r"\{ ?#[^}]*\}|\*\*|</?[a-z][^>]*>|^\s*(?:#+|\*|-|\d+\.) ", "", line)
    return re.sub(r"\[([^\]]*)\]\([^)]*\)(?:\{[^}]*\})?", r"\1", line).strip()


def _documentation(part: int) -> Iterator[Sample]:
    """FastAPI's translations keep the lines of the English page."""
    with tarfile.open(DATA / "sites/fastapi.tar.xz") as archive:
        members = [member for member in archive if member.isfile() and member.name.count("/") > 1]
        pages = {tuple(one.name.split("/", 2)[1:]): archive.extractfile(one).read().decode() for one in members}
    for (lang, path), text in sorted(pages.items()):
        both = [re.sub(r"(?s)```.*?```", "", one).splitlines() for one in (text, pages.get((PIVOT, path), ""))]
        if lang == PIVOT or part_of(f"fastapi {path}") != part or len(both[0]) != len(both[1]):
            continue
        for texts in ([_prose(a), _prose(b)] for a, b in zip(*both) if a != b and b[:1] not in "/{<|!"):
            cut = [[one[a:b] for a, b in sentence_spans(one, code)] for one, code in zip(texts, (lang, PIVOT))]
            pairs = zip(*cut) if len(cut[0]) == len(cut[1]) else [texts]
            yield from (_true("documentation", (lang, PIVOT), a, b) for a, b in pairs if a != b)


def _judged(part: int) -> Iterator[Sample]:
    """What people found right in the sets of errors."""
    for row in biomqm(part):
        if row["grade"] == "good":
            yield _true("biomqm", tuple(row["langs"].split("-")), row["t1"], row["t2"])
    for row in demetr(part):
        if row["kind"] in GOOD:
            yield _true("demetr", (row["lang"], PIVOT), row["t1"], row["t2"])
    for row in pawsx(part):
        yield _true("paws", (row["lang"], PIVOT), row["t1"], row["t2"] if row["same"] == "1" else row["t1_in_english"])
    english = defaultdict(set)
    for rows in talks() if part == FITTING else ():
        if all(row["category"] == "No-error" for row in rows):
            yield _true("ted", tuple(rows[0]["langs"].split("-")), rows[0]["t1"], rows[0]["t2"])
            english[rows[0]["langs"][3:], rows[0]["t1"]].add(rows[0]["t2"])
    for row in biomqm(part):
        english[row["langs"][3:], row["t1"]].update([row["t2"]] if row["grade"] == "good" else [])
    for (lang, _), texts in english.items():
        yield from (_true("paraphrases", (lang, lang), *two) for two in list(combinations(sorted(texts), 2))[-1:])


@cache
def true_pairs(part: int) -> dict[str, list[Sample]]:
    """By corpus."""
    found = defaultdict(dict)
    for source in (_parallel, _interface, _documentation, _judged):
        for sample in source(part):
            found[sample.corpus][sample.texts] = sample
    return {corpus: list(samples.values()) for corpus, samples in found.items()}
