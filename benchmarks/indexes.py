"""Build all five indexes from the shared data in the folder given, and see what they change.

The papers' systems are cross-validated with and without them; `lexical` is compared with itself.
"""

import sys
import tempfile
from collections import Counter

import harness  # noqa: F401

import numpy as np
from corpora import DATA, FOREIGN, table

import clte
from clte.classifier.systems.registry import SYSTEMS

FILES = [DATA / f"pairs/clte.{lang}-en.tsv" for lang in FOREIGN]


def build(home: str) -> None:
    for lang in ("en", *FOREIGN):
        dumps = [path for path in sorted(DATA.glob(f"dumps/{lang}wiki*")) if "cut-short" not in path.name]
        built = clte.build_index(lang, [*dumps, *DATA.glob(f"articles/{lang}.*")], home=home)
        print(f"{lang}: {built['documents']:,} documents, {built['vectors']['words']:,} vectors", flush=True)


def cross_validate(home: str) -> None:
    names = [name for name in SYSTEMS if name != "hybrid"]
    results = clte.evaluate(FILES, names, cv=10, home=home)
    for name in names:
        found = [result.figures["accuracy"] for result in results if result.system == name]
        print(
            f"{name:8}", *(f"{lang} {value:.3f}" for lang, value in zip(FOREIGN, found)), f"mean {np.mean(found):.3f}"
        )


def compare(home: str, empty: str) -> None:
    kinds, agreed = Counter(), []
    for lang in FOREIGN:
        pairs = [(row["t1"], row["t2"]) for row in table(f"pairs/clte.{lang}-en.tsv")]
        for verdict in clte.Comparer(f"{lang}-en", "celi-3", home=home).compare_many(pairs, words=True):
            kinds.update(word.kind for words in verdict.words.values() for word in words)
        both = (clte.Comparer(f"{lang}-en", "lexical", home=folder).compare_many(pairs) for folder in (home, empty))
        agreed += [a.label == b.label for a, b in zip(*both)]
    print(f"kinds of match: {dict(kinds)}\nthe shipped lexical keeps its label on {np.mean(agreed):.3f}")


if __name__ == "__main__":
    build(sys.argv[1])
    with tempfile.TemporaryDirectory() as nothing:
        for title, folder in (("without indexes", nothing), ("with indexes", sys.argv[1])):
            print(title)
            cross_validate(folder)
        compare(sys.argv[1], nothing)
