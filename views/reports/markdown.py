"""GitHub's Markdown, for a job's summary or a comment on a pull request."""

import re
from collections.abc import Iterator, Sequence

from ...sync.report import Report
from .notices import by_language, notices, summary, waiting

_SPECIAL = re.compile(r"[\\`*_\[\]<>|~&$!]")
_LINKED = re.compile(r"(?<=[@#])(?=\w)|(?=://)|(?<=www)(?=\.)")  # GitHub would call a person, or make a link


def _plain(text: str) -> str:
    return _LINKED.sub("<!-- -->", _SPECIAL.sub(r"\\\g<0>", " ".join(text.split())))


def markdown_report(reports: Sequence[Report]) -> Iterator[str]:
    yield f"## Translations\n\n{summary(reports)}\n\n"
    yield from (f"- {language}: {counts}\n" for language, counts in by_language(reports).items())
    yield from (f"- {_plain(file)}: {note}\n" for file, note in waiting(reports))
    yield from (f"- {_plain(report.error)}\n" for report in reports if report.error)
    if found := notices(reports):
        yield "\n| Where | Score | Finding | Source | Translation |\n|---|---|---|---|---|\n"
    for one in found:
        findings = "<br>".join(
            f"**{finding.kind}**: {_plain(one.message(finding))}" for finding in one.segment.findings
        )
        texts = (_plain(side.text) if side else "" for side in (one.segment.t1, one.segment.t2))
        yield "| {} |\n".format(
            " | ".join([_plain(f"{one.file}:{one.excerpt.line}"), f"{one.segment.score:.2f}", findings, *texts])
        )
