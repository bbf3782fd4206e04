"""The aligned pairs of reports, as TSV or as TMX 1.4b. A pair's score is the probability that it says the same."""

from collections.abc import Iterable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import IO, NamedTuple
from xml.sax.saxutils import escape

from ...errors import InputError
from ...files.tables import format_row
from ...files.text import plain_suffix
from ...sync.project.coverage import not_judged
from ...sync.report import Report
from ..console import Faults, log
from .junit import NOT_IN_XML
from .writing import noted


class _Aligned(NamedTuple):
    t1: str
    t2: str
    score: str
    path: str
    t1_line: str
    t2_line: str


def _pairs(report: Report) -> Iterator[_Aligned]:
    for one in report.segments:
        if one.t1 and one.t2 and one.is_prose and one.status != "only_in_a":
            first, second = (" ".join(side.text.split()) for side in (one.t1, one.t2))
            yield _Aligned(first, second, f"{1 - one.score:.4f}", report.path, str(one.t1.line), str(one.t2.line))


def _tmx(pairs: Iterable[_Aligned], langs: list[str]) -> Iterator[str]:
    yield f"""<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">
<header creationtool="clte" creationtoolversion="{version("clte")}" segtype="sentence" o-tmf="clte" adminlang="en"
  srclang="{langs[0]}" datatype="plaintext"/>\n<body>\n"""
    for pair in (_Aligned(*(escape(NOT_IN_XML.sub("�", cell)) for cell in one)) for one in pairs):
        yield f'<tu><prop type="x-score">{pair.score}</prop><prop type="x-path">{pair.path}</prop>\n'
        yield from (f'  <tuv xml:lang="{lang}"><seg>{text}</seg></tuv>\n' for lang, text in zip(langs, pair))
        yield "</tu>\n"
    yield "</body>\n</tmx>\n"


def write_aligned(reports: Iterable[Report], path: Path | None, file: IO[bytes]) -> Faults:
    """Returns the documents that could not be read."""
    ending, faults = plain_suffix(path) if path else "", Faults()
    if ending not in ("", ".tsv", ".tmx"):
        raise InputError(f"{path}: aligned pairs are written as .tmx or .tsv. Give one of those endings.")
    found = list(noted(reports, faults))
    pairs = [pair for report in found for pair in _pairs(report)]
    if not pairs:
        faults.check("documents could not be read")
        raise InputError(f"No sentences correspond, so nothing is written. {not_judged(found)}".strip())
    rows = (format_row(cells, "\t") for cells in (_Aligned._fields, *pairs))
    pieces = _tmx(pairs, found[0].langs.split("-")) if ending == ".tmx" else rows
    file.writelines(one.encode(errors="backslashreplace") for one in pieces)
    lone = sum(one.is_prose for report in found for one in report.segments) - len(pairs)
    log.info("Pairs: %d. Left out: %d segments without a counterpart.", len(pairs), lone)
    for report in (one for one in found if one.untranslated):
        log.info("%s is not translated, and is left out.", report.path)
    if rest := not_judged(found):
        log.info("%s", rest)
    return faults
