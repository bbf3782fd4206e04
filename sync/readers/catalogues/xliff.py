"""The messages of XLIFF 1 and 2."""

from collections.abc import Iterator
from typing import IO

from ....files.text import xml_elements
from .inline import XML_LANG, inline_text, sub_texts
from .messages import Message, declared_code

_NOT_TRANSLATED, _FUZZY = ("new", "needs-translation"), ("needs-adaptation", "needs-l10n", "initial")
_FINISHED = ("translated", "signed-off", "final")
"""In these states a qualifier only says where the text came from."""


def xliff_messages(file: IO[bytes], name: str) -> Iterator[Message]:
    """An element's own attributes override those of the elements around it."""
    for unit in xml_elements(file, name, "trans-unit", "unit"):
        facts = {key: value for node in (*[*unit.iterancestors()][::-1], unit) for key, value in node.attrib.items()}
        parts = unit.findall("{*}segment") or [unit]
        for number, part in enumerate(parts if facts.get("translate") != "no" else (), start=1):
            source, target = part.find("{*}source"), part.find("{*}target")
            own = {} if target is None else target.attrib
            first = facts.get("source-language") or facts.get("srcLang")
            second = own.get(XML_LANG) or facts.get("target-language") or facts.get("trgLang")
            key = unit.get("id", "") + (f".{number}" if len(parts) > 1 else "")
            langs = f"{declared_code(first)}-{declared_code(second)}" if first and second else None
            state = "final" if unit.get("approved") == "yes" else own.get("state") or part.get("state")
            is_fuzzy = state in _FUZZY or (own.get("state-qualifier") == "fuzzy-match" and state not in _FINISHED)
            texts = [inline_text(source, unit)], [inline_text(None if state in _NOT_TRANSLATED else target, unit)]
            yield Message(key, *texts, langs, unit.get("resname") or key, is_fuzzy)
            for code, ours, theirs in sub_texts(source, None if state in _NOT_TRANSLATED else target):
                own_key = f"{unit.get('resname') or key}/{code}"
                yield Message(f"{key}/{code}", [ours], [theirs], langs, own_key, is_fuzzy)
