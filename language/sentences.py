"""Where sentences start and end: at ICU's breaks, but for those after an abbreviation."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate

import regex
from anyascii import anyascii
from icu4py.breakers import SentenceBreaker

from .grammar import grammar
from .locales import locale
from .words.frequency import zipf
from .words.tokens import fold, plain_copy

_LINE_BREAKS = dict.fromkeys(map(ord, "\n\r\x0b\x0c\x85\u2028\u2029"), " ")
_STOP = regex.compile(r"[\p{Sentence_Break=STerm}\p{Sentence_Break=ATerm};\u037e]")  # Greek asks with the last two
_LAST_WORD = re.compile(r"([\w.]*) ?\.\s*$")
_NEXT_WORD = re.compile(r"""[\s"“„‘'«»(\[¿¡–—-]{0,6}(\w+\.?|.)""")
_CLOSER = re.compile(r"[»“](?:\s+|$)")  # French sets it off by a space, and German closes with what others open with
_OPENERS = "“「『（《"
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]{1,2}|[^\W\d]")
_NO_VOWEL = re.compile(r"[A-Za-z](?<![AEIOUaeiou])[b-df-hj-np-tv-xz]{1,3}")
_OPENER = 6.0  # Zipf frequency from which a word with a capital starts a sentence, and is no name: The, She
_LONGEST_LABEL, _REACH = 4, 30


def _may_be_shortened(word: str, following: str, lang: str) -> bool:
    if word.isdigit():
        return len(word) < 3 and locale(lang).dotted_ordinals
    if following[0].isdigit():  # No. 5, Art. 3
        return len(word) <= _LONGEST_LABEL
    has_capitals, key = word.lower() != word.upper(), fold(word, lang)
    is_short = _INITIALS.fullmatch(word) or _NO_VOWEL.fullmatch(anyascii(word))
    return key in grammar(lang).abbreviations or (has_capitals and bool(is_short))


def _ends_sentence(text: str, at: int, lang: str) -> bool:
    before, following = text[max(0, at - _REACH) : at], _NEXT_WORD.match(text, at)
    is_inside_a_word = text[at - 1 : at + 1].isascii() and not before[-1].isspace()  # as in an address
    if not following or following[1][0].islower() or following[1] in ",;:.)" or is_inside_a_word:
        return False
    word = _LAST_WORD.search(before)
    if not word or not word[1]:
        return True
    if fold(word[1], lang) in grammar(lang).titles:
        return False
    if not _may_be_shortened(word[1], following[1], lang):
        return True
    return following[1].isalpha() and zipf(fold(following[1], lang), lang) >= _OPENER


def sentence_spans(text: str, lang: str) -> list[tuple[int, int]]:
    """The offsets of each sentence of one paragraph, without the space around it."""
    if not _STOP.search(bare := text.strip(), 0, max(0, len(bare) - 1)):
        return [(start := len(text) - len(text.lstrip()), start + len(bare))] if bare else []
    plain = plain_copy(text, lang).translate(_LINE_BREAKS)
    breaks = accumulate(map(len, SentenceBreaker(plain, lang)))
    breaks = (closer.end() if (closer := _CLOSER.match(plain, at)) else at for at in breaks)
    breaks = (at - (plain[at - 1] in _OPENERS and plain[at : at + 1].isalpha()) for at in breaks)  # in Chinese
    cuts = [at for at in breaks if _ends_sentence(plain, at, lang)]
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
