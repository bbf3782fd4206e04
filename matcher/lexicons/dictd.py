"""Read dictd databases. The format leaves an entry's layout to its maker, and three makers' layouts are known."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, product
from pathlib import Path

from ...errors import InputError
from ...files.text import open_bytes, read_lines
from .senses import Entry, alternatives

_BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_ABOUT = ("00database", "00-database")
Layout = Callable[[list[str]], list[str]]
"""From the lines after the headword's, those that hold translations."""


def _freedict(lines: list[str]) -> list[str]:
    """Indented lines are notes and examples."""
    return [re.sub(r"^\s*\d+\.", "", line) for line in lines if not re.match(r'\s\s|\s*"|\s*\w+:', line)]


def _wikdict(lines: list[str]) -> list[str]:
    """A sense is one line of translations, then definitions. It may end in the number of its second definition."""
    found = []
    for line in lines:
        if line.startswith(number := f"{len(found) + 1}. "):
            found.append(line.removeprefix(number))
        elif not found:
            return [line.removesuffix(" 2.")]
    return [line.removesuffix(" 2.") for line in found]


def _ding(lines: list[str]) -> list[str]:
    """The headword's notes come first. The translations are indented, and run on over lines that are not."""
    first = next((at for at, line in enumerate(lines) if line.startswith("   ")), len(lines))
    return [" ".join(lines[first:])]


_LAYOUTS: dict[str, Layout] = {"WikDict": _wikdict, "FreeDict": _freedict, "dict.tu-chemnitz.de": _ding}
"""By what a database says about itself."""


def _number(digits: str) -> int:
    return sum(_BASE64.index(digit) << 6 * place for place, digit in enumerate(reversed(digits)))


def _articles(stem: str) -> Iterator[tuple[str, str]]:
    with open_bytes(f"{stem}.dict" if Path(f"{stem}.dict").exists() else f"{stem}.dict.dz") as file:
        content = file.read()
    for number, line in enumerate(read_lines(f"{stem}.index"), start=1):
        try:
            headword, start, size = line.rstrip("\n").split("\t")[:3]
            yield headword, content[(offset := _number(start)) : offset + _number(size)].decode()
        except ValueError as error:
            raise InputError(f"{stem}.index, line {number}: this is no entry of a UTF-8 dictd index.") from error


def read_dictd(path: Path) -> Iterator[Entry]:
    """`path` is any of the database's files."""
    articles = list(_articles(re.sub(r"\.(index|dict|dict\.dz)$", "", str(path))))
    about = " ".join(text for headword, text in articles if headword.startswith(_ABOUT))
    layout = next((layout for name, layout in _LAYOUTS.items() if name in about), _freedict)
    texts, read = dict.fromkeys(text for headword, text in articles if not headword.startswith(_ABOUT)), 0
    for first, *rest in (text.split("\n") for text in texts):
        translations = list(chain.from_iterable(map(alternatives, layout(rest))))
        read += bool(translations)
        if "<suffix>" not in first:  # it has lost its hyphen, and looks like a word
            yield from product(alternatives(first), translations)
    if 2 * read < len(texts):
        raise InputError(
            f"{path}: most entries are not laid out as FreeDict's, WikDict's or ding's. Convert it to two columns."
        )
