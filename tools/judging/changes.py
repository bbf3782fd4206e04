"""The words by which two versions of a text differ."""

from difflib import SequenceMatcher

import regex

from clte.language.words.tokens import UNSPACED, Place

_PIECE = regex.compile(rf"[{UNSPACED}]|[[\w\p{{M}}]--[{UNSPACED}]]+", regex.V1)


def changed_words(text: str, other: str) -> list[Place]:
    """The words of `text` that `other` lacks. In a script without spaces, a run of such characters is one."""
    ours, theirs = (list(_PIECE.finditer(one)) for one in (text, other))
    ways = SequenceMatcher(None, *([one[0].lower() for one in side] for side in (ours, theirs)), False).get_opcodes()
    kept, found = {one[0].lower() for way, *_, a, b in ways if way != "equal" for one in theirs[a:b]}, []
    for word in (one for way, a, b, *_ in ways if way != "equal" for one in ours[a:b] if one[0].lower() not in kept):
        found.append((found.pop()[0] if found and found[-1][1] == word.start() else word.start(), word.end()))
    return found
