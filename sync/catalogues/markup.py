"""The markup of a message: its tags, the targets of its links, and XLIFF's inline codes."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from html.parser import HTMLParser
from itertools import zip_longest
from urllib.parse import unquote

from ...language.codes import same_language
from ...language.values.literals import literals
from ..readers.blocks import Code
from .reading import Fault, Spot, labelled

_NUMBER = re.compile(r"(?<=%)\d+\$|\s+")
_STYLES = frozenset("b i u s q em strong small big sub sup mark cite span code tt kbd samp var abbr nobr".split())
_TAG = re.compile(r"<(/?)([\w:-]++)[^<>]*+(?<!/)>")
_OVERLAY = re.compile(r"""data-l10n-name=["']([^"'<>]*)""")
_BREAKS = ("br", "wbr", "/p", "/li")  # a browser supplies those two end tags


class _Links(HTMLParser):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.found: list[str] = []
        for tag in re.findall(r"<[aA]\s[^<>]*>", text):
            self.feed(tag)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.found += [value for name, value in attrs if name == "href" and value]


def _spot(text: str | None) -> Spot | None:
    """Up to the first value that was filled in."""
    return Spot(text.partition("‹")[0]) if text else None


def _is_localised(source: str, target: str, lang: str) -> bool:
    """A link may lead to the same page in the translation's language, or to that language's part of the same site."""
    ours, theirs = (re.split(r"[/.?&]+(?:hl=|lang=)?", unquote(link).strip("/")) for link in (source, target))
    at = next((at for at, part in enumerate(theirs) if len(part) <= 7 and same_language(part, lang)), None)
    if at is None or ours[:at] != theirs[:at]:
        return ours == theirs
    end = theirs.index("wiki") + 1 if "wiki" in theirs else None  # whose pages have translated names
    return not ours[at:] or theirs[at + 1 : end] in (ours[at:end], ours[at + 1 : end])


def _changed(ours: Sequence[str], theirs: Sequence[str]) -> Iterator[tuple[str | None, str | None]]:
    ours, theirs = (
        [one for one in dict.fromkeys(own) if one not in other]
        for own, other in ((ours, set(theirs)), (theirs, set(ours)))
    )
    return zip_longest(ours, theirs)


def link_faults(ours: Sequence[str], theirs: Sequence[str], lang: str) -> Iterator[Fault]:
    for first, second in _changed(ours, theirs):
        if not (first and second and _is_localised(first, second, lang)):
            yield Fault(labelled(first, second), _spot(first), _spot(second), "link")


def _tags(text: str) -> dict[str, str]:
    """By their names alone: attributes may be translated."""
    found = (one for one in literals(text) if one.kind == "placeholder" and text[one.start] == "<")
    return {one.value.strip("<>").split()[0]: text[one.start : one.end] for one in found}


def _lone_tags(own: dict[str, str], other: dict[str, str]) -> tuple[list[str], list[str]]:
    """Those that only one text has: the ones that break a page or lose something, and the ones that only style it."""
    lone = {name: tag for name, tag in own.items() if name not in other}
    pairs = {name for name in lone if f"/{name}" in lone}
    styling = {name for name in lone if name in _BREAKS or (name in pairs and name in _STYLES)}
    broken = [tag for name, tag in lone.items() if name not in styling and not (name[0] == "/" and name[1:] in pairs)]
    return broken, [tag for name, tag in lone.items() if name in styling]


def _unpaired(text: str) -> dict[str, str]:
    """By name, a tag that closes what is not open, or else one that stays open."""
    opened, found = dict[str, list[str]](), dict[str, str]()
    for tag in _TAG.finditer(text):
        own = opened.setdefault(tag[2].lower(), [])
        if not tag[1]:
            own.append(tag[0])
        elif own:
            own.pop()
        else:
            found.setdefault(tag[2].lower(), tag[0])
    return {name: own[-1] for name, own in opened.items() if own} | found


def _pair_faults(source: str, target: str, closed: Collection[str]) -> Iterator[Fault]:
    """Of the elements that both texts close, and whose tags pair off in the source."""
    ours = _unpaired(source)
    for name, tag in _unpaired(target).items():
        if name not in ours and f"/{name}" in closed and f"/{name}" not in _BREAKS:
            yield Fault(f"{tag} {'closes nothing' if tag[1] == '/' else 'is never closed'}", Spot(), _spot(tag))


def markup_faults(source: str, target: str, lang: str, has_links: bool) -> Iterator[Fault]:
    """Of two texts that are filled in. A translator may add emphasis, and its loss is a warning."""
    if "<" not in source + target:
        return
    ours, theirs = _tags(source), _tags(target)
    (lost, unstyled), (added, _) = _lone_tags(ours, theirs), _lone_tags(theirs, ours)
    for first, second in zip_longest(lost, added):
        yield Fault(labelled(first, second), _spot(first), _spot(second), is_cut="‹" not in f"{first}{second}")
    if not lost and not added:
        yield from _pair_faults(source, target, ours.keys() & theirs.keys())
        for first, second in _changed(*map(_OVERLAY.findall, (source, target))):
            yield Fault(
                labelled(first, second, "Fluent keeps only the text of such an element"), _spot(first), _spot(second)
            )
    for tag in unstyled:
        yield Fault(labelled(tag, None), Spot(tag), None, is_cut=True, severity="warning")
    if has_links and "a" in ours and "a" in theirs:
        yield from link_faults(_Links(source).found, _Links(target).found, lang)


def _native_faults(ours: Code, theirs: Code, lang: str) -> Iterator[Fault]:
    """Of a native tag only the name and the link must stay."""
    first, second = (ours.native, theirs.native) if ours.native and theirs.native else (ours.equiv, theirs.equiv)
    names = [re.match(r"\s*</?[\w:-]+", one) for one in (first, second)]
    if names[0] and names[1] and names[0][0].lower() == names[1][0].lower():
        yield from link_faults(_Links(first).found, _Links(second).found, lang)
    elif first and second and _NUMBER.sub("", first) != _NUMBER.sub("", second):
        outcome = f"the code {ours.label} is merged back as it was changed"
        yield Fault(labelled(first, second, outcome), Spot(ours.label), Spot(theirs.label))


def _is_closing(code: Code) -> bool:
    return code.id.startswith(("/", "CLOSE_")) or code.equiv.startswith("CLOSE_")


def _reversed_pairs(source: Sequence[Code], kept: Sequence[Code]) -> Iterator[Fault]:
    """`kept` are the source's codes in the translation's order."""
    ours, theirs = ({one.pair: one for one in reversed(own) if one.pair} for own in (source, kept))
    opened = {one.pair for one in kept if not _is_closing(one)}
    for pair, first in theirs.items():
        if _is_closing(first) and not _is_closing(ours[pair]) and pair in opened:
            yield Fault(f"{first.label} closes nothing: it stands before the code that it ends", Spot(), Spot())


def code_faults(source: Sequence[Code], target: Sequence[Code], lang: str) -> Iterator[Fault]:
    """A code is known by its id; or by its `equiv`, as Angular numbers the ids anew.

    A translator may add formatting, but not give the source's another id. A `<pc>` stands for an `<sc>` and its `<ec>`.
    """
    ends = {f"/{one.id}" for one in (*source, *target) if one.label.startswith("<pc ")}
    source, target = ([one for one in own if one.id not in ends] for own in (source, target))
    by_id, by_equiv = {one.id: one for one in source}, {one.equiv: one for one in source if one.equiv}
    found, added = list[Code](), list[Code]()
    for code in target:
        own = by_id.get(code.id)
        own = by_equiv.get(code.equiv, own) if not own or own.equiv != code.equiv else own
        if own:
            found.append(own)
            yield from _native_faults(own, code, lang)
        elif code.must_stay or not code.is_whole:
            added.append(code)
    yield from _reversed_pairs(source, found)
    kept = Counter(one.id for one in found)
    halves = {one.pair for one in source if one.pair and kept[one.id]}
    lost, replaced = list[Code](), list[Code]()
    for code in (one for one in by_id.values() if not kept[one.id]):
        (lost if code.must_stay or code.pair in halves else replaced).append(code)
    formatting = list(zip(replaced, (one for one in added if not one.must_stay)))
    for ours, theirs in (*zip_longest(lost, (one for one in added if one.must_stay)), *formatting):
        first, second = (code and code.label for code in (ours, theirs))
        outcome = "the source has no such code to merge back" if theirs else "the merged text lacks it"
        yield Fault(labelled(first, second, outcome), _spot(first), _spot(second), is_cut=True)
    for code in (one for one in by_id.values() if kept[one.id] > 1 and not one.may_repeat):
        yield Fault(f"{code.label} is repeated, and may not be copied", Spot(code.label), Spot(code.label, 1))
