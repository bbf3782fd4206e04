"""Tokens with character offsets. No token crosses white space, so a text can be cut at any space."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from .table import LANGUAGES

LONGEST_TEXT = 20_000
LONGEST_ACRONYM = 6
_SURROGATE = re.compile("[\ud800-\udfff]")
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_PLAIN = str.maketrans("’ʼ´`", "''''", _INVISIBLE)
_MARK = "[’'ʼ´`]"
_PART = r"[^\W_](?:[^\W_]|[\u0300-\u036f\u00ad])*"


@cache
def _pattern(lang: str) -> re.Pattern[str]:
    language = LANGUAGES[lang]
    elisions = "|".join(sorted(language.elisions)) or "(?!)"
    clitics = "|".join(sorted(language.clitics)) or "(?!)"
    return re.compile(
        rf"""(?i:{elisions}){_MARK}
        | (?:[A-Z]{{1,2}}\.){{2,}}(?![a-z]) | (?:[a-z]\.){{2,}}
        | \d+(?:[.,'’]\d+)+[^\W_]*
        | [A-Za-z]+(?=[nN]{_MARK}[tT]\b) | [nN]{_MARK}[tT]\b
        | {_PART}(?:{_MARK}(?!(?i:{clitics})\b){_PART})*
        | {_MARK}(?i:{clitics})\b
        | [^\s{_INVISIBLE}]""",
        re.VERBOSE,
    )


def tokenize(text: str, lang: str) -> Iterator[re.Match[str]]:
    """Words, numbers and punctuation marks, each with its span in `text`."""
    return _pattern(lang).finditer(text)


def normalize(form: str) -> str:
    """One spelling for composed and decomposed accents and for every kind of apostrophe."""
    return form if form.isascii() and "`" not in form else unicodedata.normalize("NFC", form.translate(_PLAIN))


def fold(form: str) -> str:
    """The key under which a word is looked up: normalised, case-folded, and U.S. as us."""
    key = normalize(form).casefold()
    return key.replace(".", "") if len(key) > 1 and key[-1] == "." else key


def unaccent(key: str) -> str:
    """A key without its accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", key) if not unicodedata.combining(c))


def is_word(form: str) -> bool:
    """False for punctuation and symbols."""
    return form[0].isalnum() or len(form) > 1


def is_acronym(form: str) -> bool:
    """UN, U.S., EE.UU."""
    return form.isupper() and 1 < len(letters := form.replace(".", "")) <= LONGEST_ACRONYM and letters.isalpha()


def phrase_key(text: str, lang: str) -> str:
    """The key of a word or phrase in a lexicon: its folded words, joined by spaces."""
    if text.isalpha():
        return fold(text)
    return " ".join(fold(form) for form in _pattern(lang).findall(text) if is_word(form))


def text_fault(text: object) -> str | None:
    """Why a text cannot be judged, as the rest of a sentence that names it."""
    if not isinstance(text, str):
        return f"is {type(text).__name__}, not text. Give a string."
    if len(text) > LONGEST_TEXT:
        return f"has {len(text):,} characters, over the limit of {LONGEST_TEXT:,}. Use `clte diff` for documents."
    if not any(map(str.isalnum, text)):
        return "is empty: it holds no word. Give some text."
    if _SURROGATE.search(text):
        return "is not valid Unicode. Give it as UTF-8."
    return None
