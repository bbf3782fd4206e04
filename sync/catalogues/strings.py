"""Interface strings as they are shown: without the marks of their mnemonics, and with entities read."""

import html
import re

_ENTITY = re.compile(r"&(?:\w+|#\w+);")
_APPENDED = re.compile(r" ?[(（][&_~][A-Za-z\d][)）]")  # the way of Chinese, Japanese and Korean
_MNEMONICS = {
    "&": re.compile(r"(?<![&A-Z])&(?=[^\W_])|(?<=[A-Z])&(?=[a-z])"),
    "_": re.compile(r"(?:(?<![\w%{($./`-])|(?<=\b[A-Z])|(?<=\b[A-Z][a-z])|(?<=\b[A-Z][a-z]{2}))_(?=[^\W_]+\b)"),
    "~": re.compile(r"~(?=[^\W\d_])"),
}


def shown_strings(source: str, target: str) -> tuple[str, str]:
    """The source shows which mark is a mnemonic's: R&D and `max_size` have none."""
    first, second = (_APPENDED.sub("", _ENTITY.sub(lambda m: html.unescape(m[0]), one)) for one in (source, target))
    for mark, pattern in _MNEMONICS.items():
        if len(pattern.findall(first)) == 1 == first.replace(mark * 2, "").count(mark) and "://" not in first:
            first = pattern.sub("", first)
            second = re.sub(rf"(?<!{mark}){mark}(?=[^\W_])", "", second, count=1)
    return first.replace("&&", "&"), second.replace("&&", "&")
