"""Pairs whose faults people made or marked."""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from random import Random

from parallel import FITTING
from word_labels import aligned_pages

from clte.classifier.labels import LABELS
from clte.classifier.neural.heads import CONTRADICTED, COVERED, EXTRA, NEGATED
from clte.language.analysis import CONTENT_TAGS, negates

from .aligned import Aligned
from .held_out import GOOD, Row, biomqm, demetr, pawsx, refresd, talks
from .samples import ANY, DIFFERENT, MORE, NEITHER, NOT_COVERED, SAME, UNKNOWN, Marking, Sample

_DEMETR = {"word_added": (MORE[1], EXTRA, False), "hypernym": (DIFFERENT, NOT_COVERED, None)}
_DEMETR |= dict.fromkeys(("antonym", "name", "number", "negation"), (NEITHER, CONTRADICTED, True))
_DEMETR |= dict.fromkeys(("tense", "gender"), (NEITHER, CONTRADICTED, None))
"""Each kind's labels, the class of its words, and whether it contradicts. The other kinds drop words."""
_ACCURACY = {"Omission": EXTRA, "Addition": EXTRA, "Mistranslation": CONTRADICTED}
_CLEARLY = 0.7  # SwissGov-RSD's grade from which a word differs


def _all(text: str, mark: int = UNKNOWN) -> Marking:
    return 0, len(text), mark


def _planted(row: Row, good: Aligned) -> Sample:
    """The English words that changed are found beside the good translation, and their source through the matcher."""
    labels, mark, contradicts = _DEMETR.get(row["kind"], (MORE[0], EXTRA, False))
    old, new, source = good.tokens[1], good.matcher.readers[1].read(row["t2"]).tokens, good.tokens[0]
    marks, is_placed = ([], []), True
    for way, a, b, c, d in SequenceMatcher(None, *([one.key for one in side] for side in (old, new))).get_opcodes():
        if way != "equal":
            denies = any(negates(token, "en") for token in (*old[a:b], *new[c:d])) and row["kind"] == "negation"
            for token in new[c:d]:
                own = (NEGATED if negates(token, "en") else UNKNOWN) if denies else mark
                marks[1].append((token.start, token.end, own))
            for at in range(a, b):
                other = good.partner(1, at)
                is_placed &= other is not None or (old[at].tag not in CONTENT_TAGS and b - a > 1)
                if other is not None and (not denies or negates(old[at], "en")):
                    marks[0].append((source[other].start, source[other].end, NEGATED if denies else mark))
    loose = [(t.start, t.end, UNKNOWN) for at, t in enumerate(source) if good.partner(0, at) is None]
    marks[0][:0] = loose if labels != MORE[1] and (not is_placed or row["kind"] == "phrase_dropped") else []
    return Sample("demetr", row["kind"], good.langs, (row["t1"], row["t2"]), labels, contradicts, marks)


def from_demetr(part: int) -> Iterator[Sample]:
    groups = defaultdict(list)
    for row in demetr(part):
        groups[row["lang"], row["group"]].append(row)
    for (lang, _), rows in sorted(groups.items()):
        true = {row["kind"]: Sample("demetr", row["kind"], (lang, "en"), (row["t1"], row["t2"]), SAME) for row in rows}
        yield from (true[kind] for kind in GOOD)
        good = Aligned(true["good"], Random(0))
        yield from (_planted(row, good) for row in rows if row["kind"] not in GOOD)


def _faults(found: set[str]) -> tuple[int, ...]:
    return MORE[0] if found == {"Omission"} else MORE[1] if found == {"Addition"} else DIFFERENT


def from_biomqm(part: int) -> Iterator[Sample]:
    for row in (row for row in biomqm(part) if row["grade"] == "error"):
        marks, found = ([_all(row["t1"])], []), set()
        for side, name in enumerate(("t1", "t2")):
            spans = [span for annotator in row["annotators"] for span in annotator[name]]
            marks[side].extend((start, end, UNKNOWN) for start, end, *_ in spans)
            for start, end, category, kind, severity in spans:
                if category == "Accuracy" and severity in ("Major", "Critical"):
                    found.add(kind)
                    marks[side].append((start, end, _ACCURACY.get(kind, UNKNOWN)))
        langs = tuple(row["langs"].split("-"))
        if found != {"Untranslated"}:
            yield Sample("biomqm", "error", langs, (row["t1"], row["t2"]), _faults(found), None, marks)


def from_talks() -> Iterator[Sample]:
    for rows in talks():
        faults = [row for row in rows if row["category"].startswith("Accuracy/") and row["severity"] == "Major"]
        marks, texts = ([], []), [re.sub("</?v>", "", rows[0][name]) for name in ("t1", "t2")]
        marks[0].append(_all(texts[0]))
        for row in faults:
            for side, name in enumerate(("t1", "t2")):
                if span := re.search("<v>(.*)</v>", row[name]):
                    mark = _ACCURACY.get(row["category"].partition("/")[2], UNKNOWN)
                    marks[side].append((span.start(), span.start() + len(span[1]), mark))
        if faults:
            labels = _faults({row["category"].partition("/")[2] for row in faults})
            yield Sample("ted", "error", tuple(rows[0]["langs"].split("-")), tuple(texts), labels, None, marks)


def from_paws(part: int) -> Iterator[Sample]:
    for row in pawsx(part):
        texts = {row["lang"]: row["t1"]} | ({"en": row["t1_in_english"]} if row["lang"] == "de" else {})
        for lang, text in texts.items():
            if row["same"] == "1":
                yield Sample("paws", "none", (lang, "en"), (text, row["t2"]), SAME)
            else:
                marks = [_all(text)], [_all(row["t2"])]
                yield Sample("paws", "error", (lang, "en"), (text, row["t2"]), NEITHER, None, marks)


def untokenised(text: str, marks: list[int]) -> tuple[str, list[Marking]]:
    made, found = "", []
    for word, mark in zip(text.split(), marks):
        made += "" if word in ",.)" or not made or made[-1] in "('" else " "
        found.append((len(made), len(made) + len(word), mark))
        made += word
    return made, found


def from_refresd(part: int) -> Iterator[Sample]:
    """A word that one annotator of three marked is left open."""
    for row in refresd(part):
        votes = ([int(count) for count in row[f"{name}_marks"].split()] for name in ("t1", "t2"))
        marks = ([(COVERED, UNKNOWN, NOT_COVERED, NOT_COVERED)[min(n, 3)] for n in side] for side in votes)
        texts, marks = zip(*map(untokenised, (row["t1"], row["t2"]), marks))
        marks = ([_all(texts[0])], [_all(texts[1])]) if row["judgment"] == "unrelated" else marks
        yield Sample("refresd", "judged", ("fr", "en"), texts, (LABELS.index(row["label"]),), None, marks)


def from_pages() -> Iterator[Sample]:
    """SwissGov-RSD's aligned sentences. A pair with only slight differences may have any label."""
    for match, grades in aligned_pages(FITTING):
        marks = tuple(
            [
                (t.start, t.end, NOT_COVERED if grade >= _CLEARLY else UNKNOWN)
                for t, grade in zip(one.tokens, side)
                if grade
            ]
            for one, side in zip(match.passages, grades)
        )
        more = [sum(mark == NOT_COVERED for *_, mark in side) for side in marks]
        labels = DIFFERENT if sum(more) > 1 else SAME if not any(marks) else ANY
        langs, texts = zip(*((one.lang, one.text) for one in match.passages))
        yield Sample("swissgov", "judged", langs, texts, labels, None, marks)
