"""Which dump of a Wikipedia was chosen, so that the next download and the build keep to it."""

import json
from pathlib import Path
from typing import NamedTuple

from ...errors import NotFoundError
from ...files.storage import StrPath, home_folder, new_manifest, parse_manifest, replacing
from ...language.codes import wiki_name

FINISHED = "_SUCCESS"


class Dump(NamedTuple):
    wiki: str
    date: str
    family: str

    def folder(self, home: StrPath | None) -> Path:
        return home_folder(home) / "dumps" / "-".join(self)

    def is_finished(self, home: StrPath | None) -> bool:
        return (self.folder(home) / FINISHED).exists()


def _record(wiki: str, home: StrPath | None) -> Path:
    return home_folder(home) / "dumps" / f"{wiki}.json"


def choose(dump: Dump, home: StrPath | None) -> None:
    with replacing(_record(dump.wiki, home)) as draft:
        draft.write_text(json.dumps(new_manifest("download", **dump._asdict())), encoding="utf-8")


def chosen_dump(wiki: str, home: StrPath | None) -> Dump | None:
    """The one that was last asked for, if its folder is still there; or else the newest whole one."""
    if (path := _record(wiki, home)).exists():
        manifest = parse_manifest(path.read_bytes(), "download", path)
        if (dump := Dump(wiki, manifest["date"], manifest["family"])).folder(home).is_dir():
            return dump
    finished = sorted(path.parent.glob(f"{wiki}-*-*/{FINISHED}"))
    return Dump(*finished[-1].parent.name.split("-", 2)) if finished else None


def downloaded_dump(lang: str, home: StrPath | None = None) -> Path:
    """The chosen dump's folder."""
    if not (dump := chosen_dump(wiki_name(lang), home)):
        raise NotFoundError(f"No dump is downloaded for {lang}. Run `clte index download {lang}`, or name files.")
    if not dump.is_finished(home):
        raise NotFoundError(
            f"{dump.folder(home)} is unfinished. Run `clte index download {lang}` again, or name files."
        )
    return dump.folder(home)
