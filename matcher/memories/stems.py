"""The words of a memory. Stored memories hold their stems, so a change here needs a new format."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from ...language.terms import terms_for
from ...language.words.lemmas import LONGEST_WORD, has_dictionary, keeps_endings, stem
from ...language.words.tokens import Place, fold, is_unspaced, is_word, tokenize

ANALYSIS = 2  # the version of `language/terms.py` that this format goes by
_SHORTEST_PART, _SHORTEST_UNSPACED_PART, _LONGEST_LINK, _LONGEST_ENDING = 4, 2, 1, 3
_LEAST_USES = 2


class Words(NamedTuple):
    """Those of a text."""

    places: list[Place]
    forms: list[str]
    stems: list[str]

    @property
    def whole(self) -> int:
        """The same for texts that differ only in capitals, marks and endings."""
        return number_of(" ".join(self.stems))


def number_of(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest()) >> 1


@lru_cache(maxsize=300_000)
def stem_of(form: str, lang: str) -> str:
    """The stem of its lemma: "selected" and "selection" are one word."""
    lemma = terms_for(lang, ANALYSIS).term(form)
    return stem(lemma, lang) if has_dictionary(lang) else lemma


def words_of(text: str, lang: str) -> Words:
    places = [(a, b) for a, b in tokenize(text, lang) if b - a <= LONGEST_WORD and is_word(text[a:b])]
    forms = [text[a:b] for a, b in places]
    return Words(places, forms, [stem_of(form, lang) for form in forms])


def _without_ending(key: str, uses: Callable[[str], int], own: int) -> Sequence[str]:
    fronts = (key[:-size] for size in range(1, min(_LONGEST_ENDING + 1, len(key) - 1)))
    return max(([one] for one in fronts if uses(one) >= own), key=lambda one: uses(one[0]), default=[])


def parts_of(form: str, lang: str, uses: Callable[[str], int]) -> Sequence[str]:
    """A word's stem; or the stems of its parts, if the project uses them as often alone. `uses` counts a stem."""
    whole, key = stem_of(form, lang), fold(form, lang)
    own, size = max(uses(whole), _LEAST_USES), _SHORTEST_UNSPACED_PART if is_unspaced(key[0]) else _SHORTEST_PART
    best, most = [whole], own - 1
    for cut in range(size, len(key) - size + 1) if key.isalpha() else ():
        if (back := uses(last := stem(key[cut:], lang))) > most:
            for first in (stem(key[: cut - link], lang) for link in range(min(_LONGEST_LINK, cut - size) + 1)):
                if (count := min(uses(first), back)) > most:
                    best, most = [first, last], count
    is_bare = len(best) > 1 or not keeps_endings(lang) or key.isascii() or is_unspaced(key[0])
    return best if is_bare else _without_ending(key, uses, own) or best
