"""Which words of a block of code are a translator's. Commands and keywords are English, or no words at all."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import regex

from ...language.codes import PIVOT
from ...language.words.frequency import zipf
from ...language.words.tokens import fold

# Zipf frequencies, chosen on the sites in benchmarks/code_blocks.py: a word's least, and its lead over that in English.
_AT_HOME, _SHORT_AT_HOME, _SHARED, _STEM = (1.5, 0.4), (4.5, 0.5), (3.5, -0.3), (3.0, 1.0)
_ENGLISH, _SHORTEST_STEM, _LONGEST = 2.5, 4, 40  # the frequency from which a word is English; letters
_ACCENTED = {"a": "áàãâäå", "e": "éèê", "i": "íî", "o": "óõôö", "u": "úü", "c": "ç", "n": "ñ"}
_INVITING = frozenset(("my", "your"))  # `my-project` and `YOUR_KEY` ask to be translated
_WORD = regex.compile(r"\p{Lu}?[\p{Ll}\p{M}]++|\p{Lu}+(?!\p{Ll})|[\p{L}\p{M}]++")


def words_of(tokens: Iterable[str]) -> set[str]:
    """In lower case, and with names such as `userName` taken apart."""
    return {word.lower() for token in tokens for word in _WORD.findall(token)}


def _leads(word: str, lang: str, bounds: tuple[float, float]) -> bool:
    return (own := zipf(fold(word, lang), lang)) >= bounds[0] and own - zipf(word, PIVOT) >= bounds[1]


def _other_forms(word: str) -> Iterator[str]:
    """With an accent, which a name in code leaves off; and the stems of a compound."""
    yield from (word[:at] + one + word[at + 1 :] for at, letter in enumerate(word) for one in _ACCENTED.get(letter, ""))
    yield from (word[:size] for size in range(_SHORTEST_STEM, len(word) - _SHORTEST_STEM + 1))


@lru_cache(maxsize=10_000)
def _is_at_home(word: str, lang: str) -> bool:
    if not word.isascii() or lang == PIVOT or not 2 < len(word) <= _LONGEST:
        return not word.isascii()
    is_strange = len(word) > _SHORTEST_STEM and zipf(word, PIVOT) < _ENGLISH
    return _leads(word, lang, _AT_HOME) or (is_strange and any(_leads(one, lang, _STEM) for one in _other_forms(word)))


def translated_words(own: set[str], others: set[str], lang: str) -> set[str]:
    """Those of a block's words that its counterpart lacks, and that are of its page's language.

    Where it is plain that something was translated, short words count too, and those that English has as well.
    """
    new = own - others - {lang}
    found = {word for word in new if _is_at_home(word, lang)}
    short = {word for word in new if len(word) <= 2 and lang != PIVOT and _leads(word, lang, _SHORT_AT_HOME)}
    if lang == PIVOT or not (found or len(short) > 1 or _INVITING & (others - own)):
        return found
    return found | short | {word for word in new if len(word) > 2 and _leads(word, lang, _SHARED)}
