"""The memory that `clte check` keeps in the cache, of the files that a run reads."""

import logging
import os
import re
import shutil
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

from ...errors import InputError, StorageError
from ...files.storage import cache_folder
from ...language.codes import language_in_name
from ...matcher.matcher import home_version
from ...matcher.memories.memory import Memory, passing_memory
from ...matcher.memories.store import Entries, is_whole, sound, stored_manifest, write_memory
from ...matcher.packs.store import language_codes
from ..edits.earlier import NO_HISTORY
from ..formats import LARGEST_MEMORY, read_content
from ..project.cache import digest, installation
from ..project.options import Options
from ..project.plan import Job, Page, Plan, file_reports, page_report
from ..report import Report
from .gathering import entries_of, gatherer

_WAIT, _KEPT, _IDLE = 600, 20, 86400  # seconds for another run's build; memories; seconds unused before one may go
_VARIETY = r"[-_+@]r?([a-z]{2}|han[st]|latn|latin|cyrl|\d{3})(?![a-z])"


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
    packs = home_version(language_codes(options.home) if plan.paths else sorted({*chain(*codes)}), options.home)
    return digest(installation(), langs, options.markup, options.syntax, codes, packs, *contents).hex()


def _sweep(folder: Path) -> None:
    """A hook names other files at each commit, and each set of them has a memory."""
    os.utime(folder)
    by_age = sorted(((one.stat().st_mtime, one) for one in folder.parent.iterdir()), reverse=True)
    for _, old in (one for one in by_age[_KEPT:] if one[0] < time.time() - _IDLE):
        shutil.rmtree(old, ignore_errors=True)


def _cached(plan: Plan, langs: str | None, name: str) -> Memory:
    folder, inputs, manifest = cache_folder() / "projects" / name, _inputs(plan, langs), None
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


def _memory(plan: Plan, langs: str | None) -> Memory:
    if plan.checker.options.cache:
        name = digest(Path.cwd(), plan.settings.path, langs, [job[:2] for job in plan.jobs], sorted(plan.paths))
        with suppress(OSError, StorageError):
            return _cached(plan, langs, name.hex())
    return passing_memory(_entries(plan, langs))


def _locale(path: Path, known: Sequence[str]) -> tuple[str, str]:
    """The language that a path names, and its variety."""
    for part in reversed(path.parts):
        if code := language_in_name(part, known):
            found = re.search(rf"(?<![a-z]){code}{_VARIETY}", part.lower())
            return code, found[1] if found else ""
    return "", ""


@contextmanager
def _quietly() -> Iterator[None]:
    """What reading the files warns of is said when they are judged."""
    log = logging.getLogger(__name__.partition(".")[0])
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        yield
    finally:
        log.setLevel(level)


def project_memories(plan: Plan, langs: str | None) -> dict[str, Memory]:
    """By each translation's path. Only what has changed since the last run is read and indexed again.

    A language's second variety, as pt_BR beside pt, is in a second memory. A pipe, which is read once, is in none.
    """
    known, varieties, found = language_codes(plan.checker.options.home), defaultdict[str, set[str]](set), {}
    locales = {path: _locale(path, known) for path in plan.paths if path.is_file()}
    for code, variety in (*locales.values(), *((job.codes[1], job.language) for job in plan.jobs)):
        varieties[code].add(variety)

    def rank(code: str, variety: str) -> int:
        return sorted(varieties[code]).index(variety)

    for number in range(max(map(len, varieties.values()), default=0)):
        jobs = [job for job in plan.jobs if rank(job.codes[1], job.language) == number]
        paths = [path for path, own in locales.items() if rank(*own) == number]
        with _quietly():
            memory = _memory(plan._replace(jobs=jobs, paths=paths), langs)
        found |= dict.fromkeys(map(str, [*paths, *(page.files[1] for job in jobs for page in job.pages)]), memory)
    return found
