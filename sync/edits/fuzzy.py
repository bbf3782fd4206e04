"""Fuzzy entries that have their earlier source, as `msgmerge --previous` leaves them: stale, or still right."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...classifier.edits.outcomes import Edit, Outcome, as_a_whole
from ..differ import as_same
from ..documents import Document
from ..readers.catalogues.messages import Message
from ..report import Segment
from ..rows import Row
from .passages import Edited, texts_of
from .review import EditJudge
from .segments import stale_segment

_LABEL = 4  # words
_DOUBT = 0.25  # of the usual threshold: gettext pairs strings that are merely alike, and a cleared one is shipped


def has_previous(message: Message) -> bool:
    return message.is_fuzzy and bool(message.previous) and any(one.text.strip() for one in message.targets)


def as_it_was(message: Message) -> Message:
    """With the earlier source in its source's place, and not fuzzy."""
    texts = [*message.previous, *message.previous[-1:]]
    return message._replace(
        sources=[one._replace(text=was) for one, was in zip(message.sources, texts)], is_fuzzy=False
    )


def _line(documents: Sequence[Document], row: Row) -> int:
    """Of the translation."""
    return documents[1].excerpt(*row.places[1] or (0, 0), 0).line


def _is_harmless(edit: Edit, outcome: Outcome, threshold: float) -> bool:
    """In a sentence another ending mostly mends the grammar. In a label it says something: "Lock" and "Locked"."""
    runs = (
        (edit.old[slice(*left)].casefold(), edit.new[slice(*entered)].casefold()) for left, entered in outcome.changes
    )
    is_inflected = any(old and new and (old.startswith(new) or new.startswith(old)) for old, new in runs)
    if outcome.matters or ("?" in edit.old) != ("?" in edit.new) or (is_inflected and len(edit.new.split()) <= _LABEL):
        return False
    return outcome.score <= _DOUBT * threshold


def fuzzy_segments(
    judge: EditJudge, documents: Sequence[Document], rows: Sequence[Row], old: Sequence[Document], before: Sequence[Row]
) -> Iterator[Segment]:
    """One is still right if the edit did no harm, and nothing else is found. `before` are the rows of the `old`."""
    were = {(row.key, _line(old, row)): texts_of(old, row)[1] for row in before}
    edits = [Edit(were.get((row.key, _line(documents, row)), ""), *texts_of(documents, row)[1:], False) for row in rows]
    for row, edit, outcome, plain in zip(
        rows, edits, judge.outcomes(edits), judge.across.judged_rows(documents, rows)[0]
    ):
        is_fit = not row.lacking and not (row.reading and row.reading.faults)
        is_as_before = is_fit and not outcome.changes and plain.severity != "error"
        if _is_harmless(edit, outcome, judge.threshold) and (not plain.findings or is_as_before):
            yield as_same(plain)
            continue
        faults, score = [] if outcome.changes else plain.findings, max(outcome.score, plain.score)
        outcome = replace(outcome, score=score) if outcome.changes else as_a_whole(edit, score)
        found = stale_segment(documents, Edited(range(0), row, edit.old), outcome, None)
        yield replace(found, findings=[*found.findings, *faults])


def still_right(messages: Sequence[Message], segments: Sequence[Segment]) -> list[Message]:
    """Those whose every form is."""
    verdicts = defaultdict[int, set[str]](set)
    for one in segments:
        verdicts[one.t2.line if one.t2 else 0].add(one.status)

    def statuses(message: Message) -> set[str]:
        lines = range(message.sources[0].lines[0], max(one.lines[1] for one in message.targets) + 1)
        return set[str]().union(*(verdicts[line] for line in lines))

    return [one for one in messages if statuses(one) == {"same"}]


def counted_fuzzy(segments: Sequence[Segment], is_required: bool) -> Iterator[Segment]:
    """A program shows no fuzzy entry, so a stale one is a warning unless translations are required."""
    for segment in (one for one in segments if one.findings or not is_required):
        severity = "error" if is_required else "warning"
        yield replace(segment, findings=[replace(one, severity=severity) for one in segment.findings])
