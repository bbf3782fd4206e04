"""Write verdicts as a stream: TSV, CSV, JSON lines or SemEval XML. A bad row keeps its place."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from ...errors import InputError
from ...files.tables import format_row
from ...language.codes import iso3, language_pair
from ..labels import LABELS
from ..pairs import Pair
from ..verdict import Verdict

FORMATS = ("tsv", "csv", "jsonl", "xml")
Judged = Iterable[tuple[Pair, Verdict | InputError]]
_COLUMNS = (*(f"p_{label}" for label in LABELS), "similarity", "only_in_t1", "only_in_t2", "untranslated", "error")
_COLUMNS += ("findings",)
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _passed_through(pair: Pair, taken: Iterable[str]) -> dict[str, Any]:
    """The input's other columns. Its label becomes `gold`, and a name that the output uses gets `input_`."""
    taken, kept = {*taken, "error"}, {}
    for name, value in pair.columns.items():
        name = "gold" if name.strip().lower() == "label" else name
        while name.lower() in taken or name in kept:
            name = f"input_{name}"
        kept[name] = value
    return kept


def _json_lines(judged: Judged) -> Iterator[str]:
    for pair, result in judged:
        row = result.to_dict() if isinstance(result, Verdict) else {"id": pair.id, "label": None, "error": str(result)}
        yield json.dumps(row | _passed_through(pair, row), ensure_ascii=False) + "\n"


def _cells(result: Verdict | InputError) -> Mapping[str, str]:
    if isinstance(result, InputError):
        return {"error": str(result)}
    return {
        "label": result.label,
        **{f"p_{label}": f"{probability:.4f}" for label, probability in result.probabilities.items()},
        "similarity": f"{result.similarity:.4f}",
        "only_in_t1": " | ".join(span.text for span in result.only_in_t1),
        "only_in_t2": " | ".join(span.text for span in result.only_in_t2),
        "untranslated": "yes" if result.untranslated else "",
        "findings": " | ".join(map(str, result.findings)),
    }


def _table(judged: Judged, delimiter: str) -> Iterator[str]:
    header: list[str] = []
    for pair, result in judged:
        others = _passed_through(pair, _COLUMNS)
        if not header:
            header = ["id", "t1", "t2", "label", *others, *_COLUMNS]
            yield format_row(header, delimiter)
        if not others.keys() <= set(header):
            lacking = ", ".join(sorted(others.keys() - set(header)))
            raise pair.error(f"the first pair has no {lacking}, so the table has no such column. Use --format jsonl.")
        row = {"id": pair.id, "t1": pair.t1, "t2": pair.t2, **others, **_cells(result)}
        values = (row.get(name) for name in header)
        yield format_row([v if isinstance(v, str) else "" if v is None else json.dumps(v) for v in values], delimiter)


def _xml(judged: Judged, langs: str) -> Iterator[str]:
    languages = "-".join(iso3(lang) for lang in language_pair(langs))
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n<entailment-corpus languages="{languages}">\n'
    for pair, result in judged:
        outcome = f'entailment="{result.label}"' if isinstance(result, Verdict) else f"error={quoteattr(str(result))}"
        texts = f"    <t1>{escape(pair.t1)}</t1>\n    <t2>{escape(pair.t2)}</t2>\n"
        yield _NOT_XML.sub(" ", f"  <pair id={quoteattr(pair.id or '')} {outcome}>\n{texts}  </pair>\n")
    yield "</entailment-corpus>\n"


def format_verdicts(judged: Judged, kind: str, langs: str) -> Iterator[str]:
    """The output, piece by piece, in one of `FORMATS`."""
    if kind == "xml":
        return _xml(judged, langs)
    return _json_lines(judged) if kind == "jsonl" else _table(judged, "," if kind == "csv" else "\t")
