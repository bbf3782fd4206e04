"""Fit which words are new, and when two values are in conflict, on text that the judge was not trained on.

The words are labelled by people in REFreSD, and by an edit in the judge's pairs for tuning. A conflict is planted in
news and in REFreSD. What looks like one and is none comes from a text that has lost the sentence which answers: its
other sentences are on the same subject, and have values of their own.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from random import Random
from typing import NamedTuple

import numpy as np
from comparable import Couple, asked, for_tuning, hidden, planted, shared_numbers
from corpora import json_lines
from judging.held_out import TUNING, sample
from judging.pool import corpora
from judging.samples import MORE, SAME, UNKNOWN
from neural_cache import remembering
from parallel import MEASURING, news
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from word_labels import plain_matcher

from clte import Comparer
from clte.classifier.decision import Decision
from clte.classifier.neural.heads import COVERED
from clte.language.sentences import paragraph_sentences
from clte.language.words.tokens import tokenize
from clte.retrieval.evidence.conflicts import rivals
from clte.retrieval.evidence.hearing import Question, heard
from clte.retrieval.evidence.novelty import word_columns
from clte.retrieval.evidence.weights import WEIGHTS

LANGS = "es", "zh", "de", "hi", "ru", "ja", "ar", "fr", "tr", "ko"
ARTICLES, SENTENCES, TURNS = {"en": 70, "de": 25, "es": 15}, 14, 5
EDITED = {"ntrex": 250, "pud": 80, "long-families": 250}
"""The corpora whose pairs with a phrase or a sentence dropped are taken, and how many."""
Row = tuple[dict[str, float], bool]


class Case(NamedTuple):
    """The sentence of `t2` that has the offset `at` is asked about. A value that was planted stands there."""

    couple: Couple
    at: int = 0
    is_planted: bool = False


def _retold(text: str, lang: str, digits: str, other: str, rng: Random) -> str:
    """The words around some digits, perhaps in another order, with a part of another sentence for the rest."""
    words, theirs = tokenize(text, lang), tokenize(other, lang)
    at = next((at for at, (start, end) in enumerate(words) if digits in text[start:end]), len(words) // 2)
    first, last = max(0, at - rng.randint(3, 20)), min(len(words) - 1, at + rng.randint(2, 16))
    before = other[: theirs[rng.randrange(len(theirs))][0]] if first else ""
    after = " " + other[theirs[rng.randrange(len(theirs))][0] :] if last + 1 < len(words) else ""
    cut = words[rng.randint(first, last)][0]
    parts = text[words[first][0] : cut], text[cut : words[last][1]]
    words_kept = " ".join(one.rstrip(".。 ") for one in parts[::-1]) if rng.random() < 0.5 else "".join(parts)
    return before + words_kept + after


def _in_its_place(rows: list[dict[str, str]], at: int, lang: str, text: str) -> tuple[str, int]:
    """A text between the neighbours of a row, and its offset."""
    before, after = (
        "".join(f"{one[lang]}\n\n" for one in own) for own in (rows[max(0, at - 1) : at], rows[at + 1 : at + 2])
    )
    return f"{before}{text}\n\n{after}", len(before)


def _of_news(rng: Random) -> Iterator[Case]:
    every = [row for rows in news(MEASURING) for row in rows]
    counted = [(own, at) for own in news(MEASURING) for at, row in enumerate(own) if re.search(r"\d", row["en"])]
    for (rows, at), lang in ((one, lang) for one in counted for lang in rng.sample(LANGS, TURNS)):
        row, langs = rows[at], (lang, "en") if rng.random() < 0.5 else ("en", lang)
        rest = [one[langs[0]] for one in rows if one is not row]
        if not rest or not (places := shared_numbers(Couple("", langs, *map(row.get, langs)))):
            continue
        t2, start = _in_its_place(rows, at, langs[1], row[langs[1]])
        yield Case(Couple("news", langs, "\n\n".join(rest), t2), start + places[0][0])
        digits = re.match(r"\d+", row[langs[1]][rng.choice(places)[0] :])[0]
        retold = (_retold(row[code], code, digits, rng.choice(every)[code], rng) for code in langs)
        texts = [one if rng.random() < 0.6 else row[code] for one, code in zip(retold, langs)]
        if places := shared_numbers(Couple("news", langs, *texts)):
            whole, (first, last) = "\n\n".join([*rest[:at], texts[0], *rest[at:]]), rng.choice(places)
            t2, start = _in_its_place(rows, at, langs[1], texts[1])
            yield Case(
                planted(Couple("news", langs, whole, t2), (start + first, start + last), rng), start + first, True
            )


def _of_articles(rng: Random) -> Iterator[Case]:
    for lang, size in ARTICLES.items():
        for row in islice(json_lines(f"articles/{lang}.jsonl.bz2"), 0, 20 * size, 20 if lang != "es" else 12):
            texts = [row["contents"][a:b] for a, b in paragraph_sentences(row["contents"][:4000], lang)][:SENTENCES]
            counted = [text for text in texts if re.search(r"\d", text) and len(text) < 300]
            for text in rng.sample(counted, min(3, len(counted))) if len(counted) > 1 else ():
                yield Case(Couple("articles", (lang, lang), "\n\n".join(one for one in texts if one != text), text))


def _heard(system: str, cases: Sequence[Case], is_whole: bool) -> Iterator[tuple[Case, int, Question, Decision]]:
    """With the offset of each sentence that was asked about."""
    model = remembering(system)
    for langs, own in groupby(sorted(cases, key=lambda one: one.couple.langs), lambda one: one.couple.langs):
        every = ((case, place, question) for case in own for place, question in asked(case.couple))
        wanted = {id(q): (case, start, q) for case, (start, end), q in every if is_whole or start <= case.at < end}
        comparer = Comparer("-".join(langs), model=model, matcher=plain_matcher(langs))
        yield from ((*wanted[id(q)], decision) for q, decision in heard(comparer, [one[2] for one in wanted.values()]))


def value_rows(system: str) -> Iterator[Row]:
    """Of a changed value's rivals, the likeliest is taken for the right one."""
    rng, real = Random(0), [one for one in for_tuning() if one.source == "refresd"]
    cases = [Case(planted(one, place, rng), place[0], True) for one in real for place in shared_numbers(one)[:2]]
    for case, start, question, decision in _heard(system, [*cases, *_of_news(rng), *_of_articles(rng)], False):
        found = rivals(question, decision)
        ours = [one for one in found if case.is_planted and one.own.start <= case.at - start < one.own.end]
        right = max(ours, key=lambda one: one.columns["own.near_6"] + one.columns["one_sort"], default=None)
        yield from ((one.columns, one is right) for one in found if one is right or one not in ours)


def _edited() -> Iterator[Couple]:
    """T2 is the text that says more. Its words of unknown class are left out."""
    for corpus, size in EDITED.items():
        rows = [one for one in corpora(TUNING)[corpus] if one.labels in (SAME, *MORE) and "en" in one.langs]
        for one in sample([one for one in rows if {*one.langs} <= {"en", *LANGS}], size):
            step = -1 if one.labels == MORE[0] else 1
            marks = [
                (start, end, -1 if mark == UNKNOWN else int(mark != COVERED))
                for start, end, mark in one.marks[::step][1]
            ]
            yield Couple(corpus, one.langs[::step], *one.texts[::step], marks)


def word_rows(system: str) -> Iterator[Row]:
    real = [hidden(one, for_tuning(), 8) for one in for_tuning()]
    for case, start, question, decision in _heard(system, list(map(Case, [*real, *_edited()])), True):
        labels, columns = np.zeros(len(case.couple.t2), int), word_columns(question, decision)
        for first, end, label in case.couple.tokens:
            labels[first:end] = label
        for at, token in enumerate(decision.match.passages[1].tokens):
            if (label := labels[start + token.end - 1]) >= 0:
                yield {name: values[at] for name, values in columns.items()}, bool(label)


def fitted(rows: Iterable[Row]) -> dict[str, float]:
    columns, labels = zip(*rows)
    model = LogisticRegression(max_iter=2000).fit(values := np.array([[*one.values()] for one in columns]), labels)
    print(f"{sum(labels)} of {len(labels)} rows; F1 on them {f1_score(labels, model.predict(values)):.3f}", flush=True)
    found = dict(zip(columns[0], model.coef_[0].tolist())) | {"constant": model.intercept_[0]}
    return {name: round(float(value), 3) for name, value in found.items()}


if __name__ == "__main__":
    kept = json.loads(WEIGHTS.read_bytes()) if WEIGHTS.exists() else {}
    for chosen in sys.argv[1:] or ("lexical", "hybrid"):
        kept[chosen] = {"words": fitted(word_rows(chosen)), "values": fitted(value_rows(chosen))}
    WEIGHTS.write_text(json.dumps(kept, indent=1) + "\n")
