"""ICU's MessageFormat. ICU itself says whether a message is valid, but gives no tree, which is built here."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from icu4py.messageformat import MessageFormat

from .parts import Argument, Choice, Escape, Part, Parts, Refused, Syntax

_SPACE = "\t-\r \x85\u200e\u200f\u2028\u2029"
_GAP, _NAME = f"[{_SPACE}]*+", f"[^{_SPACE},{{}}]++"
_HEAD = re.compile(rf"\{{{_GAP}(?P<name>{_NAME}){_GAP}(?:,{_GAP}(?P<type>\w+){_GAP},?)?")
_OFFSET = re.compile(rf"{_GAP}offset:{_GAP}([-+]?[0-9.]+)")
_SELECTOR = re.compile(rf"{_GAP}(?:\}}|({_NAME}){_GAP}\{{)")
_IN_STYLE = re.compile(r"'[^']*+'|[{}]")
_QUOTED = r"''|'(?=[{}%s])(?:[^']|'')*+'?|"
_SPECIAL = {
    (is_quoting, is_counted): re.compile((_QUOTED % sign if is_quoting else "") + f"[{{}}{sign}]")
    for is_quoting in (False, True)
    for is_counted, sign in ((False, ""), (True, "#"))
}
_KINDS = {"plural": "plural", "selectordinal": "ordinal", "select": "select"}
_CAUSES = {
    "U_DEFAULT_KEYWORD_MISSING": "it has no branch `other`",
    "U_UNMATCHED_BRACES": "its braces do not match",
    "U_ILLEGAL_ARGUMENT_ERROR": "it has no such type of argument",
}
_NUMBERS = {"", "number", "count"}


def style_type(kind: str, style: str) -> str:
    """What an argument is printed as. Java has the same styles."""
    style = re.sub(r"'[^']*'", "", style).strip()
    if kind in ("date", "time"):
        return kind if style.lower() in ("", "short", "medium", "long", "full") else "date or time"
    if kind != "number":
        return kind and "number"
    if found := re.search(r"(?i)currency(?:/\w+)?|(?:measure-)?unit/[\w-]+|percent|[¤%]", style):
        return {"¤": "currency", "%": "percent"}.get(found[0], found[0].lower())
    return "number" if style.lower() in ("", "integer") or re.search(r"^::|[#0@]", style) else style


def fits(given: str, wanted: str) -> bool:
    """`#` is `count`, or `rest` after an offset. A pattern of the translator's own may print a date or a time."""
    both = {given, wanted}
    is_moment = "date or time" in both and both <= {"date", "time", "date or time"}
    return (
        len(both) == 1 or both <= _NUMBERS or both == {"rest", "count"} or is_moment or (given, wanted) == ("date", "")
    )


class _Reader:
    """Of a message that ICU has accepted."""

    def __init__(self, text: str, is_quoting: bool) -> None:
        self.text, self.at, self.is_quoting = text, 0, is_quoting

    def parts(self, count: Argument | None = None, is_nested: bool = False) -> Iterator[Part]:
        """`count` is what `#` stands for."""
        while found := _SPECIAL[self.is_quoting, bool(count)].search(self.text, self.at):
            yield self.text[self.at : found.start()]
            self.at = found.end()
            if found[0] == "}" and is_nested:
                return
            if found[0] == "{":
                yield self._argument(found.start(), count)
            elif found[0][0] == "'":
                prints = re.sub(r"'(')?", r"\1", found[0])
                yield Escape(found[0], prints, bool(re.match(r"'(?:\{\s*\w+\s*[,}]|#[^'])", found[0])))
            else:
                yield count if count and found[0] == "#" else found[0]
        yield self.text[self.at :]

    def _next(self, pattern: re.Pattern[str], start: int | None = None) -> re.Match[str]:
        if not (found := pattern.match(self.text, self.at if start is None else start)):
            raise Refused("refuses the message")
        self.at = found.end()
        return found

    def _argument(self, start: int, count: Argument | None) -> Part:
        head = self._next(_HEAD, start)
        name, kind, depth = head["name"], (head["type"] or "").lower(), 1
        if kind in _KINDS:
            return self._choice(name, _KINDS[kind], count)
        for found in _IN_STYLE.finditer(self.text, self.at):
            self.at, depth = found.end(), depth + {"{": 1, "}": -1}.get(found[0], 0)
            if not depth:
                break
        style = self.text[head.end() : self.at - 1]
        return Argument(self.text[start : self.at], name, style_type(kind, style), f"{{{name}}}")

    def _choice(self, name: str, kind: str, count: Argument | None) -> Choice:
        """In ICU, `#` is text inside a `select`, even one that stands in a plural."""
        offset, branches = float(self._next(_OFFSET)[1]) if _OFFSET.match(self.text, self.at) else 0, {}
        if kind != "select":
            count = Argument(f"{{{name}}}", name, "rest" if offset else "count")
        elif self.is_quoting:
            count = None
        while selector := self._next(_SELECTOR)[1]:
            branches.setdefault(selector, tuple(filter(None, self.parts(count, True))))
        return Choice(name, kind, branches, offset=offset)


def _parse(text: str, is_quoting: bool) -> Parts:
    if "{" in text:
        try:
            MessageFormat(text if is_quoting else text.replace("'", "''"), "en")
        except (ValueError, RuntimeError) as error:
            cause = next((cause for code, cause in _CAUSES.items() if code in str(error)), "it is not well-formed")
            raise Refused(f"refuses the message, as {cause}") from error
    return tuple(filter(None, _Reader(text, is_quoting).parts()))


ICU = Syntax("ICU", partial(_parse, is_quoting=True), mistyped="prints it as another kind of value", fits=fits)
BRACES = replace(ICU, runtime="the program", parse=partial(_parse, is_quoting=False), needs_arguments=True)
