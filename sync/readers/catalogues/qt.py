"""The messages of Qt Linguist's .ts files."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import IO, Any

from babel import Locale, localedata

from ....errors import InputError
from ....files.text import xml_elements
from ....language.codes import BUILT_IN, PIVOT, language_in_name
from .messages import Message, Text, declared_code

_TRIED = range(200)
_RULES: dict[str, Callable[[int], int]] = {
    "fa hu om tr vi": lambda n: 0,
    "am as ba bn co gu he hi km kn kw ln lo mg oc pa qu rn rw si tg to wo zu": lambda n: n != 1,
    "br tl": lambda n: n > 1,
    "dv ga gv mi sa": lambda n: {1: 0, 2: 1}.get(n, 2),
    "mk": lambda n: {1: 0, 2: 1}.get(n % 10, 2),
    "lv": lambda n: 0 if n % 10 == 1 and n % 100 != 11 else 1 if n else 2,
    "cy": lambda n: {0: 0, 1: 1, 6: 3}.get(n, 2 if n < 6 else 4),
    "mt": lambda n: 0 if n == 1 else 1 if n == 0 or 1 <= n % 100 <= 10 else 2 if 11 <= n % 100 <= 19 else 3,
}
"""The form that a number takes, in the languages where Qt departs from CLDR."""


@cache
def _numbers(lang: str) -> tuple[list[int], ...]:
    """For each of the language's forms, in Qt's order, some of the numbers that take it."""
    if rule := next((rule for langs, rule in _RULES.items() if lang in langs.split()), None):
        forms = list(map(rule, _TRIED))
    elif lang and localedata.exists(lang):
        order, category = ("zero", "one", "two", "few", "many", "other"), Locale.parse(lang).plural_form
        forms = [order.index(category(number)) for number in _TRIED]
    else:
        return ()
    return tuple([number for number in _TRIED if forms[number] == form] for form in sorted({*forms}))


def _text(element: Any) -> Text:
    """Of the variants for less room, the first and longest. A `<byte>` is a control character."""
    element = next(element.iterchildren("lengthvariant"), element)
    pieces = [element.text or ""]
    for child in element:
        pieces += [" " if child.tag == "byte" else "", child.tail or ""]
    text = "".join(pieces)
    return Text(text, (element.sourceline, element.sourceline + text.count("\n")))


def _languages(root: Any, name: str) -> tuple[str, str]:
    """As Qt's tools do, take the translation's from the file's name where the file does not say."""
    if root.tag != "TS":
        raise InputError(f"{name}: Qt's translations stand in <TS>, and this has <{root.tag}>.")
    source, target = (declared_code(root.get(field, "")) for field in ("sourcelanguage", "language"))
    return source if source not in ("", "C") else PIVOT, target or language_in_name(Path(name).name, BUILT_IN) or ""


def qt_messages(file: IO[bytes], name: str) -> Iterator[Message]:
    """A plural has one source for all its forms. A message that the program no longer has is left out."""
    context, langs, count = "", None, 0
    for element in xml_elements(file, name, "name", "message"):
        first, second = langs = langs or _languages(element.getroottree().getroot(), name)
        if element.tag == "name":
            context = element.text or ""
            continue
        source, translation = element.find("source"), element.find("translation")
        state = None if translation is None else translation.get("type")
        if state in ("obsolete", "vanished"):
            continue
        blank = Text("", (element.sourceline,) * 2)
        sources = [blank if source is None else _text(source)]
        targets = [] if translation is None else list(map(_text, translation.findall("numerusform") or [translation]))
        is_plural, comment, count = element.get("numerus") == "yes", element.findtext("comment"), count + 1
        message = Message(
            element.get("id") or str(count),
            sources + sources if is_plural else sources,
            targets or [blank],
            f"{first}-{second}" if second else None,
            element.get("id") or (f"{context} ({comment})" if comment else context),
            state == "unfinished",
            _numbers(second) if is_plural else (),
            (("context", context),),
            syntax="qt",
            is_shipped=True,
        )
        is_blind = not sources[0].text.strip() and any(one.text.strip() for one in targets)
        yield message._replace(skipped="sourceless string") if is_blind else message
        for variant in element.iter("lengthvariant"):
            if variant.getprevious() is not None:
                yield message._replace(skipped="shortened string")
