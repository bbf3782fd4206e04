"""Each language's sentences with their English translations, in a part for fitting and a part for measuring."""

import zlib
from functools import cache
from itertools import groupby
from typing import NamedTuple

from corpora import table

from clte.language.words.tokens import text_fault

FITTING, MEASURING = 0, 1
LEFT_OUT = ("bg", "bn", "da", "fa", "hu", "ko", "lv", "ms", "sl", "uk")
"""The languages that `benchmarks/unseen.py` keeps from fitting."""


class Line(NamedTuple):
    """Lines of one `group` are in one part."""

    corpus: str
    group: str
    text: str
    english: str


@cache
def news(part: int) -> list[list[dict[str, str]]]:
    """Every second document of NTREX, in all its languages."""
    return [list(rows) for _, rows in groupby(table("parallel/ntrex-48.tsv.gz"), lambda row: row["document"])][part::2]


@cache
def _pairs(corpus: str) -> dict[str, list[Line]]:
    found: dict[str, list[Line]] = {}
    for row in table(f"parallel/{corpus}.tsv.gz"):
        found.setdefault(row["lang"], []).append(Line(corpus, row["t2"], row["t1"], row["t2"]))
    return {
        lang: rows for lang, rows in found.items() if (corpus, lang) != ("tatoeba", "sl")
    }  # those are mostly Slovak


def lines(lang: str, part: int, *corpora: str) -> list[Line]:
    """Of TICO-19 and Tatoeba a fifth is for measuring, by the English text. PUD is all for fitting."""
    found = []
    for corpus in corpora or ("ntrex", "tico19", "tatoeba", "pud"):
        if corpus == "ntrex":
            found += [Line(corpus, row["document"], row[lang], row["en"]) for rows in news(part) for row in rows]
        elif corpus == "pud":
            rows = table("parallel/pud.tsv") if part == FITTING else []
            found += [Line(corpus, row["en"], row[lang], row["en"]) for row in rows if lang in row]
        else:
            every = _pairs(corpus).get(lang, [])
            found += [line for line in every if (zlib.crc32(line.english.encode()) % 5 == 0) == (part == MEASURING)]
    return [line for line in found if not text_fault(line.text) and not text_fault(line.english)]
