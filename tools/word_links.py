"""How common words are translated in running text, counted in the fitting part of the parallel sentences.

Alone, the encoder takes the Spanish "sin" or the French "pas" for the English word of that spelling.
"""

import json
from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from corpora import CACHE
from pack_words import WORD_LISTS, encoded, entries
from parallel import FITTING, lines
from scipy import sparse

from clte.files.archives import pack_strings
from clte.language.analysis import Token, analyse
from clte.language.codes import BUILT_IN, PIVOT
from clte.language.words.tagger import has_tagger
from clte.matcher.packs.pack import ZIPF_STEPS, Pack
from clte.matcher.packs.space import TAGS, Space, unit

LEAST_LINKS, LEAST_SHARE = 3, 0.08
BY_CHANCE = 0.015  # the share of a common word's uses that may be linked to any other
FEWEST_USES, HALF_TRUST, MOST_TRUST = 6, 15, 0.75
PER_COSINE, SAME_TAG, PER_DISTANCE, LEAST_MERIT = 0.6, 0.3, 0.8, 0.3
IN_ORDER, OUT_OF_ORDER = 0.1, 0.25  # mean distances of linked words, at which place counts fully and hardly
FUNCTION_ZIPF = 5.7


class Links(NamedTuple):
    """The fields of `Sources` that parallel text gives."""

    attested: dict[tuple[str, str], float]
    trust: dict[str, float]
    ratios: tuple[float, float]


@cache
def _bare_pack(lang: str) -> tuple[Pack, np.ndarray]:
    """A pack that has only the words, which is enough to find them in a text; and their vectors, then zeros."""
    found, vectors = entries(lang), encoded(lang).astype(np.float32)
    zipfs, nothing = np.array([entry.zipf for entry in found]), np.zeros(0, int)
    arrays = {"keys": pack_strings(entry.key for entry in found), "zipfs": zipfs * ZIPF_STEPS}
    arrays |= {"tags": np.where(zipfs > FUNCTION_ZIPF, TAGS.index("PART"), 0), "sizes": np.zeros(len(found), int)}
    arrays |= {"english_keys": pack_strings([]), "english": nothing, "scores": nothing}
    manifest = {"lang": lang, "joins_syllables": lang in WORD_LISTS, "length_ratio": 1, "word_ratio": 1}
    return Pack(manifest, arrays, Space({})), np.vstack([unit(vectors - vectors.mean(axis=0)), 0 * vectors[:1]])


class _Side:
    def __init__(self, lang: str, texts: list[str]) -> None:
        self.pack, self.vectors = _bare_pack(lang)
        self.tokens = [[token for token in analyse(text, lang, None, self.pack) if token.is_word] for text in texts]
        self.keys = [[self._keys(token) for token in sentence] for sentence in self.tokens]
        size = len(self.pack.keys)
        self.rows = [np.array([self.pack.rows[keys[-1]] if keys else size for keys in one]) for one in self.keys]
        cells = [(n, row) for n, rows in enumerate(self.rows) for row in set(rows.tolist()) - {size}]
        self.held = sparse.csr_array((np.ones(len(cells)), tuple(zip(*cells))), shape=(len(texts), size + 1))
        self.uses = Counter(key for sentence in self.keys for keys in sentence for key in keys)

    def _keys(self, token: Token) -> list[str]:
        listed = [key for key in dict.fromkeys((token.key, token.lemma)) if key in self.pack.rows]
        return listed or list(self.pack.parts(token.key)[:1])


def _count(lang: str) -> Links:
    """Two words are linked when each is the other's best choice by co-occurrence, meaning, tag and place."""
    text = lines(lang, FITTING)
    ours, theirs = _Side(lang, [line.text for line in text]), _Side(PIVOT, [line.english for line in text])
    together, alone = (ours.held.T @ theirs.held).tocsr(), [side.held.sum(axis=0) for side in (ours, theirs)]

    def linked(n: int, per_distance: float) -> list[tuple[int, int, float]]:
        a, b = ours.rows[n], theirs.rows[n]
        merit = PER_COSINE * ours.vectors[a] @ theirs.vectors[b].T
        merit += 2 * (together[a][:, b].toarray() - 1).clip(0) / (alone[0][a][:, None] + alone[1][b] + 1e-9)
        distance = np.abs(np.subtract.outer(*((np.arange(len(rows)) + 0.5) / len(rows) for rows in (a, b))))
        merit -= per_distance * distance
        if has_tagger(lang):
            merit += SAME_TAG * np.equal.outer(*([token.tag for token in side.tokens[n]] for side in (ours, theirs)))
        found = []
        while merit.max() > LEAST_MERIT:
            i, j = divmod(int(merit.argmax()), len(b))
            found.append((i, j, distance[i, j]))
            merit[i] = merit[:, j] = 0
        return found

    disorder = np.mean([distance for n in range(200) for *_, distance in linked(n, 0)])
    per_distance = PER_DISTANCE * np.interp(disorder, (IN_ORDER, OUT_OF_ORDER), (1, 0.2))
    links = Counter[tuple[str, str]]()
    for n in range(len(text)):
        for i, j, _ in linked(n, float(per_distance)):
            links.update(product(ours.keys[n][i], theirs.keys[n][j]))
    shares = {
        (a, b): count / (min(ours.uses[a], theirs.uses[b]) + 2)
        for (a, b), count in links.items()
        if count >= max(LEAST_LINKS, BY_CHANCE * max(ours.uses[a], theirs.uses[b]))
    }
    trust = {key: MOST_TRUST * uses / (uses + HALF_TRUST) for key, uses in ours.uses.items() if uses >= FEWEST_USES}
    long = [n for n, line in enumerate(text) if line.corpus != "tatoeba"]
    sizes = np.array([(len(text[n].text), len(ours.rows[n]), len(text[n].english), len(theirs.rows[n])) for n in long])
    length, words = np.exp(np.median(np.log(sizes[:, :2] / sizes[:, 2:]), axis=0)).tolist()
    return Links({pair: share for pair, share in shares.items() if share >= LEAST_SHARE}, trust, (length, words))


def links(lang: str) -> Links:
    """A language's links with English, from the cache if they are there."""
    path = CACHE / "links" / f"{lang}.json"
    if not path.exists():
        found = _count(lang)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps([list(found.attested.items()), *found[1:]]))
    attested, trust, ratios = json.loads(path.read_text())
    return Links({tuple(pair): share for pair, share in attested}, trust, tuple(ratios))


if __name__ == "__main__":
    for code in sorted({*BUILT_IN} - {PIVOT}):
        print(code, len(links(code).attested), links(code).ratios, flush=True)
