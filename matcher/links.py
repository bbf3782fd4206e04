"""The lexicon's entries whose two sides are both in a pair."""

from collections.abc import Iterable
from itertools import product

from ..language.analysis import WORD_CLASSES
from .lexicons.lexicon import Lexicon
from .passage import Passage, Unit

Link = tuple[tuple[Unit, Unit], tuple[str, str], float]
"""An entry's units and its keys in T1 and T2, and its score."""
_MOST_LINKS = 100  # between all the uses of two words
_ACROSS_CLASSES = 0.3  # the least score that joins a function word to a word of another class: "el" is not "was"


def _uses(ours: list[Unit], theirs: list[Unit]) -> Iterable[tuple[Unit, Unit]]:
    """A word repeated all through a long text needs no link to every repetition of its translation."""
    if len(ours) * len(theirs) <= _MOST_LINKS:
        return product(ours, theirs)
    count = max(len(ours), len(theirs))
    return ((ours[n * len(ours) // count], theirs[n * len(theirs) // count]) for n in range(count))


def _of_one_class(first: Passage, second: Passage, units: tuple[Unit, Unit]) -> bool:
    ours, theirs = units[0].words, units[1].words
    return len(ours) + len(theirs) > 2 or (
        WORD_CLASSES[first.tokens[ours[0]].tag] & WORD_CLASSES[second.tokens[theirs[0]].tag] > 0
    )


def find_links(first: Passage, second: Passage, lexicon: Lexicon) -> list[Link]:
    """The links, best first. `lexicon` goes from the first text's language into the second's."""
    links = []
    for key, ours in first.units.items():
        options = lexicon.translations(key)
        for other in options.keys() & second.units.keys():
            score = options[other]
            links += [
                (units, (key, other), score)
                for units in _uses(ours, second.units[other])
                if score >= _ACROSS_CLASSES or _of_one_class(first, second, units)
            ]
    return sorted(links, key=lambda link: (-link[2], link[1]))
