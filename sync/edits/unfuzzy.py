"""Clear the fuzzy mark of a PO file's entries that are still right."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import InputError
from ...files.outputs import output_file
from ...files.storage import StrPath
from ...files.text import plain_suffix
from ..checker import Checker
from ..formats import LARGEST_MEMORY, read_content
from ..project.options import Options

_FLAG = re.compile(rb"(?<=,)[ \t]*fuzzy[ \t]*,|,[ \t]*fuzzy(?=\s*$)")
_KEYWORD = re.compile(rb"\s*(?:msgctxt|msgid|msgid_plural|\")")


class Cleared(NamedTuple):
    """How many entries are fuzzy no more, and how many still are."""

    cleared: int
    left: int


def _clear(lines: list[bytes], at: int) -> None:
    """Take the flag off the entry whose source stands at this index. Its comments lie between it and the one before."""
    while at and _KEYWORD.match(lines[at]):
        at -= 1
    while at >= 0 and (comment := lines[at].removeprefix(b"\xef\xbb\xbf").lstrip())[:1] in (b"#", b""):
        if comment.startswith(b"#~"):
            break
        if comment.startswith(b"#,") and (rest := _FLAG.sub(b"", lines[at])) != lines[at]:
            lines[at] = rest[: rest.index(b"#")] if rest.rstrip().endswith(b"#") else rest
        at -= 1


def unfuzzy(
    file: StrPath, output: StrPath, langs: str | None = None, system: str | None = None, **options: Any
) -> Cleared:
    """Write the file with no other change. Only an entry with a `#| msgid` can be cleared."""
    if plain_suffix(file) != ".po":
        raise InputError(f"{file} is no .po file. Only those keep a fuzzy entry's earlier source.")
    if plain_suffix(output) != Path(output).suffix.lower():
        raise InputError(f"{output}: it would not be compressed. Give -o a name that ends in .po.")
    content = read_content(file, LARGEST_MEMORY)
    right, fuzzy = Checker(Options(system, **options)).entries.still_right(Path(file), content, langs)
    lines = content.splitlines(keepends=True)
    for message in right:
        _clear(lines, message.sources[0].lines[0] - 1)
    with output_file(output) as draft:
        draft.write_bytes(b"".join(lines))
    return Cleared(len(right), fuzzy - len(right))
