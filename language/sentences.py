"""Where sentences start and end."""

import re
from collections.abc import Callable, Iterator

from .table import LANGUAGES, Language

_STOP = re.compile(r"""(?<![.!?…])[.!?…]++(?:["”’')\]]|\s?»(?!\w)|“(?!\w))*+\s++""")
_LAST_WORD = re.compile(r"[\w.]*$")
_FIRST_LETTER = re.compile(r"""[\s"“„‘'«»(\[¿¡–—-]{0,6}(.)""")


def _ends_sentence(text: str, stop: re.Match[str], language: Language) -> bool:
    following = _FIRST_LETTER.match(text, stop.end())
    if not following or following[1].islower() or following[1] in ",;:.)":
        return False
    if stop[0].rstrip() != ".":
        return True
    before = text[max(0, stop.start() - 30) : stop.start()].removesuffix(" ")
    word = _LAST_WORD.findall(before)[0]
    if word.isdigit():
        return not (language.dotted_ordinals and len(word) < 3)
    initials = re.fullmatch(r"(?:[^\W\d]{1,2}\.)+[^\W\d]{1,2}|[^\W\d]|UU", word)
    return not initials and word.casefold() not in language.abbreviations


def sentence_spans(text: str, lang: str) -> list[tuple[int, int]]:
    """The offsets of each sentence of one paragraph, without the space around it."""
    cuts = [stop.end() for stop in _STOP.finditer(text) if _ends_sentence(text, stop, LANGUAGES[lang])]
    pieces = ((start, text[start:end]) for start, end in zip([0, *cuts], [*cuts, len(text)]))
    return [(at + len(piece) - len(piece.lstrip()), at + len(piece.rstrip())) for at, piece in pieces if piece.strip()]


def paragraph_sentences(text: str, lang: str) -> list[tuple[int, int]]:
    """The offsets of each sentence of a text that has one paragraph on each line."""
    lines = re.finditer(r".+", text)
    return [(line.start() + a, line.start() + b) for line in lines for a, b in sentence_spans(line[0], lang)]


def _halves(text: str, start: int, end: int, fits: Callable[[str], bool]) -> Iterator[tuple[int, int]]:
    if end - start < 2 or fits(text[start:end]):
        yield start, end
        return
    middle = (start + end) // 2
    space = text.rfind(" ", start + (end - start) // 4 + 1, middle)
    yield from _halves(text, start, space if space > 0 else middle, fits)
    yield from _halves(text, space + 1 if space > 0 else middle, end, fits)


def cut(text: str, lang: str, fits: Callable[[str], bool]) -> list[tuple[int, int]]:
    """The offsets of a paragraph's sentences. One that does not fit is halved, at a space if it has one."""
    return [piece for span in sentence_spans(text, lang) for piece in _halves(text, *span, fits)]
