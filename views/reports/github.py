"""Workflow commands, which GitHub Actions shows beside the lines. They are escaped as @actions/core does it."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...sync.report import Report
from .notices import notices, summary, waiting

_IN_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_DATA | str.maketrans({":": "%3A", ",": "%2C"})
_MOST_SHOWN = 10  # annotations of one level in a step
Annotation = tuple[str, dict[str, Any]]


def _command(level: str, message: str, **properties: object) -> str:
    listed = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items())
    return f"::{level} {listed}::{message.translate(_IN_DATA)}\n"


def _logged(message: str, file: object, line: object = None, **_: object) -> str:
    """A plain line of the log, in which no text can be taken for a command."""
    place = f"{file}:{line}" if line else file
    return " ".join(f"- {place}: {message}".split()).replace("##[", "## [") + "\n"


def _errors(reports: Sequence[Report]) -> Iterator[Annotation]:
    """A file that could not be read is the worst, since nothing of it was judged."""
    yield from ((one.error, {"file": one.files[1] or one.path, "title": "clte"}) for one in reports if one.error)
    for one in notices(reports):
        findings, lines = one.segment.findings, {"line": one.excerpt.line, "endLine": one.excerpt.end_line}
        message = "\n".join([*(f"{finding.kind}: {one.message(finding)}" for finding in findings), *one.texts()])
        yield message, {"file": one.file, **lines, "title": f"clte ({findings[0].kind})"}


def _annotated(level: str, annotations: Sequence[Annotation], what: str) -> Iterator[str]:
    yield from (_command(level, message, **properties) for message, properties in annotations[:_MOST_SHOWN])
    if rest := annotations[_MOST_SHOWN:]:
        count = f"{what}: {len(rest):,} more, which are in the step's log. GitHub shows {_MOST_SHOWN}."
        yield _command("warning", count, title="clte")
        yield from (_logged(message, **properties) for message, properties in rest)


def github_report(reports: Sequence[Report]) -> Iterator[str]:
    yield from _annotated("error", list(_errors(reports)), "Errors")
    notes = [(note, {"file": file, "title": "clte"}) for file, note in waiting(reports)]
    yield from _annotated("notice", notes, "Pages that are not translated")
    yield summary(reports) + "\n"
