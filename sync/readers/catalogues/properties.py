"""The strings of Java's properties."""

import re
from collections.abc import Iterator

import javaproperties

from ..blocks import Block, Malformed


def properties_entries(source: str) -> Iterator[Block]:
    start = 0
    try:
        for one in javaproperties.parse(source):
            if isinstance(one, javaproperties.KeyValue):
                key = re.match(r"\s*(?:[^\s:=\\]|\\.)*", one.source)
                text = one.value.encode(errors="replace").decode()
                yield Block(start + (key.end() if key else 0), start + len(one.source) - 1, text, "entry", one.key)
            start += len(one.source)
    except javaproperties.InvalidUEscapeError as error:
        line = source.count("\n", 0, start) + 1
        raise Malformed(line, f"{error.escape} is no valid escape. Write a backslash as two.") from error
