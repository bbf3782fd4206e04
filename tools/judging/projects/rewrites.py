"""Godot's strings whose translation was later replaced: real faults, and free wordings that are none."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache

from corpora import table

from clte.classifier.neural.heads import CONTRADICTED, EXTRA
from clte.language.codes import PIVOT, language_code

from ..changes import changed_words
from ..samples import MORE, NEITHER, SAME, UNKNOWN, Sample
from .catalogues import plain, string_part
from .labels import model_labels

_FAULTS = {"wrong": (NEITHER, CONTRADICTED), "lacks": (MORE[0], UNKNOWN), "adds": (MORE[1], EXTRA)}
_FEW = 2  # words


def was_read(row: dict[str, str]) -> bool:
    """The labeller was not shown the long strings, nor those that hardly changed."""
    first, second = ("".join(filter(str.isalnum, row[name].lower())) for name in ("earlier", "translation"))
    return len(row["source"]) < 260 and SequenceMatcher(None, first, second).ratio() < 0.97


@cache
def _rows() -> list[tuple[dict[str, str], list[str | None]]]:
    """Each with the fault of its earlier translation and of its later one."""
    faults = {(at, label.split()[0]): label.split()[1] for at, label in model_labels("rewrites")}
    rows = enumerate(table("catalogues/godot-rewrites.tsv.gz"))
    return [(row, [faults.get((at, age)) for age in ("earlier", "later")]) for at, row in rows if was_read(row)]


def from_rewrites(part: int) -> Iterator[Sample]:
    """The `edit` of a true pair is `mended` if it replaced a fault."""
    for row, faults in (one for one in _rows() if string_part(one[0]["source"]) == part):
        source, *versions = (plain(row[name]) for name in ("source", "earlier", "translation"))
        langs = PIVOT, language_code(row["lang"])
        for text, other, fault, theirs in zip(versions, versions[::-1], faults, faults[::-1]):
            if fault is None and text.lower() != source.lower():
                yield Sample("rewrites", "mended" if theirs in _FAULTS else "none", langs, (source, text), SAME)
            elif fault in _FAULTS:
                (labels, mark), places = _FAULTS[fault], changed_words(text, other)
                marks = [(*place, mark if len(places) <= _FEW else UNKNOWN) for place in places]
                marks = [(0, len(source), UNKNOWN)], [(0, len(text), UNKNOWN)] if theirs or not marks else marks
                yield Sample("rewrites", fault, langs, (source, text), labels, None, marks)
