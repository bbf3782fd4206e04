"""printf, as C, Apple's Foundation, Python and Java each have it, and as they all do."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count

from .parts import Argument, Escape, Part, Parts, Refused, Syntax, arguments, split

_PLACE, _STAR = r"(?:(?P<place>0*[1-9][0-9]{0,3})\$)?", r"\*(?:0*[1-9][0-9]{0,3}\$)?"
_WIDTHS = rf"(?P<widths>(?:{_STAR}|[0-9]*+)(?:\.(?:{_STAR}|[0-9]*+))?)"
_DIRECTIVES = {
    "c": rf"{_PLACE}[-+ #0'I]*+{_WIDTHS}(?P<size>[hlLqjzZt]*+)(?P<type>[%mcCsSdiuoxXeEfFgGaApn]|<PRI[diuoxX]\w+>)",
    "apple": rf"{_PLACE}(?:#@(?P<name>\w+)@|(?P<own>arg)|[-+ #0']*+{_WIDTHS}(?P<size>[hlLqjzt]*+)"
    r"(?P<type>[%@cCsSdDiuUoOxXeEfFgGaAp]))",
    "python": r"(?:\((?P<name>(?:[^()]|\([^()]*\))*+)\))?[-+ #0]*+"
    r"(?P<widths>(?:\*|[0-9]*+)(?:\.(?:\*|[0-9]*+))?)[hlL]?(?P<type>[diouxXeEfFgGcrsa])",
    "java": rf"{_PLACE}(?P<again><)?(?:(?:(?:-(?=[1-9]))?[0-9]*+(?<!%0)(?:\.[0-9]+)?(?=[bBhHsScC]))"
    r"|(?:[+ ,(#]|[-0](?=[-+ ,(#0]*[1-9]))*+[0-9]*+(?:\.[0-9]+(?=[eEfgGaA]))?(?=[doxXeEfgGaAtT]))"
    r"(?P<type>[tT][a-zA-Z]|[a-zA-Z])|(?P<line>n)",
    "any": rf"(?:\[(?P<index>[1-9][0-9]?)\]|{_PLACE})[-+ #0']*+{_WIDTHS}(?:hh?|ll?|[Lzt](?=[diuxXf]))?"
    r"(?P<type>[@bcdeEfFgGijopqsStTuvwxX])",
}
_PATTERNS = {name: re.compile(rf"%(?:%|{own}|(?P<wrong>[^\s%]{{0,3}}))") for name, own in _DIRECTIVES.items()}
_CLASSES = {"di": "d", "uoxX": "u", "eEfFgGaA": "f"}
_ALIKE = {
    "c": _CLASSES | {"C": "lc", "S": "ls"},
    "apple": _CLASSES | {"D": "d", "UO": "u"},
    "python": {"diouxX": "d", "eEfFgG": "f", "rs": "s"},
    "java": {"doxX": "d", "eEfgGaA": "f", "sShHbB": "s", "C": "c", "tT": "t"},
    "any": {"diuoxX": "d", "eEfFgG": "f", "qS": "s"},
}
_SIZES = {"L": "ll", "q": "ll", "Z": "z"}


def _type(dialect: str, conversion: str, size: str) -> str:
    """The size counts where it says how many bytes are read."""
    if conversion.startswith("<PRI"):
        conversion, size = conversion[4], conversion[5:-1]
    kind = next((kind for letters, kind in _ALIKE[dialect].items() if conversion[0] in letters), conversion)
    size = "ll" if dialect == "apple" and size in ("l", "z", "t") and kind != "f" else _SIZES.get(size, size)
    is_sized = kind in ("d", "u", "n") or (kind == "f" and size == "ll") or (kind in ("c", "s") and size == "l")
    return size + kind if is_sized else kind


def _parse(dialect: str, refusal: str, text: str) -> Parts:
    places, last, has_words = count(1), "", any(map(str.isalpha, text))

    def read(found: re.Match[str]) -> Iterator[Part]:
        nonlocal last, places
        group: Callable[[str], str | None] = found.groupdict().get
        if group("wrong") is not None:
            raise Refused(refusal, found[0])
        if found[0] == "%%" or group("line") or group("type") in ("%", "m"):
            yield Escape(found[0], "%" if found[0].endswith("%") else " ")
            return
        for number in re.findall(r"\*([0-9]*)", group("widths") or ""):
            yield Argument("", str(int(number) if number else next(places)), "d", found[0])
        if group("own"):  # the value of a String Catalog's substitution, which has taken its place already
            yield Argument(found[0], "arg", shown="{arg}")
            return
        place, conversion = group("place") or group("index"), group("type")
        last = last if group("again") else str(int(place) if place else next(places))
        places = count(int(last) + 1) if group("index") else places  # Go goes on from there
        if name := group("name"):
            yield Argument(found[0], name, _type(dialect, conversion, "") if conversion else "", _shown(found, name))
        else:
            shown = _shown(found, last) if has_words else found[0].replace("@", "s")  # the judge needs a letter
            yield Argument(found[0], last, _type(dialect, conversion or "d", group("size") or ""), shown)

    return split(text, _PATTERNS[dialect], read)


def _shown(found: re.Match[str], name: str) -> str:
    return f"{{{name}}}" if "#@" in found[0] or "<PRI" in found[0] else ""


def _unmixed(parts: Parts, sign: str, outcome: str) -> Parts:
    """All of its arguments have `sign`, or none has."""
    labels = [one.written or one.shown for one in arguments(parts)]
    if any(sign in one for one in labels):
        for label in (one for one in labels if sign not in one or re.search(r"\*(?![0-9])", one)):
            raise Refused(outcome, label)
    return parts


def _c(text: str, dialect: str = "c") -> Parts:
    parts = _unmixed(_parse(dialect, "has no such directive", text), "$", "takes all arguments numbered, or none")
    found = {int(one.name): one for one in arguments(parts) if one.name.isdigit()}
    if found and max(found) > len(found):
        lacking = min(set(range(1, len(found) + 2)) - found.keys())
        raise Refused(f"cannot reach it without argument {lacking}", found[max(found)].written)
    return parts


def _python(text: str) -> Parts:
    parts = _parse("python", "raises ValueError", text)
    return _unmixed(parts, "%(", "takes all arguments named, or none")


_CRASH = "reads a value that is not there, and may crash"
_MISREAD = "reads a value of another type, and misprints or crashes"
C = Syntax("C", _c, beyond=_CRASH, mistyped=_MISREAD, needs_arguments=True)
APPLE = replace(
    C, runtime="Foundation", parse=partial(_parse, "apple", "has no such directive"), unknown="finds no such variable"
)
PYTHON = Syntax(
    "Python",
    _python,
    unknown="raises KeyError",
    beyond="raises TypeError",
    unused="raises TypeError",
    mistyped="raises TypeError or misprints",
    fits=lambda given, wanted: wanted in (given, "s"),
    needs_arguments=True,
)
JAVA = replace(
    PYTHON,
    runtime="Java",
    parse=partial(_parse, "java", "throws IllegalFormatException"),
    beyond="throws MissingFormatArgumentException",
    unused="",
    mistyped="throws IllegalFormatConversionException",
)
ANY = Syntax(
    "printf",
    partial(_parse, "any", "has no such directive"),
    beyond="is given no value for it",
    mistyped="is given a value of another type",
    needs_arguments=True,
)
