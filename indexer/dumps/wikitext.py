"""Wikitext to prose, in time linear in the page's size.

Each pattern here stops at the next opening mark, so unclosed markup cannot make it scan twice, and
nesting is followed with a stack.
"""

import html
import re
from collections.abc import Callable, Collection

from ...language.codes import BY_WIKI
from ...language.grammar import GRAMMARS
from .templates import SUPERSCRIPT, expand

_GAP = "\0"  # stands where markup was removed, until it is known whether a space is needed
_DEEPEST = 40  # text nested deeper is dropped, which bounds how often a character is copied
_HIDDEN = (
    "ref references math chem ce gallery timeline source syntaxhighlight pre score imagemap table graph hiero "
    "mapframe maplink templatestyles templatedata includeonly inputbox categorytree indicator style script"
).split()
_OPENER = re.compile(rf"<(?:!--|({'|'.join(_HIDDEN)}|nowiki)(?![\w-])[^<>]*+>)", re.IGNORECASE)
_CLOSERS = {name: re.compile(rf"</{name}\s*+>", re.IGNORECASE) for name in (*_HIDDEN, "nowiki")}
_CLOSERS["comment"] = re.compile("-->")
_LITERAL = str.maketrans({mark: f"&#{ord(mark)};" for mark in "[]{}<>|'=*#:;_!"})
_BRACES = re.compile(r"(\{\{|\}\})")
_CALL_HEAD = re.compile(r"\A[^|\n]*+\|(?:[^|=\n]*+=[^|\n]*+\|)*+")
_STRAY_BAR = re.compile(r" \|++(?= |$)")
_PARAMETER = re.compile(r"\{\{\{[^{}]*+\}\}\}")
_BRACKETS = re.compile(r"(\[\[|\]\](?!\](?!\])))")
_PLAIN_LINK = re.compile(r"\[\[(?:[^\[\]|:]*+\|([^\[\]|]++)|([^\[\]|:]*+))\]\]")
_EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:|mailto:|//)[^\s\[\]]*+ ?([^\[\]\n]*+)\]")
_URL = re.compile(r"https?://[^\s<>\[\]|\0]*+")
_LANGUAGE_PREFIX = re.compile(r"[a-z]{2,3}(?:-[a-z]+){0,2}|simple")
# A dump does not list its namespaces' older names, so a file is also known by its ending.
_MEDIA = re.compile(r"\.(?:jpe?g|png|svg|gif|tiff?|webp|og[gv]|webm|wav|mp3|pdf)\s*$", re.IGNORECASE)
_INLINE_TAGS = "a b i u s em strong span font small big sub sup tt code var abbr cite q del ins strike bdi kbd mark"
_BLOCK_TAGS = (
    "br p div center blockquote poem li ul ol dl dt dd hr tr td th caption tbody h1 h2 h3 h4 h5 h6 section "
    "noinclude onlyinclude nowiki ruby rb rt rp wbr time samp dfn"
)
_TAG_NAMES = "|".join(_BLOCK_TAGS.split() + _HIDDEN)
_TAG = re.compile(rf"<\/?(?:({_INLINE_TAGS.replace(' ', '|')})|{_TAG_NAMES})(?:[\s/][^<>]*+)?>", re.IGNORECASE)
_EXPONENT = re.compile(r"<sup>([-−+]?\d++)</sup>")
_SWITCH = re.compile(r"__[A-ZÄÖÜ_]{3,40}__")
_QUOTES = re.compile(r"''+")
_GAP_BEFORE_WORD = re.compile(r"\0(?=\w)")
_GAP_BEFORE_STOP = re.compile(r" \0++(?=[,.;)])")
_EMPTIED = re.compile(r"\((?:[\s\0,;:/–-]*+\)|[\s\0,;:]++)")
_ALL_NAMESPACES = frozenset().union(*(row.namespaces for row in GRAMMARS.values()))


def _without_hidden(text: str) -> str:
    """Drop comments and the tags whose content is no prose; make the content of `nowiki` literal."""
    kept, position, unclosed = [], 0, set()
    while opener := _OPENER.search(text, position):
        kept.append(text[position : opener.start()])
        name, position = (opener[1] or "comment").casefold(), opener.end()
        if name not in unclosed and name in _CLOSERS and not opener[0].endswith("/>"):
            closer = _CLOSERS[name].search(text, position)
            if closer and name == "nowiki":
                kept.append(text[position : closer.start()].translate(_LITERAL))
            if closer:
                position = closer.end()
            elif name == "comment":  # MediaWiki hides the rest of the page too
                position = len(text)
            else:
                unclosed.add(name)
        if name not in ("comment", "nowiki"):
            kept.append(_GAP)
    kept.append(text[position:])
    return "".join(kept)


def _innermost_first(text: str, marks: re.Pattern[str], opener: str, show: Callable[[str], str]) -> str:
    """Replace each bracketed body by `show(body)`. Marks without a partner are dropped."""
    first, *rest = marks.split(text)
    kept, starts = [first], []
    for mark, following in zip(rest[::2], rest[1::2]):
        if mark == opener:
            starts.append(len(kept))
            kept.append(_GAP)
        elif starts:
            start = starts.pop()
            shown = show("".join(kept[start + 1 :])) if len(starts) < _DEEPEST else ""
            kept[start:] = [shown or _GAP]
        else:
            kept.append(_GAP)
        kept.append(following)
    for start in starts:  # what was never closed is shown, but for its name and options
        kept[start + 1] = _CALL_HEAD.sub("", kept[start + 1], count=1)
    return "".join(kept)


def _unlink(text: str) -> str:
    return "".join(filter(None, _PLAIN_LINK.split(text)))


def _without_tables(text: str) -> str:
    """Drop tables, and the rows of tables that a template opened. A heading ends a table left open."""
    kept, depth = [], 0
    for line in text.split("\n"):
        start = line.lstrip(" \t:\0")[:2]
        if start == "{|":
            depth += 1
        elif start == "|}":
            depth = max(0, depth - 1)
        elif start == "==":
            depth = 0
        if not depth and start and start[0] not in "|!":
            kept.append(line)
    return "\n".join(kept)


def _without_quotes(line: str) -> str:
    """Drop bold and italic marks. As in MediaWiki, l'''Iliade'' is an apostrophe and italics."""
    if "'''" in line:
        runs = [len(run) for run in _QUOTES.findall(line)]
        if (runs.count(2) + runs.count(5)) % 2 and (runs.count(3) + runs.count(4) + runs.count(5)) % 2:
            line = re.sub(r"(?<=\w)'''(?=\w)", "&#39;", line, count=1)
        if 4 in runs:
            line = re.sub(r"(?<!')''''(?!')", "&#39;", line)
    return _QUOTES.sub("", line)


def _tidy(line: str) -> str:
    line = line.strip(" \t\r=") if line.startswith("=") else line.lstrip(" \t*#:;")
    if line.startswith("----"):
        line = line.lstrip("-")
    if "''" in line:
        line = _without_quotes(line)
    if " |" in line:  # between the cells of a row that has no table
        line = _STRAY_BAR.sub(" ;", line)
    if "&" in line:
        line = html.unescape(line) if "&#" not in line else html.unescape(re.sub(r"&#\d{8,}", " ", line))
    if _GAP in line:
        line = _GAP_BEFORE_WORD.sub(" ", _GAP_BEFORE_STOP.sub("", line)).replace(_GAP, "")
    if "  " in line or "\xa0" in line or "\t" in line:
        line = " ".join(line.split())
    return line.strip()


class Cleaner:
    """Turns one wiki's pages into prose. `namespaces` are its names for files and categories."""

    def __init__(self, lang: str, namespaces: Collection[str] = ()) -> None:
        self.lang = lang
        self._hidden = _ALL_NAMESPACES | {name.casefold() for name in namespaces}

    def clean(self, text: str) -> tuple[str, dict[str, str]]:
        """A page's paragraphs, one a line, and the titles that it links to in the built-in languages."""
        links: dict[str, str] = {}
        text = _without_hidden(text)
        if "{{{" in text:
            text = _PARAMETER.sub(_GAP, text)
        text = _innermost_first(text, _BRACES, "{{", lambda body: expand(body, self.lang, _unlink))
        text = "".join(_EXTERNAL_LINK.split(_unlink(_without_tables(text))))
        text = _innermost_first(text, _BRACKETS, "[[", lambda body: self._link(body, links))
        text = _EXPONENT.sub(lambda power: power[1].translate(SUPERSCRIPT), text)
        text = _TAG.sub(lambda tag: "" if tag[1] else " ", text)
        text = _SWITCH.sub(_GAP, _URL.sub(_GAP, text))
        text = _EMPTIED.sub(lambda found: _GAP if found[0].endswith(")") else "(", text)
        lines = (_tidy(line) for line in text.split("\n"))
        return "\n".join(line for line in lines if any(map(str.isalnum, line))), links

    def _link(self, body: str, links: dict[str, str]) -> str:
        target, _, label = body.partition("|")
        prefix, colon, title = target.partition(":")
        prefix = prefix.strip()
        if colon and (prefix.casefold() in self._hidden or (prefix and _MEDIA.search(title))):
            return ""
        if colon and not label and _LANGUAGE_PREFIX.fullmatch(prefix):
            if prefix in BY_WIKI:
                links[BY_WIKI[prefix]] = title.strip()
            return ""
        if colon and not prefix:  # [[:Category:Rivers]] is shown as a link
            return label or title.rpartition(":")[2]
        return label.rpartition("|")[2] or target
