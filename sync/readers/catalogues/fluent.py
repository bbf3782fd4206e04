"""The messages, attributes and terms of Fluent."""

import re
from collections.abc import Iterator
from typing import Any

from fluent.syntax import ast, parse, visitor

from ..blocks import Block

_NO_PROSE = re.compile(r"(?i).*(?:access|command)-?key|key|keycode|style")
_NAME = re.compile(r"(-?[A-Za-z][\w-]*)\s*=")


class _References(visitor.Visitor):
    """The messages and terms that a pattern takes in."""

    def __init__(self, pattern: ast.Pattern) -> None:
        self.found: list[tuple[str, Any]] = []
        self.visit(pattern)

    def visit_MessageReference(self, node: ast.MessageReference) -> None:
        self.found.append((node.id.name + (f".{node.attribute.name}" if node.attribute else ""), node.span))

    def visit_TermReference(self, node: ast.TermReference) -> None:
        self.found.append((f"-{node.id.name}", node.span))


def _dropped(junk: Any) -> Block:
    named, cause = _NAME.match(junk.content), junk.annotations[0]
    start, text = junk.span.start, junk.content.rstrip()
    fault = f"Fluent drops {'this entry' if named else 'these lines'}. {cause.message}"
    return Block(start, start + len(text), text, "dropped", named[1] if named else "", fault=fault)


def _patterns(entries: list[Any]) -> dict[str, Any]:
    """By key. Of a repeated one the first counts, and a term's attributes are its language's own grammar."""
    found, seen = {}, set[str]()
    for entry in (one for one in entries if isinstance(one, ast.Message | ast.Term)):
        is_term = isinstance(entry, ast.Term)
        if (key := f"-{entry.id.name}" if is_term else entry.id.name) not in seen:
            found |= {key: entry.value} if entry.value else {}
            found |= {} if is_term else {f"{key}.{one.id.name}": one.value for one in entry.attributes}
        seen.add(key)
    return found


def fluent_entries(source: str) -> Iterator[Block]:
    """A translation may have terms of its own."""
    entries = parse(source).body
    patterns, dropped = _patterns(entries), [_dropped(one) for one in entries if isinstance(one, ast.Junk)]
    yield from dropped
    broken = {one.name for one in dropped}
    for key, pattern in patterns.items():
        start, end = pattern.span.start, pattern.span.end
        block = Block(start, end, source[start:end].rstrip(), "entry", key, syntax="fluent")
        if key.startswith("-"):
            yield block._replace(syntax="fluent-term", may_lack=("source",))
        elif not _NO_PROSE.fullmatch(key.partition(".")[2]):
            yield block
        for name, span in _References(pattern).found if "{" in block.text else ():
            if name not in patterns and name.partition(".")[0] not in broken:
                fault = f'the file has no {name}, and without it Fluent prints "{{{name}}}"'
                yield Block(span.start, span.end, name, "reference", key, fault=fault)
