"""The strings of YAML."""

import re
from collections.abc import Iterator

import yaml

from ....language.codes import same_language
from ..blocks import Block, Malformed
from .paths import limited, tree_entries

_MOST_NODES = 2_000_000  # aliases can make a small file stand for billions
_MERGE = "tag:yaml.org,2002:merge"
_SETTING = re.compile(r"i18n\.(?:plural|transliterate)\.|date\.order\[|number\.(?:\w+\.)?format\.")
_TRUTHS = {"yes": "true", "on": "true", "no": "false", "off": "false"}


def _inner(node: yaml.Node) -> list[yaml.Node]:
    if isinstance(node, yaml.ScalarNode):
        return []
    return [one for pair in node.value for one in pair] if isinstance(node, yaml.MappingNode) else node.value


def _size(node: yaml.Node, known: dict[yaml.Node, int]) -> int:
    """With every alias written out."""
    if node not in known:
        known[node] = 1 + sum(_size(one, known) for one in _inner(node))
    return known[node]


def _members(node: yaml.Node) -> dict[str, yaml.Node]:
    """A mapping's own value replaces a merged one whole, and of two merged mappings the earlier wins."""
    merged = [value for key, value in node.value if key.tag == _MERGE]
    found = {}
    for one in (one for value in merged for one in (value.value if isinstance(value, yaml.SequenceNode) else [value])):
        if not isinstance(one, yaml.MappingNode):
            raise Malformed(one.start_mark.line + 1, "the YAML is not valid (<< takes only mappings). Mend it.")
        found |= {name: value for name, value in _members(one).items() if name not in found}
    return found | {str(key.value): value for key, value in node.value if key.tag != _MERGE}


def _strings(node: yaml.Node, path: str) -> Iterator[Block]:
    if isinstance(node, yaml.ScalarNode):
        text = "" if node.tag.endswith(":null") else node.value.encode(errors="replace").decode()
        yield Block(node.start_mark.index, node.end_mark.index, text, "entry", path)
    elif isinstance(node, yaml.SequenceNode):
        for at, inner in enumerate(node.value):
            yield from _strings(inner, f"{path}[{at}]")
    else:
        for name, inner in _members(node).items():
            yield from _strings(inner, f"{path}.{name}" if path else name)


def _misread_keys(node: yaml.Node, path: str) -> Iterator[Block]:
    """Those that Ruby takes for a truth value. Whoever writes `true` or `false` means one."""
    for key, inner in node.value if isinstance(node, yaml.MappingNode) else ():
        name = f"{path}.{key.value}" if path else str(key.value)
        if isinstance(key, yaml.ScalarNode) and not key.style and (truth := _TRUTHS.get(key.value.lower())):
            fault = f'Rails reads the bare key {key.value} as {truth}, and finds nothing under it. Write "{key.value}"'
            shown = name.partition(".")[2] or name
            yield Block(key.start_mark.index, key.end_mark.index, key.value, "key", shown, fault=fault)
        yield from _misread_keys(inner, path if key.tag == _MERGE else name)


def _roots(source: str) -> list[yaml.Node]:
    try:
        roots = list(yaml.compose_all(source, yaml.SafeLoader))
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", "a control character")
        raise Malformed(mark and mark.line + 1, f"the YAML is not valid ({problem}). Mend it.") from error
    if sum(_size(root, {}) for root in roots) > _MOST_NODES:
        raise Malformed(None, f"with its aliases the YAML has over {_MOST_NODES:,} keys and values. Split it.")
    return roots


def _all_strings(roots: list[yaml.Node]) -> Iterator[Block]:
    return limited(block for root in roots for block in _strings(root, ""))


def yaml_strings(source: str) -> Iterator[Block]:
    """Every value is text as it is written, so that `No` stays a word."""
    return _all_strings(_roots(source))


def _is_of_rails(root: yaml.Node, lang: str) -> bool:
    top = _members(root) if isinstance(root, yaml.MappingNode) else {}
    return len(top) == 1 and same_language(min(top), lang) and isinstance(top[min(top)], yaml.MappingNode)


def yaml_entries(source: str, lang: str) -> Iterator[Block]:
    """A file whose root names its language is one of Rails."""
    roots = _roots(source)
    rails = [root for root in roots if _is_of_rails(root, lang)]
    yield from (one for one in tree_entries(_all_strings(roots), lang) if not (rails and _SETTING.match(one.name)))
    for root in rails:
        yield from {one.start: one for one in limited(_misread_keys(root, ""))}.values()
