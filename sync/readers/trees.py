"""The strings of JSON and YAML, each named by its path: `account.delete`, `days[0]`."""

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml

from .blocks import Block, Malformed

_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')
_MOST_NODES = 2_000_000  # aliases can make a small file stand for billions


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


def json_strings(source: str) -> Iterator[Block]:
    try:
        return _json_strings(json.loads(source or "{}", object_pairs_hook=tuple), "", _STRING.finditer(source))
    except json.JSONDecodeError as error:
        raise Malformed(error.lineno, f"the JSON is not valid ({error.msg}). Mend it.") from error


def _children(node: yaml.Node, path: str) -> list[tuple[yaml.Node, str]]:
    if isinstance(node, yaml.SequenceNode):
        return [(inner, f"{path}[{at}]") for at, inner in enumerate(node.value)]
    merged = [inner for key, inner in node.value if key.value == "<<"]
    merged = [one for inner in merged for one in (inner.value if isinstance(inner, yaml.SequenceNode) else [inner])]
    own = [(inner, f"{path}.{key.value}" if path else str(key.value)) for key, inner in node.value if key.value != "<<"]
    return [*((one, path) for one in merged), *own]


def yaml_strings(source: str) -> Iterator[Block]:
    """Every value is text as it is written, so that `No` stays a word."""
    try:
        waiting = [(root, "") for root in yaml.compose_all(source, yaml.SafeLoader)][::-1]
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", "a control character")
        raise Malformed(mark and mark.line + 1, f"the YAML is not valid ({problem}). Mend it.") from error
    for _ in range(_MOST_NODES):
        if not waiting:
            return
        node, path = waiting.pop()
        if isinstance(node, yaml.ScalarNode):
            text = "" if node.tag.endswith(":null") else node.value.encode(errors="replace").decode()
            yield Block(node.start_mark.index, node.end_mark.index, text, "entry", path)
        else:
            waiting += _children(node, path)[::-1]
    raise Malformed(None, f"with its aliases the YAML has over {_MOST_NODES:,} values. Split it.")
