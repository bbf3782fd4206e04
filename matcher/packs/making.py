"""Make a pack. The built-in ones and those from an index are all made here; only their sources differ.

The constants were chosen on the fitting half of `benchmarks/languages.py`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ...files.archives import Arrays, pack_strings
from ...files.storage import new_manifest
from ...language.terms import ANALYSIS_VERSION
from .encoder import MODEL, REVISION
from .pack import ZIPF_STEPS, Pack
from .slurs import SLURS
from .space import SPACE_VERSION, TAGS, Space, unit
from .translations import induce, ranks_and_gaps

Scores = dict[tuple[int, int], float]
_LEAST_SCORE = 0.03
_PULL, _CONTEXT_PULL = 2.0, 0.3  # how far a meaning follows its attested translations, and its neighbours
_UNSURE = 0.15  # the best score under which a word's contexts have a say
_ORDINARY = 4.2  # the Zipf frequency from which a word is no slur, whatever it lies beside
_SURE, _MIDDLING = 0.4, 3.8  # the score and the Zipf frequency of the words that show the ratio of lengths
_WELL_COUNTED, _WORD_RATIOS = 1.0, (0.6, 1.3)
_FEWEST_FOR_RATIO, _MOSTLY_PHRASES = 20, 0.3


class Entry(NamedTuple):
    """A word or phrase. `spelling` is what the encoder reads."""

    key: str
    spelling: str
    zipf: float
    is_name: bool = False


@dataclass(frozen=True)
class Sources:
    """What a pack is made from: words, commonest first, and whatever else is known."""

    lang: str
    entries: Sequence[Entry]
    encoded: np.ndarray
    word_length: float
    """The characters for each word of running text, spaces included."""
    attested: Mapping[tuple[str, str], float] = field(default_factory=dict)
    """Translations into English that were seen, in parallel text or titles, each with a share up to 1."""
    trust: Mapping[str, float] = field(default_factory=dict)
    """For a word, how far its attested translations are all that it has."""
    neighbours: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Words with like contexts."""
    ratios: tuple[float, float] | None = None
    """Characters and words for each of English, if they were measured."""
    base: Pack | None = None
    """A pack that these words are added to."""


def _best(scores: Scores, size: int) -> np.ndarray:
    best = np.zeros(size)
    np.maximum.at(best, np.array([row for row, _ in scores], int), list(scores.values()))
    return best


def _with_contexts(sources: Sources, rows: Mapping[str, int], meanings: np.ndarray, scores: Scores) -> np.ndarray:
    """A word that the encoder is unsure of moves towards the sure words that are used like it."""
    best, pull = _best(scores, len(meanings)), np.zeros_like(meanings)
    for key, others in sources.neighbours.items():
        if best[rows[key]] < _UNSURE:
            near = [rows[other] for other in others if other in rows]
            pull[rows[key]] = best[near] @ meanings[near] + (sources.base.meaning(*others) if sources.base else 0)
    return unit(meanings + _CONTEXT_PULL * unit(pull))


def _with_attested(
    sources: Sources, rows: Mapping[str, int], meanings: np.ndarray, scores: Scores, english: Pack
) -> tuple[np.ndarray, Scores]:
    """The more a word was seen, the more its attested translations count against the induced ones."""
    trust, pull = np.array([sources.trust.get(key, 0) for key in rows], np.float32), np.zeros_like(meanings)
    scores = {pair: score * (1 - float(trust[pair[0]])) for pair, score in scores.items()}
    for (key, other), share in sources.attested.items():
        if key in rows and other in english.rows:
            pair = rows[key], english.rows[other]
            scores[pair] = 1 - (1 - scores.get(pair, 0)) * (1 - share)
            pull[pair[0]] += share * english.meaning(other)
    return unit(meanings + _PULL * trust[:, None] * unit(pull)), scores


def _worth_keeping(scores: Scores, zipfs: np.ndarray, english: Pack) -> list[tuple[int, str, float]]:
    """Each word's row with a translation and its score. No slur is kept, nor a rare word whose best match is one."""
    pairs, values = np.array(list(scores), int).reshape(-1, 2), np.array(list(scores.values()))
    first = [ranks_and_gaps(pairs[:, side], values)[0] == 0 for side in (0, 1)]
    is_slur = np.array([not SLURS.isdisjoint(key.split()) for key in english.keys])[pairs[:, 1]]
    slurs = pairs[is_slur & first[0] & (zipfs[pairs[:, 0]] < _ORDINARY), 0]
    kept = ((values >= _LEAST_SCORE) | first[0]) & ~is_slur & ~np.isin(pairs[:, 0], slurs)
    return [(row, english.keys[other], score) for (row, other), score in zip(pairs[kept].tolist(), values[kept])]


def _ratios(sources: Sources, zipfs: np.ndarray, entries: list[tuple[int, str, float]], english: Pack) -> tuple:
    """Where a language takes fewer words than English to say a thing, each content word is that much commoner."""
    counted = zipfs.min() + _WELL_COUNTED  # in a small corpus every word seems common
    gaps = [
        english.zipf(other) - zipfs[row]
        for row, other, score in entries
        if score >= _SURE
        and english.tag(other) == "NOUN"
        and english.zipf(other) + zipfs[row] >= 2 * max(_MIDDLING, counted)
    ]
    words = float(np.clip(10 ** np.median(gaps), *_WORD_RATIOS)) if len(gaps) >= _FEWEST_FOR_RATIO else 1.0
    return words * sources.word_length / english.manifest["word_length"], words


def lexicon_arrays(entries: list[tuple[int, str, float]], size: int) -> Arrays:
    entries, english = sorted(entries), sorted({other for _, other, _ in entries})
    numbers = {other: number for number, other in enumerate(english)}
    return {
        "english_keys": pack_strings(english),
        "sizes": np.bincount([row for row, _, _ in entries], minlength=size).astype(np.uint16),
        "english": np.array([numbers[other] for _, other, _ in entries], np.min_scalar_type(len(english))),
        "scores": np.array([max(1, round(score * 100)) for _, _, score in entries], np.uint8),
    }


def make_pack(sources: Sources, space: Space, english: Pack | None, /, **facts: Any) -> Pack:
    """`english` is None for English itself. `facts` go into the manifest."""
    keys, zipfs = [entry.key for entry in sources.entries], np.array([entry.zipf for entry in sources.entries])
    rows, base, entries = {key: row for row, key in enumerate(keys)}, sources.base, []
    centre = base.arrays["centre"] if base else sources.encoded.mean(axis=0, dtype=np.float32)
    meanings = space.project(sources.encoded, centre)
    if english:
        scores = induce(keys, zipfs, meanings, english)
        meanings = _with_contexts(sources, rows, meanings, scores)
        meanings, scores = _with_attested(sources, rows, meanings, scores, english)
        entries = _worth_keeping(scores, zipfs, english)
    arrays = {
        "zipfs": np.round(zipfs * ZIPF_STEPS).astype(np.uint8),
        "tags": np.where(
            [e.is_name for e in sources.entries], np.uint8(TAGS.index("PROPN")), space.tags(meanings, zipfs)
        ),
        "codes": space.codes(meanings),
    }
    if base:
        ratios, known = (base.length_ratio, base.word_ratio), enumerate(map(base.to_english.get, base.keys))
        entries = [(row + len(base.keys), other, score) for row, other, score in entries]
        entries += [(row, other, score) for row, options in known for other, score in options.items()]
        keys, arrays = (
            base.keys + keys,
            {name: np.concatenate([base.arrays[name], new]) for name, new in arrays.items()},
        )
    else:
        ratios = sources.ratios or (_ratios(sources, zipfs, entries, english) if english else (1, 1))
    manifest = new_manifest("pack", lang=sources.lang, words=len(keys), entries=len(entries), **facts) | {
        "analysis_version": ANALYSIS_VERSION,
        "space": SPACE_VERSION,
        "encoder": f"{MODEL}@{REVISION}",
        "length_ratio": round(ratios[0], 3),
        "word_ratio": round(ratios[1], 3),
        "word_length": round(sources.word_length, 3),
        "joins_syllables": base.joins_syllables if base else sum(" " in k for k in keys) > _MOSTLY_PHRASES * len(keys),
    }
    return Pack(
        manifest, arrays | lexicon_arrays(entries, len(keys)) | {"keys": pack_strings(keys), "centre": centre}, space
    )
