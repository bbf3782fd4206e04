"""The messages of Xcode's string catalogues, which hold every language."""

import bisect
import json
import re
from collections.abc import Iterator
from typing import Any

from .....language.codes import PIVOT, language_pair
from ...blocks import Block, Malformed, line_starts
from ..messages import Message, Text, declared_code
from ..paths import limited
from .variables import Variable, written_out

_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')
_NAME = re.compile(r"(?:[a-z]+|(?>\S+?(?:[._]\w|[a-z][A-Z]))\S*+)(?: %\S+)*+", re.ASCII)
_MOST_STRINGS = 2_000_000
_NOT_A_CATALOGUE = "this is not a string catalogue as Xcode writes them. Open it there, and mend it."


class _Object(dict[str, Any]):
    """`names` has each of its keys with its place."""

    names: dict[str, Block]

    def objects(self, name: str) -> dict[str, "_Object"]:
        """The members of one of its members."""
        inner = self.get(name, {})
        if not isinstance(inner, dict) or not all(isinstance(one, _Object) for one in inner.values()):
            raise Malformed(None, _NOT_A_CATALOGUE)
        return inner

    def text(self, name: str) -> str:
        return found.text if isinstance(found := self.get(name), Block) else ""


def _placed(value: Any, places: Iterator[re.Match[str]]) -> Any:
    """With a `Block` for each string. `places` are the file's strings, keys too, in order."""
    if isinstance(value, str):
        start, end = next(places).span()
        return Block(start + 1, end - 1, value.encode(errors="replace").decode(), "entry", syntax="apple")
    if isinstance(value, tuple):
        members, found = [(_placed(key, places), _placed(inner, places)) for key, inner in value], _Object()
        found.update({key.text: inner for key, inner in members})
        found.names = {key.text: key for key, _ in members}
        return found
    return [_placed(inner, places) for inner in value] if isinstance(value, list) else value


def _catalogue(source: str) -> _Object:
    try:
        root = _placed(json.loads(source, object_pairs_hook=tuple), _STRING.finditer(source))
    except json.JSONDecodeError as error:
        raise Malformed(error.lineno, f"the JSON is not valid ({error.msg}). Mend it.") from error
    if not isinstance(root, _Object) or "strings" not in root:
        raise Malformed(None, _NOT_A_CATALOGUE)
    return root


def _value(node: _Object) -> Block | None:
    unit = node.get("stringUnit")
    return value if isinstance(unit, _Object) and isinstance(value := unit.get("value"), Block) else None


def _states(value: Any) -> set[str]:
    if not isinstance(value, _Object):
        return set()
    return {value.text("state")}.union(*map(_states, value.values())) - {""}


def _variations(node: _Object, kind: str) -> dict[str, _Object]:
    return node["variations"].objects(kind) if node.objects("variations") else {}


def _variable(node: _Object) -> Variable:
    forms = {form: value for form, one in _variations(node, "plural").items() if (value := _value(one))}
    if not isinstance(place := node.get("argNum", 0), int):
        raise Malformed(None, "an argNum is no whole number. Mend it.")
    return Variable(forms, specifier=node.text("formatSpecifier") or "lld", place=place)


def _blocks(key: str, node: _Object, case: tuple[str, ...], outer: dict[str, Variable]) -> Iterator[Block]:
    """Those of one language. A text may vary by device, and then by number."""
    variables = outer | {name: _variable(one) for name, one in node.objects("substitutions").items()}
    if value := _value(node):
        yield from written_out(value._replace(name=key, case=case), variables)
    for kind in node.objects("variations"):
        for name, inner in sorted(_variations(node, kind).items(), key=lambda one: one[0] == "other"):
            if kind != "plural":
                yield from _blocks(key, inner, (*case, name), variables)
            elif value := _value(inner):
                yield value._replace(name=f"{key}[{name}]", case=(*case, "%1"))


def _source_name(declared: str, localized: dict[str, dict[str, _Object]]) -> str:
    """As the localizations spell the source's language: `en` for `en_US` or `English`.

    Another variety, as `en-GB` is of `en`, is a translation of the keys, unless those are mere names.
    """
    whole, code = declared.lower().replace("_", "-"), declared_code(declared)
    names = sorted(sorted({name for nodes in localized.values() for name in nodes}), key=len)
    alike = {name.lower().replace("_", "-"): name for name in names if declared_code(name) == code}
    are_names = 2 * sum(bool(_NAME.fullmatch(key)) for key in localized) > len(localized)
    return alike.get(whole) or next((name for one, name in alike.items() if "-" not in one or are_names), declared)


def _languages(localized: dict[str, dict[str, _Object]], own: str, langs: str | None) -> list[tuple[str, str]]:
    """Each translation with its source, as the file spells them. `langs` may take another language for the source."""
    names = sorted({name for nodes in localized.values() for name in nodes} - {own})
    if not langs:
        return [(own, name) for name in names]
    first, second = language_pair(langs)
    source = next((name for name in (own, *names) if declared_code(name) == first), own)
    return [(source, name) for name in (own, *names) if declared_code(name) == second and name != source]


def _in_language(key: Block, node: _Object | None, is_own: bool) -> list[Block]:
    """A key without a text in the source's language is that text. In another language it gets an empty one."""
    found = list(limited(_blocks(key.text, node, (), {}))) if node and (is_own or _states(node) != {"new"}) else []
    if any(one.role == "entry" for one in found):
        return found
    return [*found, key._replace(name=key.text, text=key.text if is_own else "")]


def _skipped(node: _Object | None, sources: list[Block]) -> str:
    """Each language has its own set of phrases for a spoken command."""
    if node and "stringSet" in node:
        return "spoken command"
    return "" if any(one.text for one in sources) else "sourceless string"


def xcstrings_messages(source: str, langs: str | None) -> Iterator[Message]:
    """Without the strings that are not to be translated, or that the program no longer has."""
    root, starts = _catalogue(source), line_starts(source)
    entries = root.objects("strings")
    localized = {key: entry.objects("localizations") for key, entry in entries.items()}
    own = _source_name(root.text("sourceLanguage") or PIVOT, localized)
    if len(pairs := _languages(localized, own, langs)) * len(entries) > _MOST_STRINGS:
        raise Malformed(None, f"its keys times its languages are over the limit of {_MOST_STRINGS:,}. Split it.")

    def texts(blocks: list[Block]) -> list[Text]:
        lines = ((one, bisect.bisect(starts, one.start)) for one in blocks if one.role == "entry")
        return [Text(one.text, (line, line)) for one, line in lines]

    for first, second in pairs:
        for key, entry in entries.items():
            if not key or entry.get("shouldTranslate") is False or entry.text("extractionState") == "stale":
                continue
            written, nodes = root["strings"].names[key], localized[key]
            sides = (_in_language(written, nodes.get(name), name == own) for name in (first, second))
            is_fuzzy = "needs_review" in _states(nodes.get(second))
            sources, targets = ([one._replace(variant=second, is_draft=is_fuzzy) for one in side] for side in sides)
            yield Message(
                key,
                texts(sources),
                texts(targets),
                f"{declared_code(first)}-{declared_code(second)}",
                key,
                is_fuzzy and any(one.text.strip() for one in targets),
                syntax="apple",
                blocks=(sources, targets),
                skipped=_skipped(nodes.get(second), sources),
            )
