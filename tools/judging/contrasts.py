"""Words that an encoder can hardly tell apart, though no language confuses them: north and south, uncle and aunt.

Random edits seldom meet them, so each is sought out in short sentences.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from random import Random

import numpy as np

from clte.classifier.neural.heads import CONTRADICTED
from clte.language.words.lemmas import lemma
from clte.language.words.tokens import is_acronym
from clte.matcher.packs.pack import Pack
from clte.matcher.packs.store import shipped_pack

from .aligned import Aligned
from .english import ending_of, inflected, related
from .held_out import UNSEEN_LANGUAGES
from .samples import NEITHER, SAME, Sample, edited
from .true_pairs import true_pairs

WITNESSES = ("es", "de", "fr", "it", "ru", "pl", "tr", "fi", "nl", "pt", "sv", "el")
_TAGS = ("NOUN", "ADJ", "VERB", "ADV")
_COMMON, _NEAR, _NEIGHBOURS, _SHARED, _MOST_CONFUSED = 3.9, 0.3, 4, 0.12, 1
_SENTENCES, _LONGEST, _ACRONYMS = 9, 90, 300


def confusions(first: str, second: str, packs: list[Pack]) -> int:
    """The number of languages that have one word for both."""
    entries = ((pack.from_english.get(word) for word in (first, second)) for pack in packs)
    return sum(any(min(score, b.get(word, 0)) >= _SHARED for word, score in a.items()) for a, b in entries)


@cache
def contrasts() -> dict[str, list[str]]:
    """For common English words, their opposites and their nearest siblings."""
    pack, witnesses, found = shipped_pack("en"), list(map(shipped_pack, WITNESSES)), {}
    for word in (key for key in pack.keys if pack.zipf(key) >= _COMMON and key.isalpha() and pack.tag(key) != "PROPN"):
        alike = {other for tag in _TAGS for other in related(word, tag, "synonym")}
        opposites = {other for tag in _TAGS for other in related(word, tag, "opposite")}
        others = {*opposites, *(related(word, "NOUN", "sibling") if pack.tag(word) in _TAGS[:2] else ())} - alike
        others = {one.lower() for one in others if pack.zipf(one.lower()) >= _COMMON - 0.3 and one[:4] != word[:4]}
        cosines = {other: float(pack.meaning(word) @ pack.meaning(other)) for other in sorted(others)}
        near = [
            one for one in sorted(cosines, key=cosines.__getitem__)[::-1] if cosines[one] >= _NEAR or one in opposites
        ]
        if kept := [one for one in near[: 2 * _NEIGHBOURS] if confusions(word, one, witnesses) <= _MOST_CONFUSED]:
            found[word] = kept[:_NEIGHBOURS]
    return found


def sentences(part: int) -> dict[tuple[str, str], list[tuple[Sample, str]]]:
    """By languages, true pairs with the English word to change. Commoner words, and nearer ones, get more."""
    holding, rng, pack = defaultdict(list), Random(0), shipped_pack("en")
    for sample in (one for corpus in ("tatoeba", "interface") for one in true_pairs(part)[corpus]):
        if len(sample.texts[1]) <= _LONGEST and sample.langs[0] not in UNSEEN_LANGUAGES:
            for form in sorted({word.strip(".,!?") for word in sample.texts[1].split()} - {""}):
                word = form.lower() if form.lower() in contrasts() else lemma(form.lower(), "en")
                holding["" if is_acronym(form) and form in sample.texts[0] else word].append(sample)
    found = defaultdict(list)
    for word in ("", *contrasts()):
        nearness = max((pack.meaning(word) @ pack.meaning(one) for one in contrasts().get(word, ())), default=0)
        count = (
            round(_SENTENCES * np.interp(nearness, (0.3, 0.65), (0.2, 1)) * (pack.zipf(word) - 3.4))
            if word
            else _ACRONYMS
        )
        for sample in rng.sample(holding[word], min(count, len(holding[word]) // 2)):
            found[sample.langs].append((sample, word))
    return found


def _other_words(pair: Aligned, couple: tuple[int, int], word: str) -> tuple[str | None, str] | None:
    theirs, token = (side[at] for side, at in zip(pair.tokens, couple))
    if not word and is_acronym(token.text) and token.text == theirs.text:
        letters = pair.rng.sample(token.text, len(token.text)) if pair.rng.random() < 0.5 else [*token.text[:-1], "R"]
        return ("".join(letters),) * 2 if "".join(letters) != token.text else None
    if word not in (token.key, token.lemma) or pair.means(0, couple[0], other := pair.rng.choice(contrasts()[word])):
        return None
    return pair.translated(other, 0, theirs), inflected(other, ending_of(token.key, word, token.tag))


def contrasted(rows: list[tuple[Sample, str]]) -> Iterator[Sample]:
    """Each pair with the word changed on one side; and for half of them, as it is or changed on both."""
    rng = Random(repr(rows[0]))
    for sample, word in rows:
        pair = Aligned(sample, rng)
        for couple in pair.couples(*_TAGS, "PROPN", "ADP"):
            if words := _other_words(pair, couple, word):
                side, way = pair.any_side() if words[0] else 1, rng.random()
                changes = [pair.word(s, couple[s], words[s] if s == side else None, CONTRADICTED) for s in (0, 1)]
                yield edited(sample, "contrast", changes, NEITHER, True)
                if way < 0.15 and words[0]:
                    yield edited(
                        sample, "both_replace", [pair.word(s, couple[s], words[s]) for s in (0, 1)], SAME, False
                    )
                elif way < 0.5:
                    yield sample
                break
