"""Find the latest complete dump of a Wikipedia, and download it."""

import json
import logging
import re
import shutil
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from ...errors import InputError, NotFoundError, StorageError, UnavailableError
from ...files.storage import StrPath, home_folder, locked
from ...language.codes import wiki_name
from ...runtime.progress import progress
from .transfer import RemoteFile, Site

WIKIMEDIA = "https://dumps.wikimedia.org"
_log = logging.getLogger(__name__)
_DATES_TRIED = 4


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


def _latest(site: Site, mirror: str, wiki: str, family: str | None, date: str | None) -> tuple[str, list[RemoteFile]]:
    """The newest complete dump's name and files. On one date the multistream files win: they are smaller."""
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
            return f"{day}-{name}", files
    raise NotFoundError(f"{mirror} has no complete dump of {wiki}{f' for {date}' if date else ''}. Check the --mirror.")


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

    `family` is `multistream` or `sharded`; without it, whichever has the newer complete dump.
    """
    wiki = wiki_name(lang)
    if family not in (None, *_FAMILIES):
        raise InputError(f"There is no dump family {family!r}. Use {' or '.join(_FAMILIES)}.")
    site = Site(contact)
    with site.client, locked(home_folder(home) / "dumps" / f".{wiki}.lock", f"a dump of {wiki}"):
        name, files = _latest(site, mirror.rstrip("/"), wiki, family, date)
        folder = home_folder(home) / "dumps" / f"{wiki}-{name}"
        needed = sum(max(0, file.size - _bytes_held(folder / file.name)) for file in files)
        if needed > (free := shutil.disk_usage(folder.parent).free):
            raise StorageError(
                f"The dump needs {needed / 1e9:,.1f} GB more, and {folder.parent} has {free / 1e9:,.1f} GB free. "
                "Free some space, or choose another --home."
            )
        _log.info("%s: %d files, %s MB to fetch.", folder.name, len(files), f"{needed / 1e6:,.0f}")
        folder.mkdir(exist_ok=True)
        with progress("Downloading", needed) as advance:
            for file in files:
                if not ((folder / file.name).exists() and file.is_at(folder / file.name)):
                    site.fetch(file, folder / file.name, advance)
        (folder / "_SUCCESS").touch()
    return folder
