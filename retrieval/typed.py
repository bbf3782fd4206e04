"""Queries as people type them: too short to detect, without accents, and with codes in them."""

import logging
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice

import regex

from ..files.storage import StrPath
from ..language.codes import language_code, language_name
from ..language.detect import likely_languages
from ..language.values.literals import literals
from ..language.words.lemmas import lemma
from ..language.words.spelling import is_latin
from ..language.words.tokens import fold, is_word, tokenize, unaccent
from ..matcher.packs.pack import Pack
from ..matcher.packs.store import language_codes, language_pack

_log = logging.getLogger(__name__)
_CODE = regex.compile(r"(?<![\w+#.])(?:[A-Za-z]+\+\+|[A-Za-z]#|\.[A-Z]{2,})(?![\w+#])", regex.ASCII)
# In Zipf frequencies: by how much an accented word must be the commoner; that of a word that a pack lacks; and what
# speaks for the documents' own language, and against a word that had to be given its accents.
_COMMONER, _UNLISTED, _AT_HOME, _RESTORED = 0.7, 1.0, 0.5, 0.3
_SAMPLED = 30


def codes_in(query: str) -> list[tuple[int, int]]:
    """The places of what is sought as it is written: C++, E-1042, max_size, 2.10.1, an address."""
    found = [(one.start, one.end) for one in literals(query) if one.kind != "placeholder" and is_word(one.value)]
    own = [one.span() for one in _CODE.finditer(query)]
    return sorted([*found, *((a, b) for a, b in own if not any(a < end and start < b for start, end in found))])


def _accented(word: str, pack: Pack) -> str:
    key = fold(word, pack.lang)
    known = pack.accented.get(key)
    if not known or len(known) != len(word) or pack.zipf(known) < pack.zipf(key) + _COMMONER:
        return word
    return "".join(letter.upper() if given.isupper() else letter for letter, given in zip(known, word))


def with_accents(query: str, pack: Pack) -> str:
    """Each word that was typed without its accents gets them, unless it is as common without."""
    query = unicodedata.normalize("NFC", query)
    return regex.sub(
        r"\p{L}+", lambda word: _accented(word[0], pack) if word[0] == unaccent(word[0]) else word[0], query
    )


def _fit(text: str, pack: Pack) -> float:
    """The mean frequency of the words. One in a script that the language does not use has none."""
    lang, fits = pack.lang, []
    for word in (text[a:b] for a, b in tokenize(text, lang) if text[a].isalpha()):
        known = max(pack.zipf(fold(word, lang)), pack.zipf(lemma(word, lang)))
        restored = pack.zipf(fold(_accented(word, pack), lang)) - _RESTORED
        fits.append(max(_UNLISTED, known, restored) if is_latin(word) or not is_latin(pack.keys[0]) else 0)
    return sum(fits) / max(1, len(fits))


def query_language(
    queries: Iterable[str], documents: str, candidates: Sequence[str] = (), home: StrPath | None = None
) -> str:
    """One of the candidates, or else of all languages; or the documents' own, which any query may be in."""
    text = " ".join(islice(queries, _SAMPLED))
    for start, end in reversed(codes_in(text)):
        text = text[:start] + text[end:]
    likely = [*map(language_code, candidates)] or likely_languages(text)
    if len(likely) == 1 and not candidates:
        return likely[0]
    packs = (lang for lang in dict.fromkeys([documents, *likely]) if candidates or lang in language_codes(home))
    fits = {lang: _fit(text, language_pack(lang, home)) + (_AT_HOME if lang == documents else 0) for lang in packs}
    found = max(fits, key=fits.__getitem__, default=documents)
    if not candidates and found != documents:
        _log.info("The query is taken for %s. --langs or --query-langs names another language.", language_name(found))
    return found
