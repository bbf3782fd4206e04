"""The memory that `clte check` keeps in the cache, of the files that a run reads."""

import os
import shutil
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from ...errors import InputError, StorageError
from ...files.storage import cache_folder
from ...matcher.matcher import home_version
from ...matcher.memories.memory import Memory, passing_memory
from ...matcher.memories.store import Entries, is_whole, sound, stored_manifest, write_memory
from ..edits.earlier import NO_HISTORY
from ..formats import LARGEST_MEMORY, read_content
from ..project.cache import digest, installation
from ..project.options import Options
from ..project.plan import Job, Page, Plan, file_reports, page_report
from ..report import Report
from .gathering import entries_of, gatherer

_WAIT, _KEPT, _IDLE = 600, 20, 86400  # seconds for another run's build; memories; seconds unused before one may go


def gathered(plan: Plan, langs: str | None) -> Iterator[Report]:
    """The reports of a `gatherer` on the plan's translations."""
    own = plan._replace(checker=(checker := gatherer(plan.checker.options)), left_out=defaultdict(list))

    def paired(job: Job, page: Page) -> Report:
        return checker.pages(page.path, page.files, job.codes)

    yield from (page_report(own, job, page, paired) for job in plan.jobs for page in job.pages if all(page.files))
    yield from file_reports(own, plan.paths, langs, lambda _: NO_HISTORY)


def _entries(plan: Plan, langs: str | None) -> Entries:
    """What cannot be read is reported when it is judged."""
    with suppress(InputError):
        yield from sound(chain.from_iterable(map(entries_of, gathered(plan, langs))))


def _inputs(plan: Plan, langs: str | None) -> str:
    pages = (file for job in plan.jobs for page in job.pages if all(page.files) for file in page.files if file)
    options, contents = plan.checker.options, []
    for path in dict.fromkeys(chain(pages, plan.paths)):
        with suppress(InputError):
            contents.append(digest(str(path), read_content(path, LARGEST_MEMORY)))
    codes = [job.codes for job in plan.jobs]
    packs = home_version(sorted({*chain(*codes)}), options.home)
    return digest(installation(), langs, options.markup, options.syntax, codes, packs, *contents).hex()


def _sweep(folder: Path) -> None:
    """A hook names other files at each commit, and each set of them has a memory."""
    os.utime(folder)
    by_age = sorted(((one.stat().st_mtime, one) for one in folder.parent.iterdir()), reverse=True)
    for _, old in (one for one in by_age[_KEPT:] if one[0] < time.time() - _IDLE):
        shutil.rmtree(old, ignore_errors=True)


def _cached(plan: Plan, langs: str | None, name: str) -> Memory:
    folder, inputs, manifest = cache_folder() / "memories" / name, _inputs(plan, langs), None
    with suppress(StorageError):
        manifest = stored_manifest(folder)
    if (
        not manifest
        or manifest.get("inputs") != inputs
        or not all(is_whole(folder, manifest, one) for one in manifest["pairs"])
    ):
        write_memory(folder, _entries(plan, langs), wait=_WAIT, inputs=inputs)
    with suppress(OSError):
        _sweep(folder)
    return Memory(folder)


def file_memory(folder: Path, path: Path, langs: str | None, options: Options) -> Memory:
    """That of one translators' file, in a folder that the caller deletes."""
    write_memory(folder, sound(chain.from_iterable(map(entries_of, gatherer(options).translations(path, langs)))))
    return Memory(folder)


def project_memory(plan: Plan, langs: str | None) -> Memory:
    """Only what has changed since the last run is read and indexed again. A pipe, which is read once, is left out."""
    plan = plan._replace(paths=[path for path in plan.paths if path.is_file()])
    if plan.checker.options.cache:
        name = digest(Path.cwd(), plan.settings.path, langs, [job.codes for job in plan.jobs], sorted(plan.paths))
        with suppress(OSError, StorageError):
            return _cached(plan, langs, name.hex())
    return passing_memory(_entries(plan, langs))
