"""The findings that a project has accepted: a manifest, then one line of JSON for each, in the order of their ids."""

import hashlib
import json
import logging
import os
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NotRequired, TypedDict

from ...errors import InputError
from ...files.ledger import note_inputs
from ...files.outputs import output_file
from ...files.storage import StrPath, new_manifest, parse_manifest
from ...files.text import read_lines
from ..report import Report, Segment

_log = logging.getLogger(__name__)
USUAL_NAME = "clte-baseline.jsonl"
SHORT_ID = 8  # characters of an id that a person has to type


class Entry(TypedDict):
    """`file` starts at the baseline's folder, unless it is `unplaced`: saved by a report that knew no such folder."""

    id: str
    file: str
    finding: str
    unplaced: NotRequired[bool]


def segment_id(segment: Segment, langs: str) -> str:
    """By the texts alone, so it outlives moved lines, renamed files and a better judge. Stored baselines hold it."""
    texts = (" ".join(side.text.split()) if side else None for side in (segment.t1, segment.t2))
    terms = sorted(one.t1.text for one in segment.findings if one.kind == "term" and one.t1)
    content = unicodedata.normalize("NFC", json.dumps([langs, segment.key, *texts, terms], ensure_ascii=False))
    return hashlib.sha256(content.encode()).hexdigest()[:20]


def _file(report: Report, folder: Path) -> str:
    return Path(os.path.relpath(report.files[1] or report.files[0] or report.path, folder)).as_posix()


def new_entry(report: Report, segment: Segment, baseline: StrPath | None) -> Entry:
    """The line that accepts a segment."""
    file = _file(report, Path(baseline).absolute().parent if baseline else Path())
    entry = Entry(id=segment_id(segment, report.langs), file=file, finding=str(segment.findings[0]))
    return entry if baseline else {**entry, "unplaced": True}


def read_entries(path: StrPath) -> list[Entry]:
    """There are none if there is no such file."""
    found: list[Entry] = []
    for number, line in enumerate(read_lines(path) if Path(path).exists() else (), start=1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            if "format_version" not in row:
                entry = Entry(id=str(row["id"]), file=str(row["file"]), finding=str(row["finding"]))
                found.append({**entry, "unplaced": True} if row.get("unplaced") else entry)
        except (ValueError, KeyError, TypeError) as error:
            remedy = "Resolve the merge by keeping both sides." if line[:3] in ("<<<", "===", ">>>") else "Mend it."
            raise InputError(f"{path}, line {number}: this is no line of a baseline. {remedy}") from error
        if "format_version" in row:
            parse_manifest(line, "baseline", path)
    return found


def baseline_line(row: Mapping[str, object]) -> str:
    return json.dumps(row, ensure_ascii=False)


def baseline_lines(entries: Iterable[Entry]) -> list[str]:
    """A whole file's. Of two entries for one id and file, the later stands."""
    every = {(entry["id"], entry["file"]): entry for entry in entries}
    return list(map(baseline_line, [new_manifest("baseline"), *(every[key] for key in sorted(every))]))


def _store(entries: Iterable[Entry], path: StrPath) -> None:
    with output_file(path) as draft:
        draft.write_bytes("".join(f"{line}\n" for line in baseline_lines(entries)).encode())


def _differing(reports: Iterable[Report], path: StrPath) -> list[Entry]:
    return [new_entry(report, one, path) for report in reports for one in report.segments if one.status != "same"]


def _named(start: str, entries: Sequence[Entry]) -> list[Entry]:
    found = [entry for entry in entries if entry["id"].startswith(start.lower())]
    ids = sorted({entry["id"] for entry in found})
    if not ids or len(start) < SHORT_ID:
        raise InputError(
            f"No finding has the id {start!r}, so nothing was accepted. An id has {SHORT_ID} characters or more, "
            "and changes with its texts: run this without --accept to see today's."
        )
    if len(ids) > 1:
        both = (f"{entry['id']} ({entry['finding']})" for entry in {one["id"]: one for one in found}.values())
        raise InputError(f"Several findings have an id that starts with {start}. Give one of {', '.join(both)}.")
    return found


class Baseline:
    """The findings whose ids start as one of `accept` does are added to it, and then the file may be a new one."""

    def __init__(self, path: StrPath, accept: Sequence[str] = ()) -> None:
        note_inputs([path], updated=True)
        if not accept and not Path(path).exists():
            raise InputError(f"{path}: there is no such baseline. Make it with --write-baseline or --accept.")
        self._path, self._accept, self._ids = path, accept, {entry["id"] for entry in read_entries(path)}

    def applied(self, report: Report) -> Report:
        def marked(one: Segment) -> Segment:
            return replace(one, accepted=True) if one.counts and segment_id(one, report.langs) in self._ids else one

        return replace(report, segments=list(map(marked, report.segments)), baseline=str(self._path))

    def extended(self, reports: Iterable[Report]) -> Iterator[Report]:
        """The reports of a whole run, once all that is to be accepted has been found in them and stored."""
        if self._accept:
            reports = list(reports)
            offered = _differing(reports, self._path)
            new = [entry for start in self._accept for entry in _named(start, offered)]
            _store([*new, *read_entries(self._path)], self._path)
            _log.info("Accepted in %s: %s", self._path, "; ".join(dict.fromkeys(entry["finding"] for entry in new)))
            self._ids |= {entry["id"] for entry in new}
            reports = map(self.applied, reports)
        yield from reports


def write_baseline(reports: Iterable[Report], path: StrPath) -> int:
    """Accept every difference of these reports, and return how many. What was not judged whole keeps its entries."""
    folder, read = Path(path).absolute().parent, [one for one in reports if not one.error]
    old = read_entries(path) if Path(path).is_file() else []  # a pipe has no earlier content
    checked, new = {_file(report, folder) for report in read if not report.only_changes}, _differing(read, path)
    ids, keys = {entry["id"] for entry in new}, {(entry["id"], entry["file"]) for entry in new}

    def stays(entry: Entry) -> bool:
        if entry.get("unplaced"):  # a file that is not found may be anywhere
            return entry["id"] not in ids and entry["file"] not in checked
        if entry["file"] in checked:
            return (entry["id"], entry["file"]) in keys
        return (folder / entry["file"]).exists()

    _store([*new, *filter(stays, old)], path)  # so a line that stays is not reworded
    return len(new)
