"""Edits that drop or add words. Where both texts get the same edit, the pair stays true."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import islice, pairwise

from corpora import json_lines
from parallel import FITTING, lines

from clte.classifier.neural.heads import COVERED, EXTRA
from clte.language.words.tokens import fold, tokenize
from clte.matcher.packs.store import shipped_pack

from .aligned import Aligned
from .samples import MORE, NEITHER, SAME, Sample, edited

_ARTICLES = 150  # of Wikipedia, for the English words that stand before others
_NEAR = 0.55  # the cosine from which a word that is put in may only repeat another
_STAND_BEFORE = {"NOUN": ("ADJ", "NOUN"), "PROPN": ("ADJ",), "VERB": ("ADV",), "ADJ": ("ADV", "ADJ")}
_LIMITERS = frozenset("only just also still almost nearly again even too very about already mostly probably".split())


def _couples_of_runs(pair: Aligned) -> Iterator[tuple[range, range]]:
    for run in pair.phrases():
        if other := pair.projected(pair.lead, run):
            yield (other, run) if pair.lead else (run, other)


def _dropped(pair: Aligned, runs: tuple[range, range], edit: str) -> Sample:
    side = pair.any_side()
    changes = [pair.removal(side, runs[side]), *pair.marked(1 - side, runs[1 - side], EXTRA)]
    return edited(pair.sample, edit, changes, MORE[1 - side], False)


def phrase_dropped(pair: Aligned) -> Sample | None:
    runs = next(_couples_of_runs(pair), None)
    return runs and _dropped(pair, runs, "phrase_dropped")


def word_dropped(pair: Aligned) -> Sample | None:
    limiting = [one for one in pair.couples("ADV", "ADJ") if pair.tokens[pair.lead][one[pair.lead]].key in _LIMITERS]
    found = limiting + pair.couples("NOUN", "VERB", "ADJ", "ADV", "PROPN", "NUM")
    if not found or min(map(len, pair.tokens)) < 3:
        return None
    return _dropped(pair, tuple(range(at, at + 1) for at in found[0]), "word_dropped")


def each_drops(pair: Aligned) -> Sample | None:
    """Each text lacks a phrase of the other."""
    found = list(islice(_couples_of_runs(pair), 6))
    for first, second in ((found[0], other) for other in found[1:]):
        if all(first[s].stop < second[s].start or second[s].stop < first[s].start for s in (0, 1)):
            changes = [pair.removal(0, first[0]), pair.removal(1, second[1])]
            changes += pair.marked(0, second[0], EXTRA) + pair.marked(1, first[1], EXTRA)
            return edited(pair.sample, "each_drops", changes, NEITHER, False)
    return None


def both_drop(pair: Aligned) -> Sample | None:
    words = (tuple(range(at, at + 1) for at in one) for one in pair.couples("NOUN", "VERB", "ADJ", "ADV", "PROPN"))
    runs = next(words if pair.rng.random() < 0.5 else _couples_of_runs(pair), None)
    if not runs or min(map(len, pair.tokens)) < 4:
        return None
    return edited(pair.sample, "both_drop", [pair.removal(side, runs[side]) for side in (0, 1)], SAME, False)


@cache
def _modifiers(lang: str) -> dict[str, list[str]]:
    """For each word, the adjectives, adverbs and nouns that were seen right before it."""
    pack, seen = shipped_pack(lang), Counter[tuple[str, str]]()
    if lang == "en":
        texts = [row.get("text") or row["contents"] for row in islice(json_lines("articles/en.jsonl.bz2"), _ARTICLES)]
        texts += [line.english for other in ("es", "de", "ru", "ja") for line in lines(other, FITTING)]
    else:
        texts = [line.text for line in lines(lang, FITTING)]
    for text in texts:
        seen.update(pairwise(text[a:b] for a, b in tokenize(text, lang)))
    found = defaultdict(list)
    for first, second in seen:
        tag = pack.tag(first) if first in pack.rows and pack.zipf(first) < 5.6 else ""
        found[fold(second, lang)] += [first] * {"ADJ": 3, "ADV": 2, "NOUN": int(lang == "en")}.get(tag, 0)
    return found


def _new_modifier(pair: Aligned, side: int, at: int) -> str | None:
    passage = pair.passages[side]
    token, seen = passage.tokens[at], _modifiers(pair.langs[side])
    options = [word for word in seen.get(token.key, ()) if passage.pack.tag(word) in _STAND_BEFORE.get(token.tag, ())]
    if not options:
        return None
    word = pair.rng.choice(options)
    meaning = passage.pack.meaning(word)
    return word if all((one.meanings @ meaning).max() < _NEAR for one in pair.passages) else None


def word_added(pair: Aligned) -> Sample | None:
    side = pair.any_side()
    for at in pair.rng.sample(range(len(pair.tokens[side])), len(pair.tokens[side])):
        if word := _new_modifier(pair, side, at):
            return edited(pair.sample, "word_added", pair.before(side, at, word, EXTRA), MORE[side], False)
    return None


def both_add(pair: Aligned) -> Sample | None:
    lead, other = pair.lead, 1 - pair.lead
    for couple in pair.couples("NOUN", "VERB", "ADJ") if pair.has_english else ():
        word = _new_modifier(pair, lead, couple[lead])
        if word and (theirs := pair.translated(word, other, pair.tokens[other][couple[other]])):
            changes = pair.before(lead, couple[lead], word, COVERED) + pair.before(
                other, couple[other], theirs, COVERED
            )
            return edited(pair.sample, "both_add", changes, SAME, False)
    return None


def harmless(pair: Aligned) -> Sample | None:
    """An article goes, a word is misspelt, or a phrase moves to the end."""
    side, kind = pair.any_side(), pair.rng.randrange(3)
    tokens = pair.tokens[side]
    if kind == 0:
        side, tokens = pair.lead, pair.tokens[pair.lead]
        found = [[pair.removal(side, range(at, at + 1))] for at, one in enumerate(tokens) if one.key in ("the", "a")]
    elif kind == 1:
        long = (at for at, one in enumerate(tokens) if len(one.text) > 7 and one.text.isalpha() and not one.is_name)
        found = [[pair.word(side, at, tokens[at].text[:4] + tokens[at].text[5:])] for at in long]
    else:
        side, tokens, text = pair.lead, pair.tokens[pair.lead], pair.sample.texts[pair.lead]
        end = next((at for at in range(1, len(tokens)) if pair.gap(side, at) == ", "), 0)
        phrase = f" {text[0].lower()}{text[1 : tokens[end - 1].end]}"
        moved = pair.word(side, len(tokens) - 1)._replace(start=tokens[-1].end, text=phrase)
        found = [[pair.removal(side, range(end)), moved]] if end > 1 and tokens[0].tag in ("ADP", "SCONJ") else []
    return edited(pair.sample, "harmless", pair.rng.choice(found), SAME, False) if found and len(tokens) > 2 else None
