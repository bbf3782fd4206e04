"""What clte adds to typer: flags with several values, texts that start with a hyphen, and flags that commands share."""

import os
import re
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Any, get_args

from typer import Context, Exit, Option, Typer
from typer.core import TyperCommand, TyperOption

from ...errors import InputError
from ...files.ledger import recording_flags

_FLAG = re.compile(r"--?[^\W\d]\S*")


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Sort the words into flags, each with its own value, and arguments. Typer then does the rest."""
        end = args.index("--") if "--" in args else len(args)
        params = self.get_params(ctx)
        known = {name: one for one in params if isinstance(one, TyperOption) for name in one.opts + one.secondary_opts}
        words, flags, loose = args[:end], [], []
        while words:
            word = words.pop(0)
            name = word.partition("=")[0]
            if option := known.get(name):
                flags += [word] if word != name or option.is_flag else _with_values(name, option, words, known)
            else:
                (flags if word[:2] in known and _FLAG.fullmatch(word) else loose).append(word)  # as -k5
        if len(loose + args[end + 1 :]) > sum(one.metavar in ("T1", "T2", "QUERY", "TEXT") for one in params):
            flags += filter(_FLAG.fullmatch, loose)  # no text's place is free, so these are mistyped flags
        return super().parse_args(ctx, [*flags, "--", *loose, *args[end + 1 :]])


def _with_values(name: str, option: TyperOption, words: list[str], known: dict[str, TyperOption]) -> list[str]:
    """Take a flag's values from the start of `words`. A list takes all up to the next flag, but for -o."""
    values = list(takewhile(lambda word: word.partition("=")[0] not in known, words[: option.nargs]))
    if len(values) < option.nargs:
        raise InputError(f"{name} needs {f'{option.nargs} values' if option.nargs > 1 else 'a value'}.")
    more = takewhile(lambda word: not word.startswith("-"), words[1:])
    pairs = [one for word in more for one in (name, word)] if option.multiple and "-o" not in option.opts else []
    del words[: len(values) + len(pairs) // 2]
    return [name, *values, *pairs]


def _use_home(home: Path | None) -> None:
    if home:
        os.environ["CLTE_HOME"] = str(home)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"clte {version('clte')}")
        raise Exit


def _everywhere(
    context: Context,
    home: Annotated[Path | None, Option(callback=_use_home, help="The data folder. By default CLTE_HOME.")] = None,
    version: Annotated[bool, Option("--version", callback=_show_version, is_eager=True, help="Show it.")] = False,
) -> None:
    if not context.invoked_subcommand:
        print(context.get_help())


def group(help: str, **commands: Callable[..., int | None] | Typer) -> Typer:
    """Commands and groups of them, by their names."""
    app = Typer(help=help, callback=_everywhere, invoke_without_command=True, add_completion=False)
    app.rich_markup_mode, app.info.context_settings = None, {"help_option_names": ["--help", "-h"]}
    for name, one in commands.items():
        app.add_typer(one, name=name) if isinstance(one, Typer) else app.command(name, cls=_Command)(_flattened(one))
    return app


def _flattened(command: Callable[..., int | None]) -> Callable[..., int | None]:
    """The command with --home and --version, and with each field of a dataclass that it takes as a flag."""
    own = signature(command).parameters
    shared = {name: signature(own[name].annotation).parameters for name in own if is_dataclass(own[name].annotation)}

    @wraps(command, assigned=("__doc__",))
    def flat(*, home: object, version: object, **given: Any) -> int | None:
        with recording_flags(given, written):
            records = {name: own[name].annotation(**{key: given.pop(key) for key in shared[name]}) for name in shared}
            return command(**given, **records)

    params = [param for name, one in own.items() for param in shared.get(name, {name: one}).values()]
    params += list(signature(_everywhere).parameters.values())[1:]
    written = {one.name for one in params if any(getattr(x, "writable", False) for x in get_args(one.annotation))}
    vars(flat).update(__signature__=Signature([one.replace(kind=Parameter.KEYWORD_ONLY) for one in params]))
    flat.__annotations__ = {}
    return flat
