"""Short English sentences put into the passive, so that the judge follows roles and not the order of words."""

import re
from collections.abc import Iterator
from random import Random

from parallel import FITTING

from clte.classifier.neural.heads import CONTRADICTED, COVERED
from clte.language.words.lemmas import lemma
from clte.matcher.packs.store import shipped_pack

from .held_out import UNSEEN_LANGUAGES
from .samples import NEITHER, SAME, UNKNOWN, Change, Sample, edited
from .true_pairs import true_pairs

_OBJECTS = {"I": "me", "he": "him", "she": "her", "we": "us", "they": "them"}
_SUBJECTS = {value: key for key, value in _OBJECTS.items()}
_PHRASE = r"(?i:the|a|an|my|his|her|our|their|your|this) (?:[a-z]+ )??[a-z]+|[A-Z][a-z]+|I|me|him|her|us|them"
_VERB = "[a-z]+[^e ]ed|caught|bought|found|made|hit|taught|sold|built|heard|met|lost|won|sent|hurt|cut|kept|read|held"
_CLAUSE = re.compile(rf"({_PHRASE}) ({_VERB}) ({_PHRASE})((?: (?:yesterday|again|in|on|at|with|for)\b[\w ]*)?\.)")
_MOST = 450


def _inside(phrase: str) -> str:
    """As it is written after the first word."""
    return phrase[0].lower() + phrase[1:] if " " in phrase or phrase.lower() in _OBJECTS else phrase


def _clause(sample: Sample, found: re.Match, is_passive: bool, is_swapped: bool) -> Sample:
    doer, done = _inside(found[1]), found[3]
    first, last = (done, doer) if is_passive != is_swapped else (doer, done)
    first, last, noun = _SUBJECTS.get(first, first), _OBJECTS.get(last, last), first.split()[-1]
    is_plural = first in ("we", "they") or (" " in first and lemma(noun, "en") != noun and noun.endswith("s"))
    verb = f"{'were' if is_plural else 'was'} {found[2]} by" if is_passive else found[2]
    mark = CONTRADICTED if is_swapped else COVERED
    parts = (first, mark), (verb, COVERED), (last, mark)
    changes = [Change(1, *found.span(at), *part) for at, part in enumerate(parts, start=1)]
    if is_swapped:
        changes.append(Change(0, 0, len(sample.texts[0]), None, UNKNOWN))
    return edited(sample, "voice", changes, NEITHER if is_swapped else SAME, is_swapped)


def voiced() -> Iterator[Sample]:
    """For each sentence its passive, and the passive or the active with the roles swapped."""
    rng, pack, rows = Random(0), shipped_pack("en"), []
    for sample in true_pairs(FITTING)["tatoeba"]:
        found = sample.langs[1] == "en" and _CLAUSE.fullmatch(sample.texts[1])
        if found and sample.langs[0] not in UNSEEN_LANGUAGES and found[1] not in ("It", "You", "That", "This"):
            nouns = (phrase.split()[-1] for phrase in (found[1], found[3]) if " " in phrase)
            if all(noun in pack.rows and pack.tag(noun) == "NOUN" for noun in nouns):
                rows.append((sample, found))
    for sample, found in rng.sample(rows, min(len(rows), _MOST)):
        yield _clause(sample, found, True, False)
        yield _clause(sample, found, rng.random() < 0.75, True)
