"""Pair the strings of two catalogues by key, or those of a translators' file, form by form."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.sax.saxutils import escape

from ...language.words.tokens import LONGEST_TEXT
from ..readers.blocks import Block, Malformed, line_starts
from ..readers.catalogues.messages import Message, Text
from ..syntaxes.parts import arguments
from .choosing import Chooser
from .forms import Form, branch_forms, lacking_branches, plural_form
from .plurals import CATEGORIES, lacking_forms, numbers_of
from .reading import Reading
from .strings import shown_strings
from .suffixes import counted_keys, with_categories

_FORM = re.compile(rf"(.*)\[({'|'.join(CATEGORIES)})\]", re.DOTALL)
_EXPORTED = re.compile(rf"(.*(?:[|.]plural\.|:dict/))({'|'.join(CATEGORIES)})(?::dict/:string)?", re.DOTALL)
"""The id that Xcode gives a plural's form in XLIFF."""
_ORDINAL = re.compile(r"[._]ordinal$")
_MARKED_UP, _AROUND = 5, 500  # how many times as long a text may be in its file, and the characters beside it
_FAR = 100_000


class Couple(NamedTuple):
    """Where the translation lacks a plural form, `lacking` says which."""

    key: str
    source: Block | None
    target: Block | None
    lacking: str = ""
    reading: Reading | None = None


def _without_waived(reading: Reading, may_lack: Sequence[str]) -> Reading:
    waived = [one for one in reading.faults if "format" in may_lack or ("arguments" in may_lack and not one.t2)]
    return reading._replace(faults=[one for one in reading.faults if one.kind != "placeholder" or one not in waived])


@dataclass
class Paired:
    """`waiting` are the entries that are not judged, and their `lacking` is the reason: `fuzzy` or `empty`."""

    lang: str
    source: str
    """The language and the file's text of the translation."""
    chooser: Chooser
    couples: list[Couple] = field(default_factory=list)
    waiting: list[Couple] = field(default_factory=list)
    plurals: Mapping[str, str] = field(default_factory=dict)
    """By what their keys share, the source's `other` for forms that are messages of their own."""

    def _check_length(self, sources: Sequence[Block], target: Block) -> None:
        if any(len(one.text) > LONGEST_TEXT for one in (*sources, target)):
            line = self.source.count("\n", 0, target.start) + 1
            raise Malformed(line, f"it or its source is over the limit of {LONGEST_TEXT:,} characters. Split it.")

    def _add(self, key: str, source: Block, target: Block, form: Form) -> None:
        first, second = shown_strings(form.source, form.target)
        both = source._replace(text=first), target._replace(text=second)
        reading = _without_waived(form.reading, (*source.may_lack, *target.may_lack))
        if not target.is_draft:
            self.couples.append(Couple(key + form.name, *both, reading=reading))
        elif reading.faults:
            self.couples.append(Couple(key + form.name, *both, reading=reading._replace(is_judged=False)))

    def _lacks(self, key: str, source: Block, target: Block, forms: Iterable[str]) -> None:
        if "forms" not in (*source.may_lack, *target.may_lack) and not target.is_draft:
            self.couples += [Couple(f"{key}[{form}]", source, target, form) for form in forms]

    def add_message(self, key: str, source: Block, target: Block) -> None:
        self._check_length([source], target)
        runtime = self.chooser.runtime(source, self.lang)
        for form in branch_forms(runtime, source, target):
            self._add(key, source, target, form)
        self._lacks(key, source, target, lacking_branches(runtime, source, target))

    def _add_form(self, key: str, sources: Sequence[Block], target: Block, numbers: Sequence[int]) -> None:
        self._check_length(sources, target)
        source, form = plural_form(self.chooser.runtime(sources[-1], self.lang), sources, target, numbers)
        self._add(key, source, target, form)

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

    def _has_more_arguments(self, target: Block, source: Block, plural: Block) -> bool:
        """A translation may print the 0 for which its source has "No files"."""
        self._check_length([source, plural], target)
        parse = self.chooser.runtime(plural, self.lang).source_parts
        return len(arguments(parse(target.text))) > len(arguments(parse(source.text)))

    def _add_forms(self, key: str, sources: Mapping[str, Block], targets: Mapping[str, Block]) -> None:
        """i18next's `place_ordinal_two` is for 2nd and 22nd: ordinals have categories of their own."""
        plural, is_ordinal = sources.get("other") or [*sources.values()][-1], bool(_ORDINAL.search(key))
        for form, target in targets.items():
            own = [sources[form]] if form in sources and form != "one" else [sources.get("one", plural), plural]
            own = [plural] if form == "other" or (is_ordinal and form != "one") else own
            own = [plural] if form == "zero" and self._has_more_arguments(target, own[-1], plural) else own
            if not form:
                self.add_message(key, plural, target)
            elif target.text.strip():
                self._add_form(f"{key}[{form}]", own, target, numbers_of(form, self.lang, is_ordinal))
        if len(sources) > 1 and "" not in targets:
            given = [form for form, target in targets.items() if target.text.strip()]
            self._lacks(key, plural, next(iter(targets.values())), lacking_forms(given, self.lang, is_ordinal))

    def add_translated(self, message: Message, block: Callable[[Text], Block]) -> None:
        """`block` places a text in its file."""
        sources = [block(one)._replace(syntax=message.syntax) for one in message.sources]
        targets = list(map(block, message.targets))
        if not any(target.text.strip() for target in targets):
            if any(source.text.strip() for source in sources):
                self.waiting.append(Couple(message.key, sources[0], targets[0], "empty"))
        elif message.is_fuzzy:
            self.waiting.append(Couple(message.key, sources[0], targets[0], "fuzzy"))
            if message.is_shipped:
                self._add_texts(message, sources, [one._replace(is_draft=True) for one in targets])
        else:
            self._add_texts(message, sources, targets)

    def _add_texts(self, message: Message, sources: Sequence[Block], targets: Sequence[Block]) -> None:
        if len(sources) == 1 and (form := _EXPORTED.fullmatch(message.key)) and form[1] in self.plurals:
            own = [sources[0], sources[0]._replace(text=self.plurals[form[1]])] if form[2] == "one" else sources
            self._add_form(message.key, own, targets[0], numbers_of(form[2], self.lang))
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


def _undoubled(couple: Couple) -> Couple:
    """MessageFormat's doubled apostrophes are shown as one."""
    first, second = (one and one._replace(text=one.text.replace("''", "'")) for one in (couple.source, couple.target))
    return couple._replace(source=first, target=second)


def pair_entries(
    sources: Sequence[Block],
    targets: Sequence[Block],
    source: str,
    lang: str,
    markup: str = "",
    syntax: str | None = None,
) -> Paired:
    """`syntax` is that of the messages whose format names none."""
    if counted := counted_keys(sources):
        sources, targets = (list(with_categories(side, counted, lang)) for side in (sources, targets))
    first, second, found = _by_key(sources), _by_key(targets), Paired(lang, source, Chooser(sources, markup, syntax))
    for key in first | second:
        found.add_entry(key[0], first.get(key, {}), second.get(key, {}))
    if markup == "properties":
        found.couples, found.waiting = list(map(_undoubled, found.couples)), list(map(_undoubled, found.waiting))
    return found


def pair_messages(messages: Sequence[Message], source: str, lang: str, syntax: str | None = None) -> Paired:
    sources = (Block(0, 0, one.text, codes=one.codes) for message in messages for one in message.sources)
    found, lines, done = Paired(lang, source, Chooser(sources, "", syntax)), line_starts(source), 0
    forms = ((_EXPORTED.fullmatch(one.key), one.sources[0].text) for one in messages)
    found.plurals = {form[1]: text for form, text in forms if form and form[2] == "other"}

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
        return Block(start, end, text.text, "entry", codes=text.codes)

    for message in messages:
        found.add_translated(message, block)
    return found
