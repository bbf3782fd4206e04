"""The blocks of reStructuredText, with the roles and directives of Sphinx."""

import re
from collections.abc import Iterator

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser

from ..blocks import Block, Malformed, aside, code_span, line_starts, unread

_WITH_PROSE = (
    "versionadded versionchanged versionremoved deprecated only ifconfig glossary hlist tabs tab tab-set tab-item "
    "group-tab dropdown card grid grid-item grid-item-card function class method classmethod staticmethod attribute "
    "property data exception decorator option envvar describe confval"
).replace(" ", "|")
_DIRECTIVE = re.compile(
    rf"^( *\.\. )(?:(?:seealso|todo)::(.*)|(?:{_WITH_PROSE}|\w+:[\w:]*\w)::.*)((?:\n +:[\w-]+:.*)*)", re.MULTILINE
)
_ROLE = re.compile(r":([\w:.+-]+):`(.*?)(\s*<[^<>]*>)?`", re.DOTALL)
_PROSE_ROLES = ("term", "guilabel", "menuselection", "dfn", "abbr", "kbd")
_CODE = nodes.literal_block | nodes.doctest_block | nodes.math_block
_PROSE = nodes.paragraph | nodes.title | nodes.term | nodes.caption | nodes.line | nodes.rubric | nodes.attribution
_BESIDE = re.compile(
    r"^( +):(alt|img-alt|caption):(.*(?:\n\1 +\S.*)*)"
    r"|^ *\.\. ((?:group-)?tab|tab-item|dropdown|(?:grid-item-)?card)::(.+)",
    re.MULTILINE,
)
_LOST = re.compile(r"\.\. (?:\|[^|]*\| )?([\w:-]+)::(?: *(\S*).*(?:\n +:[\w-]+:.*)*)")
_WITHOUT_PROSE = ("toctree", "index", "highlight", "module", "currentmodule", "sectionauthor", "moduleauthor")
_SEVERE = 3


def _as_note(found: re.Match[str]) -> str:
    """docutils leaves out a directive that it does not know."""
    return f"{found[1]}note::{found[2] or ''}" + "\n" * found[3].count("\n")


def _text(node: nodes.Node) -> str:
    if isinstance(node, nodes.problematic) and (role := _ROLE.fullmatch(node.astext())):
        return role[2] if role[1] in _PROSE_ROLES or role[3] else code_span(role[2].lstrip("~!"))
    if isinstance(node, nodes.literal | nodes.math | nodes.substitution_reference):
        return code_span(node.astext())
    if isinstance(node, nodes.footnote_reference | nodes.citation_reference | nodes.system_message):
        return ""
    return node.astext() if isinstance(node, nodes.Text) else "".join(map(_text, node.children))


def _content(node: nodes.Element) -> Iterator[nodes.Element]:
    """Prose and code in order. Text that docutils could not parse is an error, and is not dropped."""
    if isinstance(node, nodes.system_message):
        for lost in node.findall(nodes.literal_block):
            if _LOST.match(lost.astext()):
                yield lost
            elif node["level"] >= _SEVERE and not lost.astext().startswith(".. "):
                cause = node[0].astext().partition("\n")[0].rstrip(".:")
                raise Malformed(node.get("line"), f"the reStructuredText is not valid ({cause}). Mend it.")
    elif isinstance(node, _CODE | _PROSE):
        yield node
    elif not isinstance(node, nodes.field_list) or not isinstance(node.parent, nodes.document):
        for child in node.children:
            yield from _content(child) if isinstance(child, nodes.Element) else ()


def _role(node: nodes.Element) -> str:
    if isinstance(node, _CODE | nodes.title):
        return "code" if isinstance(node, _CODE) else "heading"
    return "item" if isinstance(node.parent, nodes.list_item | nodes.definition_list_item) else "paragraph"


def _lost(block: Block) -> Iterator[Block]:
    """For a directive that docutils does not know, or was not let run."""
    head = _LOST.match(block.text)
    if not head or head[1].startswith(("code", "sourcecode", "literalinclude")):
        yield block._replace(name=head[2]) if head else block
    if head and not head[1].startswith(("code", "sourcecode", *_WITHOUT_PROSE)):
        yield unread("included file" if "include" in head[1] else "unknown directive", block.start)


def _asides(source: str, document: nodes.document) -> Iterator[Block]:
    """Images' texts, and the titles of tabs and cards; but not those in an example or a comment."""
    quoted = (one for one in document.findall(nodes.literal_block) if not isinstance(one.parent, nodes.system_message))
    hidden = {line.strip() for one in (*quoted, *document.findall(nodes.comment)) for line in one.astext().split("\n")}
    for found in _BESIDE.finditer(source):
        if found[0].partition("\n")[0].strip() not in hidden:
            yield aside(*found.span(text := found.lastindex or 0), found[text], found[text - 1])


def rst_blocks(source: str) -> Iterator[Block]:
    settings = frontend.get_default_settings(parser := Parser())
    vars(settings).update(report_level=5, halt_level=5, file_insertion_enabled=False, raw_enabled=False)
    vars(settings).update(syntax_highlight="none", line_length_limit=len(source) + 100)
    parser.parse(_DIRECTIVE.sub(_as_note, source), document := utils.new_document("", settings))
    lines, done, rows = line_starts(source), 0, {}
    for node in _content(document):
        raw, row = (node.rawsource or node.astext()).split("\n"), node.parent.parent
        is_cell = isinstance(node.parent, nodes.entry)
        # A node's line may be that of a title's underline, or count from the start of a table.
        line = min(max(0, (node.line or 0) - 2), len(lines) - 1)
        after, first = rows.get(id(row), done) if is_cell else max(done, lines[line]), raw[0].strip()[:40]
        start = next((at for since in (after, done) if (at := source.find(first, since)) >= 0), done)
        rest = re.compile(rf"(?:.*\n){{0,{len(raw) - 1}}}.*").match(source, start)
        cell = (rows.setdefault(id(row), start), row.index(node.parent)) if is_cell else None
        done = max(done, start + len(first))
        text, links = _text(node), tuple(filter(None, (one.get("refuri") for one in node.findall(nodes.reference))))
        end = start + len(raw[0]) if len(raw) == 1 else rest.end() if rest else start
        block = Block(start, end, text, "cell" if is_cell else _role(node), cell=cell, links=links)
        if isinstance(node.parent, nodes.system_message):
            yield from _lost(block)
        else:
            yield block._replace(name=node["classes"][-1]) if block.role == "code" and node["classes"] else block
    yield from _asides(source, document)
