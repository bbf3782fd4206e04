"""`file:line` for a terminal or an editor."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from ...sync.project.baseline import SHORT_ID, USUAL_NAME, segment_id
from ...sync.project.coverage import not_judged
from ...sync.report import Report
from ..terminal import SEVERITY_STYLES, marked_text, safe_text
from .notices import by_language, left_marks, notices, totals, waiting, was_label


def _how_to_accept(reports: Sequence[Report]) -> Text:
    naming = "" if any(report.baseline for report in reports) else f" --baseline {USUAL_NAME}"
    return Text(f"To accept one that is no fault, run this again with --accept ID{naming}", "dim")


def text_report(reports: Sequence[Report], is_all_accepted: bool = False) -> Iterator[Text]:
    for notice in notices(reports):
        segment = notice.segment
        for finding in segment.findings:
            own, score = notice.of(finding), f" [{segment.score:.2f}]" if finding is segment.findings[0] else ""
            place, message = safe_text(f"{own.file}:{own.excerpt.line}: ", "bold"), safe_text(own.message(finding))
            kind = f"{finding.severity}: {finding.kind}: ", SEVERITY_STYLES[finding.severity]
            yield Text.assemble(place, kind, message, (score, "dim"))
        yield Text(f"    id {segment_id(segment, notice.report.langs)[:SHORT_ID]}", "dim")
        if not notice.report.untranslated and not notice.report.warnings and all(notice.report.files):
            if (stale := notice.stale) and (stale.was or stale.commit):
                yield safe_text(f"    {was_label(stale)}  ", "dim") + marked_text(stale.was, left_marks(stale))
            for side, file, excerpt in notice.sides:
                yield Text.assemble(
                    safe_text(f"    {file}:{excerpt.line}  ", "dim"), marked_text(excerpt.text, segment.marks[side])
                )
            yield from (safe_text(f"    {line}", "dim") for line in notice.advice)
            yield Text()
    yield from (safe_text(f"{file}: {note}", "dim") for file, note in waiting(reports))
    if not is_all_accepted and any(report.differences for report in reports):
        yield _how_to_accept(reports)
    yield Text(totals(reports), "bold")
    yield from (Text(f"{language}: {counts}") for language, counts in by_language(reports).items())
    if rest := not_judged(reports):
        yield safe_text(rest, "yellow")
