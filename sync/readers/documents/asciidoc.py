"""The blocks of AsciiDoc, by way of the DocBook that the program `asciidoc` makes of it in its safe mode."""

import re
import subprocess
import sys
from collections.abc import Iterator

from ...locating import blanked, placed
from ..blocks import Block, Malformed, aside, unread
from .attributes import image_name
from .html import html_blocks

_BRACE = "\ue000"  # the program drops a line that names an attribute which it does not know
_SECONDS, _CHARACTERS_A_SECOND = 20, 2000  # many times its usual need; unclosed marks can keep the program for hours
_TITLE = re.compile(r"\A(?:\s*+//.*+\n)*+\s*+= +(.+)(?:\n.+)*+")
_NOT_FOR_THE_PROGRAM = re.compile(
    r"^(?:(?:include\d?|ifn?def|ifeval|endif|sys\d?|eval|template|toc)::.*|:!?[\w-]+!?:.*"
    r"|\[(?!(?:NOTE|TIP|WARNING|IMPORTANT|CAUTION)\]|\[|cols=|options=).*\] *)$",
    re.MULTILINE,
)
"""Other files, conditions, settings, and styles, some of which would run a filter."""
_FENCE = re.compile(r"^```.*$", re.MULTILINE)
_NOT_SHOWN = re.compile(
    r"^(-{4,}|\.{4,}|/{4,})\n(?s:.)*?^\1$|^//.*|^\[.*\] *$|^\w+::\S.*|\b(?:link|xref):\S*?(?=\[)", re.M
)
_QUOTED = re.compile(r"^(-{4,}|\.{4,}|/{4,}|```).*\n(?s:.)*?^\1$|^//.*", re.MULTILINE)
_STYLE, _ABOVE = re.compile(r"(?:\[(?:source)?, *|```)([\w+#]+).*\n(?:-{4,}\n)?\W*\Z"), 200
_IMAGE = re.compile(r"\b(image|icon|video)::?([^\s\[]{1,2000}+)\[([^\]\[\n]*+)\]")
_ATTRIBUTE = re.compile(r' *+(?:([\w-]++) *+= *+)?(?:"([^"]*+)"|([^,]*+)),?')
_HTML = {"title": "h2", "simpara": "p", "para": "p", "listitem": "li", "term": "dt", "row": "tr", "entry": "td"}
_HTML |= dict.fromkeys(("screen", "programlisting", "literallayout"), "pre") | {"literal": "code", "ulink": "a"}
_HTML |= dict.fromkeys(("emphasis", "link", "xref", "phrase", "superscript", "subscript", "anchor"), "span")
_HTML |= dict.fromkeys(("mediaobject", "inlinemediaobject", "indexterm"), "math")


def _docbook(source: str) -> str:
    command = [sys.executable, "-I", "-X", "utf8", "-m", "asciidoc", "--safe", "-s", "-b", "docbook45", "-o", "-", "-"]
    seconds = _SECONDS + len(source) // _CHARACTERS_A_SECOND
    try:
        done = subprocess.run(command, input=source, capture_output=True, encoding="utf-8", timeout=seconds)
    except subprocess.TimeoutExpired as error:
        cause = f"the AsciiDoc was not read within {seconds} s. Look for many marks that are not closed."
        raise Malformed(0, cause) from error
    failure = re.search(r"(?:FAILED|ERROR): (?:<stdin>: line (\d+): )?(?!.*(?:level|section title))(.*)", done.stderr)
    if failure:
        raise Malformed(int(failure[1] or 0), f"the AsciiDoc cannot be read ({failure[2]}). Mend it.")
    return done.stdout


def asciidoc_blocks(source: str) -> Iterator[Block]:
    if title := _TITLE.match(source):
        yield Block(*title.span(1), title[1], "heading")
        source = blanked(title) + source[title.end() :]
    if description := re.search(r"^:description: *(.+)", title[0] if title else "", re.MULTILINE):
        yield Block(*description.span(1), description[1], "description")
    plain = _FENCE.sub("----", _NOT_FOR_THE_PROGRAM.sub("", source)).replace("{", _BRACE)
    page = re.sub(r"(?<=<)(/?)(\w+)( url=)?", _html_tag, _docbook(re.sub(r"^ +$", "", plain, flags=re.MULTILINE)))
    blocks = list(html_blocks(page.replace(_BRACE, "{")))
    yield from placed([one for one in blocks if one.role not in ("code", "attribute")], _NOT_SHOWN.sub(blanked, source))
    for block in placed([one for one in blocks if one.role == "code"], source):
        style = _STYLE.search(source, max(0, block.start - _ABOVE), block.start)
        yield block._replace(name=style[1]) if style else block
    yield from _beside(_QUOTED.sub(blanked, source))


def _beside(source: str) -> Iterator[Block]:
    """An image's first attribute is its alternative text."""
    for found in _IMAGE.finditer(source):
        for at, one in enumerate(_ATTRIBUTE.finditer(source, *found.span(3))):
            if (name := one[1] or ("alt" if not at and found[1] == "image" else "")) in ("alt", "title", "caption"):
                text = one.lastindex or 0
                yield aside(*one.span(text), one[text], image_name(found[2]) if name == "alt" else name)
    yield from (unread("included file", one.start()) for one in re.finditer(r"^include::", source, re.MULTILINE))


def _html_tag(found: re.Match[str]) -> str:
    return found[1] + _HTML.get(found[2], "div") + (" href=" if found[3] else "")
