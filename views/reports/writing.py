"""Write reports in one of the formats."""

import codecs
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from ...errors import InputError
from ...files.text import plain_suffix
from ...sync.project.baseline import write_baseline
from ...sync.project.coverage import not_judged
from ...sync.report import Report
from ..console import Faults, json_line, log
from ..terminal import show
from .github import github_report
from .junit import junit_report
from .markdown import markdown_report
from .page import html_report
from .sarif import sarif_report
from .text import text_report

_WRITERS = {"html": html_report, "github": github_report, "sarif": sarif_report}
_WRITERS |= {"junit": junit_report, "markdown": markdown_report}
_ENDINGS = {".jsonl": "jsonl", ".html": "html", ".sarif": "sarif", ".xml": "junit", ".md": "markdown"}


def noted(reports: Iterable[Report], faults: Faults) -> Iterator[Report]:
    for report in reports:
        faults.note(report.error and InputError(report.error))
        yield report


def write_reports(
    reports: Iterable[Report], kind: str | None, path: Path | None, file: IO[bytes], baseline: Path | None
) -> tuple[int, Faults]:
    """Returns the number of failures, and the documents that could not be read. A `baseline` accepts them all."""
    writer, faults, found = codecs.getwriter("utf-8")(file, "backslashreplace"), Faults(), []
    kind = kind or _ENDINGS.get(plain_suffix(path) if path else "", "text")
    for report in noted(reports, faults):
        found.append(report)
        if kind == "jsonl":
            writer.write(json_line(report.to_dict()))
    if kind == "text":
        show(text_report(found, bool(baseline)), None if file is sys.stdout.buffer else writer, soft_wrap=True)
    for piece in _WRITERS[kind](found) if kind in _WRITERS else ():
        writer.write(piece)
    if (rest := not_judged(found)) and (kind not in ("text", "github") or file is not sys.stdout.buffer):
        log.info("%s", rest)
    if baseline:
        log.info("Accepted in %s: %d.", baseline, write_baseline(found, baseline))
    return 0 if baseline else sum(len(report.failures) for report in found), faults
