"""The messages of a gettext PO file, in the encoding that it declares."""

import gettext
import re
from collections.abc import Iterator

import polib
from babel import UnknownLocaleError
from babel.messages.plurals import get_plural

from ....errors import InputError
from ....language.codes import PIVOT
from ....language.words.tokens import LONGEST_TEXT
from .messages import Lines, Message, Text, declared_code

_NOT_LINE_ENDS = dict.fromkeys(map(ord, "\x0b\x0c\x1c\x1d\x1e\x85\u2028\u2029"), " ")  # which polib would end a line at
_KEYWORD = re.compile(r"\s*(msg\w+(?:\[\d+\])?)")
_UNCLOSED = re.compile(r'[^"#]*"(?:[^"\\]|\\.)*+\\?')
_TRIED, _ESCAPED = 200, 50  # numbers for the plural rule; how many times as long as a text its lines may be


def po_text(content: bytes, name: str) -> str:
    """With line feeds for line endings, and no byte-order mark."""
    encoding = polib.detect_encoding(content[:5000].decode("latin-1") + "\n")
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{name}, line {line}: the file is not {encoding.upper()} text. Save it so, or mend its header's charset."
        ) from error
    return re.sub(r"\r\n?", "\n", text).translate(_NOT_LINE_ENDS)


def _places(lines: list[str]) -> Iterator[dict[str, Lines]]:
    """For each entry in use, the lines of each of its keywords."""
    found, keyword = {}, ""
    for number, line in enumerate(lines, start=1):
        if started := _KEYWORD.match(line):
            if started[1] in ("msgctxt", "msgid") and "msgid" in found:
                yield found
                found = {}
            found[keyword := started[1]] = number, number
        elif keyword and line.lstrip().startswith('"'):
            found[keyword] = found[keyword][0], number
    yield found


def _check_whole(lines: list[str], places: list[dict[str, Lines]], name: str) -> None:
    """polib takes a file that was cut short, or a string that lacks a quote, without a word."""
    for place in filter(None, places):
        numbers = [number for first, last in place.values() for number in range(first, last + 1)]
        unclosed = [number for number in numbers if _UNCLOSED.fullmatch(lines[number - 1])]
        if unclosed or not any(keyword.startswith("msgstr") for keyword in place):
            cause = "a string lacks its closing quote" if unclosed else "the entry has no msgstr"
            raise InputError(f"{name}, line {(unclosed or numbers)[0]}: {cause}. Mend it.")


def _numbers(header: dict[str, str], lang: str, name: str) -> tuple[list[int], ...]:
    """By the header's rule, or else the language's usual one."""
    try:
        rule = re.search(r"nplurals\s*=\s*(\d\d?)\s*;\s*plural\s*=([^;]+)", header.get("Plural-Forms", ""))
        count, expression = rule.groups() if rule else get_plural(lang or PIVOT)
        form = gettext.c2py(expression.strip())
        return tuple([n for n in range(_TRIED) if form(n) == at] for at in range(int(count)))
    except UnknownLocaleError:
        return ()
    except (ValueError, ZeroDivisionError) as error:
        raise InputError(f"{name}: the header's Plural-Forms is not valid ({error}). Mend it.") from error


def _previous(entry: polib.POEntry) -> tuple[str, ...]:
    """None where the mark is for more than the words: another context, a plural, or a line break for msgfmt."""
    old = tuple(filter(None, (entry.previous_msgid, entry.previous_msgid_plural)))
    new = tuple(filter(None, (entry.msgid, entry.msgid_plural)))
    breaks = {(text.startswith("\n"), text.endswith("\n")) for text in old + new}
    is_alike = len(old) == len(new) and len(breaks) == 1 and entry.previous_msgctxt == entry.msgctxt
    return old if old != new and is_alike else ()


def po_messages(text: str, name: str) -> Iterator[Message]:
    """As gettext has it, the source is English unless the header's X-Source-Language names another."""
    lines = text.split("\n")
    places = list(_places(lines))
    for first, last in (one for place in places for one in place.values()):
        if sum(map(len, lines[first - 1 : last])) > _ESCAPED * LONGEST_TEXT:  # polib would take minutes
            raise InputError(f"{name}, line {first}: it is over the limit of {LONGEST_TEXT:,} characters. Split it.")
    try:
        file = polib.pofile(text + "\n", encoding="utf-8")
    except OSError as error:
        line = re.search(r"line \d+", str(error))
        raise InputError(f"{name}{f', {line[0]}' if line else ''}: this is not valid PO. Mend it.") from error
    target, source = (declared_code(file.metadata.get(field, "")) for field in ("Language", "X-Source-Language"))
    langs = f"{source or PIVOT}-{target}" if target and (source or target != PIVOT) else None
    numbers = _numbers(file.metadata, target, name)
    _check_whole(lines, places, name)
    entries = [entry for entry in file if not entry.obsolete]
    for number, (entry, place) in enumerate(zip(entries, places[len(places) - len(entries) :]), start=1):
        sources = {"msgid": entry.msgid, "msgid_plural": entry.msgid_plural}
        forms = {f"msgstr[{at}]": form for at, form in sorted(entry.msgstr_plural.items())} or {"msgstr": entry.msgstr}
        first = [Text(form, place[keyword]) for keyword, form in sources.items() if keyword in place]
        second = [Text(form, place.get(keyword, place["msgid"])) for keyword, form in forms.items()]
        key, uses = entry.msgctxt or "", " ".join(":".join(filter(None, one)) for one in entry.occurrences)
        notes = ("context", key), ("locations", uses)
        own, flags = numbers if entry.msgid_plural else (), " ".join(f for f in entry.flags if f.endswith("-format"))
        yield Message(str(number), first, second, langs, key, entry.fuzzy, own, notes, flags, previous=_previous(entry))
