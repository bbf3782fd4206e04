"""The syntaxes by name, and which of them a message has."""

from importlib import import_module

from ..syntaxes.parts import Syntax

SYNTAXES: dict[str, str] = {}
"""A module of `syntaxes/` and its `Syntax`, which is imported when it is needed."""


def syntax_named(name: str) -> Syntax:
    module, _, constant = SYNTAXES[name].partition(".")
    return getattr(import_module(f"..syntaxes.{module}", __package__), constant)
