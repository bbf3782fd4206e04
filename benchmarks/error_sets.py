"""The pairs that `errors.py` measures on. Nothing was fitted or tuned on their groups."""

import random
from typing import NamedTuple

import harness  # noqa: F401

from corpora import FOREIGN, table
from judging.held_out import GOOD, biomqm, demetr, news_part, pawsx, refresd, sample
from parallel import MEASURING, Line, lines

from clte.language.codes import BUILT_IN, PIVOT
from clte.language.words.tokens import text_fault

PER_GRADE, PAWS_ROWS, PER_LANGUAGE = 500, 1000, 60


class Case(NamedTuple):
    """`kind` is the set's own name for the row: a kind of error, a grade or a label."""

    langs: str
    t1: str
    t2: str
    differs: bool
    kind: str


def _labelled(lang: str, rows: list[dict[str, str]]) -> list[Case]:
    return [Case(f"{lang}-en", row["t1"], row["t2"], row["label"] != "bidirectional", row["label"]) for row in rows]


def _news(lang: str) -> list[Line]:
    return [line for line in lines(lang, MEASURING, "ntrex") if news_part(line.group) == MEASURING]


def small_cases() -> dict[str, list[Case]]:
    """The small inputs that stand for the kinds met in use. They are model-labelled."""
    rows = table("../cases/pairs.tsv")
    return {
        "cases": [Case(row["langs"], row["t1"], row["t2"], row["expected"] == "differs", row["kind"]) for row in rows]
    }


def error_sets(part: int = MEASURING) -> dict[str, list[Case]]:
    """Each set's rows, or a seeded sample of a large one's."""
    graded = [sample([row for row in biomqm(part) if row["grade"] == grade], PER_GRADE) for grade in ("good", "error")]
    found = {
        "demetr": [Case(f"{r['lang']}-en", r["t1"], r["t2"], r["kind"] not in GOOD, r["kind"]) for r in demetr(part)],
        "biomqm": [Case(r["langs"], r["t1"], r["t2"], r["grade"] == "error", r["grade"]) for g in graded for r in g],
        "pawsx": [
            Case(f"{r['lang']}-en", r["t1"], r["t2"], r["same"] == "0", "") for r in sample(pawsx(part), PAWS_ROWS)
        ],
        "refresd": _labelled("fr", refresd(part)),
    }
    if part == MEASURING:
        found["semeval"] = [case for lang in FOREIGN for case in _labelled(lang, table(f"pairs/clte.{lang}-en.tsv"))]
        found["ntrex"] = [
            Case(f"{lang}-en", line.text, line.english, False, lang)
            for lang in BUILT_IN
            if lang != PIVOT
            for line in random.Random(lang).sample(_news(lang), PER_LANGUAGE)
        ]
    return {
        name: [one for one in rows if not text_fault(one.t1) and not text_fault(one.t2)] for name, rows in found.items()
    }
