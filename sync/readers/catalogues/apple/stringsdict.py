"""The plurals of Apple's .stringsdict files, and their texts for each device and width."""

from collections.abc import Iterator
from typing import Any

from ...blocks import Block, Malformed
from ...elements import Places, content_places, xml_root
from ..paths import limited
from .variables import Variable, written_out

_FORMAT, _RULE, _TYPE = "NSStringLocalizedFormatKey", "NSStringFormatSpecTypeKey", "NSStringFormatValueTypeKey"
_CHOICES = ("NSStringDeviceSpecificRuleType", "NSStringVariableWidthRuleType")


def _members(element: Any) -> dict[str, Any]:
    keys, values = element[::2], element[1::2]
    wrong = [one for one in keys if one.tag != "key"] + [one for one in values if one.tag == "key"]
    if wrong := wrong or keys[len(values) :]:
        raise Malformed(min(one.sourceline for one in wrong), "keys and values must take turns in a <dict>. Mend it.")
    return {key.text or "": value for key, value in zip(keys, values)}


def _usual_last(members: dict[str, Any]) -> dict[str, Any]:
    """That is the text for other devices, or for the most room."""
    return {name: members[name] for name in sorted(members, key=lambda name: (name == "other", name.zfill(20)))}


def _variable(element: Any, places: Places) -> Variable:
    members = _members(element)
    rule = members[_RULE].text if _RULE in members else "NSStringPluralRuleType"
    texts = {name: one for name, one in members.items() if one.tag == "string" and name not in (_RULE, _TYPE)}
    forms = {name: Block(*places[one], one.text or "") for name, one in texts.items()}
    return Variable(forms) if rule == "NSStringPluralRuleType" else Variable(_usual_last(forms), False)


def _entry(key: str, element: Any, case: tuple[str, ...], places: Places) -> Iterator[Block]:
    if element.tag == "string":
        yield Block(*places[element], element.text or "", "entry", key, syntax="apple", case=case)
        return
    members = _members(element) if element.tag == "dict" else {}
    if _FORMAT in members and members[_FORMAT].tag == "string":
        variables = {name: _variable(one, places) for name, one in members.items() if one.tag == "dict"}
        yield from written_out(next(_entry(key, members[_FORMAT], case, places)), variables)
    elif choices := [members[name] for name in _CHOICES if name in members]:
        for name, inner in _usual_last(_members(choices[0])).items():
            yield from _entry(key, inner, (*case, name), places)
    else:
        name = element.getprevious()
        yield Block(
            *places[name], name.text or "", "dropped", key, fault=f"the entry has no {_FORMAT}, and is not used"
        )


def stringsdict_entries(source: str) -> Iterator[Block]:
    root = xml_root(source)
    if root.tag != "plist" or root.find("dict") is None:
        raise Malformed(None, "it has no entries. Write them in <plist><dict>.")
    places, entries = content_places(source, root, "key", "string"), _members(root.find("dict"))
    return limited(block for key, element in entries.items() for block in _entry(key, element, (), places))
