"""Pairs from the model-written blocks in `slips/`: an English text, and translations with a mistake beside each.

`‹right|wrong›` in a translation gives its two readings, and `‹words›` in the English are those concerned.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from clte.classifier.neural.heads import CONTRADICTED
from clte.language.codes import PIVOT

from .changes import changed_words
from .samples import DIFFERENT, MORE, NEITHER, NOT_COVERED, SAME, UNKNOWN, Marking, Sample
from .true_pairs import in_part

FOLDER = Path(__file__).with_name("slips")
_SLOT = re.compile(r"‹([^‹›]*)›")
_UNTIDY = re.compile(r"^ +|(?<= ) +| +(?=[,.)]( |$))| +$")


def _reading(line: str, which: int) -> str:
    return _UNTIDY.sub("", _SLOT.sub(lambda slot: slot[1].split("|")[which], line))


def _concerned(line: str, mark: int) -> list[Marking]:
    slots = enumerate(_SLOT.finditer(line))
    return [(slot.start() - 2 * before, slot.end() - 2 * before - 2, mark) for before, slot in slots]


def pairs(topic: str, english: str, line: str) -> Iterator[Sample]:
    langs, source, right, wrong = (PIVOT, line[:2]), _SLOT.sub(r"\1", english), *(_reading(line[3:], n) for n in (0, 1))
    yield Sample(topic, "none", langs, (source, right), SAME)
    if right != wrong:
        came, went = changed_words(wrong, right), changed_words(right, wrong)
        is_pure = all("" in slot.split("|") for slot in _SLOT.findall(line))
        if came and went and not is_pure:
            labels, marks = NEITHER, (_concerned(english, CONTRADICTED), [(*one, CONTRADICTED) for one in came])
        elif came or went:  # it may be a negation
            labels = MORE[bool(came)] + NEITHER if is_pure else DIFFERENT
            marks = _concerned(english, UNKNOWN if came else NOT_COVERED), [(*one, NOT_COVERED) for one in came]
        else:
            labels, marks = NEITHER, (_concerned(english, CONTRADICTED), [(0, len(wrong), UNKNOWN)])
        yield Sample(topic, "slip", langs, (source, wrong), labels, None, marks)


def from_slips(part: int) -> Iterator[Sample]:
    for path in sorted(FOLDER.glob("*.txt")):
        for block in path.read_text("utf-8").strip().split("\n\n"):
            english, *lines = block.splitlines()
            if in_part(_SLOT.sub(r"\1", english), part):
                yield from (one for line in lines for one in pairs(f"slips-{path.stem}", english[3:], line))
