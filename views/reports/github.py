"""Workflow commands, which GitHub Actions shows beside the lines. They are escaped as @actions/core does it."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...sync.report import Report
from .notices import notices, summary, waiting

_IN_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_DATA | str.maketrans({":": "%3A", ",": "%2C"})
_MOST_SHOWN = 10  # annotations of one level in a step
_NAMES = {"error": "Errors", "warning": "Warnings", "notice": "Pages that are not translated"}
Annotation = tuple[str, dict[str, Any]]


def _command(level: str, message: str, **properties: object) -> str:
    listed = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items())
    return f"::{level} {listed}::{message.translate(_IN_DATA)}\n"


def _logged(message: str, file: object, line: object = None, **_: object) -> str:
    """A plain line of the log, in which no text can be taken for a command."""
    place = f"{file}:{line}" if line else file
    return " ".join(f"- {place}: {message}".split()).replace("##[", "## [") + "\n"


def _annotations(reports: Sequence[Report]) -> dict[str, list[Annotation]]:
    """By their level. A file that could not be read is the worst, since nothing of it was judged."""
    found: dict[str, list[Annotation]] = {
        "error": [(one.error, {"file": one.files[1] or one.path, "title": "clte"}) for one in reports if one.error],
        "warning": [],
        "notice": [(note, {"file": file, "title": "clte"}) for file, note in waiting(reports)],
    }
    for one in notices(reports):
        first, lines = one.segment.findings[0], {"line": one.excerpt.line, "endLine": one.excerpt.end_line}
        message = "\n".join([*one.lines(), *one.texts()])
        found[first.severity].append((message, {"file": one.file, **lines, "title": f"clte ({first.kind})"}))
    return found


def github_report(reports: Sequence[Report]) -> Iterator[str]:
    """What is over GitHub's limit is counted in one of the notices, and listed in the log."""
    levels, rest = _annotations(reports), dict[str, list[Annotation]]()
    is_crowded = any(len(own) > _MOST_SHOWN for own in levels.values())
    for level, own in levels.items():
        room = _MOST_SHOWN - 1 if is_crowded and level == "notice" else _MOST_SHOWN
        yield from (_command(level, message, **properties) for message, properties in own[:room])
        rest[level] = own[room:]
    if is_crowded:
        counts = " ".join(f"{_NAMES[level]}: {len(own):,} more." for level, own in rest.items() if own)
        note = f"{counts} They are in the step's log: GitHub shows {_MOST_SHOWN} of each level."
        yield _command("notice", note, title="clte")
    for level, own in rest.items():
        yield from (_logged(f"{level}: {message}", **properties) for message, properties in own)
    yield summary(reports) + "\n"
