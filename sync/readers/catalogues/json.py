"""The strings of JSON and ARB."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ..blocks import Block, Malformed
from .paths import limited, tree_entries

_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')


def _json_strings(value: Any, path: str, places: Iterator[re.Match[str]]) -> Iterator[Block]:
    """`places` are the file's strings, keys too, in order."""
    if isinstance(value, str):
        start, end = next(places).span()
        yield Block(start + 1, end - 1, value.encode(errors="replace").decode(), "entry", path)
    elif isinstance(value, tuple):
        for key, inner in value:
            next(places)
            yield from _json_strings(inner, f"{path}.{key}" if path else key, places)
    elif isinstance(value, list):
        for at, inner in enumerate(value):
            yield from _json_strings(inner, f"{path}[{at}]", places)


def json_entries(source: str, lang: str) -> Iterator[Block]:
    try:
        strings = _json_strings(json.loads(source or "{}", object_pairs_hook=tuple), "", _STRING.finditer(source))
    except json.JSONDecodeError as error:
        raise Malformed(error.lineno, f"the JSON is not valid ({error.msg}). Mend it.") from error
    return tree_entries(limited(strings), lang)
