"""Hold a translation's arguments against its source's, and say what the program will do with it."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise, zip_longest

from ..syntaxes.parts import Argument, Escape, Parts, Refused, Syntax, arguments, choices, written
from .markup import markup_faults
from .plurals import chosen
from .reading import Fault, Reading, Spot, labelled

_LONGEST = 120  # characters of a message that is shown filled in
_MOST = 20  # faults of one sort that are named in one text
_SPACED = re.compile(r"%\S* [a-z]")
_SIGNS = str.maketrans("{}%$", "    ")


def filled(parts: Parts, unknown: Collection[str] = ()) -> str:
    """As it is printed, with ‹name› for each value."""

    def printed(part: object) -> str:
        if isinstance(part, Argument):
            return part.written and (part.written if part.name in unknown else f"‹{part.name}›")
        return part.prints if isinstance(part, Escape) else str(part)

    return "".join(map(printed, chosen(parts, {})))


def prints(syntax: Syntax, parts: Parts, unknown: Collection[str] = ()) -> str:
    text = " ".join(filled(parts, unknown).split())
    text = text if len(text) <= _LONGEST else f"{text[: _LONGEST // 2]}…{text[-_LONGEST // 2 :]}"
    return f'{syntax.runtime} prints "{text}"'


def refused(syntax: Syntax, error: Refused) -> Fault:
    start = f"{error.written}: " if error.written else ""
    return Fault(f"{start}{syntax.runtime} {error.outcome}", Spot(), Spot(error.written))


def _handed_on(parts: Parts) -> str:
    """The text for the next syntax, which must not take what was escaped for its own."""
    return filled(tuple(one.prints.translate(_SIGNS) if isinstance(one, Escape) else one for one in chosen(parts, {})))


def _label(argument: Argument | None) -> str | None:
    return argument and (argument.written or argument.shown)


def _spot(parts: Parts, argument: Argument | None) -> Spot | None:
    at = next((at for at, part in enumerate(parts) if part is argument), 0)
    return Spot(label, written(parts[:at]).count(label)) if (label := _label(argument)) else None


def _unique(found: Sequence[Argument]) -> list[Argument]:
    return list({one.name: one for one in reversed(found)}.values())[::-1]


def _types(parts: Parts) -> dict[str, set[str]]:
    found = {one.name: {"" if one.kind == "select" else "count"} for one in choices(parts)}
    for one in arguments(parts):
        found.setdefault(one.name, set()).add(one.type)
    return found


@dataclass(frozen=True)
class _Comparison:
    """`whole` has all the forms and branches of the source, and so all that the program gives."""

    syntax: Syntax
    source: Parts
    target: Parts
    whole: Parts
    is_flagged: bool
    keys: Collection[str]

    def _fault(self, ours: Argument | None, theirs: Argument | None, outcome: str) -> Fault:
        message = labelled(_label(ours), _label(theirs), outcome if self.syntax.runtime else "")
        return Fault(message, _spot(self.source, ours), _spot(self.target, theirs), is_cut=True)

    def _outcome(self, own: str, unknown: Collection[str] = ()) -> str:
        return f"{self.syntax.runtime} {own}" if own else prints(self.syntax, self.target, unknown)

    def _slips(self) -> Iterator[Fault]:
        """An apostrophe is no slip where the source has one like it."""
        ours, theirs = ([p for p in own if isinstance(p, Escape) and p.is_slip] for own in (self.source, self.target))
        if theirs and not ours:
            message = f"a lone apostrophe quotes what follows it: {prints(self.syntax, self.target)}"
            yield Fault(message, Spot(), Spot(theirs[0].written))
        elif (
            self.is_flagged
            and (sign := self.syntax.stray)
            and any(isinstance(p, str) and sign in p for p in self.target)
        ):
            yield Fault(labelled(None, sign, "msgfmt -c refuses it"), None, Spot(sign))

    def _swallowed(self) -> Iterator[Fault]:
        """In `%(name) sofort` the space is a flag, and the word's first letter is the type. `msgfmt -c` passes that."""
        ours = {one.written for one in arguments(self.source)}
        for one, after in pairwise(self.target):
            is_spaced = isinstance(one, Argument) and _SPACED.fullmatch(one.written) and one.written not in ours
            if is_spaced and isinstance(after, str) and after[0].isalpha():
                start = written((one,))
                message = f"{start} takes a letter of the next word: {prints(self.syntax, self.target)}"
                yield Fault(message, Spot(), Spot(start), severity="warning")

    def _mistyped(self) -> Iterator[Fault]:
        ours, theirs = arguments(self.source), arguments(self.target)
        types, named = _types(self.whole) | _types(self.source), {one.name: one for one in arguments(self.whole) + ours}
        for one in _unique([one for one in theirs if one.name in types and one.type not in types[one.name]]):
            if not any(self.syntax.fits(given, one.type) for given in types[one.name]):
                outcome = self._outcome(self.syntax.mistyped)
            elif self.is_flagged:
                outcome = "msgfmt -c refuses it"
            else:
                continue
            first, second = (
                [a.type for a in own if a.name.isdigit() and a.name not in a.written] for own in (ours, theirs)
            )
            if first != second and sorted(first) == sorted(second):
                yield self._fault(
                    named.get(one.name), one, f"they have no numbers and have changed places, so {outcome}"
                )
                return
            yield self._fault(named.get(one.name), one, outcome)

    def _unknown(self) -> list[Argument]:
        """Turkish writes the source's 5% as %5."""
        given = _types(self.whole).keys() | _types(self.source).keys()
        percentages = {f"%{number}" for number in re.findall(r"(?<!\d)(\d+) ?%", written(self.source))}
        found = (one for one in arguments(self.target) if one.name not in given and one.name not in self.keys)
        return [] if self.syntax.gives_all else _unique([one for one in found if one.written not in percentages])

    def _lost(self) -> list[Argument]:
        """Where a value that is left over is an error, no plural form may spell out its number."""
        present = {one.name for one in arguments(self.target) if not one.is_optional}
        placed = [one for one in arguments(self.whole) if one.name.isdigit()] if self.syntax.unused else []
        return _unique(
            [one for one in arguments(self.source) + placed if one.name not in present and not one.is_optional]
        )

    def _of_unknown(self, argument: Argument) -> str:
        is_place, given = argument.name.isdigit(), arguments(self.whole)
        if self.syntax.unused and given and is_place != given[0].name.isdigit():
            return f"is given its values by {'name' if is_place else 'place'}"
        return self.syntax.beyond if is_place else self.syntax.unknown

    def faults(self) -> Iterator[Fault]:
        if slips := list(self._slips()):
            yield from slips
            return
        mistyped, unknown = list(islice(self._mistyped(), _MOST)), self._unknown()
        told = {one.t1.written for one in mistyped if one.t1 and "*" in one.t1.written}
        lost, names = [one for one in self._lost() if _label(one) not in told], {one.name for one in unknown}
        present = {one.name for one in arguments(self.target)}
        left_out = [one for one in arguments(self.source) if one.is_optional and one.name not in present]
        yield from mistyped if mistyped or lost or unknown else islice(self._swallowed(), _MOST)
        for ours, theirs in islice(zip_longest((lost + left_out)[: max(len(lost), len(unknown))], unknown), _MOST):
            own = self._of_unknown(theirs) if theirs else self.syntax.unused if ours and ours.name.isdigit() else ""
            yield self._fault(ours, theirs, self._outcome(own, names))


def _shown(parts: Parts) -> dict[str, str]:
    found = {one.written: one.prints for one in parts if isinstance(one, Escape) and not one.is_slip}
    return found | {one.written: one.shown or one.written for one in arguments(parts)}


def _is_bare_date(syntax: Syntax, source: Parts) -> bool:
    """A date pattern without a word leaves nothing to judge."""
    return syntax.gives_all and not any(isinstance(part, str) and re.search(r"[^\W\d]{3}", part) for part in source)


@dataclass(frozen=True)
class Runtime:
    """How one entry is read: by the first of `syntaxes`, and what that prints by the next.

    `is_flagged` says that `msgfmt -c` checks it, and `keys` are the other messages and values that it may ask for.
    The program also gives it the arguments in `given`.
    """

    syntaxes: Sequence[Syntax]
    lang: str
    is_flagged: bool = False
    keys: Collection[str] = ()
    given: Parts = ()

    def parse(self, text: str) -> Parts:
        return self.syntaxes[0].parse(text)

    def source_parts(self, text: str) -> Parts:
        """The syntax was chosen by the plural, and need not suit the singular."""
        try:
            return self.parse(text)
        except Refused:
            return (text,)

    def reading(self, source: Parts, target: Parts, whole: Parts) -> Reading:
        """Of a form or a branch. The first syntax that finds a fault is the last to be asked."""
        faults, shown = list[Fault](), dict[str, str]()
        is_judged = not _is_bare_date(self.syntaxes[0], source)
        texts = list(map(_handed_on, (source, target, whole)))
        whole += self.given
        for at, syntax in enumerate(self.syntaxes):
            if at:
                try:
                    source, whole = syntax.parse(texts[0]), syntax.parse(texts[2])
                except Refused:
                    continue
                try:
                    target = syntax.parse(texts[1])
                except Refused as error:
                    faults = [refused(syntax, error)]
                    break
                texts = list(map(_handed_on, (source, target, whole)))
            shown |= _shown(source) | _shown(target)
            if faults := list(_Comparison(syntax, source, target, whole, self.is_flagged, self.keys).faults()):
                break
        return Reading([*faults, *markup_faults(texts[0], texts[1], self.lang, not faults)], shown, is_judged)
