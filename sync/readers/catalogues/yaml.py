"""The strings of YAML."""

from collections.abc import Iterator

import yaml

from ..blocks import Block, Malformed
from .paths import tree_entries

_MOST_NODES = 2_000_000  # aliases can make a small file stand for billions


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


def yaml_entries(source: str, lang: str) -> Iterator[Block]:
    return tree_entries(yaml_strings(source), lang)
