"""The real edits of three sites, cut by page: for the words' stage alone, for tuning, and for measuring."""

import zlib
from functools import cache

from corpora import table
from judging.held_out import FITTED_SITES, TUNING, Row, part_of
from judging.projects.history import edits
from parallel import MEASURING

from clte.language.codes import language_code

CHANGED = ("more", "less", "other")


def _part(row: Row) -> int:
    """The judge is trained on none of OpenTelemetry's pages, of which a third are for tuning."""
    if row["site"] in FITTED_SITES:
        return part_of(f"{row['site']} {row['page']}")
    return MEASURING if zlib.crc32(row["page"].encode()) % 3 else TUNING


@cache
def real_edits(part: int) -> list[Row]:
    """With `meaning`, the data's own label where it has one, and `is_kept` where the translators changed nothing."""
    labels = {(row["old_source"], row["new_source"]): row["changed"] for row in table("history/labels.tsv")}
    return [
        row
        | {"lang": language_code(row["lang"]), "meaning": labels.get((row["old_source"], row["new_source"]))}
        | {"is_kept": row["old_translation"] == row["new_translation"]}
        for row in edits()
        if _part(row) == part
    ]
