"""How common a word is in general text, from wordfreq."""

from collections.abc import Iterator
from functools import cache
from itertools import repeat

import marisa_trie

from ...files.caches import cached_file, is_first_need
from ..codes import BUILT_IN

WORDFREQ_CODES = {lang: lang for lang in BUILT_IN} | {"hr": "sh", "tl": "fil"}
_LONGEST_SHORT_LIST = 100_000


def _bands(lang: str) -> Iterator[tuple[str, list[tuple[int]]]]:
    """Each word with its band, as the trie gives it. Band n has the frequency 10^(-n/100)."""
    import wordfreq

    for band, words in enumerate(wordfreq.get_frequency_list(WORDFREQ_CODES[lang])):
        yield from zip(words, repeat([(band,)]))


@cache
def _table(lang: str) -> marisa_trie.RecordTrie | dict[str, list[tuple[int]]]:
    """wordfreq's list, from a language's second run on as a cached trie, which opens in milliseconds."""
    if is_first_need(name := f"wordfreq-3/{lang}.words"):
        return dict(_bands(lang))
    records, empty = ((word, band) for word, (band,) in _bands(lang)), marisa_trie.RecordTrie("<H")
    return cached_file(name, lambda: marisa_trie.RecordTrie("<H", records).tobytes(), empty.frombytes)


def zipf(key: str, lang: str) -> float:
    """log10 of a folded word's count in a thousand million words; 0 for a word or language that is not listed."""
    found = _table(lang).get(key.strip("'").casefold()) if lang in WORDFREQ_CODES else None
    return 9 - found[0][0] / 100 if found else 0.0


def rarest_listed(lang: str) -> float:
    """wordfreq has a long list for some languages, and only a short one for the others."""
    return 1.0 if len(_table(lang)) > _LONGEST_SHORT_LIST else 3.0
