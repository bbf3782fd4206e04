"""The syntaxes by name, and which of them a message has: by its flags, its format, a setting, or its whole file."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module

from ...errors import InputError
from ..readers.blocks import Block
from ..syntaxes.i18next import nested
from ..syntaxes.parts import Parts, Refused, Syntax, arguments, choices
from ..syntaxes.plain import NO_BRACES, NO_PERCENT, PLAIN, TEXT
from ..syntaxes.strftime import STRFTIME, is_date_pattern
from ..syntaxes.variables import WITH_PERCENT
from .faults import Runtime

SYNTAXES = {
    "c": "printf.C",
    "python": "printf.PYTHON",
    "android": "printf.JAVA",
    "apple": "printf.APPLE",
    "printf": "printf.ANY",
    "qt": "qt.QT",
    "ruby": "ruby.RUBY",
    "percent": "variables.PERCENT",
    "extension": "variables.EXTENSION",
    "shell": "variables.SHELL",
    "strftime": "strftime.STRFTIME",
    "python-brace": "python.BRACES",
    "dotnet": "dotnet.DOTNET",
    "icu": "icu.ICU",
    "braces": "icu.BRACES",
    "java": "java.JAVA",
    "i18next": "i18next.I18NEXT",
    "fluent": "fluent.FLUENT",
    "fluent-term": "fluent.FLUENT_TERM",
    "text": "plain.TEXT",
}
"""A module of `syntaxes/` and its `Syntax`, which is imported when it is needed."""
_FLAGS = {
    "c": "c",
    "python": "python",
    "python-brace": "python-brace",
    "java": "java",
    "java-printf": "android",
    "objc": "apple",
    "csharp": "dotnet",
    "sh": "shell",
    "ruby": "ruby printf",
    "boost": "percent printf",
    "icu-message": "icu",
    **dict.fromkeys(("qt", "qt-plural", "kde"), "qt"),
    **dict.fromkeys(("javascript", "php", "perl", "awk", "lua", "tcl", "go"), "printf"),
}
"""Each stands before `-format`."""
_WITH_PERCENT = ("c", "python", "android", "apple", "printf", "qt", "ruby", "percent", "strftime")
_CHOICE = re.compile(r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,")
_SIGNS = {
    "python": r"%\(\w+\)",
    "ruby": r"%\{\w+\}|%<\w+>",
    "apple": r"%(?:\d\$)?(?:#@\w+)?@",
    "qt": r"(?<![\w%])%L?[1-9](?![\w$]|\.\d)",
    "percent": rf"(?!%[0-9A-F]{{2}}%|%l?[sd]%)(?:{WITH_PERCENT})",
    "extension": r"\$[A-Za-z_]\w*\$(?!\w)",
    "printf": r"(?!%(?!l?[sd]%)\w\w+%|%[a-z_]{4})(?<![\d%])%(?:\d\$|\[\d\])?[-+#0]?\d*(?:\.\d+)?l{0,2}[sdiufv]",
    "i18next": r"\{\{-? ?[\w.]+ ?[,}]|\$t\(",
    "named": r"(?<![{%])\{ ?[^\W\d]\w* ?[,}]",
    "numbered": r"(?<![{%])\{\d+[,}]",
}
_QUOTED = re.compile(r"(?<!')'\{\w+\}")
_OF_VUE = re.compile(r"\S \| \S|@:\w|\{'.'\}")
_DATE_KEY, _DATE_FIELD = re.compile(r"(?:^|\.)(?:date|time|datetime)\.formats\."), re.compile(r"\{\w*:[^{}%]*%")
_ERROR_KEY, _OF_ERRORS = re.compile(r"(?:^|\.)errors\."), ("attribute", "model", "value")  # Rails gives these to all
_NO_DIRECTIVE = re.compile(r"://\S*%[0-9A-F]{2}|\d%[a-z]{3}")


@cache
def syntax_named(name: str) -> Syntax:
    if name not in SYNTAXES:
        raise InputError(f"There is no syntax named {name!r}. Use one of {', '.join(SYNTAXES)}.")
    module, _, constant = SYNTAXES[name].partition(".")
    return getattr(import_module(f"..syntaxes.{module}", __package__), constant)


def _with_percent(counts: dict[str, int], markup: str) -> str:
    """Python's and Apple's own signs also say whose the plain `%s` beside them is."""
    counts = counts | {name: counts[name] + counts["printf"] for name in ("python", "apple") if counts[name]}
    name = max(("python", "apple", "ruby", "printf", "qt", "percent"), key=counts.__getitem__)
    return "" if not counts[name] else "android" if (name, markup) == ("printf", "properties") else name


def _with_braces(texts: Sequence[str], counts: dict[str, int], markup: str) -> str:
    """Apostrophes quote, unless the source's own show that they do not."""
    has_choices, simple = any(map(_CHOICE.search, texts)), counts["named"] + counts["numbered"]
    if not has_choices and counts["i18next"] >= simple:
        return "i18next" if counts["i18next"] else ""
    is_doubled, is_java = any("''" in text for text in texts), markup == "properties" and not has_choices
    if not is_doubled and any(_QUOTED.search(text) or (is_java and "{" in text and "'" in text) for text in texts):
        return "braces"
    if is_java:
        return "java" if counts["numbered"] >= counts["named"] else "braces"
    is_icu = has_choices or (markup == "json" and counts["named"] and not any(map(_OF_VUE.search, texts)))
    return "icu" if is_icu else "braces"


def inferred(texts: Sequence[str], markup: str) -> list[str]:
    """From a whole file's sources: at most one syntax of percent signs, one of braces and one of dollar signs."""
    texts = [text for text in texts if "%" in text or "{" in text or "$" in text or "'" in text or "|" in text]
    counts = {name: sum(map(bool, map(re.compile(sign).search, texts))) for name, sign in _SIGNS.items()}
    found = _with_percent(counts, markup), _with_braces(texts, counts, markup)
    if markup == "json" and counts["extension"]:
        found += ("extension",)
    return list(filter(None, found)) or (["ruby"] if markup == "yaml" else [])


def _reads(syntax: Syntax, text: str, is_flagged: bool = False) -> bool:
    """A source that its syntax refuses, or in which "5% off" would be a directive, is not passed to it."""
    try:
        parts = syntax.parse(text)
    except Refused:
        return False
    if is_flagged or not syntax.needs_arguments:
        return True
    directives = "".join(one.written for one in arguments(parts) if one.written.startswith("%"))
    is_doubtful = " " in directives or (directives and _NO_DIRECTIVE.search(text.replace("%%", "")))
    return bool(arguments(parts) or choices(parts)) and not is_doubtful


def _in_key(source: Block) -> Parts:
    """Apple's key is the program's own format, and so has all that it gives."""
    is_format = source.syntax == "apple" and _reads(syntax_named("apple"), source.name)
    return tuple(arguments(syntax_named("apple").parse(source.name))) if is_format else ()


class Chooser:
    """For one file, of which `sources` are all the source's strings. `setting` holds for those that name no syntax."""

    def __init__(self, sources: Iterable[Block], markup: str, setting: str | None) -> None:
        sources = list(sources)
        self._setting, self._usual = setting, inferred([one.text for one in sources], markup)
        self._has_codes = any(one.codes for one in sources)
        self._keys = frozenset(
            nested(re.sub(r"\[[a-z]+\]$", "", one.name)) for one in sources if "i18next" in self._names("")
        )

    def _names(self, named: str) -> list[str]:
        """A format of percent signs may hold ICU's messages too."""
        if named in _WITH_PERCENT:
            return [named, *(name for name in self._usual if name not in _WITH_PERCENT)]
        return [named or self._setting or ""] if named or self._setting else self._usual

    def _unflagged(self, source: Block, denied: Sequence[str]) -> Iterable[Syntax]:
        """Angular, whose XLIFF has inline codes within ICU's choices, quotes nothing."""
        text, names = source.text, self._names("" if "-format" in source.syntax else source.syntax)
        if _DATE_FIELD.search(text) and _reads(syntax_named("python-brace"), text):
            names = ["python-brace"]
        elif (is_date_pattern(text) or _DATE_KEY.search(source.name)) and _reads(STRFTIME, text):
            names, denied = [name for name in names if name not in _WITH_PERCENT], [*denied, "strftime"]
            yield STRFTIME
        families = {name in _WITH_PERCENT for name in denied}
        names = [name for name in names if (name in _WITH_PERCENT) not in families]
        for name in reversed(names) if _CHOICE.search(text) else names:
            is_unquoted = name in ("icu", "java") and (self._has_codes or _QUOTED.search(text))
            if _reads(
                syntax := syntax_named("braces" if is_unquoted else name),
                text,
                name == "apple" and bool(_in_key(source)),
            ):
                yield syntax
        if "text" not in names:
            yield TEXT if len(families) == 2 else NO_PERCENT if True in families else NO_BRACES if families else PLAIN

    def runtime(self, source: Block, lang: str) -> Runtime:
        flags = [one.removesuffix("-format") for one in source.syntax.split() if one.endswith("-format")]
        names = list(dict.fromkeys(name for flag in flags for name in _FLAGS.get(flag, "").split()))
        if names and _reads(syntax_named(names[0]), source.text, True):
            return Runtime(tuple(map(syntax_named, names)), lang, is_flagged="icu" not in names)
        denied = [name for flag in flags if flag[:3] == "no-" for name in _FLAGS.get(flag[3:], "").split()]
        keys = _OF_ERRORS if "ruby" in self._usual and _ERROR_KEY.search(source.name) else self._keys
        return Runtime(tuple(self._unflagged(source, denied)), lang, keys=keys, given=_in_key(source))
