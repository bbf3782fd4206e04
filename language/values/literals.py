"""What a translation must keep to the letter: links, code, placeholders, versions and identifiers."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

_LINK = r"""(?i:\b(?:https?|ftp)://|\bwww\.)(?:[-\w.~:/?\#@!$&*+,;=%]|\([-\w.~%]*\)|\{\w+\})+(?<![.,;:!?*])
    | (?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"""
_TARGET = r"""(?<=\]\()(?![a-z]+://|\#)(?=[^\s()]*[/.])[-\w.~:/?\#@&=+]+(?=\)|\ ")
    | (?<=[^\W\d]\]\[)[A-Za-z][\w-]+(?=\])"""  # of a Markdown link, where that is no URL
_PRINTF = r"""(?<![\d%])%(?:\((?P<named>\w+)\)|(?P<place>\d{1,2})\$)?[-+\#0]?(?:\d\d?|\*)?(?:\.(?:\d\d?|\*))?
    (?:hh?|ll?|z)?(?P<type>[sdiufxXcr@]|[eEgG](?![a-z]))"""
_PATTERN = regex.compile(
    rf"""(?!(?<=\w)\w|[A-Za-z]*+\s) (?:  # none starts inside a word or is a plain one, and most places end here
    (?P<code>(?P<ticks>`+)(?!['\s])[^`\n]+?(?P=ticks)(?!`)|(?u:<code>.+?</code>))
    | (?P<link>{_LINK} | {_TARGET})
    | (?P<printf>{_PRINTF}) | %%
    | (?P<choice>\{{\s*(?P<argument>\w+)\s*,\s*(?:plural|select|selectordinal)\s*,)
    | (?P<placeholder>\{{\{{[^{{}}\n]{{1,80}}\}}\}} | \{{%[^{{}}\n]{{1,80}}%\}} | \$[A-Za-z_]\w\w+\b(?<!\$[A-Z]{{2,3}})
        | [$%\#]?\{{\s?[\w.\[\]]*(?:![rsa])?(?::[^{{}}\s]{{0,20}}|\s*,\s*(?:number|date|time)[^{{}}]{{0,40}})?\s?\}}
        | (?<=(?<![\w%])(?<!\d\s))%[1-9](?![\w.,'’%]))
    | (?P<tag><(?P<name>/?(?:[A-Za-z][\w:-]*|\d+))(?:\s+[\w:-]+\s*=[^<>]*)?\s*/?>)
    | (?P<version>(?<![\w.])(?:[vV]\d+(?:\.\d+)+|\d+(?:\.\d+){{2,}})
        (?:-?(?:a|b|rc|alpha|beta)\.?\d*)?(?::\d+)?(?!\w|[.,]\d))
    | (?P<identifier>(?<![\w-])(?:--[a-z][\w-]*\w | \w+(?:[./]\w+)*_\w+(?:[./]\w+)*
        | [A-Z]+-?\d+(?:-?[A-Z\d]+)*(?![.,]\d)
        | (?:~|\.\.?)?(?<![<>])/[\w.-]+(?:/[\w.-]*\w)+ | [\w-]+\.(?:[a-z][a-z\d]{{1,3}}))(?!\w)))""",
    regex.VERBOSE | regex.ASCII,
)
_SIGN = re.compile(r"[`<%{$@_/.0-9-](?:(?<![.0-9-])|(?<=--)|(?<=[A-Z][0-9])|(?<=[A-Z]-[0-9])|(?<=[\w-]\.)\S)|\]\[")
"""Every literal has one of these, which is ten times as quick to look for."""
_GROUPED = regex.compile(
    r"\d{1,3}(?:\.\d{3})+|\d\d?\.\d\d?\.\d{4}|\d{4}\.\d\d?\.\d\d?|\d\d\.\d\d\.\d\d|(?:\d\d\.){4}\d\d"
)
_BRANCH = regex.compile(r"(?:\b(?:zero|one|two|few|many|other|male|female)|=\d+)\s*$")
_BARE_WORD = regex.compile(r"<(?!(?:br|hr|p|li|a|b|i|u|em|strong|span|div)>)[A-Za-z][\w-]*>")
ARGUMENT_NUMBER = regex.compile(r"(?<=%)\d\d?\$(?=[-+#\d.hlz]*[sdiufxXceEgG@])")
"""The "2$" of "%2$s", which only says where the argument is."""
_NAMED = regex.compile(r"%\(\w+\)\w|\{\w+\}")
_ROLE = regex.compile(r"(?r)(?::(?P<name>[a-z][\w:+-]{0,40}):|\{(?P<name>[a-z][\w:+-]{0,40})\})")
_REFERENCE, _LABELLED = re.compile(r"__?(?!\w)", re.ASCII), re.compile(r"<([^<>]+)>`$")
_IN_WORDS = frozenset("abbr dfn emphasis guilabel index menuselection strong sub sup term title-reference".split())
_ALIKE = {"i": "d", "u": "d"}


class Literal(NamedTuple):
    """`kind` is `link`, `code`, `placeholder`, `version` or `identifier`. Equal ones have one `value`."""

    start: int
    end: int
    kind: str
    value: str


def _value(found: regex.Match[str], kind: str) -> str:
    if kind == "code":
        return " ".join(found[0].strip("`").removeprefix("<code>").removesuffix("</code>").split())
    if kind == "link":
        return found[0].removesuffix("/") if "/" in found[0] else found[0].lower()
    if kind == "tag":  # its attributes may be translated, but for the arguments in them
        return f"<{' '.join([found['name'].lower(), *sorted(_NAMED.findall(found[0]))])}>"
    if kind == "choice":
        return f"{{{found['argument']}}}"
    if kind == "placeholder":
        return regex.sub(r",(?:number|date|time).*(?=\})", "", "".join(found[0].split()))
    return found[0].lstrip("vV") if kind == "version" else found[0]


def _interpreted(text: str, start: int, end: int) -> list[Literal] | None:
    """Of a role or a link of reStructuredText only the target must stay. None for other code between backticks."""
    role = _ROLE.match(text, max(0, start - 50), start)
    is_link = text[start - 1 : start] != "_" and _REFERENCE.match(text, end)
    if not (role or is_link):
        return None
    if target := _LABELLED.search(text, start, end):
        if "://" in target[1] or target[1].startswith("mailto:"):
            return [Literal(*target.span(1), "link", target[1].removesuffix("/"))]
        return [Literal(*target.span(1), "code", target[1].lstrip("~!").removesuffix("_"))]
    is_prose = not role or role["name"] in _IN_WORDS
    return [] if is_prose else [Literal(start, end, "code", " ".join(text[start + 1 : end - 1].lstrip("~!").split()))]


def may_have_literals(text: str) -> bool:
    return bool(_SIGN.search(text))


def literals(text: str) -> Iterator[Literal]:
    """An argument that has no name or number is known by its place: "%s %d" is "%2$d %1$s"."""
    unnamed, has_choice = 0, False
    for found in _PATTERN.finditer(text) if may_have_literals(text) else ():
        kind = found.lastgroup
        has_choice |= kind == "choice"
        is_branch = has_choice and kind == "placeholder" and _BRANCH.search(text, 0, found.start())
        if not kind or is_branch or (kind == "version" and _GROUPED.fullmatch(found[0])):
            continue
        if found["ticks"] == "`" and (targets := _interpreted(text, *found.span())) is not None:
            yield from targets
            continue
        value = _value(found, kind)
        if kind == "tag" and _BARE_WORD.fullmatch(found[0]) and f"</{found['name']}>" not in text:
            continue  # <file name> is often translated
        if kind == "printf":
            unnamed += not (found["named"] or found["place"])
            value = f"%{found['named'] or found['place'] or unnamed}{_ALIKE.get(found['type'], found['type'])}"
        elif value[:2] in ("{}", "{:", "{!"):
            value, unnamed = f"{{{unnamed}{value[1:]}", unnamed + 1
        yield Literal(*found.span(), "placeholder" if kind in ("printf", "choice", "tag") else kind, value)


def without_literals(text: str, found: Sequence[Literal]) -> str:
    """Code and addresses are in no language."""
    ends = [0, *(at for one in found for at in (one.start, one.end)), len(text)]
    return " ".join(text[start:end] for start, end in zip(ends[::2], ends[1::2]))
