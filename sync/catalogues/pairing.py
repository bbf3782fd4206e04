"""Pair the strings of two catalogues by key, or those of a translators' file, form by form."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple
from xml.sax.saxutils import escape

from ...language.words.tokens import LONGEST_TEXT
from ..readers.blocks import Block, Malformed, line_starts
from ..readers.catalogues.messages import Message, Text
from .plurals import CATEGORIES, branches, chosen, lacking_forms, numbers_of, plural_forms, source_of_form
from .strings import shown_strings

_FORM = re.compile(rf"(.*)\[({'|'.join(CATEGORIES)})\]", re.DOTALL)
_ORDINAL = re.compile(r"[._]ordinal$")
_SINGULAR = ("one", "=1")
_MOST_BRANCHES = 500
_MARKED_UP, _AROUND = 5, 500  # how many times as long a text may be in its file, and the characters beside it
_FAR = 100_000


class Couple(NamedTuple):
    """Where the translation lacks a plural form, `lacking` says which."""

    key: str
    source: Block | None
    target: Block | None
    lacking: str = ""


@dataclass
class Paired:
    """`waiting` are the entries that are not judged, and their `lacking` is the reason: `fuzzy` or `empty`."""

    lang: str
    source: str
    """The language and the file's text of the translation."""
    couples: list[Couple] = field(default_factory=list)
    waiting: list[Couple] = field(default_factory=list)

    def _add(self, key: str, source: Block, target: Block, texts: tuple[str, str]) -> None:
        if max(map(len, texts)) > LONGEST_TEXT:
            line = self.source.count("\n", 0, target.start) + 1
            raise Malformed(line, f"it or its source is over the limit of {LONGEST_TEXT:,} characters. Split it.")
        first, second = shown_strings(*texts)
        self.couples.append(Couple(key, source._replace(text=first), target._replace(text=second)))

    def _lacks(self, key: str, source: Block, target: Block, forms: Iterable[str]) -> None:
        if "forms" not in (*source.may_lack, *target.may_lack):
            self.couples += [Couple(f"{key}[{form}]", source, target, form) for form in forms]

    def add_message(self, key: str, source: Block, target: Block) -> None:
        """Each branch of an ICU message is held against the source's for the same case."""
        counted, ways = plural_forms(target.text), list(islice(branches(target.text, {}), _MOST_BRANCHES + 1))
        if len(ways) > _MOST_BRANCHES:
            return self._add(key, source, target, (source.text, target.text))
        for choices, text in ways:
            argument = next((name for name in choices if name in counted), None)
            others = {name: (selector,) for name, selector in choices.items() if name != argument}
            original = chosen(source.text, others)
            if argument:
                form, forms = choices[argument], plural_forms(source.text).get(argument, ())
                singular = chosen(source.text, others | {argument: _SINGULAR})
                plural = chosen(source.text, others | {argument: (form,)}) if form[0] == "=" else original
                is_own = form[0] == "=" and form in forms
                original = source_of_form(text, numbers_of(form, self.lang), plural if is_own else singular, plural)[1]
            self._add(key + "".join(f"[{one}]" for one in choices.values()), source, target, (original, text))
        for argument, forms in counted.items():
            if len(plural_forms(source.text).get(argument, ())) > 1:
                self._lacks(key, source, target, lacking_forms(forms, self.lang))

    def _add_form(self, key: str, sources: Sequence[Block], target: Block, numbers: Sequence[int]) -> None:
        is_singular, text = source_of_form(target.text, numbers, sources[0].text, sources[-1].text)
        self._add(key, sources[0 if is_singular else -1], target, (text, target.text))

    def add_entry(self, key: str, sources: Mapping[str, Block], targets: Mapping[str, Block]) -> None:
        """The blocks are by plural category, or under an empty one."""
        if "" in sources and len(sources) > 1:  # a string and a plural that share a name
            for is_plural in (False, True):
                own = ({f: one for f, one in side.items() if bool(f) == is_plural} for side in (sources, targets))
                self.add_entry(key, *own)
        elif not sources or not targets:
            first, second = (next(reversed([*side.values()]), None) for side in (sources, targets))
            lacking = "translation" if first else "source"
            if any(block.text.strip() and lacking not in block.may_lack for block in (first, second) if block):
                self.couples.append(Couple(key, first, second))
        elif not any(block.text.strip() for block in targets.values()):
            if source := next((block for block in sources.values() if block.text.strip()), None):
                self.waiting.append(Couple(key, source, next(iter(targets.values())), "empty"))
        else:
            self._add_forms(key, sources, targets)

    def _add_forms(self, key: str, sources: Mapping[str, Block], targets: Mapping[str, Block]) -> None:
        """i18next's `place_ordinal_two` is for 2nd and 22nd: ordinals have categories of their own."""
        plural, is_ordinal = sources.get("other") or [*sources.values()][-1], bool(_ORDINAL.search(key))
        for form, target in targets.items():
            own = [sources[form]] if form in sources and form != "one" else [sources.get("one", plural), plural]
            own = [plural] if form == "other" or (is_ordinal and form != "one") else own
            if not form:
                self.add_message(key, plural, target)
            elif target.text.strip():
                self._add_form(f"{key}[{form}]", own, target, numbers_of(form, self.lang, is_ordinal))
        if len(sources) > 1 and "" not in targets:
            given = [form for form, target in targets.items() if target.text.strip()]
            self._lacks(key, plural, next(iter(targets.values())), lacking_forms(given, self.lang, is_ordinal))

    def add_translated(self, message: Message, block: Callable[[Text], Block]) -> None:
        """`block` places a text in its file."""
        sources, targets = list(map(block, message.sources)), list(map(block, message.targets))
        if not any(target.text.strip() for target in targets):
            if any(source.text.strip() for source in sources):
                self.waiting.append(Couple(message.key, sources[0], targets[0], "empty"))
        elif message.is_fuzzy:
            self.waiting.append(Couple(message.key, sources[0], targets[0], "fuzzy"))
        elif len(sources) == 1:
            self.add_message(message.key, sources[0], targets[0])
        else:
            for form, numbers in enumerate(message.numbers or [[1], [2, 3], *[[]] * (len(targets) - 2)]):
                if form < len(targets) and targets[form].text.strip():
                    self._add_form(f"{message.key}[{form}]", sources, targets[form], numbers)
                elif numbers and message.numbers:
                    self._lacks(message.key, sources[-1], targets[0], [str(form)])


def _by_key(blocks: Iterable[Block]) -> dict[tuple[str, str], dict[str, Block]]:
    """Of a repeated key the last counts, as it does for the program that reads it."""
    found: dict[tuple[str, str], dict[str, Block]] = {}
    for block in blocks:
        key, form = plural.groups() if (plural := _FORM.fullmatch(block.name)) else (block.name, "")
        found.setdefault((key, block.variant), {})[form] = block
    return found


def pair_entries(sources: Iterable[Block], targets: Iterable[Block], source: str, lang: str) -> Paired:
    first, second, found = _by_key(sources), _by_key(targets), Paired(lang, source)
    for key in first | second:
        found.add_entry(key[0], first.get(key, {}), second.get(key, {}))
    return found


def pair_messages(messages: Iterable[Message], source: str, lang: str) -> Paired:
    found, lines, done = Paired(lang, source), line_starts(source), 0

    def block(text: Text) -> Block:
        """XML may have all its entries on one line. There a text is sought after the one before it."""
        nonlocal done
        first, last = (min(line, len(lines) - 1) for line in text.lines)
        start, end, room = lines[first - 1], lines[last] - 1, _MARKED_UP * len(text.text) + _AROUND
        if end - start > room:
            after, head = max(start, done), text.text.split()[:1]
            places = (source.find(one, after, min(end, after + _FAR)) for one in (escape(text.text), *head))
            start = done = next((place for place in places if place >= 0), min(after, end))
            end = min(end, start + room)
        return Block(start, end, text.text, "entry")

    for message in messages:
        found.add_translated(message, block)
    return found
