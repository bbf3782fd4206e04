"""A query's words as a memory's entries render them."""

from collections.abc import Sequence
from typing import NamedTuple

from ..files.storage import StrPath
from ..language.analysis import CONTENT_TAGS, asks
from ..language.codes import language_pair
from ..language.words.frequency import zipf
from ..language.words.tokens import Place, fold
from ..matcher.memories.counts import UNKNOWN
from ..matcher.memories.memory import Bitext, Memory, current_memory
from ..matcher.memories.stems import words_of
from ..matcher.passage import Passage

# Chosen on the pages for tuning in benchmarks/memory.py.
_RENDERINGS, _LEAST_SHARE, _FLATTENING = 4, 0.1, 0.5
_OTHER_FORM, _MOST_TRUST, _HALF_TRUSTED = 0.8, 0.8, 1.5  # the last in entries
_WHOLE_TEXTS = 2
_COMMON = 6.2  # the Zipf frequency from which a word is not sought


class Rendered(NamedTuple):
    """The pack's translations lose the share `trust`. `is_term` says that it is worth seeking for its own sake."""

    word: str
    shares: dict[str, float]
    trust: float
    is_term: bool


def bitext_for(memory: str | Memory | None, langs: str, home: StrPath | None) -> Bitext | None:
    """A query in the documents' own language needs none."""
    opened, (first, second) = memory and current_memory(memory, home), language_pair(langs)
    return opened.between(langs) if opened and first != second else None


def _shares(bitext: Bitext, word: int, is_name: bool) -> tuple[dict[str, float], float]:
    (ours, theirs), df, found = bitext.sides, int(bitext.sides[0].df[word]), {}
    least = max(_LEAST_SHARE * df, 2 if is_name else 1)
    options = [one for one in ours.renderings(word, _RENDERINGS) if one.entries >= least]
    trust = (linked := sum(one.entries for one in options)) / (linked + _HALF_TRUSTED) * min(1, linked / df)
    for one in options:
        forms = (fold(form, theirs.lang) for form in theirs.forms(one.word))
        share = (one.entries / options[0].entries * trust) ** _FLATTENING
        for at, form in enumerate(form for form in forms if zipf(form, theirs.lang) < _COMMON):
            found.setdefault(form, round(share * (_OTHER_FORM if at else 1), 3))
    return found, _MOST_TRUST * trust


def renderings(bitext: Bitext, query: Passage, codes: Sequence[Place]) -> list[Rendered]:
    """For each word that it knows, or each part of a compound. `codes` are the places to pass over."""
    found = []
    for (start, end), form, stem in zip(*words_of(query.text, query.lang)):
        token = next((one for one in query.tokens if one.start < end and start < one.end), None)
        if not token or any(a <= start < b for a, b in codes):
            continue
        is_term = token.tag in CONTENT_TAGS and not asks(token, query.lang)
        parts = bitext.sides[0].words(form, stem)
        for word in (one for one in parts if one != UNKNOWN):
            shares, trust = _shares(bitext, word, token.is_name and not parts[1:])
            name = bitext.sides[0].forms(word)[0] if parts[1:] else form
            found += [Rendered(name, shares, trust, is_term)] if shares else []
    return found


def earlier_translations(bitext: Bitext, query: str) -> list[str]:
    """Those of this very text, if it has several words."""
    found = dict.fromkeys(one.t2 for one in bitext.having(0, query) if len(words_of(one.t2, bitext.langs[1]).forms) > 1)
    return list(found)[:_WHOLE_TEXTS]
