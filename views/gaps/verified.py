"""The answer to a statement, for a terminal."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from ...retrieval.evidence.verifying import Verification
from ..terminal import safe_text

_VERDICTS = {
    "supported": ("bold green", "A passage says this."),
    "contradicted": ("bold red", "A passage says otherwise."),
    "none": ("bold yellow", "No passage was found that says all of this, or says otherwise."),
}
_STANCES = {"supports": "green", "contradicts": "red", "partly": "yellow"}


def verification_text(found: Verification) -> Iterator[RenderableType]:
    style, meaning = _VERDICTS[found.verdict]
    yield Text.assemble((found.verdict, style), f"  {meaning}")
    for one in found.passages:
        name = safe_text(f"  {one.id}  {one.title}".rstrip(), "bold")
        yield Text.assemble("\n", (one.stance, _STANCES[one.stance]), name, (f"  {one.score:.2f}", "dim"))
        yield safe_text(f"    {one.text}")
        yield from (safe_text(f"    {conflict.kind}: {conflict.message}", "red") for conflict in one.conflicts)
        if one.new and not one.conflicts:
            yield safe_text(f"    It does not say: {' | '.join(span.text for span in one.new)}", "yellow")
