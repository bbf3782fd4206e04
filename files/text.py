"""Open the text files that users give: UTF-8, with or without a byte-order mark, compressed or not."""

import bz2
import gzip
import io
import lzma
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, Any

from ..errors import InputError
from .ledger import note_inputs
from .storage import StrPath

_OPENERS: dict[str, Any] = {".gz": gzip.open, ".dz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
LONGEST_LINE = 20_000_000
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")


def plain_suffix(path: StrPath) -> str:
    """A file's ending in lower case, without that of its compression."""
    stem, ending = os.path.splitext(os.fspath(path).lower())
    return os.path.splitext(stem)[1] if ending in _OPENERS else ending


@contextmanager
def open_bytes(path: StrPath, *, peeking: bool = False) -> Iterator[IO[bytes]]:
    """A file's content, or standard input for `-`. It is an input, unless we are `peeking` at whether it is one."""
    note_inputs([] if peeking else [path], updated=True)
    if str(path) == "-":
        yield sys.stdin.buffer
        return
    if Path(path).is_dir() or not Path(path).exists():
        raise InputError(f"{path}: there is no such file.")
    try:
        with _OPENERS.get(Path(path).suffix.lower(), open)(path, "rb") as file:
            yield file
    except (EOFError, gzip.BadGzipFile, zlib.error, lzma.LZMAError) as error:
        raise InputError(f"{path}: the compressed file is cut short or damaged. Get it again.") from error


@contextmanager
def compressing(file: IO[bytes], path: StrPath | None) -> Iterator[IO[bytes]]:
    """The open file, written with the compression that the path's ending names."""
    opener = _OPENERS.get(Path(path).suffix.lower()) if path else None
    with opener(file, "wb") if opener else nullcontext(file) as found:
        yield found


def check_line(line: str | bytes, path: StrPath, number: int) -> None:
    if len(line) > LONGEST_LINE:
        raise InputError(f"{path}, line {number}: the line is over the limit of {LONGEST_LINE // 10**6} MB. Split it.")


def decoded_lines(file: IO[bytes], path: StrPath, longest: int = -1) -> Iterator[str]:
    """The lines of an open file, with their endings as line feeds. One over `longest` comes in parts."""
    text = io.TextIOWrapper(file, encoding="utf-8-sig", errors="surrogateescape")
    try:
        size = longest if longest > 0 else LONGEST_LINE + 1
        for number, line in enumerate(iter(lambda: text.readline(size), ""), start=1):
            check_line(line, path, number)
            if _NOT_TEXT.search(line):
                raise InputError(f"{path}, line {number}: the file is not UTF-8 text. Save it as UTF-8.")
            yield line
    finally:
        if not file.closed:
            text.detach()


def read_lines(path: StrPath, longest: int = -1) -> Iterator[str]:
    """The lines of a file."""
    with open_bytes(path) as file:
        yield from decoded_lines(file, path, longest)


def xml_elements(file: IO[bytes], path: StrPath, *names: str) -> Iterator[Any]:
    """Each element of these names, in any namespace, streamed. Only XML's own entities are read."""
    from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

    tags = [f"{{*}}{name}" for name in names]
    try:
        for _, element in etree.iterparse(file, tag=tags, resolve_entities=False, load_dtd=False, no_network=True):
            if (entity := next(element.iter(etree.Entity), None)) is not None:
                raise InputError(
                    f"{path}, line {element.sourceline}: the entity {entity.text} is not expanded. Write its text out."
                )
            yield element
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]
    except etree.XMLSyntaxError as error:
        cause = error.msg.partition(", line")[0]
        raise InputError(f"{path}, line {error.lineno}: the XML is not well-formed ({cause}). Mend it.") from error
