"""The options that `clte diff` and `clte check` share."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...classifier.verdict import KINDS
from ...errors import InputError
from ...files.storage import StrPath
from ...matcher.memories.memory import Memory
from ..catalogues.choosing import syntax_named
from ..formats import markup_named
from ..verbatim.lines import ALSO
from .baseline import USUAL_NAME


@dataclass(frozen=True)
class Options:
    """`ignore` are kinds of finding, `also` those of `ALSO`, and `exclude` patterns of paths.

    Without `allow_empty`, a run that judges nothing ends in an error. `accept` are ids to add to the baseline.
    With `strict`, a report's `failures` hold its warnings too. `memory` is one to go by, or its name; False keeps
    `check` from making the project's own.
    """

    system: str | None = None
    model: StrPath | None = None
    home: StrPath | None = None
    nli_model: str | None = None
    threshold: float | None = None
    markup: str | None = None
    syntax: str | None = None
    baseline: StrPath | None = None
    accept: Sequence[str] = ()
    glossary: StrPath | None = None
    ignore: Sequence[str] = ()
    also: Sequence[str] = ()
    exclude: Sequence[str] = ()
    require_translation: bool = False
    allow_empty: bool = False
    cache: bool = True
    strict: bool = False
    memory: str | Memory | bool | None = None

    def __post_init__(self) -> None:
        for name in ("ignore", "also", "exclude", "accept"):
            vars(self)[name] = [value] if isinstance(value := getattr(self, name), str) else list(value)
        for name, given, known in (("ignore", self.ignore, KINDS), ("also", self.also, ALSO)):
            if unknown := [kind for kind in given if kind not in known]:
                raise InputError(f"There is no kind {unknown[0]!r} for `{name}`. Use {', '.join(known)}.")
        if self.accept and not self.baseline:
            raise InputError(f"There is no baseline to accept into. Name one, as in --baseline {USUAL_NAME}.")
        if self.threshold is not None and not 0 <= self.threshold <= 1:
            raise InputError(f"The threshold is a probability. Give one from 0 to 1, not {self.threshold}.")
        markup_named(self.markup or "text")
        syntax_named(self.syntax or "text")
