"""How common a word is in general text, from wordfreq."""

from functools import cache

import marisa_trie

from ...files.caches import cached_file
from ..codes import BUILT_IN

WORDFREQ_CODES = {lang: lang for lang in BUILT_IN} | {"hr": "sh", "tl": "fil"}
_LONGEST_SHORT_LIST = 100_000


@cache
def _table(lang: str) -> marisa_trie.RecordTrie:
    """wordfreq's list as a cached trie: it opens in milliseconds, where wordfreq takes a second."""

    def make() -> bytes:
        import wordfreq

        bands = enumerate(wordfreq.get_frequency_list(WORDFREQ_CODES[lang]))  # band n has the frequency 10^(-n/100)
        return marisa_trie.RecordTrie("<H", ((word, (band,)) for band, words in bands for word in words)).tobytes()

    return cached_file(f"wordfreq-3/{lang}.words", make, marisa_trie.RecordTrie("<H").frombytes)


def zipf(key: str, lang: str) -> float:
    """log10 of a folded word's count in a thousand million words; 0 for a word or language that is not listed."""
    found = _table(lang).get(key.strip("'").casefold()) if lang in WORDFREQ_CODES else None
    return 9 - found[0][0] / 100 if found else 0.0


def rarest_listed(lang: str) -> float:
    """wordfreq has a long list for some languages, and only a short one for the others."""
    return 1.0 if len(_table(lang)) > _LONGEST_SHORT_LIST else 3.0
