"""A parallel corpus: one TSV without quoting, or two files with a text on each line. Only a line feed ends a row."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest
from pathlib import Path
from typing import NamedTuple

from ...errors import InputError
from ...files.storage import StrPath
from ...files.text import LONGEST_LINE, check_line, open_bytes
from ..pairs import Pair

_BOM = b"\xef\xbb\xbf"


class Row(NamedTuple):
    """`lines` has a line of each file as it stands there, without its line feed."""

    lines: tuple[bytes, ...]
    pair: Pair
    is_header: bool = False


def file_name(path: StrPath) -> str:
    return "standard input" if str(path) == "-" else str(path)


def _lines(path: StrPath) -> Iterator[bytes]:
    with open_bytes(path) as file:
        lines = iter(lambda: file.readline(LONGEST_LINE + 1), b"")
        first = next(lines, b"")
        if b"\0" in first or first.startswith((b"\xff\xfe", b"\xfe\xff")):
            raise InputError(f"{file_name(path)}, line 1: the file is not UTF-8 text. Save it as UTF-8.")
        if b"\r" in first.rstrip() and not first.endswith(b"\n"):
            raise InputError(f"{file_name(path)}: its lines end in carriage returns alone. Save it with line feeds.")
        for number, line in enumerate(chain([first.removeprefix(_BOM)] if first else [], lines), start=1):
            check_line(first if number == 1 else line, file_name(path), number)
            yield line.removesuffix(b"\n")


def _unequal(paths: Sequence[StrPath], counts: Iterable[int]) -> InputError:
    first, second = (f"{file_name(path)} has {count:,}" for path, count in zip(paths, counts))
    return InputError(f"The files must have as many lines: {first} and {second}. Align them.")


def _side_by_side(paths: Sequence[StrPath]) -> Iterator[tuple[bytes, ...]]:
    """Files are counted before any work is done. A pipe can be read only once, and fails at its end."""
    counts = [sum(1 for _ in _lines(path)) for path in paths] if all(Path(path).is_file() for path in paths) else []
    if len(set(counts)) > 1:
        raise _unequal(paths, counts)
    counts = [0, 0]
    for lines in zip_longest(*map(_lines, paths)):
        counts = [count + (line is not None) for count, line in zip(counts, lines)]
        if None not in lines:
            yield lines
    if counts[0] != counts[1]:
        raise _unequal(paths, counts)


def cells_pair(cells: Sequence[str], columns: Sequence[int], number: int, name: str) -> Pair:
    """`columns` are those of the two texts, from 1. The others are named by their numbers."""
    texts = (cells[at - 1] if at <= len(cells) else "" for at in columns)
    fault = f"the row has no column {max(columns)}. Put a tab between the texts." if len(cells) < max(columns) else None
    others = {f"column_{at}": cell for at, cell in enumerate(cells, start=1) if at not in columns}
    return Pair(next(texts), next(texts), str(number), origin=f"{name}, line {number}", columns=others, fault=fault)


def corpus_rows(paths: Sequence[StrPath], columns: Sequence[int] = (1, 2)) -> Iterator[Row]:
    """A bad row has a pair with a `fault`. A first row that names the columns t1 and t2 is obeyed."""
    if len(paths) not in (1, 2) or [*map(str, paths)] == ["-", "-"]:
        raise InputError("Give one TSV file, or two files with a text on each line. One of them may be -.")
    name = " and ".join(map(file_name, paths))
    for number, lines in enumerate(_side_by_side(paths) if paths[1:] else zip(_lines(paths[0])), start=1):
        try:
            texts = [line.removesuffix(b"\r").decode() for line in lines]
            cells = texts if paths[1:] else texts[0].split("\t")
            names = [cell.strip().lower() for cell in cells] if number == 1 and not paths[1:] else []
            if is_header := "t1" in names and "t2" in names:
                columns = names.index("t1") + 1, names.index("t2") + 1
            yield Row(lines, cells_pair(cells, (1, 2) if paths[1:] else columns, number, name), is_header)
        except UnicodeDecodeError:
            fault = "the row is not UTF-8 text. Save it as UTF-8."
            yield Row(lines, Pair("", "", str(number), origin=f"{name}, line {number}", fault=fault))
