"""Match two texts with the packs, lexicons and indexes of their languages."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ..errors import InputError
from ..files.storage import StrPath, home_folder
from ..indexer.index import WikiIndex, index_version, language_index
from ..language.codes import language_pair
from .lexicons.added import lexicons_version
from .lexicons.lexicon import Lexicon
from .links import Link, find_links
from .neighbours import NeighbourMatcher
from .packs.store import language_pack, pack_version
from .pairing import Side, pair_off
from .passage import Passage, PassageReader
from .scores import WordMatch, match_score, word_matches
from .values import Values, match_values
from .word_table import WordTable, word_table


@dataclass(frozen=True)
class Match:
    """Both directions for one pair. Each tuple holds T1's value, then T2's."""

    passages: tuple[Passage, Passage]
    links: list[Link]
    words: tuple[list[WordMatch], list[WordMatch]]
    scores: tuple[float, float]
    """T1 to T2 and T2 to T1: 0 when every source word is found in the target, 1 when none is."""

    @cached_property
    def values(self) -> Values:
        return match_values(*(passage.quantities for passage in self.passages))

    @cached_property
    def sides(self) -> tuple[Side, Side]:
        """The words paired one to one. Both texts must have a word."""
        return pair_off(word_table(*self.passages, self.links, self.values))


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
        links = find_links(first, second, self.readers[0].lexicon)
        ours = word_matches(0, first, second, links, self.semantic[0])
        theirs = word_matches(1, second, first, links, self.semantic[1])
        return Match((first, second), links, (ours, theirs), (match_score(ours), match_score(theirs)))

    def table(self, first: Passage, second: Passage) -> WordTable:
        """How strongly each word of one text answers each word of the other. Both must have a word."""
        links = find_links(first, second, self.readers[0].lexicon)
        return word_table(first, second, links, match_values(first.quantities, second.quantities))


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
