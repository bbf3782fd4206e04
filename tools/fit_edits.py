"""Fit the decision on edits, into classifier/edits/data/weights.json. Run it again when a shipped model changes.

The words' stage needs no judge, so it also learns from the pages that the judge was trained on.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np
from judging.families import families
from judging.held_out import TUNING, Row
from neural_cache import remembering
from parallel import FITTING
from real_edits import CHANGED, real_edits
from scipy.optimize import minimize

from clte.classifier.comparer import Comparer
from clte.classifier.edits.evidence import Columns, Evidence
from clte.classifier.edits.outcomes import THRESHOLD, WEIGHTS, WORDS, Edit, evidence_on, log_odds, stacked
from clte.classifier.odds import expit
from clte.language.words.tokens import is_word
from clte.matcher.matcher import current_matcher
from clte.sync.differ import Differ
from clte.sync.documents import Document
from clte.sync.edits.passages import edited_passages, texts_of
from clte.sync.edits.review import EditJudge
from clte.sync.rows import aligned_rows

SYSTEMS, HEADS = ("lexical", "hybrid"), ("matters", "behind")
_PENALTY, _FOLDS, _TRUST_IN_WORDS = 10, 5, 10  # on the squared weights; folds of pages; how little that is held back
_FALLING = ("spelling", "meaning")  # by any other column, more of a change never matters less
_TOPICS, _MADE_UP_IN = ("documentation", "interface"), ("de", "es", "fr", "ja", "ko", "pt", "ru", "zh")
_MADE_UP = 0.3  # the weight of such a case beside a real one


class Case(NamedTuple):
    """A passage of a row, beside its old or its new translation. A label is None where it is not known."""

    row: Row
    is_old: bool
    edit: Edit
    seen: Evidence
    labels: dict[str, bool | None]


def _edits(row: Row, translation: str) -> list[Edit]:
    """The passages, as `clte diff --was` finds them."""
    matchers = current_matcher(f"en-{row['lang']}"), current_matcher("en-en")
    old, *documents = map(
        Document, (row["old_source"], row["new_source"], translation), ["text"] * 3, ("en", "en", row["lang"])
    )
    found = edited_passages(old, documents, aligned_rows(documents, matchers[0]), matchers)
    return [edit for one in found if all(map(is_word, (edit := Edit(one.was, *texts_of(documents, one.row)[1:]))[:3]))]


def _labels(row: Row, is_old: bool, is_alone: bool) -> dict[str, bool | None]:
    """Where an edit has several passages, any may be the one that changed the meaning."""
    if row["changed"] in CHANGED:
        if row["is_kept"] or not is_alone:
            return {"matters": None, "behind": None if is_old else False}
        return {"matters": True, "behind": is_old}
    return {"matters": False if row["changed"] == "same" or row["is_kept"] else None, "behind": None}


def cases(part: int) -> Iterator[Case]:
    by_language = defaultdict(list)
    for row in real_edits(part):
        for is_old in (True,) if row["is_kept"] else (True, False):
            own = _edits(row, row["old_translation" if is_old else "new_translation"])
            is_alone = len(own) == 1 and _growth(row["old_source"], row["new_source"]) == _growth(*own[0][:2])
            by_language[row["lang"]] += [(row, is_old, edit, _labels(row, is_old, is_alone)) for edit in own]
    return _with_evidence(by_language)


def made_up_cases() -> Iterator[Case]:
    """Few real edits turn on one word, as "before" to "after". These sentences have such words in two wordings."""
    random, by_language = Random(0), defaultdict(list)
    for number, (topic, lines) in enumerate(families()):
        english, other = lines[0], next((line for line in lines if line.lang in _MADE_UP_IN), None)
        if topic in _TOPICS and english.lang == "en" and other and english.slots:
            slots = [slot for slot in english.slots if slot[0] == "["] or english.slots
            old = {slot: random.randrange(2) for slot in english.slots}
            new = old | {(slot := random.choice(slots)): 1 - old[slot]}
            row = {"page": f"{topic} {number}", "lang": other.lang, "site": None}
            for is_old, said in ((True, old), (False, new)):
                edit = Edit(english.text(old), english.text(new), other.text(said))
                by_language[other.lang].append((row, is_old, edit, {"matters": True, "behind": is_old}))
    return _with_evidence(by_language)


def _with_evidence(by_language: Mapping[str, list[tuple]]) -> Iterator[Case]:
    """Without the exact cases."""
    for lang, own in by_language.items():
        every = evidence_on([edit for _, _, edit, _ in own], current_matcher(f"en-{lang}"), current_matcher("en-en"))
        for (row, is_old, edit, labels), seen in zip(own, every):
            if seen and not seen.is_exactly_stale and {*labels.values()} != {None}:
                yield Case(row, is_old, edit, seen, labels)


def _growth(old: str, new: str) -> int:
    """In sentences."""
    return len(Document(new).sentences()) - len(Document(old).sentences())


def _logistic(rows: np.ndarray, labels: np.ndarray, weights: np.ndarray, is_rising: Sequence[bool]) -> np.ndarray:
    """The weights, and last the bias. That of a column which `is_rising` is not negative."""
    rows = np.column_stack([rows, np.ones(len(rows))])

    def loss(fitted: np.ndarray) -> tuple[float, np.ndarray]:
        odds, held = rows @ fitted, np.append(fitted[:-1], 0) * _PENALTY
        value = weights @ (np.logaddexp(0, odds) - labels * odds) + held @ fitted / 2
        return value, rows.T @ (weights * (expit(odds.clip(-30, 30)) - labels)) + held

    bounds = [(0 if one else None, None) for one in (*is_rising, False)]
    return minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds).x


def _head(head: str, own: Sequence[Case], columns: Sequence[Columns]) -> dict[str, float]:
    """An edit that many languages share counts for less in each. The two labels count alike."""
    known = [(case, one[head]) for case, one in zip(own, columns) if case.labels[head] is not None]
    names, counts = list(known[0][1]), defaultdict(int)
    for case, _ in known:
        counts[case.edit[:2]] += 1
    rows = np.array([[one[name] for name in names] for _, one in known], float)
    scale = (rows.std(axis=0) + 1e-3) / [_TRUST_IN_WORDS if name == WORDS else 1 for name in names]
    weights = np.array([counts[case.edit[:2]] ** -0.5 * (1 if case.row["site"] else _MADE_UP) for case, _ in known])
    labels = np.array([case.labels[head] for case, _ in known], float)
    weights /= np.where(labels, weights @ labels, weights @ (1 - labels)) * 2 / len(labels)
    is_rising = [head == "matters" and name not in _FALLING for name in names]
    found = dict(zip([*names, "bias"], _logistic(rows / scale, labels, weights, is_rising) / [*scale, 1]))
    return {name: round(float(weight), 4) for name, weight in found.items()}


def _stage(own: Sequence[Case], columns: Sequence[Columns]) -> tuple[dict[str, Any], list[dict[str, float]]]:
    """The weights, and each case's log odds by a fit that has not seen its page."""
    pages = {page: at for at, page in enumerate(sorted({case.row["page"] for case in own}))}
    folds, odds = [pages[case.row["page"]] % _FOLDS for case in own], [{}] * len(own)
    for fold in range(_FOLDS):
        rest = [[one for one, its in zip(every, folds) if its != fold] for every in (own, columns)]
        stage = {head: _head(head, *rest) for head in HEADS}
        odds = [log_odds(stage, one) if its == fold else known for one, its, known in zip(columns, folds, odds)]
    return {head: _head(head, own, columns) for head in HEADS}, odds


def _show(name: str, own: Sequence[Case], odds: Sequence[dict[str, float]]) -> None:
    is_stale = np.array([expit(np.array(list(one.values()))).prod() > THRESHOLD for one in odds])
    groups = {
        "stale": [case.labels["behind"] is True for case in own],
        "updated": [case.labels["behind"] is False for case in own],
        "unharmed": [case.labels["matters"] is False and case.is_old for case in own],
    }
    shares = (f"{is_stale[chosen].mean():.0%} of {sum(chosen)} {what}" for what, chosen in groups.items())
    print(f"{name} reports, in cross-validation and without the exact cases: {', '.join(shares)}")


def _judge_columns(system: str, own: Sequence[Case]) -> list[Columns]:
    model, found = remembering(system), {}
    within = Differ(Comparer("en-en", model=model))
    for lang in dict.fromkeys(case.row["lang"] for case in own):
        edits = [case.edit for case in own if case.row["lang"] == lang]
        heard = EditJudge(across := Differ(Comparer(f"en-{lang}", model=model)), within, across).hear(edits)
        found |= {(lang, edit): one for edit, one in zip(edits, heard)}
    return [case.seen.judge_columns(found[case.row["lang"], case.edit]) for case in own]


def main() -> None:
    tuning = list(cases(TUNING))
    every = [*tuning, *cases(FITTING), *made_up_cases()]
    stage, odds = _stage(every, [case.seen.word_columns() for case in every])
    found = {WORDS: stage}
    _show(WORDS, every, odds)
    for system in SYSTEMS:
        found[system], own = _stage(tuning, list(map(stacked, odds, _judge_columns(system, tuning))))
        _show(system, tuning, own)
    WEIGHTS.write_text(json.dumps(found, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
