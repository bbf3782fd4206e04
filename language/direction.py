"""Which way a text runs. Its language says so: its first letter may be that of a name, of code or of a placeholder."""

from functools import cache

import regex

_SCRIPTS = {"Adlm", "Arab", "Armi", "Hebr", "Mand", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa"}
_LETTER = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")


@cache
def is_right_to_left(lang: str) -> bool:
    """By the script that CLDR takes for the language's usual one."""
    import langcodes
    from babel.core import get_global

    likely = get_global("likely_subtags").get(lang)  # each of the two tables lacks some of Wikipedia's languages
    return (likely.split("_")[1] if likely else langcodes.Language.get(lang).maximize().script) in _SCRIPTS


def direction(text: str, lang: str) -> str:
    """`rtl` or `ltr`. A text with no letter of such a script, as a command or an untranslated copy, is `ltr`."""
    return "rtl" if _LETTER.search(text) and is_right_to_left(lang) else "ltr"
