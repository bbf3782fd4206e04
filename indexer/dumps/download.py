"""Find the latest complete dump of a Wikipedia, and download it."""

import json
import logging
import re
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath

from ...errors import InputError, NotFoundError, StorageError, UnavailableError
from ...files.storage import StrPath, home_folder, locked
from ...language.codes import wiki_name
from ...runtime.progress import progress
from .choice import FINISHED, Dump, choose, chosen_dump
from .transfer import RemoteFile, Site

WIKIMEDIA = "https://dumps.wikimedia.org"
_log = logging.getLogger(__name__)
_DATES_TRIED = 4
Found = tuple[Dump, list[RemoteFile]]


def _multistream(site: Site, folder: str) -> list[RemoteFile]:
    """The article files that `dumpstatus.json` lists as done, and the table of language links."""
    try:
        jobs = json.loads(site.text(f"{folder}/dumpstatus.json") or '{"jobs": {}}')["jobs"]
        done = {name: job.get("files", {}) for name, job in jobs.items() if job["status"] == "done"}
        articles = done.get("articlesmultistreamdump") or done.get("articlesmultistreamdumprecombine") or {}
        files = {name: facts for name, facts in articles.items() if "-index" not in name}
        files |= done.get("langlinkstable", {}) if files else {}
        hashes = {name: "sha1" if "sha1" in facts else "md5" for name, facts in files.items()}
        return [
            RemoteFile(f"{folder}/{name}", name, int(facts["size"]), hashes[name], facts[hashes[name]])
            for name, facts in files.items()
        ]
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise UnavailableError(f"{folder}/dumpstatus.json cannot be understood. Name another --mirror.") from error


def _sharded(site: Site, folder: str) -> list[RemoteFile]:
    """The files in `SHA256SUMS`, which is written when the export is complete."""
    folder = f"{folder}/xml/bzip2"
    listed = re.findall(r"^([0-9a-fA-F]{64}) [ *]?(\S+\.bz2)\s*$", site.text(f"{folder}/SHA256SUMS") or "", re.M)
    names = [(PurePosixPath(name).name, checksum) for checksum, name in listed]
    return [RemoteFile(f"{folder}/{n}", n, site.size(f"{folder}/{n}"), "sha256", checksum) for n, checksum in names]


_FAMILIES: dict[str, tuple[str, Callable[[Site, str], list[RemoteFile]]]] = {
    "multistream": ("{wiki}", _multistream),
    "sharded": ("other/mediawiki_content_current/{wiki}", _sharded),
}


def _latest(site: Site, mirror: str, wiki: str, family: str | None, date: str | None) -> Found | None:
    """The newest complete dump and its files. On one date the multistream files win: they are smaller."""
    found = []
    for name, (place, lister) in _FAMILIES.items():
        if family in (None, name):
            base = f"{mirror}/{place.format(wiki=wiki)}"
            days = sorted(set(re.findall(r'href="[^"]*?(\d{8}|\d{4}-\d\d-\d\d)/?"', site.text(f"{base}/") or "")))
            days = [day for day in days if not date or day.replace("-", "") == date.replace("-", "")]
            found += [(day.replace("-", ""), name, f"{base}/{day}", lister) for day in days[-_DATES_TRIED:]]
    for day, name, folder, lister in sorted(found, key=lambda dump: -int(dump[0])):
        if files := lister(site, folder):
            if odd := next((file for file in files if not re.fullmatch(r"\w[\w.-]*", file.name)), None):
                raise UnavailableError(f"{folder} lists {odd.name!r}, which is no file name. Name another --mirror.")
            return Dump(wiki, day, name), files
    return None


def _of_family(latest: Callable[[str | None, str | None], Found | None], family: str) -> Found | None:
    """The newest of this family, as long as the site has one."""
    if not (newest := latest(None, None)) or newest[0].family == family:
        return newest
    own, (_, date, other) = latest(family, None), newest[0]
    if not own:
        _log.warning("Warning: the site has no %s dump any more, so a %s one is taken.", family, other)
    elif own[0].date < date:
        _log.info("The family stays %s. `--family %s` gets a newer dump, of %s.", family, other, date)
    return own or newest


def _bytes_held(path: Path) -> int:
    return sum(file.stat().st_size for file in (path, path.with_name(f"{path.name}.part")) if file.exists())


def download_dump(
    lang: str,
    *,
    home: StrPath | None = None,
    mirror: str = WIKIMEDIA,
    family: str | None = None,
    date: str | None = None,
    contact: str | None = None,
) -> Path:
    """Download into the home folder and return the dump's folder. After any failure the same call resumes.

    `family` is `multistream` or `sharded`; by default that of the last download, or at first the newer.
    """
    wiki = wiki_name(lang)
    if family not in (None, *_FAMILIES):
        raise InputError(f"There is no dump family {family!r}. Use {' or '.join(_FAMILIES)}.")
    site = Site(contact)
    with site.client, locked(home_folder(home) / "dumps" / f".{wiki}.lock", f"a dump of {wiki}"):
        latest, before = partial(_latest, site, mirror.rstrip("/"), wiki), chosen_dump(wiki, home)
        if before and not date and family in (None, before.family):
            resumed = not before.is_finished(home) and latest(before.family, before.date)
            found = resumed or (latest(family, None) if family else _of_family(latest, before.family))
        else:
            found = latest(family, date)
        if not found:
            when = f" for {date}" if date else ""
            raise NotFoundError(f"{mirror} has no complete dump of {wiki}{when}. Check the --mirror.")
        (dump, files), folder = found, found[0].folder(home)
        needed = sum(max(0, file.size - _bytes_held(folder / file.name)) for file in files)
        if needed > (free := shutil.disk_usage(folder.parent).free):
            raise StorageError(
                f"The dump needs {needed / 1e9:,.1f} GB more, and {folder.parent} has {free / 1e9:,.1f} GB free. "
                "Free some space, or choose another --home."
            )
        _log.info("%s: %d files, %s MB to fetch.", folder.name, len(files), f"{needed / 1e6:,.0f}")
        folder.mkdir(exist_ok=True)
        choose(dump, home)
        with progress("Downloading", needed) as advance:
            for file in files:
                if not ((folder / file.name).exists() and file.is_at(folder / file.name)):
                    site.fetch(file, folder / file.name, advance)
        (folder / FINISHED).touch()
    return folder
