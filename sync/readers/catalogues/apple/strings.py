"""The strings of Apple's .strings files."""

import re
from collections.abc import Iterator

import openstep_plist

from ...blocks import Block, Malformed
from .stringsdict import stringsdict_entries

_TEXT = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|[\w.$/:-]++"""
_TOKEN = re.compile(rf"/\*.*?(?:\*/|\Z)|//[^\n]*|({_TEXT})|([=;({{])", re.DOTALL)
_MOST_BRACKETS = 1000  # a strings file needs none, and the parser follows them until the process dies


def _statements(tokens: list[re.Match[str]]) -> Iterator[tuple[re.Match[str], re.Match[str]]]:
    """Each key and its value. In `"Open";` the key is both."""
    texts = []
    for token in tokens:
        if token[1]:
            texts.append(token)
        elif token[2] == ";" and texts:
            yield texts[0], texts[-1]
            texts = []


def apple_entries(source: str) -> Iterator[Block]:
    if source.lstrip().startswith(("<?xml", "<!DOCTYPE", "<plist")):
        yield from stringsdict_entries(source)
        return
    tokens = list(_TOKEN.finditer(source))
    if sum(token[2] in ("(", "{") for token in tokens) > _MOST_BRACKETS:
        raise Malformed(None, 'it holds nested values. Write its entries as "key" = "text";')
    is_enclosed = next((token[0] for token in tokens if token.lastindex), "") == "{"
    try:  # without braces the parser stops at the first character that starts no key, and says nothing
        entries = openstep_plist.loads(source if is_enclosed else f"{{{source}\n}}")
    except openstep_plist.ParseError as error:
        cause = str(error).replace("Expected terminating '}' for dictionary", "no key starts")
        raise Malformed(
            None, f'the strings file is not valid ({cause}). Write its entries as "key" = "text";'
        ) from error
    for name, value in _statements(tokens):
        if isinstance(text := entries.get(key := openstep_plist.loads(name[0])), str):
            quote = int(value[0][0] in "\"'")
            text = text.encode(errors="replace").decode()
            yield Block(value.start() + quote, value.end() - quote, text, "entry", key, syntax="apple")
