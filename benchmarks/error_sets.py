"""The pairs that `errors.py` measures on. Nothing was fitted or tuned on their groups."""

import random
from collections.abc import Iterable
from typing import NamedTuple

import harness  # noqa: F401

from corpora import FOREIGN, table
from judging.held_out import GOOD, UNSEEN_LANGUAGES, biomqm, demetr, news_part, pawsx, refresd, sample
from judging.projects.catalogues import catalogues
from judging.projects.history import edit_pairs, edits
from judging.projects.mixing import from_godot, true_strings
from judging.projects.rewrites import from_rewrites
from judging.projects.siblings import crossed
from judging.samples import SAME, Sample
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
    pairs, strings = table("../cases/pairs.tsv"), table("../cases/strings.tsv")
    return {
        "cases": [Case(row["langs"], row["t1"], row["t2"], row["expected"] == "differs", row["kind"]) for row in pairs],
        "strings": [
            Case(f"en-{row['lang']}", row["source"], row[name], name == "faulty", row["kind"])
            for row in strings
            for name in ("faulty", "correct")
            if row[name]
        ],
    }


def _drawn(samples: Iterable[Sample], true: int, false: int) -> list[Case]:
    """A sibling has one word replaced."""
    cases = [Case("-".join(one.langs), *one.texts, one.labels != SAME, one.edit) for one in samples]
    kinds = ([one for one in cases if one.differs == differs and one.kind != "longer_sibling"] for differs in (0, 1))
    return [one for own, size in zip(kinds, (true, false)) for one in sample(own, size)]


def project_sets(part: int = MEASURING) -> dict[str, list[Case]]:
    """Django, the languages of its set, and OpenTelemetry's site are kept from the judge whole."""
    found = {"godot": _drawn(from_godot(part), 1500, 800), "rewrites": _drawn(from_rewrites(part), 500, 300)}
    if part == MEASURING:
        django = *true_strings("", "django"), *crossed("", catalogues("django"), bool)
        found["django"] = _drawn((one for one in django if one.langs[1] in UNSEEN_LANGUAGES), 700, 400)
        found["edits"] = _drawn(
            (one for r in edits() if r["site"] == "opentelemetry" for one in edit_pairs(r)), 150, 150
        )
    return found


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
