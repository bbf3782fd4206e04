"""Read bilingual dictionaries: two columns, ding, FreeDict TEI and dictd."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice, product
from pathlib import Path

from ...errors import InputError, LanguageError
from ...files.storage import StrPath
from ...files.text import open_bytes, plain_suffix, read_lines, xml_elements
from ...language.codes import BUILT_IN, language_code

Entry = tuple[str, str]
_NOTES = re.compile(r"\{[^{}]*\}|\[[^\[\]]*\]|\([^()]*\)|<[^<>]*>|(?<!\S)/[^/]+/(?![^\s,;])")
_CROSS_REFERENCE = re.compile(r"\b(?:form|plural|participle|spelling|abbreviation|diminutive|superlative) of\b")
_BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_HEADINGS = {"source", "target", "word", "term", "translation", "headword", "lemma"}
_LONGEST = 6  # words; more is a definition, not a translation


def _alternatives(text: str) -> list[str]:
    """The words and phrases of one side of an entry, without grammar notes, glosses and pronunciations."""
    bare = _NOTES.sub(" ", _NOTES.sub(" ", text))
    found = (" ".join(part.split()) for part in re.split("[,;]", bare))
    kept = (part for part in found if part and part.count(" ") < _LONGEST and not _CROSS_REFERENCE.search(part))
    return [part.removeprefix("to ") for part in kept]  # the mark of an English infinitive


def _ding(lines: Iterable[str], path: StrPath) -> Iterator[Entry]:
    for number, line in enumerate(lines, start=1):
        left, separator, right = line.partition("::")
        if line.startswith("#") or not line.strip():
            continue
        if not separator and number > 1:
            raise InputError(f"{path}, line {number}: the two languages must be separated by '::'. Mend the line.")
        for sources, targets in zip(left.split(" | "), right.split(" | ")):
            yield from product(_alternatives(sources), _alternatives(targets))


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
    with open_bytes(path) as file:
        for entry in xml_elements(file, path, "entry"):
            quotes = [cit.find("{*}quote") for cit in entry.iter("{*}cit") if cit.get("type", "").startswith("trans")]
            quotes = [q for q in quotes if q is not None and q.getparent().getparent().get("type") != "example"]
            targets = [
                part for node in (*quotes, *entry.iter("{*}tr")) for part in _alternatives("".join(node.itertext()))
            ]
            yield from product(("".join(orth.itertext()).strip() for orth in entry.iter("{*}orth")), targets)


def _dictd_number(digits: str) -> int:
    return sum(_BASE64.index(digit) << 6 * place for place, digit in enumerate(reversed(digits)))


def _dictd(path: Path) -> Iterator[Entry]:
    """FreeDict's layout: the headword's line, then translations; indented lines are notes and examples."""
    stem = re.sub(r"\.(index|dict|dict\.dz)$", "", str(path))
    with open_bytes(f"{stem}.dict" if Path(f"{stem}.dict").exists() else f"{stem}.dict.dz") as file:
        content = file.read()
    for number, line in enumerate(read_lines(f"{stem}.index"), start=1):
        try:
            headword, start, size = line.rstrip("\n").split("\t")[:3]
            offset = _dictd_number(start)
            first, *rest = content[offset : offset + _dictd_number(size)].decode().split("\n")
        except ValueError as error:
            raise InputError(f"{stem}.index, line {number}: this is no entry of a UTF-8 dictd index.") from error
        if not headword.startswith(("00database", "00-database")):
            senses = (re.sub(r"^\s*\d+\.", "", row) for row in rest if not re.match(r'\s\s|\s*"|\s*\w+:', row))
            yield from product(_alternatives(first), chain.from_iterable(map(_alternatives, senses)))


def read_dictionary(path: StrPath, langs: tuple[str, str] | None = None) -> Iterator[Entry]:
    """Each word or phrase with each of its translations. A header that names `langs` reversed is obeyed."""
    if plain_suffix(path) in (".index", ".dict"):
        return _dictd(Path(path))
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
