"""The strings of Apple's .strings files."""

import re
from collections.abc import Iterator

import openstep_plist

from ..blocks import Block, Malformed

_STRING, _COMMENT = r'"(?:[^"\\]|\\.)*+"', r"/\*.*?(?:\*/|\Z)|//[^\n]*"
_MOST_BRACKETS = 1000  # a strings file needs none, and the parser follows them until the process dies


def apple_entries(source: str) -> Iterator[Block]:
    if len(re.findall(r"[({]", re.sub(f"{_COMMENT}|{_STRING}", "", source, flags=re.DOTALL))) > _MOST_BRACKETS:
        raise Malformed(None, 'it holds nested values. Write its entries as "key" = "text";')
    try:
        entries = openstep_plist.loads(source)
    except openstep_plist.ParseError as error:
        raise Malformed(None, f"the strings file is not valid ({error}). Mend it.") from error
    if not isinstance(entries, dict):
        raise Malformed(None, 'it has no entries. Write them as "key" = "text";')
    for found in re.finditer(rf"{_COMMENT}|({_STRING}|[\w.$/:-]++)\s*=\s*({_STRING})", source, re.DOTALL):
        if found[1] and isinstance(text := entries.get(key := openstep_plist.loads(found[1])), str):
            yield Block(found.start(2) + 1, found.end(2) - 1, text, "entry", key)
