"""The attributes that people read, in a tag of HTML, a component of JSX, or a shortcode."""

import html
import re
from collections.abc import Iterator

from ..blocks import GLOSS, Block, aside

TEMPLATE = re.compile(r"\{\{[^{}\n]*\}\}|\{%[^{}]*%\}|\{#[\w-]+\}|(`[^`]+`)")
_READ = frozenset(
    "title alt placeholder label caption description summary abbr aria-label aria-description aria-placeholder "
    "aria-roledescription aria-valuetext aria-braillelabel aria-brailleroledescription".split()
)
_ATTRIBUTE = re.compile(
    r"""(?<![\w:@.-])([\w:@.-]++)\s*+=\s*+(?:(?:\{\s*+)?(?:"([^"]*+)"|'([^']*+)'|`([^`]*+)`)|([^\s"'<>{}=`]++))"""
)
_BOX = re.compile(r"(?i)\W*(?:alert|aside|admonition|callout|notice|hint)\b")
_TERM = re.compile(r"(?i)<(?:abbr|dfn|acronym)\s")
_SHOWN_ELSEWHERE = re.compile(r"(?:og|twitter):(?:title|description|image:alt)|keywords|application-name")


def image_name(source: str) -> str:
    """What pairs two images' texts: the name of the file, in whichever folder each language keeps it."""
    return "alt " + source.rpartition("/")[2]


def attribute_blocks(tag: str, offset: int = 0) -> Iterator[Block]:
    """`tag` stands at `offset` in its source."""
    found = list(_ATTRIBUTE.finditer(tag))
    facts = {one[1].lower(): one[one.lastindex or 0] for one in found}
    purpose = facts.get("property") or facts.get("name", "")
    shown = {
        "value": facts.get("type", "").lower() in ("button", "submit", "reset") and tag[1:7].lower() != "button",
        "content": tag[1:5].lower() == "meta" and _SHOWN_ELSEWHERE.fullmatch(purpose),
    }
    for one in found:
        if (name := one[1].lower()) in _READ or shown.get(name):
            start, end = one.span(one.lastindex or 0)
            text = TEMPLATE.sub(lambda part: part[1] or " ", html.unescape(tag[start:end]))
            name = image_name(facts.get("src", "")) if name == "alt" else purpose if name == "content" else name
            block = aside(offset + start, offset + end, text, GLOSS if _TERM.match(tag) else name)
            yield block._replace(role="label") if name == "title" and _BOX.match(tag) else block
