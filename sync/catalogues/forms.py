"""Each form and branch of a translated message, with the source's for the same case and what its syntax finds."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ..readers.blocks import Block
from ..syntaxes.parts import Argument, Choice, Parts, Refused, arguments, choices, written
from .faults import Runtime, refused
from .markup import code_faults, link_faults
from .plurals import (
    Choices,
    branches,
    chosen,
    lacking_forms,
    lacking_ordinals,
    numbers_of,
    selectors,
    source_of_form,
    spelt_out,
)
from .reading import Fault, Reading
from .selecting import choice_faults

_SINGULAR = ("one", "=1")
_MOST_BRANCHES = 500
_COUNT = Argument("", "count", is_optional=True)


class Form(NamedTuple):
    """`name` is what follows the key: `[female][one]`."""

    name: str
    source: str
    target: str
    reading: Reading


def _inline_faults(source: Block, target: Block, lang: str) -> list[Fault]:
    return [*code_faults(source.codes, target.codes, lang), *link_faults(source.links, target.links, lang)]


def _without_codes(reading: Reading, source: Block, target: Block) -> Reading:
    """The prose has an inline code as a placeholder, but codes are compared by their ids."""
    labels = [code.label for code in source.codes + target.codes]

    def is_of_code(fault: Fault) -> bool:
        return any(label in spot.written for spot in (fault.t1, fault.t2) if spot for label in labels)

    return reading._replace(faults=[one for one in reading.faults if not is_of_code(one)])


def _with_inline(reading: Reading, source: Block, target: Block, lang: str) -> Reading:
    if not (source.codes or target.codes or source.links or target.links):
        return reading
    faults = [*_inline_faults(source, target, lang), *_without_codes(reading, source, target).faults]
    return reading._replace(faults=faults)


def _source_of_branch(source: Parts, target: Parts, taken: Choices, counted: Sequence[str], lang: str) -> Parts:
    """`counted` are the arguments of plurals. Any branch for one number alone may spell that out."""
    first = next((name for name in taken if name in counted), None)
    others = {name: (selector,) for name, selector in taken.items() if name != first}
    found = chosen(source, others)
    if first:
        form = taken[first]
        plural = chosen(source, others | {first: (form,)}) if form[0] == "=" else found
        is_own = form[0] == "=" and form in selectors(choices(source), "plural").get(first, ())
        singular = plural if is_own else chosen(source, others | {first: _SINGULAR})
        found = source_of_form(target, numbers_of(form, lang), singular, plural)[1]
        found = spelt_out(found, target, first, numbers_of(form, lang))
    for name in others:
        found = spelt_out(found, target, name, numbers_of(taken[name], lang, name not in counted))
    return found


def branch_forms(runtime: Runtime, source: Block, target: Block) -> Iterator[Form]:
    """What is wrong with a message's choices themselves is told of the whole message, before its branches."""
    ours, lang = runtime.source_parts(source.text), runtime.lang
    try:
        theirs = runtime.parse(target.text)
    except Refused as error:
        faults = [refused(runtime.syntaxes[0], error)]
        yield Form("", source.text, target.text, Reading(faults, is_judged=not choices(ours)))
        return
    if not choices(ours) and not choices(theirs):
        yield Form(
            "", source.text, target.text, _with_inline(runtime.reading(ours, theirs, ours), source, target, lang)
        )
        return
    if faults := [*choice_faults(runtime.syntaxes[0], ours, theirs), *_inline_faults(source, target, lang)]:
        yield Form("", source.text, target.text, Reading(faults, is_judged=False))
    if len(ways := list(islice(branches(theirs, {}), _MOST_BRANCHES + 1))) > _MOST_BRANCHES:
        yield Form("", source.text, target.text, runtime.reading(ours, theirs, ours))
        return
    counted = list(selectors(choices(theirs), "plural"))
    for taken, parts in ways:
        original = _source_of_branch(ours, parts, taken, counted, lang)
        reading = runtime.reading(original, parts, ours)
        name = "".join(f"[{one}]" for one in taken.values())
        yield Form(
            name, written(original), written(parts), _without_codes(reading, source, target) if faults else reading
        )


def _inflected(name: str, forms: list[str], found: Sequence[Choice], lang: str) -> list[str]:
    """The forms of a free choice; or none, if it only tells exact numbers from the rest, or never prints its count.

    Where no whole number takes `other`, that default serves as `many`.
    """
    is_printed = any(one.name == name for choice in found for one in arguments((choice,)))
    if not is_printed or all(form == "other" or form[0] == "=" for form in forms):
        return []
    return [*forms, "many"] if "other" in forms and not numbers_of("other", lang) else forms


def lacking_branches(runtime: Runtime, source: Block, target: Block) -> Iterator[str]:
    """The forms that the language needs, where the source has several."""
    if not (ours := choices(runtime.source_parts(source.text))):
        return
    theirs = choices(runtime.source_parts(target.text))
    for kind, lacking in (("plural", lacking_forms), ("ordinal", lacking_ordinals)):
        for name, forms in selectors(theirs, kind).items():
            needed = _inflected(name, forms, theirs, runtime.lang) if runtime.syntaxes[0].chooses_freely else forms
            if needed and len(selectors(ours, kind).get(name, ())) > 1:
                yield from lacking(needed, runtime.lang)


def _also_for(fault: Fault, numbers: Sequence[int]) -> Fault:
    """Russian's form for 1 is that for 21 too, which is why it must keep its number."""
    is_printed = not fault.t2 and fault.message.endswith('"')
    return (
        fault._replace(message=f"{fault.message}, also for {min(n for n in numbers if n > 1)}") if is_printed else fault
    )


def plural_form(
    runtime: Runtime, sources: Sequence[Block], target: Block, numbers: Sequence[int]
) -> tuple[Block, Form]:
    """For a form that is a string of its own: which of the singular and the plural it translates, and how."""
    parsed = [chosen(runtime.source_parts(one.text), {}) for one in sources]
    singular, plural = parsed[0], parsed[-1]
    try:
        theirs = chosen(runtime.parse(target.text), {})
    except Refused as error:
        source = sources[0 if list(numbers) == [1] else -1]
        return source, Form("", source.text, target.text, Reading([refused(runtime.syntaxes[0], error)]))
    is_singular, ours = source_of_form(theirs, numbers, singular, plural)
    source, whole = sources[0 if is_singular else -1], singular + plural
    reading = runtime.reading(ours, theirs, whole if runtime.syntaxes[0].needs_arguments else (*whole, _COUNT))
    if 1 in numbers and numbers[-1] > 1 and not is_singular:
        reading = reading._replace(faults=[_also_for(one, numbers) for one in reading.faults])
    return source, Form("", written(ours), written(theirs), _with_inline(reading, source, target, runtime.lang))
