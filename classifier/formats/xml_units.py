"""The units of TMX and of XLIFF 1 and 2."""

import re
from collections.abc import Iterator
from itertools import count
from typing import IO, Any

from ...files.text import xml_elements
from ...language.codes import language_pair
from .units import Text, Unit, declared_code

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_STANDING, _PAIRED = ("x", "ph"), ("bpt", "ept", "it", "ut", "bx", "ex", "sc", "ec")
_FORMATTING = re.compile(r"^(?:lb|pb|xlf:[lp]b|fmt|image)$|^(?:START|CLOSE|TAG)_|^LINE_BREAK|^</?\w")
_NOT_TRANSLATED, _FUZZY = ("new", "needs-translation"), ("needs-adaptation", "needs-l10n", "initial")


def _code(element: Any, numbers: Iterator[int]) -> str:
    """A code that stands for a value becomes a placeholder, so that its loss is found. Formatting is left out."""
    signs = (*(element.get(name, "") for name in ("ctype", "type", "subType", "id", "equiv")), element.text or "")
    if any(map(_FORMATTING.search, signs)) or element.get("canDelete") == "yes":
        return " "
    name = element.get("equiv") or element.get("id") or element.get("x") or str(next(numbers))
    return "{" + re.sub(r"\W", "_", name, flags=re.ASCII) + "}"


def _inline(element: Any, numbers: Iterator[int]) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        tag = child.tag.rpartition("}")[2] if isinstance(child.tag, str) else "ut"
        if tag in _STANDING:
            yield _code(child, numbers)
        elif tag in _PAIRED:
            yield "\0"
        else:
            yield from _inline(child, numbers)
        yield child.tail or ""


def _text(element: Any, beside: Any) -> Text:
    if element is None:
        return Text("", (beside.sourceline,) * 2)
    text = re.sub(r"(?<=[.!?:])\0+(?=\w)", " ", "".join(_inline(element, count(1)))).replace("\0", "")
    last = max(one.sourceline for one in element.iter()) + "".join(element.itertext()).count("\n")
    return Text(" ".join(text.split()), (element.sourceline, last))


def tmx_units(file: IO[bytes], name: str, langs: str | None) -> Iterator[Unit]:
    """One for each variant beside the source's; or for the two that `langs` names, which may be one language twice."""
    source, numbers = "", count(1)
    for element in xml_elements(file, name, "header", "tu"):
        if element.tag.endswith("header"):
            source = element.get("srclang", "")
            continue
        number, variants = str(next(numbers)), list(element.iter("{*}tuv"))
        tags = [one.get(_XML_LANG) or one.get("lang", "") for one in variants]
        found = [(declared_code(tag), _text(one.find("{*}seg"), one)) for tag, one in zip(tags, variants)]
        declared = element.get("srclang", source)
        wanted = language_pair(langs) if langs else (declared_code(declared),)
        exact = [at for at, tag in enumerate(tags) if tag.lower() == declared.lower() and found[at][0] == wanted[0]]
        at = next(iter(exact or [at for at, (lang, _) in enumerate(found) if lang == wanted[0]]), None)
        absent = _text(None, element)
        lang, first = found.pop(at or 0) if found and (at is not None or not langs) else (wanted[0], absent)
        others = [one for one in found if one[0] in wanted[1:]][:1] or [(wanted[-1], absent)] if langs else found
        for other, text in others:
            yield Unit(element.get("tuid", number), [first], [text], f"{lang}-{other}", element.get("tuid", ""))


def xliff_units(file: IO[bytes], name: str) -> Iterator[Unit]:
    """An element's own attributes override those of the elements around it."""
    for unit in xml_elements(file, name, "trans-unit", "unit"):
        facts = {key: value for node in (*[*unit.iterancestors()][::-1], unit) for key, value in node.attrib.items()}
        parts = unit.findall("{*}segment") or [unit]
        for number, part in enumerate(parts if facts.get("translate") != "no" else (), start=1):
            source, target = part.find("{*}source"), part.find("{*}target")
            own = {} if target is None else target.attrib
            first = facts.get("source-language") or facts.get("srcLang")
            second = own.get(_XML_LANG) or facts.get("target-language") or facts.get("trgLang")
            state, key = own.get("state") or part.get("state"), unit.get("id", "") + f".{number}" * (len(parts) > 1)
            yield Unit(
                key,
                [_text(source, unit)],
                [_text(None if state in _NOT_TRANSLATED else target, unit)],
                f"{declared_code(first)}-{declared_code(second)}" if first and second else None,
                unit.get("resname") or key,
                state in _FUZZY or own.get("state-qualifier") == "fuzzy-match",
            )
