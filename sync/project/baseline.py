"""The findings that a project has accepted: a manifest, then one line of JSON for each, in the order of their ids."""

import hashlib
import json
import os
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ...errors import InputError
from ...files.storage import StrPath, new_manifest, parse_manifest, replacing
from ...files.text import read_lines
from ..report import Report, Segment


def segment_id(segment: Segment, langs: str) -> str:
    """By the texts alone, so it outlives moved lines, renamed files and a better judge. Stored baselines hold it."""
    texts = (" ".join(side.text.split()) if side else None for side in (segment.t1, segment.t2))
    terms = sorted(one.t1.text for one in segment.findings if one.kind == "term" and one.t1)
    content = unicodedata.normalize("NFC", json.dumps([langs, segment.key, *texts, terms], ensure_ascii=False))
    return hashlib.sha256(content.encode()).hexdigest()[:20]


def _entries(path: StrPath) -> list[dict[str, str]]:
    lines = [(number, line) for number, line in enumerate(read_lines(path), start=1) if line.strip()]
    found = []
    for number, line in lines:
        try:
            row = json.loads(line)
            found += [] if "format_version" in row else [{name: str(row[name]) for name in ("id", "file", "finding")}]
        except (ValueError, KeyError, TypeError) as error:
            remedy = "Resolve the merge by keeping both sides." if line[:3] in ("<<<", "===", ">>>") else "Mend it."
            raise InputError(f"{path}, line {number}: this is no line of a baseline. {remedy}") from error
        if "format_version" in row:
            parse_manifest(line, "baseline", path)
    return found


class Baseline:
    def __init__(self, path: StrPath) -> None:
        if not Path(path).exists():
            raise InputError(f"{path}: there is no such baseline. Make it with --write-baseline {path}.")
        self._ids = {entry["id"] for entry in _entries(path)}

    def applied(self, report: Report) -> Report:
        def marked(one: Segment) -> Segment:
            return replace(one, accepted=True) if one.counts and segment_id(one, report.langs) in self._ids else one

        return replace(report, segments=list(map(marked, report.segments)))


def write_baseline(reports: Iterable[Report], path: StrPath) -> int:
    """Accept every difference of these reports, and return how many. Other files keep what was accepted in them."""
    folder, rows, checked = Path(path).absolute().parent, [], set()
    old = _entries(path) if Path(path).exists() else []
    for report in (one for one in reports if not one.error):
        names = [Path(os.path.relpath(file, folder)).as_posix() for file in report.files if file]
        checked.add(names[-1])
        for one in (segment for segment in report.segments if segment.status != "same"):
            rows.append({"id": segment_id(one, report.langs), "file": names[-1], "finding": str(one.findings[0])})
    kept = [row for row in old if row["file"] not in checked and (folder / row["file"]).exists()]
    said = {(row["id"], row["file"]): row for row in old}  # a line that stays is not reworded
    every = {(row["id"], row["file"]): row for row in (*kept, *rows)}
    lines = [new_manifest("baseline"), *(said.get(key, every[key]) for key in sorted(every))]
    with replacing(path) as draft:
        draft.write_bytes("".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines).encode())
    return len(rows)
