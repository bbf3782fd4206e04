"""`file:line` for a terminal or an editor."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from ...sync.report import Report
from ..terminal import marked_text, safe_text
from .notices import by_language, notices, summary, waiting


def text_report(reports: Sequence[Report]) -> Iterator[Text]:
    for notice in notices(reports):
        segment, place = notice.segment, safe_text(f"{notice.file}:{notice.excerpt.line}: ", "bold")
        for finding in segment.findings:
            score = f" [{segment.score:.2f}]" * (finding is segment.findings[0])
            yield Text.assemble(
                place, (f"{finding.kind}: ", "bold yellow"), safe_text(notice.message(finding)), (score, "dim")
            )
        if not notice.report.untranslated and all(notice.report.files):
            for side, file, excerpt in notice.sides:
                yield Text.assemble(
                    safe_text(f"    {file}:{excerpt.line}  ", "dim"), marked_text(excerpt.text, segment.marks[side])
                )
            yield Text()
    yield from (safe_text(f"{file}: {note}", "dim") for file, note in waiting(reports))
    yield Text(summary(reports), "bold")
    yield from (Text(f"{language}: {counts}") for language, counts in by_language(reports).items())
