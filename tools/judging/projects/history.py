"""Real edits of documentation: each version of a source beside each version of its translation."""

from collections.abc import Iterator
from functools import cache

from corpora import table

from clte.classifier.neural.heads import EXTRA
from clte.language.codes import PIVOT, language_code

from ..changes import changed_words
from ..held_out import FITTED_SITES, Row, part_of
from ..samples import DIFFERENT, MORE, NOT_COVERED, SAME, UNKNOWN, Marking, Sample
from .labels import model_labels

_FEW = 3  # words; a longer change has words that were only put otherwise


@cache
def edits() -> list[Row]:
    """With `changed`: `same`, `more`, `less`, `other` or `unsure`, of the new source against the old."""
    rows = table("history/edits.tsv.gz")
    labels = {(rows[at]["old_source"], rows[at]["new_source"]): label for at, label in model_labels("edits")}
    return [row | {"changed": labels[row["old_source"], row["new_source"]]} for row in rows]


def _marks(text: str, other: str, has_more: bool | None) -> list[Marking]:
    """`has_more` is None where words were replaced."""
    places = changed_words(text, other)
    mark = EXTRA if has_more else NOT_COVERED if has_more is None and len(places) <= _FEW else UNKNOWN
    return [(*place, mark) for place in places]


def edit_pairs(row: Row) -> Iterator[Sample]:
    langs = PIVOT, language_code(row["lang"])
    sources, translations = ([row[f"{age}_{name}"] for age in ("old", "new")] for name in ("source", "translation"))
    if row["changed"] == "same":
        yield Sample("history", "reworded", langs, (sources[1], translations[0]), SAME)
    elif row["changed"] != "unsure" and translations[0] != translations[1]:
        for age in (0, 1):
            yield Sample("history", "none", langs, (sources[age], translations[age]), SAME)
            has_more = None if row["changed"] == "other" else (row["changed"] == "more") == bool(age)
            ours = _marks(sources[age], sources[1 - age], has_more)
            theirs = _marks(translations[1 - age], translations[age], None if has_more is None else not has_more)
            labels = DIFFERENT if has_more is None else MORE[not has_more]
            yield Sample("history", "stale", langs, (sources[age], translations[1 - age]), labels, None, (ours, theirs))


def from_history(part: int) -> Iterator[Sample]:
    for row in edits():
        if row["site"] in FITTED_SITES and part_of(f"{row['site']} {row['page']}") == part:
            yield from edit_pairs(row)


def source_edits(part: int) -> Iterator[Sample]:
    """The old source beside the new one."""
    rows = (row for row in edits() if row["site"] in FITTED_SITES and part_of(f"{row['site']} {row['page']}") == part)
    for texts, changed in {(row["old_source"], row["new_source"]): row["changed"] for row in rows}.items():
        if changed == "same":
            yield Sample("source-edits", "reworded", (PIVOT, PIVOT), texts, SAME)
        elif changed != "unsure":
            has_more = [None if changed == "other" else changed == own for own in ("less", "more")]
            labels = DIFFERENT if changed == "other" else MORE[changed == "more"]
            marks = tuple(map(_marks, texts, texts[::-1], has_more))
            yield Sample("source-edits", "edited", (PIVOT, PIVOT), texts, labels, None, marks)
