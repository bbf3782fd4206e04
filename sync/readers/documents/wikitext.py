"""The blocks of wikitext."""

from collections.abc import Iterator

import regex

from ....indexer.dumps.wikitext import Cleaner
from ...locating import blanked, placed
from ..blocks import Block

_NEVER_SHOWN = regex.compile(
    r"""(?(DEFINE)(?P<call>\{\{(?:[^{}]++|(?&call)|[{}](?![{}]))*+\}\})(?P<link>\[\[(?:[^\[\]]++|(?&link)|\[[^\[\]]*+\])*+\]\]))
    <ref[^<>]*(?<!/)>(?s:.){0,10000}?</ref> | ^(?:(?&call)|(?=\[\[\w++:)(?&link))[ ]*+$ | ^\{\|(?s:.)*?^\|\}
    | (?<=\[\[)[^\[\]|\n]*+\|""",
    regex.VERBOSE | regex.MULTILINE,
)
_ROLES = {"=": "heading", "*": "item", "#": "item", ";": "item"}


def wikitext_blocks(source: str, lang: str) -> Iterator[Block]:
    paragraphs = [Block(0, 0, text) for text in Cleaner(lang).clean(source)[0].splitlines()]
    for block in placed(paragraphs, _NEVER_SHOWN.sub(blanked, source)):
        line = source.rfind("\n", 0, block.start) + 1
        yield block._replace(role=_ROLES.get(source[line : line + 1], "paragraph"))
