"""The maintainer's overview: which translations are in step, stale or missing. Only the sources' edits are judged."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ...errors import InputError
from ...files.storage import StrPath
from ...runtime.progress import counted
from ..edits.earlier import Earlier, History
from ..formats import read_content
from ..git.checkout import Checkout
from ..git.repository import NoRepository, Repository
from ..git.sources import Finder
from ..readers.documents.front_matter import FRONT_MATTER
from ..report import Report, Segment, Stale
from .coverage import LeftOut
from .plan import Job, Page, Plan, file_reports, plan_of

STATES = "unreadable", "stale", "missing", "unknown", "in_step"
"""The worst first."""
_SENTENCE = re.compile(r"(?m)^\w+(?: \w+){4}")
_ALL_NEW = History([Earlier(b"")], only_changes=True, only_stale=True)
"""Of a translators' file's entries, this leaves the fuzzy ones to be judged."""


@dataclass(frozen=True)
class PageStatus:
    """`language` is as the paths spell it, and `state` one of `STATES`. `stale` has a segment for each passage."""

    language: str
    path: str
    source: str
    langs: str
    state: str
    note: str | None = None
    stale: list[Segment] = field(default_factory=list)

    @property
    def findings(self) -> list[Stale]:
        return [one for segment in self.stale for one in segment.findings if isinstance(one, Stale)]

    @property
    def words(self) -> int:
        """Of the source, to translate."""
        return sum(one.words for one in self.findings)

    def to_dict(self) -> dict[str, Any]:
        segments = [{name: part for name, part in one.to_dict().items() if name != "marks"} for one in self.stale]
        return vars(self) | {"passages": len(self.stale), "words": self.words, "stale": segments}


@dataclass(frozen=True)
class LanguageStatus:
    """`pages` has their number in each of `STATES`."""

    language: str
    code: str
    pages: dict[str, int]
    passages: int
    words: int


@dataclass(frozen=True)
class Status:
    """Both lists have the worst first. `left_out` is as a report's."""

    languages: list[LanguageStatus]
    pages: list[PageStatus]
    left_out: LeftOut

    def to_dict(self) -> dict[str, Any]:
        languages, pages = [dict(vars(one)) for one in self.languages], [one.to_dict() for one in self.pages]
        return {"languages": languages, "pages": pages, "left_out": self.left_out}


def _languages(pages: Sequence[PageStatus]) -> list[LanguageStatus]:
    groups, found = defaultdict[str, list[PageStatus]](list), []
    for page in pages:
        groups[page.language].append(page)
    for name, own in groups.items():
        counts, code = Counter(one.state for one in own), own[0].langs.rpartition("-")[2]
        sums = sum(len(one.stale) for one in own), sum(one.words for one in own)
        found.append(LanguageStatus(name, code, {state: counts[state] for state in STATES}, *sums))
    return sorted(found, key=lambda one: (-one.words, *(-one.pages[state] for state in STATES[:-1]), one.language))


def _with_report(blank: PageStatus, report: Report) -> PageStatus:
    if report.error:
        return replace(blank, state="unreadable", note=report.error)
    if report.untranslated or report.warnings:
        return replace(blank, state="missing", note="it is not translated")
    stale = [one for one in report.differences if isinstance(one.findings[0], Stale)]
    return replace(blank, state="stale", stale=stale) if stale else blank


def _body(content: bytes) -> str:
    """Without its front matter, unless that may be all the prose, as on a page that only lists others."""
    text = content.decode("utf-8-sig", "replace").replace("\r\n", "\n")
    return body.strip() if _SENTENCE.search(body := FRONT_MATTER.sub("", text)) else text


def _why_missing(original: bytes, content: bytes, codes: Sequence[str]) -> str | None:
    """A copy often has front matter of its own, for the commit that it was copied at."""
    if original.strip() and not content.strip():
        return "it is empty"
    is_copy = codes[0] != codes[1] and _body(original) == _body(content)
    return "it is a copy of its source" if is_copy else None


def _page(plan: Plan, checkout: Checkout, finder: Finder, job: Job, page: Page) -> PageStatus:
    blank = PageStatus(job.language, page.path, page.source.as_posix(), "-".join(job.codes), "in_step")
    source, translation = page.files
    if not source:
        return replace(blank, state="stale", note="its source is gone")
    if not translation:
        return replace(blank, state="missing")
    try:
        if note := _why_missing(finder.content(source), content := read_content(translation), job.codes):
            return replace(blank, state="missing", note=note)
        earlier, doubt = finder.sources(source, translation, content, job.codes[1])
        blank = replace(blank, state="unknown", note=doubt) if doubt else blank
        if not earlier:
            return blank
        history = History(earlier, only_changes=True, only_stale=True)
        return _with_report(blank, checkout.dated(plan.checker.pages(page.path, page.files, job.codes, history)))
    except InputError as error:
        return replace(blank, state="unreadable", note=str(error))


def _pages(plan: Plan) -> Iterator[PageStatus]:
    try:
        checkout = Checkout(Repository(plan.folder()), plan.checker, plan.groups())
    except NoRepository as error:
        raise InputError(f"The status needs git's history. {error} Without it, run `clte check`.") from error
    finder = Finder(checkout, plan.checker, plan.settings.commit_keys)
    every = [(job, page) for job in plan.jobs for page in job.pages]
    return (_page(plan, checkout, finder, *one) for one in counted(every, "Reading", " pages"))


def _file(report: Report) -> PageStatus:
    """A translators' file says itself which entries are fuzzy, and which have no translation."""
    blank = PageStatus(
        report.langs.rpartition("-")[2], Path(report.path).as_posix(), report.path, report.langs, "in_step"
    )
    if waiting := {why: report.skipped[why] for why in ("empty", "fuzzy") if why in report.skipped}:
        note = ", ".join(f"{number:,} {why} {'entry' if number == 1 else 'entries'}" for why, number in waiting.items())
        blank = replace(blank, state="missing", note=note)
    return _with_report(blank, report)


def status(config: StrPath | None = None, **options: Any) -> Status:
    """Of all that the settings name. `config` and `options` are as for `check`."""
    plan = plan_of([], None, config, options | {"require_translation": False})
    if "stale" in plan.checker.options.ignore:
        raise InputError(f"{plan.settings.path}: `ignore` has `stale`, which is what the status counts. Take it out.")
    files = file_reports(plan, plan.paths, None, lambda _: _ALL_NEW)
    pages = [*(_pages(plan) if plan.jobs else ()), *map(_file, files)]
    pages.sort(key=lambda one: (STATES.index(one.state), -one.words, -len(one.stale), one.path))
    return Status(_languages(pages), pages, {why: sorted({*names}) for why, names in plan.left_out.items() if names})
