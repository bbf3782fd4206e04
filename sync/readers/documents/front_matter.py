"""The title and the description in a page's front matter, YAML or TOML."""

import re
import tomllib
from collections.abc import Iterator

from ..blocks import Block, Malformed
from ..catalogues.yaml import yaml_strings
from .html import html_blocks

FRONT_MATTER = re.compile(r"\A(---|\+\+\+) *\n(?=\s*(?:#.*\n\s*)*[\w\[\"'-][\w.\"'-]* ?[:=\]])((?s:.)*?)\n\1 *$", re.M)
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_PROSE = ("title", "description")


def front_matter_blocks(found: re.Match[str]) -> Iterator[Block]:
    """`found` is a match of `FRONT_MATTER`. A value may hold markup."""
    for block in _values(found):
        yield block._replace(text=" ".join(one.text for one in html_blocks(_LINK.sub(r"\1", block.text))))


def _values(found: re.Match[str]) -> Iterator[Block]:
    padded = " " * (found.start(2) - 1) + "\n" + found[2]  # with the page's offsets and lines
    if found[1] == "---":
        yield from (one._replace(role=one.name, name="") for one in yaml_strings(padded) if one.name in _PROSE)
        return
    try:
        values = tomllib.loads(padded)
    except tomllib.TOMLDecodeError as error:
        raise Malformed(None, f"the front matter is not valid TOML: {error}. Mend it.") from error
    for key in re.finditer(rf"^({'|'.join(_PROSE)}) *=", padded, re.MULTILINE):
        if isinstance(value := values.pop(key[1], None), str):
            yield Block(key.end(), len(padded), value, key[1])
