"""What an English word can be changed into. Open classes come from WordNet 3.0 (Debian's `wordnet-base`)."""

import os
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from clte.language.words.lemmas import lemma
from clte.matcher.packs.store import shipped_pack

WORDNET = Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"))
_FILES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}
_COMMON = 3.0  # the least Zipf frequency of a word that is put in
_SENSES = 4
_CLOSED = {
    "opposite": """before after during; with without; above below; over under; inside outside; more less; more fewer;
        most least; up down; for against; from to; since until; first last; next previous; and or; because although;
        if unless; here there; earlier later; better worse; best worst; higher lower; larger smaller; on off;
        yes no; already yet; now later; today tomorrow yesterday; into from; maximum minimum; longer shorter""",
    "modal": "must may; must can; should can; will might; could must; may will; must might",
    "quantifier": """all some; all most; all few; every some; many few; always sometimes never; often rarely;
        everyone someone nobody; everything something nothing; both one; all no; some no;
        much little; only also; almost exactly; several two; some most""",
    "pronoun": "he she; i you; we they; my your; our their; me him; us them; i he; you we",
}


class _Synset(NamedTuple):
    words: list[str]
    pointers: list[tuple[str, str, int, int]]
    """The symbol, the other synset, and for a pointer between words their numbers from 1."""


@cache
def _wordnet(tag: str) -> tuple[dict[str, list[str]], dict[str, _Synset]]:
    """Each word's synsets, commonest first, and the synsets."""

    def rows(kind: str) -> list[list[str]]:
        lines = (WORDNET / f"{kind}.{_FILES[tag]}").read_text().splitlines()
        return [line.partition("|")[0].split() for line in lines if line[0] != " "]

    synsets = {}
    for row in rows("data"):
        end = 4 + 2 * int(row[3], 16)
        pointers = (row[at : at + 4] for at in range(end + 1, end + 1 + 4 * int(row[end]), 4))
        synsets[row[0]] = _Synset(
            [word.partition("(")[0] for word in row[4:end:2]],
            [(symbol, other, int(ends[:2], 16), int(ends[2:], 16)) for symbol, other, _, ends in pointers],
        )
    return {row[0]: row[-int(row[2]) :] for row in rows("index")}, synsets


@cache
def related(word: str, tag: str, relation: str) -> list[str]:
    """A lemma's common `opposite`s, `synonym`s, `hypernym`s or `sibling`s, in its commonest senses."""
    if tag not in _FILES:
        return []
    index, synsets = _wordnet(tag)
    senses = [synsets[name] for name in index.get(word, ())]

    def linked(sets: list[_Synset], symbol: str) -> list[_Synset]:
        return [synsets[other] for one in sets for kind, other, *_ in one.pointers if kind == symbol]

    if relation == "opposite":
        heads = [*senses[:3], *(linked(senses[:1], "&") if senses and not linked(senses[:3], "!") else ())]
        found = [synsets[other].words[end - 1] for one in heads for kind, other, _, end in one.pointers if kind == "!"]
    elif relation == "synonym":
        found = [other for one in senses[:2] for other in one.words]
    elif relation == "hypernym":
        found = [one.words[0] for one in linked(senses[:1], "@")]
    else:
        found = [one.words[0] for one in linked(linked(senses[:1], "@"), "~") + linked(linked(senses[:1], "&"), "&")]
    alike = {word} if relation == "synonym" else {word, *(other for one in senses for other in one.words)}
    return sorted(other for other in set(found) - alike if shipped_pack("en").zipf(other.lower()) >= _COMMON)


@cache
def closed_class(word: str, relation: str) -> list[str]:
    """The function words that say something else in a word's place."""
    sets = (words.split() for words in _CLOSED[relation].split(";"))
    return [other for words in sets if word in words for other in words if other != word]


@cache
def forms(lang: str) -> dict[str, list[str]]:
    """Each lemma's forms in a pack, commonest first."""
    found = defaultdict(list)
    for key in shipped_pack(lang).keys:
        if key.isalpha():
            found[lemma(key, lang)].append(key)
    return dict(found)


def inflected(root: str, ending: str) -> str:
    """A lemma with the ending `s`, `ed` or `ing`, or with none."""
    if not ending:
        return root
    others = [form for form in forms("en").get(root, ()) if form != root]
    regular = [form for form in others if form.endswith(ending)]
    irregular = [form for form in others if not form.endswith(("s", "ing")) and ending == "ed"]
    return (regular or irregular or [(root if ending == "s" else root.removesuffix("e")) + ending])[0]


def ending_of(form: str, root: str, tag: str) -> str:
    if form == root or tag not in ("NOUN", "VERB"):
        return ""
    return "s" if tag == "NOUN" or form.endswith("s") else "ing" if form.endswith("ing") else "ed"


def antonyms(word: str, tag: str) -> set[str]:
    """Those that WordNet gives for this very word, in its commoner senses."""
    index, synsets = _wordnet(tag)
    return {
        synsets[other].words[end - 1].lower()
        for one in map(synsets.__getitem__, index.get(word, ())[:_SENSES])
        for kind, other, start, end in one.pointers
        if kind == "!" and one.words[start - 1].lower() == word
    }


def kinds_of(noun: str) -> set[str]:
    """The first word of each direct hyponym, in any of a noun's senses."""
    index, synsets = _wordnet("NOUN")
    return {
        synsets[other].words[0] for name in index[noun] for kind, other, *_ in synsets[name].pointers if kind == "~"
    }
