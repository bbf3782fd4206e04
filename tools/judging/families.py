"""Pairs from the model-written sentences in `families/`, which say one thing in three languages and in free wordings.

A family's lines have the same numbered slots. `{1 oak|tree}` is a detail, and what else stands there, if anything.
`[2 opens|shuts]` is a conflict. Every wording is fluent and comes in true pairs and false ones, so only the other text
tells which a pair is.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from itertools import combinations
from pathlib import Path
from random import Random
from typing import NamedTuple

from clte.classifier.neural.heads import CONTRADICTED, EXTRA, NEGATED
from clte.language.analysis import Token, analyse, negates
from clte.language.codes import PIVOT
from clte.matcher.packs.store import shipped_pack

from .samples import MORE, NEITHER, SAME, UNKNOWN, Marking, Sample

FOLDER = Path(__file__).with_name("families")
_SLOT = re.compile(r"(\{\d [^{}]*\}|\[\d [^\[\]]*\])")
_UNTIDY = re.compile(r"^[ ,]+|(?<= ) +| +(?=[,.)，。]( |$))|,(?= *[,.)]( |$))| +$")
_WAYS = {"one": 10, "each": 2.5, "conflict": 7, "both": 0.7}
"""How often a false pair lacks a detail on one side, or on each; has a conflict; or has both faults."""
_SECOND_WORDING = 0.35
Choices = Mapping[str, int]
"""For a slot, named by its bracket and number, which of its two wordings."""


class Line(NamedTuple):
    lang: str
    parts: list[str]
    """Plain text and slots by turns."""

    @property
    def slots(self) -> list[str]:
        return sorted({slot[:2] for slot in self.parts[1::2]})

    def text(self, choices: Choices) -> str:
        text = self.parts[0]
        for slot, plain in zip(self.parts[1::2], self.parts[2::2]):
            wording = [*slot[3:-1].split("|"), ""][choices[slot[:2]]]
            text = (text + wording if wording or plain[:1].isalnum() else text.rstrip()) + plain
        text = _UNTIDY.sub("", _UNTIDY.sub("", text))
        return text if self.parts[0] else text[:1].upper() + text[1:]


Family = tuple[str, list[Line]]
"""Its file's topic, and its lines."""


def parsed(line: str) -> Line:
    return Line(line[:2], _SLOT.split(line[3:]))


def families(folder: Path = FOLDER) -> list[Family]:
    return [
        (path.stem, list(map(parsed, block.strip().splitlines())))
        for path in sorted(folder.glob("*.txt"))
        for block in path.read_text("utf-8").strip().split("\n\n")
    ]


def _changed_words(line: Line, choices: Choices, slot: str) -> tuple[list[Token], list[Token]]:
    """The words that would go if a slot had its other wording, and those that would come."""
    texts, pack = map(line.text, (choices, {**choices, slot: 1 - choices[slot]})), shipped_pack(line.lang)
    ours, others = ([one for one in analyse(text, line.lang, None, pack) if one.is_word] for text in texts)
    ways = SequenceMatcher(None, *([one.key for one in side] for side in (ours, others)), False).get_opcodes()
    changed = [way[1:] for way in ways if way[0] != "equal"]
    return [one for a, b, *_ in changed for one in ours[a:b]], [one for *_, a, b in changed for one in others[a:b]]


def _marks(line: Line, choices: Choices, slot: str) -> Iterator[Marking]:
    own, others = _changed_words(line, choices, slot)
    ours, theirs = ([one for one in side if negates(one, line.lang)] for side in (own, others))
    for token in own:
        if slot[0] == "{":
            mark = UNKNOWN if choices[slot] else EXTRA
        else:
            mark = CONTRADICTED if bool(ours) == bool(theirs) else NEGATED if token in ours else UNKNOWN
        yield token.start, token.end, mark


def pair(topic: str, lines: tuple[Line, Line], first: Choices, second: Choices) -> Sample:
    differing = [slot for slot in first if first[slot] != second[slot]]
    conflicts, fuller = any(slot[0] == "[" for slot in differing), {first[slot] for slot in differing}
    labels = NEITHER if conflicts or len(fuller) > 1 else MORE[min(fuller)] if fuller else SAME
    sides = list(zip(lines, (first, second)))
    marks = tuple([mark for slot in differing for mark in _marks(*side, slot)] for side in sides)
    texts = tuple(line.text(choices) for line, choices in sides)
    return Sample("families", topic, (lines[0].lang, lines[1].lang), texts, labels, conflicts, marks)


def _apart(choices: Choices, rng: Random) -> tuple[Choices, Choices]:
    """Two sets of choices that say different things."""
    details, conflicts = ([slot for slot in rng.sample([*choices], len(choices)) if slot[0] == kind] for kind in "{[")
    options = {"one": details[:1], "each": details[:2] if details[1:] else [], "conflict": conflicts[:1]}
    options["both"] = details[:1] + conflicts[:1] if details and conflicts else []
    way = min((way for way in options if options[way]), key=lambda way: rng.expovariate(_WAYS[way]))
    side = rng.randrange(2)
    first = {slot: (side + at) % 2 for at, slot in enumerate(options[way])}
    return {**choices, **first}, {**choices, **{slot: 1 - choice for slot, choice in first.items()}}


def pairs(chosen: Iterable[Family], draws: int = 1) -> Iterator[Sample]:
    """A true pair and a false one of each two lines for each draw, and as many again with English.

    They come by language, so that a pack is seldom opened.
    """
    couples = [(topic, two) for topic, lines in chosen for two in combinations(lines[::-1], 2)]
    for topic, two in sorted(couples, key=lambda couple: [line.lang for line in couple[1]]):
        rng = Random(repr(two))
        for _ in range(2 * draws if two[1].lang == PIVOT else draws):
            same, apart = ({slot: int(rng.random() < _SECOND_WORDING) for slot in two[0].slots} for _ in range(2))
            yield pair(topic, two, same, same)
            if apart:
                yield pair(topic, two, *_apart(apart, rng))
