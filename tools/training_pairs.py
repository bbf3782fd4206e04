"""Training pairs in the five languages that have treebanks: the labelled sets, and pairs derived from parallel text.

A derived pair's label follows from how it was made. Every choice is seeded.
"""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby

from corpora import DATA, FOREIGN, located_words, table, treebank
from judging.held_out import refresd
from parallel import FITTING

from clte.classifier.labels import LABELS, SWAPPED
from clte.language.grammar import grammar
from clte.language.words.tokens import Place, text_fault

_OPTIONAL = {"obl", "nmod", "amod", "appos", "acl", "advcl", "advmod", "conj", "nummod", "parataxis"}
_NEGATION = {"en": "not", "es": "no", "it": "non", "de": "nicht", "fr": "pas"}


@dataclass(frozen=True)
class Example:
    """`source` is a set or a way of deriving. Examples of one `group` stay in one fold."""

    source: str
    group: str
    langs: tuple[str, str]
    texts: tuple[str, str]
    label: str
    id: str = ""

    def swapped(self) -> "Example":
        label = LABELS[SWAPPED[LABELS.index(self.label)]]
        return replace(self, langs=self.langs[::-1], texts=self.texts[::-1], label=label)


@dataclass(frozen=True)
class Parsed:
    """A treebank sentence, the spans of the modifiers that it could do without, and its words."""

    text: str
    modifiers: list[Place]
    words: list[tuple[int, int, list[str]]]

    def without(self, span: Place) -> str:
        text = f"{self.text[: span[0]].rstrip()} {self.text[span[1] :].lstrip()}".strip(" ,")
        text = re.sub(r",\s*(?=[,.])|\(\s*\)| (?=[,.])", "", text)
        return text[:1].upper() + text[1:]


def _modifiers(words: list[tuple[int, int, list[str]]], lang: str) -> Iterator[Place]:
    heads = {row[0]: row[6] for _, _, row in words}

    def is_under(word: str, top: str) -> bool:
        return word == top or (word != "0" and is_under(heads[word], top))

    for _, _, row in words:
        if row[7].partition(":")[0] in _OPTIONAL and row[3] in ("NOUN", "PROPN", "NUM", "ADJ", "VERB"):
            below = [word for word in words if is_under(word[2][0], row[0])]
            joined = int(below[-1][2][0]) - int(below[0][2][0]) + 1 == len(below)
            negated = any(word[2][1].lower() in grammar(lang).negations for word in below)
            if joined and not negated and len(below) <= min(12, len(words) // 2):
                yield below[0][0], below[-1][1]


@cache
def parsed(lang: str) -> dict[str, Parsed]:
    """PUD's sentences by id."""
    sentences = treebank(DATA / f"treebanks/{lang}_pud-ud-test.conllu.gz")
    located = ((name, text, located_words(text, rows)) for name, text, rows in sentences)
    return {name: Parsed(text, list(_modifiers(words, lang)), words) for name, text, words in located}


def choose_langs(rng: random.Random) -> tuple[str, str]:
    """Mostly a language with English, in either order."""
    langs = [rng.choice(FOREIGN), "en"] if rng.random() < 0.85 else rng.sample(FOREIGN, 2)
    rng.shuffle(langs)
    return langs[0], langs[1]


def with_insertion(sentence: Parsed, lang: str, rng: random.Random) -> tuple[str, Place]:
    """The sentence with another sentence's modifier after one of its nouns, and that modifier's span."""
    donor = rng.choice([other for other in rng.sample(list(parsed(lang).values()), 30) if other.modifiers])
    phrase = donor.text[slice(*rng.choice(donor.modifiers))].strip(" ,")
    at = rng.choice([end for _, end, row in sentence.words if row[3] in ("NOUN", "PROPN")] or [len(sentence.text) - 1])
    return f"{sentence.text[:at]} {phrase}{sentence.text[at:]}", (at + 1, at + 1 + len(phrase))


def with_changed_number(text: str, rng: random.Random) -> str | None:
    """The text with one run of digits changed to another value of the same length, if it has one."""
    runs = list(re.finditer(r"(?<![\w.,])\d+", text))
    if not runs:
        return None
    run = rng.choice(runs)
    value, size = int(run[0]), len(run[0])
    near = range(max(10 ** (size - 1), value - 30), min(10**size, value + 31))
    changed = rng.choice([other for other in near if other != value] or [value + 1])
    return f"{text[: run.start()]}{changed}{text[run.end() :]}"


def _negated(sentence: Parsed, lang: str) -> str | None:
    finite = [word for word in sentence.words if word[2][3] == "AUX" or word[2][7] == "root"]
    if any(row[1].lower() in grammar(lang).negations for _, _, row in sentence.words) or finite[0][2][3] != "AUX":
        return None
    start, end, _ = finite[0]
    at = start if lang in ("es", "it") else end + 1
    return f"{sentence.text[:at]}{_NEGATION[lang]} {sentence.text[at:]}" if at else None


def _renamed(sentence: Parsed, lang: str, rng: random.Random) -> str | None:
    names = [word for word in sentence.words if word[2][3] == "PROPN"]
    donors = [
        row[1] for other in rng.sample(list(parsed(lang).values()), 30) for *_, row in other.words if row[3] == "PROPN"
    ]
    start, end, _ = rng.choice(names) if names else (0, 0, 0)
    return f"{sentence.text[:start]}{rng.choice(donors)}{sentence.text[end:]}" if names else None


def _pud() -> Iterator[Example]:
    rng = random.Random(1)
    for name in parsed("en"):
        langs = choose_langs(rng)
        a, b = (parsed(lang)[name] for lang in langs)
        made = {
            "pud-same": ((a.text, b.text), "bidirectional"),
            "pud-cut": ((a.text, b.modifiers and b.without(rng.choice(b.modifiers))), "forward"),
            "pud-both": ((with_insertion(a, langs[0], rng)[0], with_insertion(b, langs[1], rng)[0]), "no_entailment"),
            "pud-negated": ((_negated(a, langs[0]), b.text), "no_entailment"),
            "pud-renamed": ((_renamed(a, langs[0], rng), b.text), "no_entailment"),
            "pud-number": ((with_changed_number(a.text, rng), b.text), "no_entailment"),
        }
        yield from (Example(kind, name[:6], langs, *rest) for kind, rest in made.items() if all(rest[0]))


def news_documents() -> dict[str, list[dict[str, str]]]:
    """NTREX's sentences by document."""
    return {name: list(rows) for name, rows in groupby(table("parallel/ntrex.tsv"), lambda row: row["document"])}


def _ntrex() -> Iterator[Example]:
    rng = random.Random(2)
    for name, rows in list(news_documents().items())[FITTING::2]:
        for at, row in enumerate(rows):
            others = [other for other in rows if other["en"] != row["en"]]
            for lang in FOREIGN:
                langs = (lang, "en")
                yield Example("ntrex-same", name, langs, (row[lang], row["en"]), "bidirectional")
                if others:
                    yield Example("ntrex-other", name, langs, (row[lang], rng.choice(others)["en"]), "no_entailment")
                side, texts = rng.randrange(2), [row[lang], row["en"]]
                if changed := with_changed_number(texts[side], rng):
                    texts[side] = changed
                    yield Example("ntrex-number", name, langs, (texts[0], texts[1]), "no_entailment")
            if at % 2 == 0 and len(passage := rows[at : at + rng.choice((2, 2, 3, 4, 6, 12))]) > 1:
                yield _passage(name, passage, rng)


def _passage(name: str, rows: list[dict[str, str]], rng: random.Random) -> Example:
    """Several sentences, of which each side may lack one."""
    langs, label = choose_langs(rng), rng.choice(LABELS if len(rows) > 2 else LABELS[:3])
    first, second = rng.sample(range(len(rows)), 2)
    lacks = (first if label in LABELS[2:] else None, second if label in LABELS[1::2] else None)
    t1, t2 = (" ".join(row[lang] for at, row in enumerate(rows) if at != lack) for lang, lack in zip(langs, lacks))
    return Example("ntrex-passage", name, langs, (t1, t2), label)


def labelled(source: str, lang: str) -> Iterator[Example]:
    """One of the labelled sets."""
    for row in table(f"pairs/{source}.{lang}-en.tsv"):
        group = f"{source}{row.get('group') or row['id']}"
        yield Example(source, group, (lang, "en"), (row["t1"], row["t2"]), row["label"], row["id"])


def five_language_examples() -> list[Example]:
    """Every example of this file that allows commercial use, in a fixed order."""
    fitting = {row["id"] for row in refresd(FITTING)}
    examples = [*(one for one in labelled("refresd", "fr") if one.id in fitting), *_pud(), *_ntrex()]
    return [example for example in examples if not any(map(text_fault, example.texts))]
