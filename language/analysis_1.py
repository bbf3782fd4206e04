"""Version 1 of the text analysis, for the indexes that it built. It must never change."""

import re
import unicodedata
from functools import cache

from .words.lemmas import dictionary_form

_ELISIONS = {
    "it": "l d c m s t v n un all dall dell nell sull coll quell quest nessun tutt sant anch com dov cos senz mezz "
    "quant vent trent",
    "fr": "l d c j m n s t qu jusqu lorsqu puisqu quoiqu",
}
_CLITICS = {"en": "s re ve ll d m", "de": "s"}
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_PLAIN = str.maketrans("’ʼ´`", "''''", _INVISIBLE)
_MARK = "[’'ʼ´`]"
_PART = r"[^\W_](?:[^\W_]|[\u0300-\u036f\u00ad])*"


@cache
def _pattern(lang: str) -> re.Pattern[str]:
    elisions, clitics = ("|".join(sorted(table.get(lang, "(?!)").split())) for table in (_ELISIONS, _CLITICS))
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


def words(text: str, lang: str) -> list[str]:
    return [form for form in _pattern(lang).findall(text) if form[0].isalnum() or len(form) > 1]


def term(form: str, lang: str) -> str:
    found = dictionary_form(form, lang) if form[0].isalpha() else None
    key = unicodedata.normalize("NFC", (found if found and " " not in found else form).translate(_PLAIN)).casefold()
    return key.replace(".", "") if len(key) > 1 and key[-1] == "." else key
