"""Make the files of `language/data` that come from wordfreq: character variants, and the words for detection."""

import gzip
from pathlib import Path

import marisa_trie
import msgpack
import wordfreq
from corpora import ROOT

from clte.language.codes import BUILT_IN
from clte.language.words.frequency import WORDFREQ_CODES

DATA = ROOT / "language" / "data"
LEAST_ZIPF = 3.7


def write_variants() -> None:
    """Traditional Chinese characters, and the Simplified one for each."""
    table = msgpack.loads(
        gzip.decompress((Path(wordfreq.DATA_PATH) / "_chinese_mapping.msgpack.gz").read_bytes()), strict_map_key=False
    )
    pairs = sorted((chr(code), simple) for code, simple in table.items() if len(simple) == 1 and chr(code) != simple)
    (DATA / "variants.zh.txt").write_text("\n".join(map("".join, zip(*pairs))) + "\n", encoding="utf-8")


def write_common_words() -> None:
    """Each word with its languages' numbers, and ten times its Zipf frequency there."""
    rows = [
        (word, (number, round(90 - band / 10)))
        for number, lang in enumerate(BUILT_IN)
        for band, words in enumerate(wordfreq.get_frequency_list(WORDFREQ_CODES[lang], "small"))
        for word in words
        if 9 - band / 100 >= LEAST_ZIPF and not word[0].isdigit()
    ]
    marisa_trie.RecordTrie("BB", rows).save(str(DATA / "common-words.trie"))


if __name__ == "__main__":
    write_variants()
    write_common_words()
