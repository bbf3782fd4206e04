"""Check translators' files, or all that a project's settings name."""

import logging
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from ...errors import InputError
from ...files.storage import StrPath, several
from ..edits.earlier import NO_HISTORY, History
from ..formats import MARKUPS, markup_of, read_content
from ..git.checkout import Checkout
from ..git.repository import NoRepository, Repository
from ..git.since import base_of, changes, has_changed
from ..git.sources import Finder
from ..memories.keeping import project_memories
from ..report import Report
from .plan import Job, Page, Plan, file_reports, page_report, plan_of

_log = logging.getLogger(__name__)
_OF_FILES = "excluded", "other ending", "not Qt"


def _checkout(plan: Plan) -> Checkout | None:
    """Without git, the pages are judged as they stand."""
    if not plan.jobs or "stale" in plan.checker.options.ignore:
        return None
    try:
        return Checkout(Repository(plan.folder()), plan.checker, plan.groups())
    except InputError as error:
        folder = plan.folder().absolute()
        if not isinstance(error, NoRepository) or any((one / ".git").exists() for one in (folder, *folder.parents)):
            _log.warning("Warning: stale passages are not looked for. %s", error)
        return None


def _remember(plan: Plan, langs: str | None) -> None:
    if plan.checker.wants_memory:
        plan.checker.remember(project_memories(plan, langs))


def _is_catalogue(page: Page, markup: str | None) -> bool:
    return MARKUPS[markup or markup_of(page.source) or "text"].is_catalogue


def _whole(plan: Plan, langs: str | None) -> Iterator[Report]:
    _remember(plan, langs)
    checkout = _checkout(plan)
    finder = checkout and Finder(checkout, plan.checker, plan.settings.commit_keys)

    def judged(job: Job, page: Page) -> Report:
        source, translation = page.files
        if not (checkout and finder and source and translation):
            return plan.checker.pages(page.path, page.files, job.codes)
        earlier = finder.sources(source, translation, read_content(translation), job.codes[1]).earlier
        return checkout.dated(plan.checker.pages(page.path, page.files, job.codes, History(earlier)))

    yield from (page_report(plan, job, page, judged) for job in plan.jobs for page in job.pages)
    yield from file_reports(plan, plan.paths, langs, lambda _: NO_HISTORY)


def _since(plan: Plan, langs: str | None, name: str) -> Iterator[Report]:
    try:
        repository = Repository(plan.folder())
    except NoRepository as error:
        raise InputError(f"--since needs git's history. {error} Without it, run `clte diff A B --was OLD`.") from error
    checkout = Checkout(repository, plan.checker, plan.groups(), base_of(repository, name))
    every = ((job, page) for job in plan.jobs for page in job.pages)
    pages = [(job, page) for job, page in every if has_changed(checkout, (page.source, page.path), page.files)]
    paths = [path for path in plan.paths if has_changed(checkout, [path], [path])]
    if not pages and not paths and not plan.checker.options.accept:
        _log.info("No source or translation has changed since %s.", name)
        return iter(())

    def judged(job: Job, page: Page) -> Report:
        history = changes(checkout, (page.source, page.path), page.files)
        return checkout.dated(plan.checker.pages(page.path, page.files, job.codes, history))

    # A page says little alone, and a whole site would take far longer to align than its changes do to judge.
    keyed = [job._replace(pages=[page]) for job, page in pages if _is_catalogue(page, plan.checker.options.markup)]
    _remember(plan._replace(jobs=keyed, paths=paths), langs)
    for reason in _OF_FILES:
        plan.left_out[reason] = list(filter(checkout.is_changed, plan.left_out[reason]))
    others = file_reports(plan, paths, langs, lambda path: changes(checkout, (path, path), (path, path)))
    return plan.checker.run(chain((page_report(plan, *one, judged) for one in pages), others), plan.left_out)


def check(
    files: StrPath | Iterable[StrPath] = (),
    langs: str | None = None,
    *,
    config: StrPath | None = None,
    since: str | None = None,
    **options: Any,
) -> Iterator[Report]:
    """The reports on translators' files, or folders of them; or without any, on all that the settings name.

    `config` is the settings' file, by default the nearest. `options` are those of `Options`. A run that judged
    nothing ends in an `InputError`, unless `allow_empty` is set. With `since`, a commit, only what has changed
    since then is judged, and the other files have no report.
    """
    plan = plan_of(list(map(Path, several(files))), langs, config, options)
    return plan.checker.run(_whole(plan, langs), plan.left_out) if since is None else _since(plan, langs, since)
