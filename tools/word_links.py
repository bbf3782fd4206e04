"""How common words are translated in running text, counted in PUD's parallel sentences.

Alone, LaBSE takes the Spanish "sin" or the French "pas" for the English word of that spelling.
"""

from collections import Counter
from collections.abc import Callable
from itertools import product

import numpy as np
from corpora import table

from clte.language.analysis import Token, analyse

LEAST_LINKS, LEAST_SHARE = 3, 0.08
BY_CHANCE = 0.015  # the share of a common word's uses that may be linked to any other
Cosines = Callable[[list[str], list[str]], np.ndarray]


def _keys(token: Token) -> set[str]:
    return {token.key, token.lemma}


def linked_words(lang: str, cosines: Cosines) -> tuple[dict[tuple[str, str], float], Counter[str]]:
    """For each foreign and English word, the share of the rarer one's uses that link them; and each word's uses.

    Two words are linked when each is the other's best choice by co-occurrence, meaning, tag and place.
    """
    sentences = [
        [[token for token in analyse(row[code], code) if token.is_word] for code in (lang, "en")]
        for row in table("parallel/pud.tsv")
    ]
    sets = [[{token.lemma for token in side} for side in pair] for pair in sentences]
    alone = [Counter(word for pair in sets for word in pair[side]) for side in (0, 1)]
    together = Counter(both for pair in sets for both in product(*pair))
    links: Counter[tuple[str, str]] = Counter()
    for foreign, english in sentences:
        merit = 0.5 * cosines([token.lemma for token in foreign], [token.lemma for token in english])
        for (i, a), (j, b) in product(enumerate(foreign), enumerate(english)):
            dice = 2 * (together[a.lemma, b.lemma] - 1) / (alone[0][a.lemma] + alone[1][b.lemma])
            merit[i, j] += dice + 0.3 * (a.tag == b.tag) - 0.8 * abs(i / len(foreign) - j / len(english))
        while merit.max() > 0.3:
            i, j = np.unravel_index(merit.argmax(), merit.shape)
            links.update(product(_keys(foreign[i]), _keys(english[j])))
            merit[i] = merit[:, j] = 0
    uses = [Counter(key for pair in sentences for token in pair[side] for key in _keys(token)) for side in (0, 1)]
    shares = {
        (a, b): count / (min(uses[0][a], uses[1][b]) + 2)
        for (a, b), count in links.items()
        if count >= max(LEAST_LINKS, BY_CHANCE * max(uses[0][a], uses[1][b]))
    }
    return {pair: share for pair, share in shares.items() if share >= LEAST_SHARE}, uses[0]
