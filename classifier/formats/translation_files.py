"""Translators' files (TMX, XLIFF, PO): T1 is the source and T2 its translation."""

from collections.abc import Iterator
from typing import IO

from ..pairs import Pair
from .po import po_text, po_units
from .units import Unit
from .xml_units import tmx_units, xliff_units

TRANSLATION_SUFFIXES = (".tmx", ".xlf", ".xliff", ".po")


def read_units(file: IO[bytes], name: str, suffix: str, langs: str | None) -> Iterator[Unit]:
    """`langs` chooses among the languages of a TMX file."""
    if suffix == ".po":
        return po_units(po_text(file.read(), name), name)
    return tmx_units(file, name, langs) if suffix == ".tmx" else xliff_units(file, name)


def read_translations(file: IO[bytes], name: str, suffix: str, langs: str | None) -> Iterator[tuple[Pair, str | None]]:
    """Each form of each unit as a pair, with the languages that the file declares."""
    first = None
    for unit in read_units(file, name, suffix, langs):
        first, stray = first or unit.langs, None
        if not langs and unit.langs not in (first, None):
            stray = f"the entry is {unit.langs}, and the first {first}. Run `clte check`, which takes each as it is."
        for form, target in enumerate(unit.targets):
            source, entry = unit.sources[min(form, len(unit.sources) - 1)], f"{unit.id}[{form}]" if form else unit.id
            fault = stray if target.text.strip() else "the entry is not translated. Translate it, or leave it out."
            origin = f"{name}, line {source.lines[0]}"
            yield (
                Pair(source.text, target.text, entry, origin=origin, columns=dict(unit.notes), fault=fault),
                unit.langs,
            )
