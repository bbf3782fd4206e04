"""Documentation in step with its source, in the pairs that `clte diff` makes of it."""

import re
import tarfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from corpora import CACHE, DATA
from word_labels import plain_matcher

from clte.language.codes import PIVOT, language_code
from clte.language.words.tokens import is_word
from clte.sync.documents import Document
from clte.sync.formats import known_markup
from clte.sync.rows import aligned_rows

from ..held_out import FITTED_SITES, part_of
from ..samples import SAME, Sample

_CODE = re.compile(r"`[^`]+`")
_MOST_FAULTS = 0.04
"""A page lags behind its source if more of its rows lack a side, or differ in their code."""


@cache
def site(name: str) -> Path:
    if not (CACHE / "sites" / name).exists():
        with tarfile.open(DATA / "sites" / f"{name}.tar.xz") as archive:
            archive.extractall(CACHE / "sites", filter="data")
    return CACHE / "sites" / name


def page_pairs(source: Path, translation: Path, lang: str) -> list[tuple[str, str]]:
    """The source's sentences with their translations; none if the page lags behind."""
    files = (source, PIVOT), (translation, lang)
    documents = [Document(path.read_text("utf-8"), known_markup(path), code) for path, code in files]
    rows = aligned_rows(documents, plain_matcher((PIVOT, lang)))
    both = (row.places for row in rows if all(row.places))
    pairs = [tuple(one.prose[slice(*place)] for one, place in zip(documents, places)) for places in both]
    sound = [pair for pair in pairs if set(_CODE.findall(pair[0])) <= set(_CODE.findall(pair[1]))]
    return [pair for pair in sound if all(map(is_word, pair))] if len(sound) >= (1 - _MOST_FAULTS) * len(rows) else []


def translations() -> list[Path]:
    """A folder for each language of each site that may be fitted on."""
    return [folder for name in FITTED_SITES for folder in sorted(site(name).iterdir()) if folder.name != PIVOT]


def in_step(folder: Path, part: int) -> Iterator[Sample]:
    lang = language_code(folder.name)
    for path in sorted(folder.rglob("*.md*")):
        page = path.relative_to(folder)
        if part_of(f"{folder.parent.name} {page.as_posix()}") == part and (folder.parent / PIVOT / page).exists():
            pairs = dict.fromkeys(page_pairs(folder.parent / PIVOT / page, path, lang))
            yield from (Sample("sites", "none", (PIVOT, lang), pair, SAME) for pair in pairs if pair[0] != pair[1])
