"""Fit which words are new, and when two values are in conflict, on text that the judge was not trained on.

The words are model-labelled in real articles, labelled by people in REFreSD, and by an edit in the judge's pairs for
tuning. The conflicts are those of `planting.py`. Name what to fit, or else all is: values, lexical, hybrid.
"""

import json
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, groupby

import numpy as np
from comparable import Couple, asked, for_tuning, hidden
from counterparts import is_conflict, with_new_words
from judging.held_out import TUNING, sample
from judging.pool import corpora
from judging.samples import MORE, SAME, UNKNOWN
from neural_cache import remembering
from planting import LANGS, Case, of_articles, of_translations, sentences
from sklearn.linear_model import LogisticRegression
from word_labels import plain_matcher

from clte import Comparer
from clte.classifier.neural.heads import COVERED
from clte.retrieval.evidence.hearing import heard
from clte.retrieval.evidence.novelty import word_columns
from clte.retrieval.evidence.rivals import rivals
from clte.retrieval.evidence.weights import WEIGHTS

EDITED = {"ntrex": 250, "pud": 80, "long-families": 250}
"""The corpora whose pairs with a phrase or a sentence dropped are taken, and how many."""
Row = tuple[dict[str, float], bool]


def value_rows(cases: Iterable[Case]) -> Iterator[Row]:
    """Of a sentence with a changed value, only that value's rivals. The articles' own conflicts are left out."""
    for case, start, one in sentences(cases):
        for found in rivals(one.chooser, 1, [(one.number, one.grounds)]):
            if case.was and found.own.quantity.start <= case.at - start < found.own.quantity.end:
                yield found.columns, bool(found.other.quantity.values & case.was)
            elif not case.was and not is_conflict(one.texts[1], one.chooser.texts[0][found.passage]):
                yield found.columns, False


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
    couples = [*with_new_words(False, 8), *(hidden(one, for_tuning(), 8) for one in for_tuning()), *_edited()]
    model = remembering(system)
    for langs, own in groupby(sorted(couples, key=lambda one: one.langs), lambda one: one.langs):
        every = {id(one): (one, couple, start) for couple in own for (start, _), one in asked(couple)}
        comparer = Comparer("-".join(langs), model=model, matcher=plain_matcher(langs))
        for question, decision in heard(comparer, [one[0] for one in every.values()]):
            (_, couple, start), columns = every[id(question)], word_columns(question, decision)
            labels = np.zeros(len(couple.t2), int)
            for first, end, label in couple.tokens:
                labels[first:end] = label
            for at, token in enumerate(decision.match.passages[1].tokens):
                if (label := labels[start + token.end - 1]) >= 0:
                    yield {name: values[at] for name, values in columns.items()}, bool(label)


def fitted(rows: Iterable[Row]) -> dict[str, float]:
    columns, labels = zip(*rows)
    model = LogisticRegression(max_iter=2000).fit(np.array([[*one.values()] for one in columns]), labels)
    print(f"Fitted on {len(labels)} rows, {sum(labels)} of them true", flush=True)
    found = dict(zip(columns[0], model.coef_[0].tolist())) | {"constant": model.intercept_[0]}
    return {name: round(float(value), 3) for name, value in found.items()}


if __name__ == "__main__":
    kept = json.loads(WEIGHTS.read_bytes()) if WEIGHTS.exists() else {}
    for chosen in sys.argv[1:] or ("values", "lexical", "hybrid"):
        planted = map(value_rows, (of_articles(False, False), of_articles(False, True), of_translations()))
        kept[chosen] = fitted(chain.from_iterable(planted) if chosen == "values" else word_rows(chosen))
    WEIGHTS.write_text(json.dumps(kept, indent=1) + "\n")
