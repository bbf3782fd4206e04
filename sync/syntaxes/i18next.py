"""i18next's `{{name}}`, and `$t(key)`, which prints another message. Nothing is quoted."""

import re

from .parts import Argument, Part, Syntax, split

_PATTERN = re.compile(r"\{\{-?(?P<name>[^{},]+)(?:,(?P<format>[^{}]*))?\}\}|\$t\((?P<key>[^(){},]+)(?:\)|(?=,))")
_OF_LANGUAGE = re.compile(r"\w*case|[adhlmsy]+")  # capitals, and a date pattern such as LL
_FORM = re.compile(r"(?:_ordinal)?_(?:zero|one|two|few|many|other|plural|\d)$")


def nested(key: str) -> str:
    """The name under which a message is asked for, in any namespace and plural form."""
    return f"$t({_FORM.sub('', key.strip().rpartition(':')[2])})"


def _read(found: re.Match[str]) -> list[Part]:
    """A translation may write out the words of another message."""
    if found["key"]:
        name = nested(found["key"])
        return [Argument(found[0], name, shown=f"{{{name[3:-1].rpartition('.')[2]}}}", is_optional=True)]
    name, kind = found["name"].strip(), (found["format"] or "").partition("(")[0].strip().lower()
    return [Argument(found[0], name, "" if _OF_LANGUAGE.fullmatch(kind) else kind, f"{{{{{name}}}}}")]


I18NEXT = Syntax(
    "i18next",
    lambda text: split(text, _PATTERN, _read),
    mistyped="formats it in another way",
    fits=lambda given, wanted: (
        not (given == "currency" != wanted or (given and wanted and given.isalpha() and given != wanted))
    ),
)
