"""Write out a format whose variables, such as `%#@files@`, each stand for one of several texts."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count

from .....language.words.tokens import LONGEST_TEXT
from ...blocks import Block, Malformed

_SPECIFIER = re.compile(
    r"%%|%(?:(?P<place>\d{1,9})\$)?(?P<rest>[\d.]*#@(?P<variable>[^@%\s]+)@|(?P<own>arg)"
    r"|[-+#0']*\d*(?:\.\d+)?(?:hh?|ll?|[qLztj])?[@dDiuUxXoOfFeEgGcCsSpaA])"
)
_MOST_USES = 100  # variables may hold others, or themselves


@dataclass(frozen=True)
class Variable:
    """`forms` are by plural category or, unless it `is_plural`, by device or width, with the usual one last."""

    forms: Mapping[str, Block]
    is_plural: bool = True
    specifier: str = "lld"
    """What `%arg` stands for."""
    place: int = 0
    """Its argument's number, where the file gives it apart from the format."""

    @property
    def usual(self) -> str:
        return "other" if "other" in self.forms else [*self.forms][-1]


def _written(format: Block, variables: Mapping[str, Variable], chosen: Mapping[str, str]) -> tuple[str, dict[str, int]]:
    """The text with these forms and else the usual ones, and the argument of each variable in it.

    Where there are several arguments each gets its number, since a form may leave its own out.
    """
    places, arguments, sizes = dict[str, int](), set[int](), list[int]()

    def filled(text: str, first: int, specifier: str) -> str:
        following = count(first)
        sizes.append(len(text))
        if len(sizes) > _MOST_USES + 1 or sum(sizes) > LONGEST_TEXT:
            limit = f"{_MOST_USES} variables or {LONGEST_TEXT:,} characters"
            raise Malformed(None, f"written out, {format.name[:100]} is over the limit of {limit}. Split it.")

        def replaced(found: re.Match[str]) -> str:
            if not found["rest"]:
                return found[0]
            name, variable = found["variable"], variables.get(found["variable"])
            place = int(found["place"] or (first if found["own"] else next(following)))
            arguments.add(place := variable.place if variable and variable.place else place)
            if not variable:
                return f"%{place}${specifier if found['own'] else found['rest']}"
            places[name] = place
            return filled(variable.forms[chosen.get(name, variable.usual)].text, place, variable.specifier)

        return _SPECIFIER.sub(replaced, text)

    text = filled(format.text, 1, "arg")
    return text.replace("%1$", "%") if arguments == {1} and text.count("%1$") == 1 else text, places


def _reached(format: Block, variables: Mapping[str, Variable]) -> Iterator[tuple[str, str, dict[str, str], str, int]]:
    """Each form of each variable in use: their names, the choices that lead there, the text and the argument."""
    ways = {name: dict[str, str]() for name in _written(format, variables, {})[1]}
    for name in (waiting := list(ways)):
        for form in variables[name].forms:
            text, places = _written(format, variables, chosen := ways[name] | {name: form})
            waiting += (new := [one for one in places if one not in ways])
            ways |= dict.fromkeys(new, chosen)
            yield name, form, chosen, text, places[name]


def written_out(format: Block, variables: Mapping[str, Variable]) -> Iterator[Block]:
    """The whole text with each form of each variable, at the place of that form.

    A block's `case` has the devices or widths that lead to it, and the argument that its plural follows.
    """
    variables, is_plain = {name: one for name, one in variables.items() if one.forms}, True
    for name, form, chosen, text, place in _reached(format, variables):
        own, is_plain = variables[name], False
        case = (*format.case, *(one for outer, one in chosen.items() if not variables[outer].is_plural))
        block = format._replace(start=own.forms[form].start, end=own.forms[form].end, text=text, case=case)
        yield block._replace(name=f"{format.name}[{form}]", case=(*case, f"%{place}")) if own.is_plural else block
    if is_plain:
        yield format
    for block in (format, *(form for one in variables.values() for form in one.forms.values())):
        for found in _SPECIFIER.finditer(block.text):
            if found["variable"] and found["variable"] not in variables:
                fault = f"the entry has no variable {found['variable']}, so nothing fills in {found[0]}"
                yield Block(block.start, block.end, found[0], "dropped", format.name, fault=fault)
