"""Closed compounds and separable verbs, in the languages that have them."""

from collections.abc import Callable, Iterator, Sequence

from ..analysis import Token
from ..grammar import grammar
from .frequency import zipf
from .lemmas import LONGEST_WORD, lemma

_SHORTEST = 3
# In Zipf frequencies; chosen in cross-validation of `lexical`.
_PER_LETTER_CHANGED, _SHORT_PART, _PER_PART = 0.4, 1.2, 0.7
_RAREST_PART, _COMMON_ENOUGH = 2.5, 5


def _splits(key: str, lang: str, known: Callable[[str], bool], depth: int) -> Iterator[tuple[str, ...]]:
    for cut in range(_SHORTEST, len(key) - _SHORTEST + 1):
        front, back = key[:cut], key[cut:]
        stems = [front.removesuffix(link) for link in grammar(lang).compound_links if front.endswith(link)]
        stems = [stem for stem in (*stems, front + "e", front + "en") if len(stem) >= _SHORTEST and known(stem)]
        if not stems or front in grammar(lang).particles:
            continue
        stem = max(
            stems, key=lambda stem: zipf(stem, lang) - abs(len(stem) - cut) * _PER_LETTER_CHANGED - (len(stem) > cut)
        )
        if head := next((word for word in (lemma(back.capitalize(), lang), back) if known(word)), None):
            yield stem, head
        if depth > 1:
            yield from ((stem, *rest) for rest in _splits(back, lang, known, depth - 1))


def compound_parts(key: str, lang: str, known: Callable[[str], bool]) -> tuple[str, ...]:
    """The known words that a compound is made of, or none: kreditkarte gives kredit and karte.

    Each part must be commoner than the whole, which keeps vielleicht from becoming viel and leicht.
    """
    if not grammar(lang).compound_links or not 2 * _SHORTEST < len(key) <= LONGEST_WORD or not key.isalpha():
        return ()

    def merit(parts: tuple[str, ...]) -> float:
        each = (
            min(zipf(part, lang), _COMMON_ENOUGH) - (_SHORT_PART if len(part) == _SHORTEST else 0) for part in parts
        )
        return min(each) - _PER_PART * len(parts)

    least = max(zipf(key, lang), _RAREST_PART)
    splits = (parts for parts in _splits(key, lang, known, 3) if all(zipf(part, lang) > least for part in parts))
    return max(splits, key=merit, default=())


def separated_verbs(tokens: Sequence[Token], lang: str) -> Iterator[tuple[int, int, str]]:
    """The places of each verb and its particle, and their joint lemma: "hört damit auf" gives aufhören."""
    particles, verb = grammar(lang).particles, None
    for at, token in enumerate(tokens if particles else ()):
        closes = at + 1 == len(tokens) or tokens[at + 1].tag in ("PUNCT", "CCONJ")
        if token.key in particles and closes and verb is not None:
            yield verb, at, token.key + tokens[verb].lemma
        elif token.tag == "VERB" or (token.tag == "AUX" and verb is None):
            verb = at
