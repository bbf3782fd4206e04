"""A name or a borrowed word, as the documents spell it. The index's own terms are searched for its consonants.

The constants were chosen on the fitting half of the questions in `benchmarks/retrieval.py`.
"""

from rapidfuzz.distance import Indel

from ..indexer.reader import LuceneReader
from ..language.words.spelling import consonants, is_latin, skeleton

_LETTERS = {
    "p": "[bpfvw]+",
    "t": "[dt]+",
    "k": "[kgcqx]+",
    "s": "[szjcxgt]+",
    "l": "[rl]+",
    "m": "[nm]+",
    "n": "[nm]+g?",
}
_BETWEEN = "[aeiouyhwr]*"  # other scripts often leave out an r
_FEWEST, _TELLING, _LONGEST = 2, 4, 12  # consonants: the least; those that allow another ending; those that count
_MOST_TERMS, _KEPT, _ALIKE = 300, 2, 0.68


def _pattern(sounds: str) -> str:
    """A long word may have a prefix that was written on to it, and either may have an ending."""
    parts = [f"{_LETTERS[one]}{_BETWEEN}" for one in sounds[:_LONGEST]]
    if len(parts) < _TELLING:
        return _BETWEEN + "".join(parts) + "s?"
    kept = max(_TELLING - 1, len(parts) - 2)
    return _BETWEEN + "".join(parts[:kept]) + "[a-z]{0,7}"


def sounding_like(reader: LuceneReader, key: str) -> dict[str, float]:
    """The likest terms, each with its likeness up to 1. Consonants that very many terms have say nothing."""
    found: dict[str, float] = {}
    for form in (key,) if is_latin(key) or len(key) < 4 else (key, key[1:], key[2:]):
        sounds, letters = consonants(form), skeleton(form)
        for term in reader.matching(_pattern(sounds), _MOST_TERMS) if len(sounds) >= _FEWEST else ():
            both = (
                Indel.normalized_similarity(*one) for one in ((sounds, consonants(term)), (letters, skeleton(term)))
            )
            found[term] = max(found.get(term, 0), sum(both) / 2 - 0.06 * (len(key) - len(form)))
    return {term: found[term] for term in sorted(found, key=lambda one: -found[one])[:_KEPT] if found[term] >= _ALIKE}
