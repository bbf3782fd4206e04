"""The title, the description and their kin in a page's front matter, YAML or TOML."""

import re
import tomllib
from collections.abc import Iterator

from ..blocks import Block, Malformed, aside
from ..catalogues.yaml import yaml_strings
from .html import html_text

FRONT_MATTER = re.compile(r"\A(---|\+\+\+) *\n(?=\s*(?:#.*\n\s*)*[\w\[\"'-][\w.\"'-]* ?[:=\]])((?s:.)*?)\n\1 *$", re.M)
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_PROSE = ("title", "description")
_BESIDE = re.compile(r"(?i)(?:.*[._-])?(?:[a-z]*title|description|summary|tagline|excerpt|caption|label|alt)")


def front_matter_blocks(found: re.Match[str]) -> Iterator[Block]:
    """`found` is a match of `FRONT_MATTER`. A value may hold markup."""
    for block in _values(found):
        if block.name in _PROSE or _BESIDE.fullmatch(block.name):
            text = html_text(_LINK.sub(r"\1", block.text))
            is_own = block.name in _PROSE
            yield Block(*block[:2], text, block.name) if is_own else aside(*block[:2], text, block.name)


def _values(found: re.Match[str]) -> Iterator[Block]:
    padded = " " * (found.start(2) - 1) + "\n" + found[2]  # with the page's offsets and lines
    if found[1] == "---":
        yield from yaml_strings(padded)
        return
    try:
        values = tomllib.loads(padded)
    except tomllib.TOMLDecodeError as error:
        raise Malformed(None, f"the front matter is not valid TOML: {error}. Mend it.") from error
    for key in re.finditer(r"^([\w-]+) *=", padded, re.MULTILINE):
        if isinstance(value := values.pop(key[1], None), str):
            yield Block(key.end(), len(padded), value, name=key[1])
