"""The strings of Apple's .strings files."""

import re
from collections.abc import Iterator

import openstep_plist

from ..blocks import Block, Malformed


def apple_entries(source: str) -> Iterator[Block]:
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
