"""Write the reports of `clte diff` in one of its formats."""

import codecs
import sys
from collections.abc import Iterable
from typing import IO

from ..sync.report import Report
from .console import json_line
from .html_report import html_report
from .terminal import report_view, show


def write_reports(reports: Iterable[Report], kind: str, file: IO[bytes]) -> None:
    """`kind` is text, jsonl or html."""
    writer = codecs.getwriter("utf-8")(file, "backslashreplace")
    if kind == "text":
        show(
            (part for report in reports for part in report_view(report)), None if file is sys.stdout.buffer else writer
        )
    else:
        for piece in html_report(reports) if kind == "html" else (json_line(one.to_dict()) for one in reports):
            writer.write(piece)
