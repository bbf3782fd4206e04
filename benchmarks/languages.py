"""`lexical` in each language beside English, on the lines that nothing was fitted on.

It prints the table of docs/languages.md, and writes the figures that `clte language list` shows. `--fitting` measures
on the other half instead, and writes nothing: that is the half to choose settings on.
"""

import json
import sys
from collections.abc import Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import harness  # noqa: F401

import numpy as np
from pack_words import listed_forms
from parallel import FITTING, MEASURING, lines, news
from sklearn.metrics import roc_auc_score
from word_labels import plain_matcher

from clte import Comparer, Pair
from clte.classifier.labels import BIDIRECTIONAL
from clte.language.codes import BUILT_IN, PIVOT, language_name
from clte.language.words.lemmas import lemma
from clte.language.words.tokens import fold, is_word, tokenize
from clte.matcher.lexicons.lexicon import TRUSTED
from clte.matcher.packs.store import FIGURES, shipped_pack
from clte.runtime.workers import run_jobs

PART = FITTING if "--fitting" in sys.argv else MEASURING
WITHOUT_ENGLISH = (("ja", "zh"), ("ru", "de"), ("pt", "es"))
OTHER_LINES, COMMONEST = 100, 5000


class Figures(NamedTuple):
    """AUCs of P(bidirectional), for true translations against the next line's and against themselves cut short."""

    auc_other: float
    auc_cut: float
    called_same: float

    def __str__(self) -> str:
        return " | ".join(f"{value:.3f}" for value in self)


def without_last_third(text: str, lang: str) -> str:
    ends = [end for start, end in tokenize(text, lang) if is_word(text[start:end])]
    return text[: ends[max(0, min(len(ends) - 2, round(len(ends) * 2 / 3) - 1))]]


def measure(comparer: Comparer, texts: Sequence[tuple[str, str]]) -> Figures:
    """`texts` are true translations in their order. It is T1 that is cut."""
    others = [(a[0], b[1]) for a, b in pairwise(texts) if a[0] != b[0] and a[1] != b[1]]
    cut = [(without_last_third(a, comparer.matcher.langs[0]), b) for a, b in texts]
    true, *false = (
        np.array([one.probabilities for one in comparer.decide(Pair(*pair) for pair in pairs)])
        for pairs in (texts, others, cut)
    )
    aucs = (
        roc_auc_score([1] * len(true) + [0] * len(one), [*true[:, BIDIRECTIONAL], *one[:, BIDIRECTIONAL]])
        for one in false
    )
    return Figures(*aucs, float(np.mean(true.argmax(axis=1) == BIDIRECTIONAL)))


def on_news(comparer: Comparer) -> Figures:
    first, second = comparer.matcher.langs
    rows = (row for rows in news(PART) for row in rows)
    return measure(
        comparer, [(row[first], row[second]) for row in rows if is_word(row[first]) and is_word(row[second])]
    )


def _shipped(langs: tuple[str, str]) -> Comparer:
    return Comparer("-".join(langs), "lexical", matcher=plain_matcher(langs))


def translated_words(lang: str) -> int:
    """How many of the commonest words in the language's own script have a translation that is trusted."""
    reader = plain_matcher((lang, PIVOT)).readers[0]
    forms = islice((form for form, _ in listed_forms(lang)), COMMONEST)
    return sum(reader.word(fold(form, lang), lemma(form, lang)).confidence >= TRUSTED for form in forms)


def _by_corpus(lang: str) -> dict[str, Figures]:
    found = {"ntrex": on_news(_shipped((lang, PIVOT)))}
    for corpus in ("tico19", "tatoeba"):
        if len(every := lines(lang, PART, corpus)) >= OTHER_LINES:
            start = (len(every) - OTHER_LINES) // 2
            found[corpus] = measure(_shipped((lang, PIVOT)), [line[2:] for line in every[start : start + OTHER_LINES]])
    return found


def _measured(lang: str) -> tuple[dict[str, Figures], int]:
    return _by_corpus(lang), translated_words(lang)


def mean(figures: Sequence[Figures]) -> Figures:
    return Figures(*np.mean(figures, axis=0).tolist())


if __name__ == "__main__":
    codes, results = [lang for lang in BUILT_IN if lang != PIVOT], {}
    for code, (result, words) in zip(codes, run_jobs(_measured, codes)):
        results[code] = result
        print(
            f"| `{code}` | {language_name(code)} | {len(shipped_pack(code).keys):,} | {words:,} | {result['ntrex']} |",
            flush=True,
        )
    for name in ("ntrex", "tico19", "tatoeba"):
        found = [result[name] for result in results.values() if name in result]
        print(f"{name}, {len(found)} languages: mean {mean(found)}; lowest {Figures(*np.min(found, axis=0))}")
    for pair in WITHOUT_ENGLISH:
        print("-".join(pair), on_news(_shipped(pair)))
    if PART == MEASURING:
        rounded = {
            code: {n: round(v, 3) for n, v in result["ntrex"]._asdict().items()} for code, result in results.items()
        }
        FIGURES.write_text(json.dumps(rounded, indent=0) + "\n")
