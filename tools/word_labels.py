"""Pairs whose words are labelled as extra or not, for the word model and the probe.

They come from parallel text, where the label follows from an edit, and from SwissGov-RSD, which people
labelled. Half of its pages are kept from the word model, for measuring.
"""

import random
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from corpora import json_lines
from derived_pairs import sampled_lines, with_phrase
from training_pairs import Parsed, Place, choose_langs, parsed, with_changed_number, with_insertion

from clte.matcher.matcher import Match, Matcher
from clte.matcher.passage import Passage
from clte.matcher.sentences.alignment import align_sentences
from clte.matcher.sentences.overlap import Overlap
from clte.sync.documents import Document

Labelled = tuple[Match, np.ndarray]
"""A pair, and for each word of T1 and then of T2 how far it is extra, from 0 to 1."""


@lru_cache(maxsize=12)
def plain_matcher(langs: tuple[str, str]) -> Matcher:
    """A matcher with the shipped lexicon alone and no index."""
    name = "-".join(langs)
    return Matcher(name, home=__file__)  # a file holds no indexes, packs or lexicons


def both_classes(features: np.ndarray, grades: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Rows, classes and weights to fit on. A graded label becomes two rows, one of each class."""
    weights, classes = np.concatenate([grades, 1 - grades]), np.repeat([1, 0], len(grades))
    kept = np.flatnonzero(weights)
    return features[kept % len(grades)], classes[kept], weights[kept]


def _inside(passage: Passage, span: Place) -> np.ndarray:
    return np.array([span[0] <= token.start < span[1] for token in passage.tokens], float)


def _cut(matcher: Matcher, a: Parsed, b: Parsed, rng: random.Random) -> Iterator[Labelled]:
    """Take a modifier out of `b`. The words of `a` that were aligned with it become extra, if they stand together."""
    span, whole = rng.choice(b.modifiers), matcher.match(a.text, b.text)
    side, removed = whole.sides[0], _inside(whole.passages[1], span)
    sure = side.strength >= 0.5
    hit = np.flatnonzero(sure & (removed[side.partner] > 0))
    if len(hit) and 0.6 * removed.sum() <= hit[-1] - hit[0] + 1 <= 1.5 * removed.sum() + 1:
        match = matcher.match(a.text, b.without(span))
        labels = np.zeros(sum(len(passage.tokens) for passage in match.passages))
        labels[hit[0] : hit[-1] + 1] = 1
        yield match, labels


def _changed(matcher: Matcher, a: str, changed: str, b: str) -> Labelled:
    """One number differs: it and the other text's number are extra."""
    match, old = matcher.match(changed, b), {token.key for token in matcher.readers[0].read(a).tokens}
    gone = old - {token.key for token in match.passages[0].tokens}
    first, second = (passage.tokens for passage in match.passages)
    return match, np.array([token.key not in old for token in first] + [token.key in gone for token in second], float)


def from_edits() -> Iterator[Labelled]:
    """PUD's translations as they are, with phrases put in or taken out, and beside an unrelated sentence."""
    rng, names = random.Random(5), list(parsed("en"))
    for name in names * 2:
        langs = choose_langs(rng)
        matcher, (a, b) = plain_matcher(langs), (parsed(lang)[name] for lang in langs)
        edits = [
            with_insertion(one, lang, rng) if rng.random() < 0.3 else (one.text, (0, 0))
            for one, lang in zip((a, b), langs)
        ]
        match = matcher.match(edits[0][0], edits[1][0])
        yield match, np.concatenate([_inside(passage, span) for passage, (_, span) in zip(match.passages, edits)])
        for _ in range(min(2, len(b.modifiers))):
            yield from _cut(matcher, a, b, rng)
        if rng.random() < 0.3 and (changed := with_changed_number(a.text, rng)):
            yield _changed(matcher, a.text, changed, b.text)
        if rng.random() < 0.06:
            match = matcher.match(a.text, parsed(langs[1])[rng.choice(names)].text)
            yield match, np.ones(sum(len(passage.tokens) for passage in match.passages))


def from_further_edits(lang: str) -> Iterator[Labelled]:
    """Any language's translations as they are, with phrases put in, and beside an unrelated sentence."""
    rng = random.Random(lang)
    for langs, line, following in sampled_lines(lang, rng):
        if langs[1] != "en":
            continue
        matcher, texts = (
            plain_matcher(langs),
            zip((line.text, line.english), (following.text, following.english), langs),
        )
        edits = [with_phrase(*three, rng) if rng.random() < 0.4 else (three[0], (0, 0)) for three in texts]
        match = matcher.match(edits[0][0], edits[1][0])
        yield match, np.concatenate([_inside(passage, span) for passage, (_, span) in zip(match.passages, edits)])
        if rng.random() < 0.06:
            match = matcher.match(line.text, following.english)
            yield match, np.ones(sum(len(passage.tokens) for passage in match.passages))


def pages(lang: str, *halves: int) -> Iterator[dict[str, Any]]:
    """SwissGov-RSD's page pairs in the half for fitting (0) or for measuring (1). The same for all languages."""
    rows = json_lines(f"documents/swissgov.en-{lang}.jsonl.gz")
    return (row for row in rows if int(row["id"].rpartition("_")[2]) // 2 % 2 in halves)


def _by_character(text: str, labels: list[float]) -> np.ndarray:
    found = np.zeros(len(text))
    for token, label in zip(re.finditer(r"\S+", text), labels):
        found[slice(*token.span())] = max(label, 0)
    return found


def aligned_pages(*halves: int) -> Iterator[tuple[Match, list[list[float]]]]:
    """The aligned sentences of those pages, and the grades of each one's words."""
    for lang in ("de", "fr", "it"):
        matcher = plain_matcher(("en", lang))
        for page in pages(lang, *halves):
            texts = page["text_a"], page["text_b"]
            labels = list(map(_by_character, texts, (page["labels_a"], page["labels_b"])))
            spans = [Document(text, lang=code).sentences() for text, code in zip(texts, matcher.langs)]
            sentences = [[text[a:b] for a, b in side] for text, side in zip(texts, spans)]
            for group in align_sentences(Overlap(matcher, sentences)):
                places = [(side[run[0]][0], side[run[-1]][1]) for side, run in zip(spans, group)]
                match = matcher.match(*(text[a:b] for text, (a, b) in zip(texts, places)))
                sides = zip(labels, places, match.passages)
                yield match, [[own[at + token.start] for token in one.tokens] for own, (at, _), one in sides]


def from_pages(*halves: int) -> Iterator[Labelled]:
    return ((match, np.concatenate(grades)) for match, grades in aligned_pages(*halves))
