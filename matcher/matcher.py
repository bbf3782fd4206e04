"""The CELI matcher: what each word costs for want of a counterpart, and the match score each way."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ..files.storage import StrPath, home_folder
from ..indexer.index import WikiIndex, index_version, language_index
from ..language.table import language_pair
from .lexicons.added import lexicons_version
from .lexicons.lexicon import Lexicon
from .neighbours import TRUSTED, SemanticMatcher
from .passage import Passage, PassageReader, Unit

_POSSIBLE = 0.03  # as in the paper, every possible translation counts; below this the lexicon only has guesses
Link = tuple[tuple[Unit, Unit], tuple[str, str], float]
"""A lexicon entry whose two sides are both in the pair: its units and its keys in T1 and T2, and its score."""


class WordMatch(NamedTuple):
    """The evidence on one word.

    `counterpart` numbers words of the other text. `kind` is translation, phrase, compound, name,
    identical, neighbour, composed or none; `via` is the neighbour, and `similarity` its cosine.
    """

    weight: float
    similarity: float = 0.0
    kind: str = "none"
    counterpart: tuple[int, ...] = ()
    via: str | None = None

    @property
    def cost(self) -> float:
        """The paper's match weight (equation 1)."""
        return self.weight * (1 - self.similarity)


@dataclass(frozen=True)
class Match:
    """Both directions for one pair. Each tuple holds T1's value, then T2's."""

    passages: tuple[Passage, Passage]
    links: list[Link]
    words: tuple[list[WordMatch], list[WordMatch]]
    scores: tuple[float, float]
    """T1 to T2 and T2 to T1: 0 when every source word is found in the target, 1 when none is."""


def match_score(words: list[WordMatch]) -> float:
    """Equation 3. If every word is in every document, and so weighs nothing, they count alike."""
    total = sum(word.weight for word in words)
    if total > 0:
        return 1 - sum(word.weight * word.similarity for word in words) / total
    return 1 - sum(word.similarity for word in words) / len(words) if words else 1.0


class Matcher:
    """Matches texts in the two `langs`, with the home folder's lexicons and indexes unless others are given."""

    def __init__(
        self,
        langs: str,
        home: StrPath | None = None,
        *,
        lexicon: Lexicon | None = None,
        indexes: Mapping[str, WikiIndex] | None = None,
    ) -> None:
        self.langs = language_pair(langs)
        forward = lexicon or Lexicon(langs, home)
        forward = forward if forward.source == self.langs[0] else forward.reversed()
        backward = forward.reversed()
        first, second = (language_index(lang, home) if indexes is None else indexes.get(lang) for lang in self.langs)
        self.readers = PassageReader(forward, first), PassageReader(backward, second)
        self.semantic = SemanticMatcher(forward, first, second), SemanticMatcher(backward, second, first)
        self.weights = {reader.lang: "index" if reader.index else "wordfreq" for reader in self.readers}

    def match(self, t1: str, t2: str) -> Match:
        """Score a pair in both directions."""
        return self.match_passages(self.readers[0].read(t1), self.readers[1].read(t2))

    def match_passages(self, first: Passage, second: Passage) -> Match:
        """`match`, for texts that `readers` have read."""
        links, translations = [], self.readers[0].lexicon.translations
        for key, units in first.units.items():
            options = translations(key)
            for other in options.keys() & second.units.keys():
                keys, score = (key, other), options[other]
                # A word repeated all through a long text needs no link to every repetition of its translation.
                theirs = second.units[other]
                if len(units) * len(theirs) <= 100:
                    links += [(both, keys, score) for both in product(units, theirs)]
                else:
                    count = max(len(units), len(theirs))
                    links += [
                        ((units[n * len(units) // count], theirs[n * len(theirs) // count]), keys, score)
                        for n in range(count)
                    ]
        links.sort(key=lambda link: (-link[2], link[1]))
        words = self._direction(0, first, second, links), self._direction(1, second, first, links)
        return Match((first, second), links, words, (match_score(words[0]), match_score(words[1])))

    @staticmethod
    def _translated(
        side: int, source: Passage, target: Passage, links: list[Link]
    ) -> dict[int, tuple[str, tuple[int, ...]]]:
        """The kind and counterpart of each word whose translation, or all of whose parts', is in the target."""
        found: dict[int, tuple[str, tuple[int, ...]]] = {}
        parts: dict[int, dict[int, tuple[int, ...]]] = {}
        for units, _, score in links:
            if score < _POSSIBLE:
                break
            own, other = units[side], units[1 - side]
            for at in own.words:
                if at in found:
                    continue
                if source.tokens[at].is_name:  # only another name can stand for it: Londres, London
                    if own.part is None and any(target.tokens[word].text[0].isupper() for word in other.words):
                        found[at] = "name", other.words
                elif own.part is not None:
                    parts.setdefault(at, {}).setdefault(own.part, other.words)
                else:
                    kind = "phrase" if len(own.words) > 1 else "translation" if other.part is None else "compound"
                    found[at] = kind, other.words
        for at, matched in parts.items():
            if len(matched) == len(source.words[at].parts):
                found.setdefault(
                    at, ("compound", tuple(sorted({word for words in matched.values() for word in words})))
                )
        return found

    def _direction(self, side: int, source: Passage, target: Passage, links: list[Link]) -> list[WordMatch]:
        translated, semantic, matches = self._translated(side, source, target, links), self.semantic[side], []
        for at, (token, word) in enumerate(zip(source.tokens, source.words)):
            same, untranslatable = target.units.get(token.key), word.confidence < TRUSTED
            if same and (token.is_name or untranslatable or target.tokens[same[0].words[0]].is_name):
                match = WordMatch(word.idf, 1.0, "name" if token.is_name else "identical", same[0].words)
            elif at in translated:
                match = WordMatch(word.idf, 1.0, *translated[at])
            elif token.is_name or not semantic.enabled:
                match = WordMatch(word.idf)
            elif near := semantic.by_neighbour(token.lemma, target):
                match = WordMatch(word.idf, near[1], "neighbour", near[:1], near[2])
            elif untranslatable and (closest := semantic.by_composition(token.lemma, target)):
                match = WordMatch(word.idf, closest[1], "composed", closest[:1])
            else:
                match = WordMatch(word.idf)
            matches.append(match)
        return matches


@lru_cache(maxsize=20)
def _matcher(langs: str, home: StrPath, _version: object) -> Matcher:
    return Matcher(langs, home)


def current_matcher(langs: str, home: StrPath | None = None) -> Matcher:
    """A shared matcher, which is made again when the home folder's indexes or lexicons change."""
    codes, home = language_pair(langs), home_folder(home)
    return _matcher("-".join(codes), home, (*(index_version(code, home) for code in codes), lexicons_version(home)))
