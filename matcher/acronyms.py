"""Names that change shape between languages: acronyms, and names written as one word or two."""

from collections.abc import Iterator

from rapidfuzz.distance import Indel

from ..language.words.tokens import LONGEST_ACRONYM
from .passage import Passage

_WIDEST_GAP = 3  # between the capitalised words of one name: Organización de las Naciones
_SHORTEST_JOINED, _ALIKE = 6, 0.8  # letters of a name that may be two words, and its similarity to them


def _initials(passage: Passage) -> dict[str, tuple[int, ...]]:
    """The sorted initials of each run of capitalised words. Sorted, Naciones Unidas is UN."""
    found: dict[str, tuple[int, ...]] = {}
    run: list[int] = []
    for at, token in enumerate(passage.tokens):
        if token.text[0].isupper() and token.tag != "DET" and not passage.acronyms[at]:
            run = [*run[1 - LONGEST_ACRONYM :], at] if run and at - run[-1] <= _WIDEST_GAP else [at]
            for first in range(len(run) - 1):
                letters = sorted(passage.tokens[word].key[0] for word in run[first:])
                found.setdefault("".join(letters), tuple(range(run[first], at + 1)))
        elif token.tag not in ("ADP", "DET", "CCONJ"):
            run = []
    return found


def other_forms(source: Passage, target: Passage, wanting: list[int]) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Source words among `wanting`, with the target's words that they stand for: UN, Michelangelo.

    Two acronyms answer each other only through the lexicon, which tells NATO and OTAN from USA and AUS.
    """
    initials = pairs = None
    for at in wanting:
        token, spelling = source.tokens[at], source.words[at].spelling
        if source.acronyms[at]:
            initials = _initials(target) if initials is None else initials
            if words := initials.get("".join(sorted(token.key))):
                yield at, words
        elif token.is_name and len(spelling) >= _SHORTEST_JOINED:
            if pairs is None:
                starts = (n for n, other in enumerate(target.tokens[:-1]) if not other.text[0].islower())
                pairs = {target.words[n].spelling + target.words[n + 1].spelling: n for n in starts}
            for joined, first in pairs.items():
                if Indel.normalized_similarity(spelling, joined, score_cutoff=_ALIKE):
                    yield at, (first, first + 1)
                    break
