"""How common a word is in general text, from wordfreq."""

import contextlib
from functools import cache

import marisa_trie

from ..files.storage import cache_folder, replacing


@cache
def _table(lang: str) -> marisa_trie.RecordTrie:
    """wordfreq's list as a cached trie: it opens in milliseconds, where wordfreq takes a second."""
    path = cache_folder() / "wordfreq-3" / f"{lang}.trie"
    if path.exists():
        return marisa_trie.RecordTrie("<H").load(str(path))
    import wordfreq

    bands = enumerate(wordfreq.get_frequency_list(lang))  # band n holds the words of frequency 10^(-n/100)
    table = marisa_trie.RecordTrie("<H", ((word, (band,)) for band, words in bands for word in words))
    with contextlib.suppress(OSError), replacing(path) as draft:  # a read-only cache only costs time
        draft.write_bytes(table.tobytes())
    return table


def zipf(key: str, lang: str) -> float:
    """log10 of a folded word's count in a thousand million words; 0 for a word that is not listed."""
    found = _table(lang).get(key.strip("'"))
    return 9 - found[0][0] / 100 if found else 0.0
