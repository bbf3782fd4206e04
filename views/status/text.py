"""For a terminal: a line for each page, and at the end, where it stays in sight, a row for each language."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from ...sync.project.status import PageStatus, Status
from ..terminal import safe_text, table
from .wording import details, language_label, state_name, states_of, totals

_STYLES = {"unreadable": "bold red", "stale": "bold red", "missing": "yellow", "unknown": "yellow", "in_step": "green"}


def _line(page: PageStatus, width: int) -> Text:
    state = state_name(page.state).ljust(width + 2), _STYLES[page.state]
    return Text.assemble(state, safe_text(page.path), safe_text(f"  {details(page)}".rstrip(), "dim"))


def status_text(status: Status) -> Iterator[RenderableType]:
    states = states_of(status)
    width = max(map(len, states))
    yield Text("\n").join(_line(page, width) for page in status.pages)
    yield Text()
    header = "language", *map(state_name, states), "stale passages", "words to translate"
    counts = ((one, *map(one.pages.get, states), one.passages, one.words) for one in status.languages)
    yield table(header, ([language_label(one), *(f"{number:,}" for number in own)] for one, *own in counts))
    yield Text()
    yield safe_text(totals(status), "bold")
