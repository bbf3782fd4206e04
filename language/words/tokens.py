"""Tokens with character offsets, from ICU's word breaks. No token crosses white space."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

import regex
from icu4py.breakers import WordBreaker

from ..grammar import grammar

LONGEST_TEXT = 20_000
LONGEST_ACRONYM = 6
_LONGEST_REMEMBERED = 30  # characters between two spaces
Place = tuple[int, int]
"""Two offsets in a text."""
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Line_Break=Complex_Context}"
"""Characters of the scripts that put no spaces between words."""
_UNSPACED = regex.compile(f"[{UNSPACED}]")
_STOP = regex.compile(r"\p{Sentence_Terminal}")
_SURROGATE = re.compile("[\ud800-\udfff]")
_VISIBLE = regex.compile(r"[^\s\p{Cf}\p{Cc}]")
_APOSTROPHES = dict.fromkeys(map(ord, "’ʼ´`"), "'")
_UNSEEN = regex.compile(r"(?<!\p{Arabic})\u200c|(?!\u200c)\p{Cf}")  # Persian words keep their half space
_WIDE = re.compile("[\ufb1d-\ufefc\uff01-\uffee]+")  # full widths, and presentation forms
# What people write or leave out at will: vowel points, stretching, stress, and Armenian marks inside a word.
_OPTIONAL = regex.compile(r"[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652\u0670\u0640\u200c՛՜՞]|(?<=i)\u0307")
_DIGIT = re.compile(r"[^\D0-9]|[٫٬]")
_PART = r"""[\p{L}\p{N}](?:(?<![^\P{L}\p{Latin}])\p{N}|[\p{L}\p{M}\p{Cf}·"״׳՛՜՞])*"""


@cache
def _variants(lang: str) -> dict[int, str]:
    """Characters that stand for others, as Traditional Chinese ones do for Simplified."""
    path = Path(__file__).parents[1] / "data" / f"variants.{lang}.txt"
    written, meant = path.read_text(encoding="utf-8").split() if path.exists() else ("", "")
    return dict(zip(map(ord, written), meant))


@cache
def _pattern(lang: str) -> regex.Pattern[str]:
    """ICU keeps l'eau, isn't and a_b whole. This takes them apart."""
    elisions = "|".join(sorted(grammar(lang).elisions)) or "(?!)"
    clitics = "|".join(sorted(grammar(lang).clitics)) or "(?!)"
    return regex.compile(
        rf"""(?i:{elisions})'
        | (?:\p{{Lu}}{{1,2}}\.){{2,}}(?!\p{{Ll}}) | (?:\p{{Ll}}\.){{2,}}
        | \d+(?:[.,'٫٬，．]\d+)+[\p{{L}}\p{{M}}\p{{N}}]*
        | [A-Za-z]+(?=[nN]'[tT]\b) | [nN]'[tT]\b
        | {_PART}(?:'(?!(?i:{clitics})\b){_PART})*
        | '(?i:{clitics})\b
        | [^\s\p{{Cf}}\p{{Cc}}][\p{{M}}\p{{Cf}}]*""",
        regex.VERBOSE,
    )


def plain_copy(text: str, lang: str) -> str:
    """A text with one form of each character that has several. Every offset stays."""
    if text.isascii() and "`" not in text:
        return text
    text = _SURROGATE.sub("\ufffd", text).translate(_APOSTROPHES)
    return text.translate(_variants(lang)) if _variants(lang) else text


def tokenize(text: str, lang: str) -> list[Place]:
    """The offsets of the words, numbers and punctuation marks."""
    found, end = [], -1
    for piece in text.split(" "):
        start, end = end + 1, end + 1 + len(piece)
        if piece.isascii() and piece.isalpha():
            found.append((start, end))
        else:
            for a, b in (_remembered if len(piece) <= _LONGEST_REMEMBERED else _broken)(piece, lang):
                found.append((start + a, start + b))
    return found


def _broken(text: str, lang: str) -> list[Place]:
    text, found, end = plain_copy(text, lang), [], 0
    for segment in WordBreaker(text, lang):
        start, end = end, end + len(segment)
        if segment.isalpha() and not text.startswith("'", end):
            found.append((start, end))
        elif _VISIBLE.search(segment):
            reach = end + text.startswith((".", "'"), end)  # the last mark of U.S. and of an elided l'
            parts = _pattern(lang).finditer(text, max(start, found[-1][1]) if found else start, reach)
            found += [part.span() for part in parts if part.start() < end]
    return found


_remembered = lru_cache(maxsize=100_000)(_broken)


def normalize(form: str) -> str:
    """One spelling for composed and decomposed accents, for widths, and for every kind of apostrophe."""
    if form.isascii() and "`" not in form:
        return form
    form = _WIDE.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), _UNSEEN.sub("", form))
    return unicodedata.normalize("NFC", form.translate(_APOSTROPHES))


@cache
def _letters(lang: str) -> dict[int, str]:
    return _variants(lang) | dict(zip(map(ord, grammar(lang).letters[0]), grammar(lang).letters[1]))


def _latin_digit(digit: re.Match[str]) -> str:
    return {"٫": ".", "٬": ","}.get(digit[0]) or str(unicodedata.decimal(digit[0]))


def lower_case(form: str, lang: str) -> str:
    """By the language's own rules."""
    return normalize(form).translate(_letters(lang)).lower().replace("i\u0307", "i")


def fold(form: str, lang: str) -> str:
    """The key under which a word is looked up: normalised, case-folded, with Latin digits, and U.S. as us."""
    key = normalize(form).translate(_letters(lang)).casefold()
    if not key.isascii():
        key = _DIGIT.sub(_latin_digit, _OPTIONAL.sub("", key)) or key or form
        key = key[:-1] + "ς" if len(key) > 1 and key[-1] == "σ" else key
    return key.replace(".", "") if len(key) > 1 and key[-1] == "." else key or form


def unaccent(key: str) -> str:
    """A key without its accents."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", key) if not "\u0300" <= c <= "\u036f")
    return unicodedata.normalize("NFC", bare)


def is_word(form: str) -> bool:
    """False for punctuation and symbols."""
    return any(map(str.isalnum, form))


def is_stop(form: str) -> bool:
    """Whether a mark can end a sentence."""
    return bool(_STOP.match(form))


def is_acronym(form: str) -> bool:
    """UN, U.S., EE.UU."""
    return form.isupper() and 1 < len(letters := form.replace(".", "")) <= LONGEST_ACRONYM and letters.isalpha()


@lru_cache(maxsize=20_000)
def is_unspaced(character: str) -> bool:
    return bool(_UNSPACED.match(character))


def joiner(before: str, after: str) -> str:
    """What stands between two words' keys in a phrase's."""
    return "" if is_unspaced(before[-1]) and is_unspaced(after[0]) else " "


def longer_keys(words: str) -> tuple[str, str]:
    """The keys of the phrases that start with these words lie between these two."""
    return (words, f"{words}\U0010ffff") if is_unspaced(words[-1]) else (f"{words} ", f"{words}!")


def phrase_key(text: str, lang: str) -> str:
    """The key of a word or phrase in a lexicon: its folded words, joined."""
    if text.isalpha() and (text.isascii() or not _UNSPACED.search(text)):
        return fold(text, lang)
    keys = [fold(text[a:b], lang) for a, b in tokenize(text, lang) if is_word(text[a:b])]
    return "".join(keys[:1]) + "".join(joiner(before, key) + key for before, key in pairwise(keys))


def text_fault(text: object) -> str | None:
    """Why a text cannot be judged, as the rest of a sentence that names it."""
    if not isinstance(text, str):
        return f"is {type(text).__name__}, not text. Give a string."
    if len(text) > LONGEST_TEXT:
        return f"has {len(text):,} characters, over the limit of {LONGEST_TEXT:,}. Use `clte diff` for documents."
    if not is_word(text):
        return "is empty: it holds no word. Give some text."
    if _SURROGATE.search(text):
        return "is not valid Unicode. Give it as UTF-8."
    return None
