"""The messages of TMX."""

from collections.abc import Iterator
from itertools import count
from typing import IO

from ....files.text import xml_elements
from ....language.codes import language_pair
from .inline import XML_LANG, inline_text
from .messages import Message, declared_code


def tmx_messages(file: IO[bytes], name: str, langs: str | None) -> Iterator[Message]:
    """One for each variant beside the source's; or for the two that `langs` names, which may be one language twice."""
    source, numbers = "", count(1)
    for element in xml_elements(file, name, "header", "tu"):
        if element.tag.endswith("header"):
            source = element.get("srclang", "")
            continue
        number, variants = str(next(numbers)), list(element.iter("{*}tuv"))
        tags = [one.get(XML_LANG) or one.get("lang", "") for one in variants]
        found = [(declared_code(tag), inline_text(one.find("{*}seg"), one)) for tag, one in zip(tags, variants)]
        declared = element.get("srclang", source)
        wanted = language_pair(langs) if langs else (declared_code(declared),)
        exact = [at for at, tag in enumerate(tags) if tag.lower() == declared.lower() and found[at][0] == wanted[0]]
        at = next(iter(exact or [at for at, (lang, _) in enumerate(found) if lang == wanted[0]]), None)
        absent = inline_text(None, element)
        lang, first = found.pop(at or 0) if found and (at is not None or not langs) else (wanted[0], absent)
        others = [one for one in found if one[0] in wanted[1:]][:1] or [(wanted[-1], absent)] if langs else found
        for other, text in others:
            yield Message(element.get("tuid", number), [first], [text], f"{lang}-{other}", element.get("tuid", ""))
