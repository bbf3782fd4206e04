"""Blocks of code and links' targets that the source has changed, and the translation has not."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..documents import Document
from ..report import Excerpt, Segment
from ..verbatim.code import code_segments
from ..verbatim.lines import verbatim_segments
from .earlier import Earlier
from .segments import as_stale


def differing(documents: Sequence[Document], kind: str) -> Iterator[Segment]:
    return code_segments(documents) if kind == "code" else verbatim_segments(documents, [kind])


def _text(excerpt: Excerpt | None) -> str:
    return excerpt.text if excerpt else ""


def texts_of(segment: Segment) -> tuple[str, str]:
    return _text(segment.t1), _text(segment.t2)


def touch(first: Excerpt | None, second: Excerpt | None) -> bool:
    """Whether two stretches of one file share a line."""
    return bool(first and second and first.line <= second.end_line and second.line <= first.end_line)


def _line(segment: Segment, prose: Sequence[Segment]) -> int:
    """In the translation, that of the last prose before an added block or link."""
    start = segment.t1.start if segment.t1 else 0
    return max((one.t2.end_line for one in prose if one.t1 and one.t2 and one.t1.start <= start), default=1)


def _is_due_to(segment: Segment, edit: Segment) -> bool:
    """Whether a difference from the translation lies where the source was edited. `edit` has the old source first."""
    gone = {one.text for one in edit.only_in_t1}
    return touch(segment.t1, edit.t2) or any(one.text in gone for one in segment.only_in_t2)


def stale_verbatim(
    earlier: Earlier, old: Document, documents: Sequence[Document], kind: str, prose: Sequence[Segment]
) -> Iterator[Segment]:
    """What differs now, and did not against the old source. A translation's own link is never stale."""
    if not (edits := list(differing((old, documents[0]), kind))):
        return
    before = [texts_of(one) for one in differing((old, documents[1]), kind)]
    known = [{texts[side] for texts in before} for side in (0, 1)]
    for segment in differing(documents, kind):
        new, theirs = texts_of(segment)
        is_new = (theirs not in known[1] if theirs else new not in known[0]) or (kind == "code" and new not in known[0])
        edit = next((one for one in edits if _is_due_to(segment, one)), None)
        if not is_new or (new, theirs) in before or not (edit or (theirs and not new)):
            continue
        was = (edit.only_in_t1[0].text if edit.only_in_t1 else "") if edit and kind == "code" else theirs
        line, own = _line(segment, prose), segment.t2
        if earlier.applies(own.line, own.end_line) if own else kind == "code" or earlier.applies(line, line):
            yield as_stale(replace(segment, is_prose=False), was, earlier.commit, line, 0)
