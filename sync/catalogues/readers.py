"""The entries of catalogues. A plural form's key ends in its category, as `files[one]` does."""

import bisect
import re
from collections.abc import Iterable, Iterator
from typing import Any

from ...language.codes import same_language
from ..readers.blocks import Block, Malformed, line_starts
from ..readers.trees import json_strings, yaml_strings

_CATEGORY = re.compile(r"(.+)[._](zero|one|two|few|many|other)")
_NOTE = re.compile(r"(.+)\.(?:description|placeholders\..+|comment|context)")
_MESSAGE = re.compile(r"(.+)\.(?:message|defaultMessage)")
_ANDROID_ESCAPE = re.compile(r'\\u([\da-fA-F]{4})|\\(.)|"', re.DOTALL)


def _with_plurals(blocks: list[Block]) -> Iterator[Block]:
    """i18next writes `files_one` and Rails `files.one`. A lone `kind.other` is no plural."""
    forms: dict[str, list[str]] = {}
    for found in filter(None, (_CATEGORY.fullmatch(block.name) for block in blocks)):
        forms.setdefault(found[1], []).append(found[2])
    mixed = {block.name.rpartition(".")[0] for block in blocks if not _CATEGORY.fullmatch(block.name)}
    for block in blocks:
        found = _CATEGORY.fullmatch(block.name)
        is_plural = found and "other" in forms[found[1]] and found[1] not in mixed
        yield block._replace(name=f"{found[1]}[{found[2]}]") if found and is_plural else block


def _tree_entries(strings: Iterable[Block], lang: str) -> Iterator[Block]:
    """Without a root that names the language, and without the notes for translators that ARB and others keep."""
    blocks = [block for block in strings if not block.name.startswith(("@", "$schema"))]
    roots = {block.name.partition(".")[0] for block in blocks}
    if len(roots) == 1 and all("." in block.name for block in blocks) and same_language(min(roots), lang):
        blocks = [block._replace(name=block.name.partition(".")[2]) for block in blocks]
    messages = {found[1] for block in blocks if (found := _MESSAGE.fullmatch(block.name))}
    is_annotated = all(_MESSAGE.fullmatch(block.name) or _NOTE.fullmatch(block.name) for block in blocks)
    notes = {one for one in blocks if is_annotated and (note := _NOTE.fullmatch(one.name)) and note[1] in messages}
    return _with_plurals([block for block in blocks if block not in notes])


def json_entries(source: str, lang: str) -> Iterator[Block]:
    return _tree_entries(json_strings(source), lang)


def yaml_entries(source: str, lang: str) -> Iterator[Block]:
    return _tree_entries(yaml_strings(source), lang)


def properties_entries(source: str) -> Iterator[Block]:
    """Java's MessageFormat doubles an apostrophe."""
    import javaproperties

    start = 0
    try:
        for one in javaproperties.parse(source):
            if isinstance(one, javaproperties.KeyValue):
                key = re.match(r"\s*(?:[^\s:=\\]|\\.)*", one.source)
                text = one.value.encode(errors="replace").decode().replace("''", "'")
                yield Block(start + (key.end() if key else 0), start + len(one.source) - 1, text, "entry", one.key)
            start += len(one.source)
    except javaproperties.InvalidUEscapeError as error:
        line = bisect.bisect(line_starts(source), start)
        raise Malformed(line, f"{error.escape} is no valid escape. Write a backslash as two.") from error


def apple_entries(source: str) -> Iterator[Block]:
    import openstep_plist

    try:
        entries = openstep_plist.loads(source)
    except openstep_plist.ParseError as error:
        raise Malformed(None, f"the strings file is not valid ({error}). Mend it.") from error
    if not isinstance(entries, dict):
        raise Malformed(None, 'it has no entries. Write them as "key" = "text";')
    string = r'"(?:[^"\\]|\\.)*+"'
    for found in re.finditer(rf"/\*.*?\*/|//[^\n]*|({string}|[\w.$/:-]++)\s*=\s*({string})", source, re.DOTALL):
        if found[1] and isinstance(text := entries.get(key := openstep_plist.loads(found[1])), str):
            yield Block(found.start(2) + 1, found.end(2) - 1, text, "entry", key)


def _android_text(element: Any) -> str:
    def unescaped(found: re.Match[str]) -> str:
        return chr(int(found[1], 16)) if found[1] else " " if found[2] in ("n", "t") else found[2] or ""

    text = _ANDROID_ESCAPE.sub(unescaped, "".join(element.itertext()))
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def android_entries(source: str) -> Iterator[Block]:
    """A string that is not translatable, or only names another, is left out."""
    from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

    parser = etree.XMLParser(encoding="utf-8", resolve_entities="internal", remove_comments=True)
    try:
        root, lines = etree.fromstring(source.encode(), parser), line_starts(source)
    except etree.XMLSyntaxError as error:
        cause = error.msg.partition(", line")[0]
        raise Malformed(error.lineno, f"the XML is not well-formed ({cause}). Mend it.") from error
    if root.tag != "resources":
        raise Malformed(None, f"of XML only Android's <resources> are read, and this has <{root.tag}>.")
    for resource in root.iterchildren("string", "plurals", "string-array"):
        for at, element in enumerate([resource] if resource.tag == "string" else resource.iterchildren("item")):
            key = resource.get("name", "") + f"[{element.get('quantity', at)}]" * (element is not resource)
            start, is_reference = lines[element.sourceline - 1], (element.text or "").startswith(("@", "?"))
            if resource.get("translatable") != "false" and not is_reference:
                end = source.find(f"</{element.tag}", start)
                yield Block(start, max(start, end), _android_text(element), "entry", key)
