"""Read bilingual dictionaries: two columns, ding, FreeDict TEI and dictd."""

import csv
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice, product
from pathlib import Path

from ...errors import InputError, LanguageError
from ...files.storage import StrPath
from ...files.text import open_bytes, plain_suffix, read_lines, xml_elements
from ...language.codes import BUILT_IN, language_code
from .dictd import read_dictd
from .senses import Entry, alternatives

_HEADINGS = {"source", "target", "word", "term", "translation", "headword", "lemma"}


def _ding(lines: Iterable[str], path: StrPath) -> Iterator[Entry]:
    for number, line in enumerate(lines, start=1):
        left, separator, right = line.partition("::")
        if line.startswith("#") or not line.strip():
            continue
        if not separator and number > 1:
            raise InputError(f"{path}, line {number}: the two languages must be separated by '::'. Mend the line.")
        for sources, targets in zip(left.split(" | "), right.split(" | ")):
            yield from product(alternatives(sources), alternatives(targets))


def _heading(cell: str, langs: Collection[str]) -> str | None:
    try:
        return cell.lower() if cell.lower() in _HEADINGS else code if (code := language_code(cell)) in langs else None
    except LanguageError:
        return None


def _columns(lines: Iterable[str], head: list[str], path: StrPath, langs: tuple[str, str] | None) -> Iterator[Entry]:
    delimiter = next((mark for mark in "\t;," if 2 * sum(mark in line for line in head) > len(head)), " ")
    step, started = 1, False
    for number, line in enumerate(lines, start=1):
        line = line.strip() if delimiter == " " else line.rstrip("\n")
        cells = [
            cell.strip() for cell in next(csv.reader([line[:100_000]], delimiter=delimiter, skipinitialspace=True))
        ]
        filled = [cell for cell in cells if cell]
        usable = len(filled) == 2 or (len(filled) > 2 and delimiter != " ")
        if not filled or line.startswith("#") or (not usable and not started and number < 5):  # a title
            continue
        if not usable:
            raise InputError(
                f"{path}, line {number}: a word and its translation are needed, separated by a tab. Mend the line."
            )
        headings = (_heading(filled[0], langs or BUILT_IN), _heading(filled[1], langs or BUILT_IN))
        if not started and all(headings) and headings[0] != headings[1]:
            step = -1 if headings[::-1] == langs else 1
        else:
            yield (filled[0], filled[1]) if step == 1 else (filled[1], filled[0])
        started = True


def _tei(path: StrPath) -> Iterator[Entry]:
    """Examples have translations too. A suffix has lost its hyphen, and looks like a word."""
    with open_bytes(path) as file:
        for entry in xml_elements(file, path, "entry"):
            cits = (cit for cit in entry.iter("{*}cit") if cit.get("type", "").startswith("trans"))
            quotes = [
                one for cit in cits if cit.getparent().get("type") != "example" for one in cit.findall("{*}quote")
            ]
            targets = [
                one for node in (*quotes, *entry.iter("{*}tr")) for one in alternatives("".join(node.itertext()))
            ]
            forms = (orth for orth in entry.iter("{*}orth") if orth.getparent().get("type") != "infl")
            if entry.findtext(".//{*}pos") != "suffix":
                yield from product(("".join(orth.itertext()).strip() for orth in forms), targets)


def read_dictionary(path: StrPath, langs: tuple[str, str] | None = None) -> Iterator[Entry]:
    """Each word or phrase with each of its translations. A header that names `langs` reversed is obeyed."""
    if plain_suffix(path) in (".index", ".dict"):
        return read_dictd(Path(path))
    if plain_suffix(path) in (".tei", ".xml"):
        return _tei(path)
    if plain_suffix(path) == ".sql":
        raise InputError(f"{path} names pages by number. Give it to `clte index build`, together with its dump.")
    lines = read_lines(path)
    head = list(islice(lines, 200))
    sample = [line for line in head if line.strip() and not line.startswith("#")]
    if 2 * sum("::" in line for line in sample) > len(sample):
        return _ding(chain(head, lines), path)
    return _columns(chain(head, lines), sample, path, langs)
