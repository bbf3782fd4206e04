"""Workflow commands, which GitHub Actions shows beside the lines. They are escaped as @actions/core does it."""

from collections.abc import Iterator, Sequence

from ...sync.report import Report
from .notices import notices, summary, waiting

_IN_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_DATA | str.maketrans({":": "%3A", ",": "%2C"})


def _command(level: str, message: str, **properties: object) -> str:
    listed = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items())
    return f"::{level} {listed}::{message.translate(_IN_DATA)}\n"


def github_report(reports: Sequence[Report]) -> Iterator[str]:
    for one in notices(reports):
        findings, lines = one.segment.findings, {"line": one.excerpt.line, "endLine": one.excerpt.end_line}
        message = "\n".join([*(f"{finding.kind}: {one.message(finding)}" for finding in findings), *one.texts()])
        yield _command("error", message, file=one.file, **lines, title=f"clte ({findings[0].kind})")
    yield from (
        _command("error", one.error, file=one.files[1] or one.path, title="clte") for one in reports if one.error
    )
    yield from (_command("notice", note, file=file, title="clte") for file, note in waiting(reports))
    yield summary(reports) + "\n"
