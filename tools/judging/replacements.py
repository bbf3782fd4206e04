"""Edits that put other words in a word's place. Where both texts get the same edit, the pair stays true."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

from training_pairs import parsed, with_changed_number

from clte.classifier.neural.heads import CONTRADICTED, COVERED, EXTRA

from .aligned import DOUBTFUL, Aligned
from .english import closed_class, ending_of, inflected, related
from .samples import MORE, NEITHER, SAME, UNKNOWN, Change, Sample, edited

_ALIKE = 0.62  # the cosine from which a sibling may be a synonym
_TO_FUTURE = {"was": "will be", "were": "will be", "had": "will have", "is": "will be", "are": "will be"}
_TO_OTHER = {"was": "is", "were": "are", "is": "was", "are": "were"}
_TENSELESS = ("zh", "vi", "id", "ms", "tl")
Words = list[str | None]


@cache
def _names() -> list[str]:
    return sorted({row[1] for one in parsed("en").values() for *_, row in one.words if row[3] == "PROPN"})


def _english_options(pair: Aligned, at: int, relation: str) -> list[str]:
    token, pack = pair.tokens[pair.lead][at], pair.passages[pair.lead].pack
    if relation == "name":
        return [pair.rng.choice(_names())] if token.is_name else []
    found = related(token.lemma, "NOUN" if token.tag == "PROPN" and not token.is_name else token.tag, relation)
    if relation == "sibling":
        found = [word for word in found if pack.meaning(word.lower()) @ pack.meaning(token.lemma) < _ALIKE]
    return found


def _replacements(pair: Aligned, relation: str) -> Iterator[tuple[tuple[int, int], Words]]:
    """Two words that answer each other, and for each side another word, if one is known."""
    lead, other = pair.lead, 1 - pair.lead
    for couple in pair.couples("NOUN", "VERB", "ADJ", "ADV", "PROPN") if pair.has_english else ():
        token, theirs = pair.tokens[lead][couple[lead]], pair.tokens[other][couple[other]]
        options = _english_options(pair, couple[lead], relation)
        options = [word for word in options if pair.means(other, couple[other], word) == (relation == "synonym")]
        if options and (word := pair.rng.choice(options)) != token.text:
            english = word if relation == "name" else inflected(word, ending_of(token.key, token.lemma, token.tag))
            if pair.langs[other] == "en" or (relation == "name" and theirs.text.isascii()):
                foreign = english
            else:
                foreign = pair.translated(word, other, theirs)
                is_apt = foreign and pair.means(lead, couple[lead], foreign) == (relation == "synonym")
                foreign = foreign if is_apt else None
            yield couple, [foreign, english] if lead else [english, foreign]


def replaced(pair: Aligned, relation: str) -> Sample | None:
    """One word becomes its `opposite`, a `sibling`, a `hypernym`, a `synonym` or another `name`."""
    for couple, words in _replacements(pair, relation):
        side = pair.any_side() if all(words) else pair.lead
        marks, labels = {"synonym": ((COVERED, COVERED), SAME), "hypernym": ((UNKNOWN, EXTRA), MORE[1 - side])}.get(
            relation, ((CONTRADICTED, CONTRADICTED), NEITHER)
        )
        changes = [
            pair.word(side, couple[side], words[side], marks[0]),
            pair.word(1 - side, couple[1 - side], None, marks[1]),
        ]
        return edited(pair.sample, relation, changes, labels, None if relation == "sibling" else labels == NEITHER)
    return None


def both_replace(pair: Aligned) -> Sample | None:
    for relation in pair.rng.sample(("opposite", "opposite", "sibling", "name"), 4):
        for couple, words in _replacements(pair, relation):
            if all(words):
                return edited(
                    pair.sample, "both_replace", [pair.word(s, couple[s], words[s]) for s in (0, 1)], SAME, False
                )
    return None


def _loose(pair: Aligned, side: int, at: int) -> list[Change]:
    """The counterpart of a changed word is contradicted. If none is known, any unpaired word may be."""
    if (other := pair.partner(side, at)) is not None:
        return [pair.word(1 - side, other, None, CONTRADICTED)]
    others = range(len(pair.tokens[1 - side]))
    unpaired = (
        n for n in others if pair.partner(1 - side, n) is None or pair.tokens[1 - side][n].tag in ("VERB", "AUX")
    )
    return [pair.word(1 - side, n, None, UNKNOWN) for n in unpaired]


def function_word(pair: Aligned, relation: str) -> Sample | None:
    """An `opposite`, `modal`, `quantifier` or `pronoun` becomes another."""
    lead, other = pair.lead, 1 - pair.lead
    places = [at for at, token in enumerate(pair.tokens[lead]) if closed_class(token.key, relation)]
    for at in pair.rng.sample(places, len(places)) if pair.has_english else ():
        token, partner = pair.tokens[lead][at], pair.partner(lead, at, DOUBTFUL)
        word = pair.rng.choice(closed_class(token.key, relation))
        is_vague = token.key in ("to", "for", "from", "on", "up", "there", "over", "with", "one", "and", "into")
        if (partner is None and relation != "modal") or (is_vague and pair.rng.random() < 0.85):
            continue
        if partner is not None and pair.means(other, partner, word):
            continue
        theirs = pair.translated(word, other, pair.tokens[other][partner]) if partner is not None else None
        way = pair.rng.random() if theirs and pair.partner(lead, at) is not None else 1
        if way < 0.2:
            return edited(
                pair.sample, "both_replace", [pair.word(lead, at, word), pair.word(other, partner, theirs)], SAME, False
            )
        if way < 0.55:
            changes = [pair.word(lead, at, None, CONTRADICTED), pair.word(other, partner, theirs, CONTRADICTED)]
        else:
            changes = [pair.word(lead, at, word, CONTRADICTED), *_loose(pair, lead, at)]
        return edited(pair.sample, relation, changes, NEITHER, True if relation == "opposite" else None)
    return None


def tense(pair: Aligned) -> Sample | None:
    """An English verb moves between the past and the future, or sometimes the present."""
    lead, tokens, found = pair.lead, pair.tokens[pair.lead], []
    for at, token in enumerate(tokens[:-1] if pair.has_english and pair.langs[1 - lead] not in _TENSELESS else ()):
        after = tokens[at + 1]
        if token.key in _TO_FUTURE and at and after.key not in ("not", "n't"):
            word = _TO_OTHER.get(token.key) if pair.rng.random() < 0.3 else None
            found.append((at, pair.word(lead, at, word or _TO_FUTURE[token.key], CONTRADICTED)))
        elif token.key == "will" and after.tag in ("VERB", "AUX"):
            past = "was" if after.key == "be" else inflected(after.lemma, "ed")
            found.append((at + 1, Change(lead, token.start, after.end, past, CONTRADICTED)))
        elif at and tokens[at - 1].tag in ("PRON", "PROPN") and ending_of(token.key, token.lemma, token.tag) == "ed":
            word = f"will {token.lemma}" if pair.rng.random() < 0.7 else inflected(token.lemma, "s")
            found.append((at, pair.word(lead, at, word, CONTRADICTED)))
    if not found:
        return None
    at, change = pair.rng.choice(found)
    return edited(pair.sample, "tense", [change, *_loose(pair, lead, at)], NEITHER, None)


def _swap(pair: Aligned, side: int, places: tuple[int, int], mark: int) -> list[Change]:
    tokens = [pair.tokens[side][at] for at in places]
    words = [token.text if at or token.is_name else token.text.lower() for at, token in zip(places, tokens)]
    return [Change(side, token.start, token.end, word, mark) for token, word in zip(tokens, words[::-1])]


def swapped(pair: Aligned) -> Sample | None:
    """Two words change roles. The pair stays true if they are only listed, or change roles in both texts."""
    lead, tokens = pair.lead, pair.tokens[pair.lead]
    pools = [pair.couples("PROPN"), pair.couples("NUM"), pair.couples("NOUN", "PROPN"), pair.couples("NOUN")]
    pools += [pair.couples(tag) for tag in ("ADJ", "VERB") if pair.rng.random() < 0.3]
    options = [list(combinations(pool, 2)) for pool in pools if len(pool) > 1]
    if not options or not pair.has_english:
        return None
    couples = pair.rng.choice(pair.rng.choice(options))
    places, side = list(zip(*couples)), pair.any_side()
    first, last = sorted(places[lead])
    between = [token.tag for token in tokens[first + 1 : last]]
    if not between and pair.gap(lead, last) != ", ":
        return None
    if set(between) <= {"CCONJ", "DET"} and ("CCONJ" in between or pair.gap(lead, first + 1) == ", "):
        is_whole = (last + 1 == len(tokens) or tokens[last + 1].tag not in ("NOUN", "PROPN")) and "CCONJ" in between
        return (
            edited(pair.sample, "reordered", _swap(pair, side, places[side], COVERED), SAME, False)
            if is_whole
            else None
        )
    if pair.rng.random() < 0.25:
        changes = [change for s in (0, 1) for change in _swap(pair, s, places[s], COVERED)]
        return edited(pair.sample, "both_swap", changes, SAME, False)
    if set(between) <= {"CCONJ", "DET", tokens[first].tag} or [token.lemma for token in tokens[first + 1 : last]][
        :1
    ] == ["be"]:
        return None  # a list, or an identity
    changes = _swap(pair, side, places[side], CONTRADICTED)
    changes += [pair.word(1 - side, at, None, CONTRADICTED) for at in places[1 - side]]
    return edited(pair.sample, "roles", changes, NEITHER, None)


def number(pair: Aligned) -> Sample | None:
    for couple in pair.couples("NUM"):
        side = pair.any_side()
        old = [pair.tokens[s][couple[s]].text for s in (0, 1)]
        spelled = pair.rng.choice("two three four five six seven eight nine ten twelve twenty".split())
        new = with_changed_number(old[side], pair.rng) or (spelled if pair.langs[side] == "en" else None)
        if new and new != old[side].lower():
            if old[0] == old[1] and pair.rng.random() < 0.2:
                return edited(pair.sample, "both_replace", [pair.word(s, couple[s], new) for s in (0, 1)], SAME, False)
            changes = [pair.word(s, couple[s], new if s == side else None, CONTRADICTED) for s in (0, 1)]
            return edited(pair.sample, "number", changes, NEITHER, True)
    return None
