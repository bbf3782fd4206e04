"""The earlier translations that are nearest to a text, as a translator's tool shows them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rapidfuzz.distance import Levenshtein

from ...errors import InputError
from ...indexer.aligned import Entry
from ...language.words.tokens import Place, text_fault
from .memory import Bitext, Memory
from .stems import Words, words_of

_READ, _MOST_READ = 20, 300  # of Lucene's best, at least; and at most so many times that
_BY_STEMS = 0.6  # the rest of a match goes by the words as they are written


@dataclass(frozen=True)
class Nearest:
    """`match` is 100 only for the very text. The spans are the words that only the text sought has, and only `t1`."""

    match: int
    t1: str
    t2: str
    origin: str
    only_in_text: list[Place]
    only_in_t1: list[Place]

    def to_dict(self, text: str) -> dict[str, Any]:
        both = ("only_in_text", text, self.only_in_text), ("only_in_t1", self.t1, self.only_in_t1)
        return vars(self) | {name: [{"start": a, "end": b, "text": own[a:b]} for a, b in at] for name, own, at in both}


def _folded(words: Words) -> list[str]:
    return [form.casefold() for form in words.forms]


def _run(places: Sequence[Place]) -> list[Place]:
    return [(places[0][0], places[-1][1])] if places else []


def _compared(text: str, sought: Words, entry: Entry, lang: str) -> Nearest:
    own, ours, theirs = words_of(entry.t1, lang), [], []
    forms = _folded(sought), _folded(own)
    share = _BY_STEMS * Levenshtein.normalized_similarity(sought.stems, own.stems)
    share += (1 - _BY_STEMS) * Levenshtein.normalized_similarity(*forms)
    for one in (one for one in Levenshtein.opcodes(*forms) if one.tag != "equal"):
        ours += _run(sought.places[one.src_start : one.src_end])
        theirs += _run(own.places[one.dest_start : one.dest_end])
    return Nearest(100 if text.split() == entry.t1.split() else min(99, round(100 * share)), *entry[:3], ours, theirs)


def nearest(bitext: Bitext, text: str, k: int, least: int) -> list[Nearest]:
    """Lucene proposes, and the share of words that need no edit ranks."""
    if cause := text_fault(text):
        raise InputError(f"The text {cause}")
    if k < 1:
        raise InputError("Ask for at least one match.")
    sought = words_of(text, lang := bitext.langs[0])
    entries, limit = set[Entry](), max(_READ, 2 * k)
    while limit <= _MOST_READ * max(_READ, k) and len({one[:2] for one in entries}) < max(_READ // 2, k):
        entries = {*bitext.having(0, text), *(best := bitext.nearest(0, sought.stems, limit))}
        limit *= 4 if len(best) == limit else _MOST_READ + 1  # many files may have the same pair
    distinct = {one[:2]: one for one in sorted(entries, reverse=True)}
    found = (_compared(text, sought, one, lang) for one in distinct.values())
    return sorted((one for one in found if one.match >= least), key=lambda one: (-one.match, len(one.t1), one.t1))[:k]


def searched(memory: Memory, text: str, langs: str | None, k: int, least: int) -> dict[str, Any]:
    """A search as JSON's types."""
    found = [one.to_dict(text) for one in memory.search(text, langs, k, least=least)]
    return {"text": text, "langs": "-".join(memory.between(langs).langs), "matches": found}
