"""Read pair files as streams: TSV, CSV, JSON lines, and SemEval XML."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from typing import IO, Any

from ...errors import InputError, LanguageError
from ...files.storage import StrPath
from ...files.tables import read_rows, split_cells
from ...files.text import decoded_lines, open_bytes, plain_suffix, xml_elements
from ...language.codes import language_pair
from ...language.detect import detect_pair
from ..pairs import Pair
from .corpora import cells_pair, corpus_rows, file_name

TRANSLATION_SUFFIXES = (".tmx", ".xlf", ".xliff", ".po", ".ts", ".xcstrings")
_FIELDS = ("t1", "t2", "id", "label", "group", "t3", "t4")
_SYNONYMS = {"entailment": "label", "t": "t1", "h": "t2"}
_LINES_ABOVE_HEADER = 20
_SAMPLE = 30  # pairs that language detection reads


@dataclass(frozen=True)
class PairFile:
    """A file's languages, and its pairs, which can be read once."""

    name: str
    langs: str
    pairs: Iterator[Pair]


def _field(name: str) -> str:
    return re.sub(r"[\s_\ufeff]", "", name.lower())


def _pair(row: Mapping[str, Any], origin: str, number: int, fault: str | None = None) -> Pair:
    fields = {_field(name): value for name, value in row.items() if _field(name) in _FIELDS}
    for name in ("t1", "t2"):
        if not isinstance(fields.get(name), str):
            fault = fault or f'there is no text in "{name}". Give t1 and t2 as strings.'
    values = {name: str(value) for name, value in fields.items() if value is not None and str(value).strip()}
    notes = {name: values[name].strip() for name in ("id", "label", "group") if name in values}
    columns = {name: value for name, value in row.items() if _field(name) not in ("t1", "t2", "id")}
    texts = values.get("t1", ""), values.get("t2", "")
    facts = notes.get("id", str(number)), notes.get("label"), notes.get("group"), values.get("t3"), values.get("t4")
    return Pair(*texts, *facts, origin, columns, fault)


def _header(lines: Iterator[tuple[int, str]], name: str) -> tuple[list[str], str]:
    """The column names and the delimiter. A title may stand above the header."""
    seen = []
    for number, line in islice(lines, _LINES_ABOVE_HEADER):
        for delimiter in "\t,;|":
            cells = [cell.strip() for cell in split_cells(line, delimiter) or ()]
            fields = [_field(cell) for cell in cells]
            if "t1" in fields and "t2" in fields:
                if twice := next((c for c, f in zip(cells, fields) if f in _FIELDS and fields.count(f) > 1), None):
                    raise InputError(f"{name}, line {number}: two columns are named {twice}. Rename one.")
                return cells, delimiter
            seen += [(number, field) for field in fields if field in ("t1", "t2")]
    number, found = seen[0] if seen else (1, "")
    lacking = {"t1": "column t2", "t2": "column t1"}.get(found, "columns t1 and t2")
    raise InputError(f"{name}, line {number}: the header lacks the {lacking}. Name the two texts' columns t1 and t2.")


def _is_corpus(head: list[tuple[int, str]]) -> bool:
    """Whether no line names a text's column, and most have a tab."""
    is_named = any(_field(cell).strip('"') in ("t1", "t2") for _, line in head for cell in re.split("[\t,;|]", line))
    return not is_named and 2 * sum("\t" in line for _, line in head) > sum(bool(line.strip()) for _, line in head)


def _table(lines: Iterator[tuple[int, str]], name: str) -> Iterator[Pair]:
    head = list(islice(lines, _LINES_ABOVE_HEADER))
    lines = chain(head, lines)
    if _is_corpus(head):
        filled = ((number, line.removesuffix("\n")) for number, line in lines if line.strip())
        yield from (cells_pair(line.split("\t"), (1, 2), number, name) for number, line in filled)
        return
    header, delimiter = _header(lines, name)
    fields = [_field(cell) for cell in header]
    names = [cell if cell not in header[:at] else f"{cell}_{at + 1}" for at, cell in enumerate(header)]
    rows = (row for row in read_rows(lines, delimiter, len(header)) if row[1] is None or "".join(row[1]).strip())
    rows = (row for row in rows if [_field(cell) for cell in row[1] or ()] != fields)  # files joined with cat
    for number, (line, cells) in enumerate(rows, start=1):
        fault = None
        if cells is None:
            cells, fault = [], "a quotation mark is not closed. Close it, and double any inside the text."
        elif "".join(cells[len(header) :]).strip():
            fault = f"the row has {len(cells)} cells and the header {len(header)}. Quote text that holds {delimiter!r}."
        row = {column: cell for column, cell, given in zip(names, chain(cells, [""] * len(header)), header) if given}
        yield _pair(row, f"{name}, line {line}", number, fault)


def _json_lines(lines: Iterable[tuple[int, str]], name: str) -> Iterator[Pair]:
    for number, (line, text) in enumerate(((line, text) for line, text in lines if text.strip()), start=1):
        try:
            row = json.loads(text.lstrip("\ufeff"))
        except (ValueError, RecursionError):
            row = None
        fault = None if isinstance(row, dict) else "this is not a JSON object. Write one object on each line."
        yield _pair({} if fault else row or {}, f"{name}, line {line}", number, fault)


def _xml(file: IO[bytes], name: str) -> Iterator[tuple[Pair, str | None]]:
    for number, element in enumerate(xml_elements(file, name, "pair"), start=1):
        children = {one.tag.rpartition("}")[2]: "".join(one.itertext()).strip() for one in element.iterchildren("{*}*")}
        row = {_SYNONYMS.get(key.lower(), str(key)): value for key, value in (dict(element.attrib) | children).items()}
        langs = next((parent.get("languages") for parent in element.iterancestors() if parent.get("languages")), None)
        yield _pair(row, f"{name}, line {element.sourceline}", number), langs


def _read(path: StrPath, name: str) -> Iterator[tuple[Pair, str | None]]:
    """Each pair, with the languages that the file declares for it."""
    with open_bytes(path) as file:
        start = file.peek(100).removeprefix(b"\xef\xbb\xbf").lstrip()[:2]  # pyright: ignore[reportAttributeAccessIssue]
        if plain_suffix(path) in TRANSLATION_SUFFIXES:
            raise InputError(f"{name} is a translators' file, which has no labels. Give pairs with a column `label`.")
        elif start == b"PK" and plain_suffix(path) in (".xlsx", ".ods"):
            raise InputError(f"{name} is a workbook. Save the sheet as CSV UTF-8.")
        elif (start[:1] == b"<" and plain_suffix(path) != ".tsv") or plain_suffix(path) == ".xml":
            yield from _xml(file, name)
        else:
            reader = _json_lines if start in (b'{"', b"{ ", b"{}") or plain_suffix(path) == ".jsonl" else _table
            yield from ((pair, None) for pair in reader(enumerate(decoded_lines(file, name), start=1), name))


def pair_file(name: str, langs: str | None, rows: Iterator[tuple[Pair, str | None]]) -> PairFile:
    """Without `langs` they are those that the first row declares, or are detected."""
    langs = langs and "-".join(language_pair(langs))
    head = list(islice(rows, 1))
    if not head:
        raise InputError(f"{name}: the file holds no pairs. Give rows with the texts t1 and t2.")
    try:
        if not langs and head[0][1]:
            langs = "-".join(language_pair(head[0][1]))
        elif not langs:
            head += islice(rows, _SAMPLE)
            if all(pair.fault for pair, _ in head):
                head[0][0].check()
            t1, t2 = (" ".join(getattr(pair, side)[:200] for pair, _ in head) for side in ("t1", "t2"))
            langs = "-".join(detect_pair(t1, t2))
    except LanguageError as error:
        raise LanguageError(f"{name}: {error}") from error
    return PairFile(name, langs, (pair for pair, _ in chain(head, rows)))


def read_pair_file(path: StrPath, langs: str | None = None, target: StrPath | None = None) -> PairFile:
    rows = ((row.pair, None) for row in corpus_rows([path, target])) if target else _read(path, file_name(path))
    return pair_file(file_name(path), langs, rows)
