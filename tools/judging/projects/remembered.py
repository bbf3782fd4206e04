"""Memories with faults planted in them, as a project's own would have."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random

from corpora import CACHE

from clte.indexer.aligned import Entry
from clte.language.codes import PIVOT
from clte.matcher.memories.memory import Memory
from clte.matcher.memories.store import write_memory

from ..samples import Sample

KEPT_OUT = ("de", "it", "pt", "tr")
"""Godot's languages whose strings the memory's weights are not fitted on."""
Texts = Mapping[str, Sequence[tuple[str, str]]]
"""By language, English texts with their translations."""


def by_language(samples: Iterable[Sample]) -> dict[str, list[Sample]]:
    found = defaultdict(list)
    for one in samples:
        found[one.langs[1]].append(one)
    return found


def planted(true: Sequence[tuple[str, str]], samples: Sequence[Sample], pasted: float) -> Iterator[tuple[str, str]]:
    """Each sample in the place of the pairs that share a text with it. Of crossed ones' siblings, `pasted` stay."""
    rng, known = Random(0), set(true)
    sources = {one.texts[0] for one in samples}
    targets = {
        one.texts[1]
        for one in samples
        if one.texts not in known and ("sibling" not in one.edit or rng.random() >= pasted)
    }
    yield from (pair for pair in true if pair[0] not in sources and pair[1] not in targets)
    yield from (one.texts for one in samples)


def apart(samples: Iterable[Sample]) -> list[Sample]:
    """The first for each source, so that a true pair does not stand beside its own damaged copy."""
    found, seen = [], set()
    for one in samples:
        if (one.langs, one.texts[0]) not in seen and ("sibling" in one.edit or (one.langs, one.texts[1]) not in seen):
            found.append(one)
            seen |= {(one.langs, text) for text in one.texts[: 1 if "sibling" in one.edit else 2]}
    return found


def memory_of(name: str, texts: Texts) -> Memory:
    """It is kept in the cache."""
    entries = ((f"{PIVOT}-{lang}", Entry(*pair)) for lang, own in texts.items() for pair in own)
    write_memory(folder := CACHE / "memories" / name, entries)
    return Memory(folder)
