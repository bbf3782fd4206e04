"""The entries of JSON and YAML, each named by its path: `account.delete`, `days[0]`."""

import re
from collections.abc import Iterable, Iterator

from ....language.codes import same_language
from ..blocks import Block, Malformed

_CATEGORY = re.compile(r"(.+)[._](zero|one|two|few|many|other)")
_NOTE = re.compile(r"(.+)\.(?:description|placeholders\..+|comment|context)")
_MESSAGE = re.compile(r"(.+)\.(?:message|defaultMessage)")
_APART = re.compile(r"@@|@[^.]*\.|\$schema")  # ARB's facts about the file, and its notes on a key
_MOST_CHARACTERS = 40_000_000


def limited(strings: Iterable[Block]) -> Iterator[Block]:
    """An alias repeats a text, and a path the keys above it."""
    size = 0
    for block in strings:
        if (size := size + len(block.name) + len(block.text)) > _MOST_CHARACTERS:
            raise Malformed(None, f"its strings and their paths have over {_MOST_CHARACTERS:,} characters. Split it.")
        yield block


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


def tree_entries(strings: Iterable[Block], lang: str) -> Iterator[Block]:
    """Without a root that names the language, and without the notes for translators that ARB and others keep."""
    blocks = [block for block in strings if not _APART.match(block.name)]
    roots = {block.name.partition(".")[0] for block in blocks}
    if len(roots) == 1 and all("." in block.name for block in blocks) and same_language(min(roots), lang):
        blocks = [block._replace(name=block.name.partition(".")[2]) for block in blocks]
    messages = {found[1] for block in blocks if (found := _MESSAGE.fullmatch(block.name))}
    is_annotated = all(_MESSAGE.fullmatch(block.name) or _NOTE.fullmatch(block.name) for block in blocks)
    notes = {one for one in blocks if is_annotated and (note := _NOTE.fullmatch(one.name)) and note[1] in messages}
    return _with_plurals([block for block in blocks if block not in notes])
