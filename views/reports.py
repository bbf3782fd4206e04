"""Write the reports of `clte diff` in one of its formats."""

import codecs
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO

from ..errors import InputError
from ..sync.report import Report
from .console import Faults, json_line
from .html_report import html_report
from .terminal import report_view, show

FORMATS = ("text", "jsonl", "html")


def write_reports(reports: Iterable[Report], kind: str, file: IO[bytes]) -> tuple[int, Faults]:
    """Write in one of `FORMATS`. Returns the number of differences, and the documents that could not be read."""
    writer, counts, faults = codecs.getwriter("utf-8")(file, "backslashreplace"), [], Faults()

    def noted() -> Iterator[Report]:
        for report in reports:
            counts.append(len(report.differences))
            faults.note(report.error and InputError(report.error))
            yield report

    if kind == "text":
        show(chain.from_iterable(map(report_view, noted())), None if file is sys.stdout.buffer else writer)
    else:
        for piece in html_report(noted()) if kind == "html" else (json_line(one.to_dict()) for one in noted()):
            writer.write(piece)
    return sum(counts), faults
