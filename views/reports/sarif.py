"""SARIF 2.1.0, with a rule for each kind of finding."""

import json
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ...classifier.verdict import KINDS, Finding
from ...sync.project.baseline import segment_id
from ...sync.project.coverage import not_judged
from ...sync.report import Excerpt, Report
from .notices import Notice, notices, waiting

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def _message(text: str) -> dict[str, str]:
    """Brackets would make a link (section 3.11.6), and braces an argument (3.11.5)."""
    return {
        "text": text.translate({ord(mark): f"\\{mark}" for mark in "\\[]"} | {ord(mark): mark * 2 for mark in "{}"})
    }


def _location(file: str, excerpt: Excerpt) -> dict[str, Any]:
    path = Path(file)
    path = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
    region = {"startLine": excerpt.line, "endLine": excerpt.end_line}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


def _result(notice: Notice, finding: Finding) -> dict[str, Any]:
    earlier = notice.earlier if finding is notice.stale else []
    return {
        "ruleId": finding.kind,
        "ruleIndex": list(KINDS).index(finding.kind),
        "level": finding.severity,
        "rank": round(100 * notice.segment.score, 2),
        "message": _message("\n".join([notice.message(finding), *earlier, *finding.advice()])),
        "locations": [_location(notice.file, notice.excerpt)],
        "relatedLocations": [
            _location(file, one) | {"message": _message(one.text)}
            for side, file, one in notice.sides
            if not side and one != notice.excerpt
        ],
        "partialFingerprints": {"segment/v1": segment_id(notice.segment, notice.report.langs)},
    }


def sarif_report(reports: Sequence[Report]) -> Iterator[str]:
    rules = [{"id": kind, "shortDescription": {"text": f"{meaning}."}} for kind, meaning in KINDS.items()]
    errors = [{"level": "error", "message": _message(one.error)} for one in reports if one.error]
    notes = [{"level": "note", "message": _message(f"{file}: {note}")} for file, note in waiting(reports)]
    if rest := not_judged(reports):
        notes.append({"level": "warning", "message": _message(rest)})
    run = {
        "tool": {"driver": {"name": "clte", "version": version("clte"), "rules": rules}},
        "invocations": [{"executionSuccessful": not errors, "toolExecutionNotifications": errors + notes}],
        "results": [_result(one.of(finding), finding) for one in notices(reports) for finding in one.segment.findings],
    }
    yield json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, ensure_ascii=False, indent=1) + "\n"
