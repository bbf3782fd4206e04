"""Fluent's patterns, by its own parser."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from fluent.syntax import FluentParser, ast

from .icu import fits
from .parts import Argument, Choice, Escape, Part, Parts, Refused, Syntax

_OPENING = "m = "
_CATEGORIES = {"zero", "one", "two", "few", "many", "other"}
_TYPES = {"NUMBER": "number", "DATETIME": "date"}


def _variable(expression: Any) -> str | None:
    """The one that an expression gives, also through functions."""
    if isinstance(expression, ast.FunctionReference):
        return next(filter(None, map(_variable, expression.arguments.positional)), None)
    if isinstance(expression, ast.Placeable):
        return _variable(expression.expression)
    return expression.id.name if isinstance(expression, ast.VariableReference) else None


def _is_ordinal(selector: Any) -> bool:
    options = selector.arguments.named if isinstance(selector, ast.FunctionReference) else ()
    return any((one.name.name, one.value.value) == ("type", "ordinal") for one in options)


def _choice(select: Any, source: str, is_term: bool) -> Choice:
    """Nothing says that a choice is by number but its keys."""
    variable, selector = None if is_term else _variable(select.selector), select.selector
    keys = [one.key.name if isinstance(one.key, ast.Identifier) else f"={one.key.value}" for one in select.variants]
    branches = {}
    for key, variant in zip(keys, select.variants):
        branches.setdefault(key, tuple(_parts(variant.value, source, is_term)))
    is_counted = variable and all(key in _CATEGORIES or key[0] == "=" for key in keys)
    kind = "select" if not is_counted else "ordinal" if _is_ordinal(selector) else "plural"
    name = variable or "-" + source[selector.span.start : selector.span.end].lstrip("-")
    return Choice(name, kind, branches, next(key for key, one in zip(keys, select.variants) if one.default))


def _placeable(placeable: Any, source: str, is_term: bool) -> Part:
    written, expression = source[placeable.span.start : placeable.span.end], placeable.expression
    while isinstance(expression, ast.Placeable):
        expression = expression.expression
    if isinstance(expression, ast.SelectExpression):
        return _choice(expression, source, is_term)
    if isinstance(expression, ast.Literal):
        return Escape(
            written, expression.parse()["value"] if isinstance(expression, ast.StringLiteral) else expression.value
        )
    if not is_term and (name := _variable(expression)):
        function = expression.id.name if isinstance(expression, ast.FunctionReference) else ""
        return Argument(written, name, _TYPES.get(function, ""), "{" + name.replace("-", "_") + "}")
    return Escape(written, "")


def _parts(pattern: ast.Pattern, source: str, is_term: bool) -> Iterator[Part]:
    for one in pattern.elements:
        yield one.value if isinstance(one, ast.TextElement) else _placeable(one, source, is_term)


def _parse(text: str, is_term: bool = False) -> Parts:
    """A term's variables are given by the messages that use it, which each language writes for itself."""
    if "{" not in text and "}" not in text:
        return (text,)
    entry: Any = FluentParser().parse_entry(source := _OPENING + text)
    if isinstance(entry, ast.Junk):
        raise Refused(f"drops the message ({entry.annotations[0].message})")
    return tuple(_parts(entry.value, source, is_term)) if entry.value else ()


FLUENT = Syntax("Fluent", _parse, unknown="prints the variable's name in braces", fits=fits, chooses_freely=True)
FLUENT_TERM = Syntax("Fluent", partial(_parse, is_term=True), chooses_freely=True)
