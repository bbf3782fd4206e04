"""What the text and the page both say."""

from collections import Counter

from ...language.codes import language_name
from ...sync.project.coverage import left_out_line
from ...sync.project.status import STATES, LanguageStatus, PageStatus, Status
from ..reports.notices import counted_noun

_USUAL = "stale", "missing", "in_step"


def state_name(state: str) -> str:
    return state.replace("_", " ")


def states_of(status: Status) -> list[str]:
    """The usual three, and the others where a page has them."""
    return [state for state in STATES if state in _USUAL or any(one.pages[state] for one in status.languages)]


def language_label(language: LanguageStatus) -> str:
    return f"{language_name(language.code)} ({language.language})"


def _work(passages: int, words: int) -> str:
    return f"{counted_noun(passages, 'passage')}, {counted_noun(words, 'word')} to translate"


def details(page: PageStatus) -> str:
    return "; ".join(filter(None, [_work(len(page.stale), page.words) if page.stale else None, page.note]))


def totals(status: Status) -> str:
    counts = Counter(page.state for page in status.pages)
    states = ", ".join(f"{counts[state]:,} {state_name(state)}" for state in states_of(status))
    line = f"{counted_noun(len(status.pages), 'page')} in {counted_noun(len(status.languages), 'language')}: {states}."
    if passages := sum(one.passages for one in status.languages):
        line += f" Stale: {_work(passages, sum(one.words for one in status.languages))}."
    return f"{line} {left_out_line(status.left_out)}".strip()
