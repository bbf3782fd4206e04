"""Match two texts with the packs, lexicons and indexes of their languages."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from ..errors import InputError
from ..files.storage import StrPath, home_folder
from ..indexer.index import WikiIndex, index_version, language_index
from ..language.codes import language_pair
from .batch import Batch
from .lexicons.added import lexicons_version
from .lexicons.lexicon import Lexicon
from .links import Link, Links
from .neighbours import NeighbourMatcher
from .packs.store import language_pack, pack_version
from .pairing import Pairing, Side, pair_off
from .passage import Passage, PassageReader
from .scores import WordMatch, found_words, match_scores, word_matches
from .values import Values, match_values
from .word_table import WordTable, word_table


class Matches:
    """A batch of pairs. Each step of matching is taken for them all, when it is first needed."""

    def __init__(self, matcher: "Matcher", pairs: Sequence[tuple[Passage, Passage]]) -> None:
        self.matcher, self.batch = matcher, Batch(pairs)
        self.links = Links(self.batch, matcher.readers[0].options)

    def __iter__(self) -> Iterator["Match"]:
        return (Match(passages, self, number) for number, passages in enumerate(self.batch.pairs))

    @cached_property
    def values(self) -> list[Values]:
        return [match_values(first.quantities, second.quantities) for first, second in self.batch.pairs]

    @cached_property
    def scores(self) -> np.ndarray:
        """The match score from each text to the other."""
        if not any(one.enabled for one in self.matcher.semantic):
            return match_scores(self.batch, found_words(self.batch, self.links))
        return match_scores(self.batch, np.array([w.similarity for one in self for side in one.words for w in side]))

    @cached_property
    def table(self) -> WordTable:
        return word_table(self.batch, self.links, self.values)

    @cached_property
    def pairing(self) -> Pairing:
        return pair_off(self.table)


@dataclass(frozen=True)
class Match:
    """One pair, matched in both directions. Each tuple has T1's value, then T2's.

    The work is done for a whole batch: `among` is that batch, and `number` is this pair's place in it.
    """

    passages: tuple[Passage, Passage]
    among: Matches = field(repr=False, compare=False)
    number: int = field(repr=False, compare=False)

    @cached_property
    def links(self) -> list[Link]:
        return self.among.links.of_pair(self.number)

    @cached_property
    def words(self) -> tuple[list[WordMatch], list[WordMatch]]:
        (first, second), near = self.passages, self.among.matcher.semantic
        return word_matches(0, first, second, self.links, near[0]), word_matches(1, second, first, self.links, near[1])

    @property
    def scores(self) -> tuple[float, float]:
        """T1 to T2 and T2 to T1: 0 when every source word is found in the target, 1 when none is."""
        return self.among.scores.item(2 * self.number), self.among.scores.item(2 * self.number + 1)

    @property
    def spans(self) -> list[slice]:
        """Where each text's words are in the batch's arrays."""
        return self.among.batch.spans[2 * self.number : 2 * self.number + 2]

    @property
    def values(self) -> Values:
        return self.among.values[self.number]

    @cached_property
    def sides(self) -> tuple[Side, Side]:
        """The words paired one to one. Both texts must have a word."""
        first, second = map(self.among.pairing.side, self.spans, self.values.missing)
        return first, second


class Matcher:
    """Matches texts in the two `langs`, with the home folder's packs, lexicons and indexes unless others are given."""

    def __init__(
        self,
        langs: str,
        home: StrPath | None = None,
        *,
        lexicon: Lexicon | None = None,
        indexes: Mapping[str, WikiIndex] | None = None,
    ) -> None:
        self.langs = language_pair(langs)
        packs = [language_pack(lang, home) for lang in self.langs]
        forward = lexicon or Lexicon(langs, home)
        if {forward.source, forward.target} != set(self.langs):
            raise InputError(f"The lexicon is for {forward.source}-{forward.target}. Give one for {langs}.")
        for lang, index in (indexes or {}).items():
            if index and index.lang != lang:
                raise InputError(f"The index {index.name!r} is in {index.lang}. Give one in {lang}.")
        forward = forward if forward.source == self.langs[0] else forward.reversed()
        backward = forward.reversed()
        first, second = (language_index(lang, home) if indexes is None else indexes.get(lang) for lang in self.langs)
        self.readers = PassageReader(forward, first, packs[0]), PassageReader(backward, second, packs[1])
        self.semantic = NeighbourMatcher(forward, first, second), NeighbourMatcher(backward, second, first)
        self.weights = {
            reader.lang: "index" if reader.index else "pack" if "index" in reader.pack.manifest else "wordfreq"
            for reader in self.readers
        }

    def match(self, t1: str, t2: str) -> Match:
        """Score a pair in both directions."""
        return self.match_passages(self.readers[0].read(t1), self.readers[1].read(t2))

    def match_passages(self, first: Passage, second: Passage) -> Match:
        """`match`, for texts that `readers` have read."""
        return next(iter(Matches(self, [(first, second)])))

    def match_many(self, pairs: Iterable[tuple[str, str]]) -> Matches:
        """Several times as fast as a `match` for each."""
        first, second = self.readers
        return Matches(self, [(first.read(t1), second.read(t2)) for t1, t2 in pairs])

    def table(self, first: Passage, second: Passage) -> WordTable:
        """How strongly each word of one text answers each word of the other. Both must have a word."""
        return Matches(self, [(first, second)]).table


@lru_cache(maxsize=20)
def _matcher(langs: str, home: StrPath, _version: object) -> Matcher:
    return Matcher(langs, home)


def home_version(langs: Iterable[str], home: StrPath | None) -> tuple:
    """A value that changes when anything does that the home folder adds to these languages."""
    return *((index_version(lang, home), pack_version(lang, home)) for lang in langs), lexicons_version(home)


def current_matcher(langs: str, home: StrPath | None = None) -> Matcher:
    """A shared matcher, which is made again when the home folder's indexes, packs or lexicons change."""
    codes, home = language_pair(langs), home_folder(home)
    return _matcher("-".join(codes), home, home_version(codes, home))
