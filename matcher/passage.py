"""A text made ready for matching: its words, what is known of each, and what to look up."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..language.analysis import Token, analyse
from ..language.sentences import cut
from ..language.values.literals import ARGUMENT_NUMBER, Literal, literals
from ..language.values.quantities import Quantity, quantities
from ..language.words.compounds import separated_verbs
from ..language.words.tokens import is_word, joiner
from .packs.pack import Pack
from .words import Use, Word, WordReader

_LONGEST_PHRASE, _LONGEST_SENTENCE = 7, 700


class Lookup(NamedTuple):
    """The words that one lexicon key stands for. `part` numbers a compound's part, and is else None."""

    words: tuple[int, ...]
    part: int | None = None


@dataclass(frozen=True)
class Passage:
    """`tokens` are the words of `text`, `uses` and `words` the facts on each, and `everything` has the marks too."""

    text: str
    lang: str
    everything: list[Token]
    tokens: list[Token]
    uses: list[Use]
    words: list[Word]
    other_lookups: list[tuple[str, Lookup]]
    """Those that are more or less than a word, with their keys: phrases, compounds' parts, separated verbs."""
    pack: Pack

    @cached_property
    def lookups(self) -> dict[str, list[Lookup]]:
        """All of them, by their keys."""
        found: dict[str, list[Lookup]] = {}
        single = ((key, Lookup((at,))) for at, use in enumerate(self.uses) for key in use.keys)
        for key, lookup in sorted([*single, *self.other_lookups], key=lambda one: one[1].words[0]):
            found.setdefault(key, []).append(lookup)
        return found

    @cached_property
    def meanings(self) -> np.ndarray:
        return np.array([np.frombuffer(word.meaning, np.float32) for word in self.words])

    @cached_property
    def quantities(self) -> list[Quantity]:
        """With their places counted in words, and not in tokens."""
        every, words = self.everything, self.tokens
        starts = [bisect_left(every, words[at]) for at, use in enumerate(self.uses) if use.may_count]
        return [
            one._replace(
                first=bisect_left(words, every[one.first]), last=bisect_left(words, (every[one.last].end,)) - 1
            )
            for one in quantities(self.text, every, self.lang, starts)
        ]

    @cached_property
    def literals(self) -> list[Literal]:
        return list(literals(self.text))

    @cached_property
    def sentences(self) -> list[tuple[int, int]]:
        """The offsets of those that have a word. A very long one is in parts."""
        most = _LONGEST_SENTENCE * min(1, self.pack.length_ratio)
        spans = cut(self.text, self.lang, lambda text: len(text) <= most)
        return [(start, end) for start, end in spans if is_word(self.text[start:end])]


class PassageReader(WordReader):
    """Reads texts."""

    def tokens(self, text: str) -> list[Token]:
        return analyse(text, self.lang, self.index.capitalised_share if self.index else None, self.pack)

    def read(self, text: str) -> Passage:
        """Analyse a text."""
        everything, use = self.tokens(text), self.use
        if "$" in text:
            numbering = [found.span() for found in ARGUMENT_NUMBER.finditer(text)]
            rest = [t for t in everything if not any(a <= t.start and t.end <= b for a, b in numbering)]
            everything = rest if any(token.is_word for token in rest) else everything
        tokens = [token for token in everything if token.is_word]
        uses = [use(token[2:]) for token in tokens]
        words, lookups = [one.word for one in uses], self._other_lookups(everything, tokens, uses)
        return Passage(text, self.lang, everything, tokens, uses, words, lookups, self.pack)

    def _other_lookups(self, everything: list[Token], tokens: list[Token], uses: list[Use]) -> list[tuple[str, Lookup]]:
        found: list[tuple[str, Lookup]] = []
        for at, use in enumerate(uses):
            for key in use.phrase_starts:
                self._add_phrases(uses, at, at + 1, key, found)
            if use.word.parts[1:]:
                found += [(part, Lookup((at,), number)) for number, part in enumerate(use.word.parts)]
        for verb, particle, key in separated_verbs(everything, self.lang):
            found.append(
                (key, Lookup((bisect_left(tokens, everything[verb]), bisect_left(tokens, everything[particle]))))
            )
        return found

    def _add_phrases(self, uses: list[Use], first: int, at: int, start: str, found: list[tuple[str, Lookup]]) -> None:
        """The lexicon's phrases that begin with `start` and go on with either form of the word at `at`."""
        for key in uses[at].forms if at < len(uses) and at - first < _LONGEST_PHRASE else ():
            phrase = f"{start} {key}" if key.isascii() else start + joiner(start, key) + key
            if self.lexicon.may_have(phrase):
                if self.lexicon.translations(phrase):
                    found.append((phrase, Lookup(tuple(range(first, at + 1)))))
                if self.lexicon.continues(phrase):
                    self._add_phrases(uses, first, at + 1, phrase, found)
