"""Words that are matched together with others: phrases, compounds, numbers of several words, and names' other forms.

The constants were chosen in cross-validation of `lexical`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import extract_iter

from ..language.analysis import CONTENT_TAGS
from ..language.locales import locale
from ..language.values.quantities import Quantity
from ..language.words.tokens import LONGEST_ACRONYM
from .batch import Batch
from .links import Link, Links
from .passage import Passage
from .values import Values

_GUESS, _GUESS_STRENGTH = 0.05, 0.4  # an entry up to this score is a guess, and has this strength
_LEAST_ENTRY, _SURE_ENTRY = 0.45, 0.5  # other entries start at this strength, and reach 1 at this score
_OTHER_FORM, _SETTLED = 0.9, 0.8  # the strength of an acronym, which is sought for words below the second
_WIDEST_GAP = 3  # between the capitalised words of one name: Organización de las Naciones
_SHORTEST_JOINED, _ALIKE = 6, 0.8  # letters of a name that may be two words, and its similarity to them
Found = dict[int, tuple[float, int]]


class Groups(NamedTuple):
    """For each word of a batch, its group's strength or 0, and the first word of its counterpart in the other text."""

    strength: np.ndarray
    counterpart: np.ndarray


def entry_strength(scores: np.ndarray) -> np.ndarray:
    """The scores of a lexicon's entries as strengths."""
    sure = _LEAST_ENTRY + (1 - _LEAST_ENTRY) * np.minimum(1, scores / _SURE_ENTRY)
    return np.where(scores > _GUESS, sure, _GUESS_STRENGTH)


def _add_links(passage: Passage, side: int, links: list[tuple[Link, float]], start: int, found: Found) -> None:
    parts: dict[int, dict[int, float]] = {}
    for (lookups, _, _), strength in reversed(links):  # the best come last, and overwrite
        own, other = lookups[side], lookups[1 - side].words[0]
        if own.part is None:
            for at in own.words:
                found[start + at] = strength, other
        else:
            at = own.words[0]
            parts.setdefault(at, {})[own.part] = strength
            share = sum(parts[at].values()) / len(passage.words[at].parts)
            found[start + at] = max(found.get(start + at, (0.0, 0)), (share, other))


def _has_hour_word(passage: Passage, number: Quantity) -> bool:
    return any(token.key in locale(passage.lang).hours for token in passage.tokens[number.last + 1 : number.last + 2])


def _stands_bare(passage: Passage, number: Quantity) -> bool:
    """As a time of day does in "at nine", where other languages say "at nine hours"."""
    beside = passage.tokens[max(0, number.first - 1) : number.first] + passage.tokens[number.last + 1 : number.last + 2]
    return number.first > 0 and not any(token.tag in CONTENT_TAGS for token in beside)


def _add_values(batch: Batch, text: int, values: Values, found: Found) -> None:
    start = batch.spans[text].start
    for own, other in (pair[::-1] if text % 2 else pair for pair in values.pairs):
        last = own.last + (_has_hour_word(batch.passages[text], own) and _stands_bare(batch.passages[text ^ 1], other))
        found.update(dict.fromkeys(range(start + own.first, start + last + 1), (1.0, other.first)))


def _spelled_out(key: str, passage: Passage, acronyms: list[bool]) -> range | None:
    """The first run of capitalised words with these initials, in any order: Naciones Unidas is UN."""
    run: list[int] = []
    for at, token in enumerate(passage.tokens):
        if token.text[0].isupper() and token.tag != "DET" and not acronyms[at]:
            run = [*run[1 - LONGEST_ACRONYM :], at] if run and at - run[-1] <= _WIDEST_GAP else [at]
            if len(run) >= len(key) > 1 and sorted(passage.tokens[n].key[0] for n in run[-len(key) :]) == sorted(key):
                return range(run[-len(key)], at + 1)
        elif token.tag not in ("ADP", "DET", "CCONJ"):
            run = []
    return None


def _in_two_words(passage: Passage) -> dict[str, range]:
    """The spellings of the names that may be one word elsewhere: Miguel Ángel."""
    starts = [at for at, token in enumerate(passage.tokens[:-1]) if not token.text[0].islower()]
    return {passage.words[at].spelling + passage.words[at + 1].spelling: range(at, at + 2) for at in starts}


def _add_other_forms(batch: Batch, strengths: np.ndarray, found: Found) -> None:
    """Two acronyms answer each other only through the lexicon, which tells NATO and OTAN from USA and AUS."""
    is_long_name = batch.facts["is_name"] & (batch.facts["letters"] >= _SHORTEST_JOINED)
    words, joined = np.flatnonzero((batch.acronyms | is_long_name) & (strengths < _SETTLED)), {}
    for word, text, at in zip(words.tolist(), batch.text[words].tolist(), batch.place[words].tolist()):
        own, other, span = batch.passages[text], batch.passages[text ^ 1], batch.spans[text ^ 1]
        if batch.acronyms[word]:
            run = _spelled_out(own.tokens[at].key, other, batch.acronyms[span].tolist())
        else:
            names = joined[text] = joined.get(text) or _in_two_words(other)
            alike = extract_iter(
                own.words[at].spelling, [*names], scorer=Indel.normalized_similarity, score_cutoff=_ALIKE
            )
            run = next((names[name] for name, _, _ in alike), None)
        if run:
            found[word] = _OTHER_FORM, run[0]
            found.update((span.start + one, (_OTHER_FORM, at)) for one in run)


def word_groups(batch: Batch, links: Links, values: Sequence[Values], strengths: np.ndarray) -> Groups:
    """`strengths` are each word's best as a single word."""
    found: Found = {}
    scores = np.array([link[2] for own in links.others.values() for link in own])
    each = iter(entry_strength(scores).tolist())
    for pair, own in links.others.items():
        sure = [(link, strength) for link, strength in zip(own, each) if link[2] > _GUESS]
        for side in (0, 1):
            _add_links(batch.pairs[pair][side], side, sure, batch.spans[2 * pair + side].start, found)
    for text in (2 * pair + side for pair, own in enumerate(values) if own.pairs for side in (0, 1)):
        _add_values(batch, text, values[text >> 1], found)
    _add_other_forms(batch, strengths, found)
    groups, words = Groups(np.zeros_like(strengths), np.zeros(len(strengths), int)), [*found]
    groups.strength[words], groups.counterpart[words] = np.reshape([*found.values()], (-1, 2)).T
    return groups
