"""`java.text.MessageFormat`, in which every lone apostrophe quotes. The tests hold this against Java's own."""

import re
from collections.abc import Iterator

from .icu import fits, style_type
from .parts import Argument, Escape, Part, Parts, Refused, Syntax, arguments, written

_REFUSAL = "throws IllegalArgumentException"
_SPECIAL = re.compile(r"''|'(?:[^']|'')*+'?|\{")
_INSIDE = re.compile(r"'[^']*+'?|[{}]")
_BRANCH = re.compile(r"((?:'[^']*+'?|[^'|])*+)(?:\||$)")
_LIMIT = re.compile(r"\s*([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+|∞))\s*([#<≤])((?:'[^']*+'?|[^'#<≤])*+)")
_DATE = re.compile(r"(?:'[^']*+'|[^'A-Za-z]|[GyMdkHmsSEDFwWahKzZYuXL])*+")
_AFFIX = r"(?:'[^']*+'|[^'#0,.;])*+"
_NUMBER = re.compile(
    rf"{_AFFIX}(?:(?:,?#)*+(?:,?0)*+(?:\.0*+#*+)?(?:E0+)?(?![#0,.]))(?:'[^']*+'|[^';])*+(?:;.*)?", re.S
)


def _unquoted(text: str) -> str:
    return re.sub(r"'(')?", r"\1", text)


def _choice(whole: str, name: str, style: str) -> Iterator[Part]:
    """A branch is unquoted once by the choice, and once more if it has an argument."""
    limits, texts, inner = list[tuple[float, bool]](), list[str](), list[Part]()
    for branch in filter(None, _BRANCH.findall(style)):
        if found := _LIMIT.fullmatch(branch):
            limits.append((float(found[1].replace("∞", "inf")), found[2] == "<"))
            parts = _parse(text) if "{" in (text := _unquoted(found[3])) else (text,)
            texts.append("".join(one.prints if isinstance(one, Escape) else written((one,)) for one in parts))
            inner += parts
        elif re.search("[#<≤]", branch) or "|" in style.partition(branch)[2]:
            raise Refused(_REFUSAL, branch)
    if not limits or limits != sorted(set(limits)):
        raise Refused(_REFUSAL if limits else "throws an exception, as the choice has no branch", whole)
    yield Escape(whole, " / ".join(texts), any(isinstance(one, Escape) and one.is_slip for one in inner))
    yield Argument("", name, f"choice {limits[0][0]}", whole, is_optional=True)
    yield from (
        Argument("", one.name, one.type, one.written or one.shown, one.is_optional) for one in arguments(tuple(inner))
    )


def _argument(whole: str) -> Iterator[Part]:
    place, kind, style = [*whole[1:-1].split(",", 2), "", ""][:3]
    kind = kind.strip(" \t\n\r").lower()
    if not re.fullmatch(r"\+?\d{1,4}", place) or kind not in ("", "number", "date", "time", "choice"):
        raise Refused(_REFUSAL, whole)
    name, own = str(int(place)), style_type(kind, style)
    if (own == "date or time" and not _DATE.fullmatch(style)) or (kind == "number" and not _NUMBER.fullmatch(style)):
        raise Refused(_REFUSAL, whole)
    yield from _choice(whole, name, style) if kind == "choice" else [Argument(whole, name, own, f"{{{name}}}")]


def _end(text: str, start: int) -> int:
    depth = 0
    for found in _INSIDE.finditer(text, start):
        if not (depth := depth + {"{": 1, "}": -1}.get(found[0], 0)):
            return found.end()
    raise Refused(_REFUSAL if depth == 1 else "drops the rest of the message", text[start:].split()[0])


def _parts(text: str) -> Iterator[Part]:
    at = 0
    while found := _SPECIAL.search(text, at):
        yield text[at : found.start()]
        if found[0] == "{":
            yield from _argument(text[found.start() : (at := _end(text, found.start()))])
        else:
            at, is_in_word = found.end(), text[found.start() - 1 : found.start()].isalpha() and found[0][1:2].isalpha()
            yield Escape(found[0], _unquoted(found[0]), is_in_word or bool(re.search(r"\{\d+[,}]", found[0])))
    yield text[at:]


def _parse(text: str) -> Parts:
    return tuple(filter(None, _parts(text)))


def _fits(given: str, wanted: str) -> bool:
    """A number under a choice's first limit takes the first branch."""
    if given.startswith("choice") and wanted.startswith("choice"):
        return float(wanted.split()[1]) <= float(given.split()[1])
    return fits(*("number" if one.startswith("choice") else one for one in (given, wanted)))


JAVA = Syntax(
    "Java", _parse, mistyped="misprints it, or throws an exception", fits=_fits, needs_arguments=True, stray="}"
)
