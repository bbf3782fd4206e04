"""Correct the built-in packs, after `make_packs.py`: those that are named, or else those that are not yet corrected.

First a word that the encoder is unsure of gets its gloss. Then the pack reads the fitting part of the parallel text.
Once most words of a pair answer each other, a few lines are enough to show what the rest mean.
"""

import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import product

import numpy as np
from glossing import glosses
from parallel import FITTING, lines

from clte.files.archives import save_archive
from clte.language.analysis import CONTENT_TAGS
from clte.language.codes import BUILT_IN, PIVOT
from clte.matcher.matcher import Match, Matcher
from clte.matcher.packs.making import lexicon_arrays
from clte.matcher.packs.pack import Pack
from clte.matcher.packs.slurs import SLURS
from clte.matcher.packs.space import unit
from clte.matcher.packs.store import built_path, shipped_pack, shipped_path
from clte.runtime.workers import run_jobs

MENDED = "glosses"
# Chosen on the fitting half of the questions in benchmarks/retrieval.py, and by reading what they change.
GLOSSED, IN_A_PHRASE = (0.7, 0.5, 0.4), 0.4  # a gloss's score by its place; the share of that for each word of it
KINDRED, DOUBTED, LEAST = 0.4, 0.3, 0.03  # the cosine from which a guess is kept; what is left of another; the least
FUNCTION_ZIPF, SETTLED, KEPT_MEANING = 5.6, 0.6, 0.35
LEAST_MERIT, LEAST_LINKS, LEAST_SHARE = 0.45, 2, 0.2
ONCE, HIGHEST = 0.12, 0.6  # the score of a link that was seen once, for a word that has nothing else; and the most
Corrections = Mapping[str, tuple[dict[str, float], float]]
"""For a word, its new translations with their scores; and how far they are all that it has, from 0 to 1."""


def _meaning(text: str, english: Pack) -> np.ndarray:
    return english.meaning(text) if text in english.rows else english.meaning(*_telling(text, english))


def _telling(phrase: str, english: Pack) -> list[str]:
    return [word for word in phrase.split() if english.zipf(word) < FUNCTION_ZIPF + 0.4]


def corrected(pack: Pack, corrections: Corrections) -> Pack:
    """A guess that is far from all the new translations loses, and the word's meaning moves to them."""
    english, entries, arrays = shipped_pack(PIVOT), [], {name: one.copy() for name, one in pack.arrays.items()}
    for row, key in enumerate(pack.keys):
        options, (new, trust) = pack.to_english.get(key), corrections.get(key, ({}, 0))
        known = np.array([_meaning(text, english) for text in new])
        if trust and known.any() and pack.zipfs[row] < FUNCTION_ZIPF:
            for text in (text for text in options if text != key and (known @ english.meaning(text)).max() < KINDRED):
                options[text] *= 1 - trust * (1 - DOUBTED)
            pull = trust * (1 - KEPT_MEANING)
            meaning = unit((1 - pull) * pack.meaning(key) + pull * unit(np.array([*new.values()]) @ known))[None]
            arrays["codes"][row] = pack.space.codes(meaning)
            arrays["tags"][row] = pack.space.tags(meaning, pack.zipfs[[row]])[0] if trust == 1 else arrays["tags"][row]
        options |= {text: max(score, options.get(text, 0)) for text, score in new.items()}
        entries += [(row, text, score) for text, score in options.items() if score >= LEAST or not new]
    manifest = {**pack.manifest, "entries": len(entries)}
    return Pack(manifest, arrays | lexicon_arrays(entries, len(pack.keys)), pack.space)


def by_glosses(pack: Pack) -> Corrections:
    english, found = shipped_pack(PIVOT), {}
    for key, texts in glosses(pack.lang).items():
        scores = dict(zip(texts, GLOSSED))
        parts = ((_telling(text, english), score) for text, score in scores.items() if " " in text)
        found[key] = {word: IN_A_PHRASE * score for words, score in parts for word in words} | scores, 1.0
    return found


def _content(match: Match, side: int) -> dict[int, str]:
    """By their places, the words that may get a translation, as their pack lists them."""
    passage = match.passages[side]
    own = ((at, t) for at, t in enumerate(passage.tokens) if t.tag in CONTENT_TAGS and t.key[0].isalpha())
    listed = ((at, [one for one in (t.lemma, t.key) if one in passage.pack.rows]) for at, t in own)
    return {at: keys[0] for at, keys in listed if keys and keys[0] not in SLURS}


def _linked(match: Match, dice: Mapping[tuple[str, str], float]) -> Iterator[tuple[str, str]]:
    """Words that the pack does not settle are paired off by co-occurrence, by its weaker evidence, and by place."""
    (ours, theirs), table = (_content(match, side) for side in (0, 1)), match.among.table.answers(0, match.number)
    sides, sizes = match.sides, [len(one.tokens) for one in match.passages]
    yield from (
        (key, theirs[j])
        for i, key in ours.items()
        if sides[0].strength[i] >= SETTLED and (j := int(sides[0].partner[i])) in theirs
    )
    free = [[at for at in own if side.strength[at] < SETTLED] for own, side in zip((ours, theirs), sides)]
    merits = {
        (i, j): dice[ours[i], theirs[j]]
        + table[i, j] / 2
        + 0.3 / max(map(len, free))
        - abs(i / sizes[0] - j / sizes[1]) / 4
        for i, j in product(*free)
    }
    taken = set(), set()
    for (i, j), merit in sorted(merits.items(), key=lambda one: -one[1]):
        if merit >= LEAST_MERIT and i not in taken[0] and j not in taken[1]:
            taken[0].add(i)
            taken[1].add(j)
            yield ours[i], theirs[j]


def by_cooccurrence(pack: Pack) -> Corrections:
    with tempfile.TemporaryDirectory() as home:
        save_archive(built_path(pack.lang, home), pack.manifest, pack.arrays)
        matcher = Matcher(f"{pack.lang}-{PIVOT}", home)
    texts = list({line.english: line[2:] for line in lines(pack.lang, FITTING) if len(line.english) < 400}.values())
    matches = [match for at in range(0, len(texts), 200) for match in matcher.match_many(texts[at : at + 200])]
    held = [[{*_content(match, side).values()} for side in (0, 1)] for match in matches]
    uses = [Counter(key for both in held for key in both[side]) for side in (0, 1)]
    together = Counter(pair for both in held for pair in product(*both))
    dice = {(a, b): 2 * (count - 0.5) / (uses[0][a] + uses[1][b]) for (a, b), count in together.items()}
    links, found = Counter(pair for match in matches for pair in {*_linked(match, dice)}), defaultdict(dict)
    for (key, other), count in links.items():
        share = count / (uses[0][key] + 1.5)
        is_lone = uses[0][key] == 1 and max(pack.to_english.get(key).values(), default=0) < 0.1
        if (count >= LEAST_LINKS and share >= LEAST_SHARE) or is_lone:
            found[key][other] = min(HIGHEST, share * count / (count + 1)) if count > 1 else ONCE
    is_new = {
        key: any(pack.to_english.get(key).get(text, 0) < score / 2 for text, score in own.items())
        for key, own in found.items()
    }
    return {key: (own, is_new[key] * min(0.8, sum(own.values()))) for key, own in found.items()}


def mended(pack: Pack, with_parallel_text: bool = True) -> Pack:
    pack = corrected(pack, by_glosses(pack))
    pack = corrected(pack, by_cooccurrence(pack)) if with_parallel_text else pack
    return Pack({**pack.manifest, "sources": [*pack.manifest["sources"], MENDED]}, pack.arrays, pack.space)


def _mend(lang: str) -> str:
    before, pack = len(shipped_pack(lang).to_english), mended(shipped_pack(lang))
    save_archive(shipped_path(lang), pack.manifest, pack.arrays)
    return f"{lang}: {before:,} translations, and now {len(pack.to_english):,}"


if __name__ == "__main__":
    codes = sys.argv[1:] or [lang for lang in BUILT_IN if lang != PIVOT]
    for line in run_jobs(_mend, [lang for lang in codes if MENDED not in shipped_pack(lang).manifest["sources"]]):
        print(line, flush=True)
