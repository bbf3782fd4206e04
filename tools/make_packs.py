"""Make the built-in packs, after `fit_space.py`: those that are named, or else those that are missing.

`mend_packs.py` then corrects them.
"""

import sys

from corpora import FOREIGN
from fit_space import TESTED, digit, wiktionary
from pack_words import encoded, entries, word_length
from word_links import links

from clte.files.archives import save_archive
from clte.language.codes import BUILT_IN, PIVOT
from clte.matcher.packs.making import Sources, make_pack
from clte.matcher.packs.pack import Pack
from clte.matcher.packs.space import shared_space
from clte.matcher.packs.store import shipped_pack, shipped_path


def pack_for(lang: str, with_parallel_text: bool = True) -> Pack:
    known = links(lang)._asdict() if with_parallel_text and lang != PIVOT else {}
    sources = Sources(lang, entries(lang), encoded(lang), word_length(lang), **known)
    english = None if lang == PIVOT else shipped_pack(PIVOT)
    return make_pack(sources, shared_space(), english, sources=["wordfreq", "parallel text"] if known else ["wordfreq"])


def precision(pack: Pack) -> float:
    """How often the first choice is in Wiktionary, for the words that were left out of fitting."""
    known = {pair for pair in wiktionary(pack.lang) if digit(pair[0]) in TESTED and pair[1] in shipped_pack(PIVOT).rows}
    options = {key: pack.to_english.get(key) for key, _ in known if key in pack.rows}
    return sum((key, max(found, key=found.get, default="")) in known for key, found in options.items()) / len(options)


if __name__ == "__main__":
    for code in sys.argv[1:] or [lang for lang in dict.fromkeys((PIVOT, *BUILT_IN)) if not shipped_path(lang).exists()]:
        pack = pack_for(code)
        save_archive(shipped_path(code), pack.manifest, pack.arrays)
        note = f"; first choice in Wiktionary {precision(pack):.3f}" if code in FOREIGN else ""
        print(f"{code}: {len(pack.keys):,} words, {len(pack.to_english):,} translations{note}", flush=True)
