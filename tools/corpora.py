"""The public data that the shipped resources are fitted on and measured with."""

import bz2
import csv
import gzip
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
DATA = Path(os.environ.get("CLTE_DATA", ROOT.parent / "shared" / "data"))
CACHE = ROOT / ".cache"
FOREIGN = ("es", "it", "fr", "de")


def table(name: str) -> list[dict[str, str]]:
    """The rows of a tab-separated file under the data folder."""
    with (gzip.open if name.endswith(".gz") else open)(DATA / name, "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def json_lines(name: str) -> Iterator[dict[str, Any]]:
    """The objects of a compressed JSON lines file under the data folder."""
    opener = bz2.open if name.endswith(".bz2") else gzip.open
    with opener(DATA / name, "rt", encoding="utf-8") as file:
        yield from map(json.loads, file)


def treebank(path: Path) -> Iterator[tuple[str, str, list[list[str]]]]:
    """Each sentence's id, text and CoNLL-U rows."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        blocks = file.read().strip().split("\n\n")
    for block in blocks:
        lines = block.split("\n")
        notes = dict(line[2:].split(" = ", 1) for line in lines if line.startswith("# ") and " = " in line)
        yield notes["sent_id"], notes["text"], [line.split("\t") for line in lines if line[0].isdigit()]


def located_words(text: str, rows: list[list[str]]) -> list[tuple[int, int, list[str]]]:
    """Each syntactic word's span in `text`. The words of a contraction (del, zum) share one span."""
    found, position, shared_until, span = [], 0, 0, (0, 0)
    for row in rows:
        if "." in row[0]:
            continue
        if "-" in row[0] or int(row[0]) > shared_until:
            start = text.index(row[1], position)
            position = start + len(row[1])
            span = (start, position)
        if "-" in row[0]:
            shared_until = int(row[0].split("-")[1])
        else:
            found.append((*span, row))
    return found
