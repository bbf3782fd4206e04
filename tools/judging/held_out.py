"""The labelled sets, each cut by group into parts for fitting the network, for tuning, and for measuring."""

import random
import zlib
from collections import defaultdict
from functools import cache
from typing import Any

from corpora import json_lines, table
from parallel import FITTING, MEASURING, news

from clte.classifier.experiments.groups import linked_groups

TUNING = 2
"""What stands on the network is fitted on this part, and thresholds are chosen on it."""
UNSEEN_LANGUAGES = ("bg", "cs", "da", "ms", "uk")
"""The network is trained on no text in these."""
FITTED_SITES = ("astro", "fastapi")
"""OpenTelemetry's is kept out whole."""
GOOD = ("good", "reference")
Row = dict[str, Any]


def part_of(group: str) -> int:
    """Half of the groups are for fitting, and 15% for tuning."""
    number = zlib.crc32(f"judge {group}".encode()) % 20
    return FITTING if number < 10 else TUNING if number < 13 else MEASURING


def news_part(document: str) -> int:
    """A quarter of the news that is kept from all fitting is for tuning."""
    names = [rows[0]["document"] for rows in news(MEASURING)]
    return FITTING if document not in names else TUNING if names.index(document) % 4 == 1 else MEASURING


def sample(rows: list[Any], size: int) -> list[Any]:
    return random.Random(0).sample(rows, min(size, len(rows)))


@cache
def demetr(part: int) -> list[Row]:
    return [row for row in table("errors/demetr.tsv.gz") if part_of(f"demetr {row['group']}") == part]


@cache
def biomqm(part: int) -> list[Row]:
    """The rows graded `good` or `error`. Basque is not built in."""
    rows = (row for row in json_lines("errors/biomqm.jsonl.gz") if row["grade"] != "unclear")
    return [row for row in rows if part_of(row["group"]) == part and "eu" not in row["langs"]]


@cache
def pawsx(part: int) -> list[Row]:
    """Rows that share a sentence are one group."""
    rows = table("errors/pawsx.tsv.gz")
    groups = linked_groups([(row["t1_in_english"], row["t2"]) for row in rows])
    return [row | {"group": f"paws {group}"} for row, group in zip(rows, groups) if part_of(f"paws {group}") == part]


@cache
def refresd(part: int) -> list[Row]:
    return [row for row in table("pairs/refresd.fr-en.tsv") if part_of(f"refresd {row['id']}") == part]


@cache
def talks() -> list[list[Row]]:
    """TED-MQM's judgments, by translation. They are all for fitting."""
    found = defaultdict(list)
    for row in table("errors/ted-mqm.tsv.gz"):
        found[row["langs"], row["group"], row["segment"], row["system"]].append(row)
    return list(found.values())
