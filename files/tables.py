"""Rows of TSV and CSV, as programs and spreadsheets write them."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence

Row = tuple[int, list[str] | None]
"""A row's first line number and its cells; None if a quotation mark is never closed."""
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_NUMBER = re.compile(r"[-+]?[\d.,]+")
_MOST_LINES = 500  # that one row may span


def _tab_cells(text: str) -> list[str]:
    """TSV is mostly written unquoted, so a cell is taken as quoted only if it is so from end to end."""
    cells, at = [], 0
    while at <= len(text):
        quoted = _QUOTED.match(text, at)
        if quoted and text[quoted.end() : quoted.end() + 1] in ("", "\t"):
            cells.append(quoted[1].replace('""', '"'))
            at = quoted.end() + 1
        else:
            end = text.find("\t", at)
            cells.append(text[at:] if end < 0 else text[at:end])
            at += len(cells[-1]) + 1
    return cells


def split_cells(text: str, delimiter: str, width: int = 0) -> list[str] | None:
    """The cells of a row; None if it may go on in the next line. `width` is the number of columns."""
    text = text.removesuffix("\n")
    if '"' not in text:
        return text.split(delimiter)
    if delimiter == "\t":
        plain = text.split("\t")
        cells = plain if len(plain) == width and '""' not in text and "\n" not in text else _tab_cells(text)
        cells = [cell[1:-1] if cells is plain and _QUOTED.fullmatch(cell) else cell for cell in cells]
        unclosed = cells[-1].startswith('"') and re.fullmatch(r'"(?:[^"]|"")*+', text.rpartition("\t")[2])
        return None if unclosed else cells
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    try:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error as error:
        if "unexpected end" in str(error):
            return None
        return next(csv.reader([text.replace("\n", " ")], delimiter=delimiter, quoting=csv.QUOTE_NONE))


def read_rows(lines: Iterable[tuple[int, str]], delimiter: str, width: int) -> Iterator[Row]:
    """The rows in numbered lines. A stray quotation mark spoils its own row and never swallows the next."""
    lines, ahead = iter(lines), deque[tuple[int, str]]()
    while first := ahead.popleft() if ahead else next(lines, None):
        number, text = first
        cells, taken = split_cells(text, delimiter, width), []
        while cells is None and len(taken) < _MOST_LINES and (more := ahead.popleft() if ahead else next(lines, None)):
            taken.append(more)
            if '"' in more[1]:
                cells = split_cells(text + "".join(line for _, line in taken), delimiter)
        whole_rows = taken and text.count("\t") == taken[0][1].count("\t") == width - 1 > 0
        if cells is None or whole_rows or (taken and len(cells) != width):
            ahead.extendleft(reversed(taken))
            cells = text.removesuffix("\n").split("\t") if delimiter == "\t" else None
        yield (number, cells and [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in cells])


def format_row(cells: Sequence[str], delimiter: str) -> str:
    """One line. Text that a spreadsheet would run as a formula gets an apostrophe, which `read_rows` removes."""
    written = []
    for cell in cells:
        cell = f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell
        special = '\t\n\r,;"' if delimiter != "\t" else "\t\n\r"
        needs_quotes = cell.startswith('"') or any(mark in cell for mark in special)
        written.append('"{}"'.format(cell.replace('"', '""')) if needs_quotes else cell)
    return delimiter.join(written) + "\n"
