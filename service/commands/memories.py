"""`clte memory`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ...errors import InputError
from ...files.text import plain_suffix
from ...views.console import json_line, log, write
from .flags import Json, Langs, Output
from .parsing import group

Chosen = Annotated[str | None, Option(help="Two of its languages, as in en-de. A memory of one pair needs none.")]


def _counts(sizes: dict[str, int]) -> str:
    return ", ".join(f"{size:,} in {langs}" for langs, size in sizes.items())


def build(
    name: str,
    files: Annotated[
        list[Path] | None,
        Argument(
            help="Translators' files, pair files, or sources each before its translation. By default the project."
        ),
    ] = None,
    langs: Langs = None,
) -> None:
    """Index translations as a memory, in the place of any of this name."""
    from ...sync.memories.building import build_memory

    print(f"Memory {name}, pairs: {_counts(build_memory(name, files or (), langs).sizes)}.")


def terms(
    name: str,
    langs: Chosen = None,
    output: Output = None,
    limit: Annotated[int | None, Option(min=1, help="The most terms. By default all.")] = None,
    as_json: Json = False,
) -> None:
    """Write the project's terms and their usual translations, as CSV or TSV that --glossary reads."""
    from ...files.tables import format_row
    from ...matcher.memories.memory import Memory

    if (ending := plain_suffix(output) if output else "") in (".tbx", ".xml"):
        raise InputError(f"{output}: terms are written as .csv or .tsv. Give one of those endings.")
    codes, found = (memory := Memory(name)).between(langs).langs, memory.terms(langs, limit)
    rows = ([one.term, "|".join(one.translations), str(one.strings), str(one.share)] for one in found)
    header = [*(codes if codes[0] != codes[1] else ("source", "target")), "strings", "share"]
    lines = (format_row(cells, "\t" if ending == ".tsv" else ",") for cells in (header, *rows))
    write([json_line([vars(one) for one in found])] if as_json else lines, output)
    if not found:
        log.info("No word is translated alike in three entries or more.")


def search(
    name: str,
    text: Annotated[str, Argument(metavar="TEXT")],
    langs: Chosen = None,
    k: Annotated[int, Option("-k", min=1, help="The most matches.")] = 5,
    least: Annotated[int, Option(min=0, max=100, help="The lowest match, in per cent.")] = 30,
    as_json: Json = False,
) -> None:
    """Show how the texts that are most like this one were translated."""
    from ...matcher.memories.memory import Memory
    from ...matcher.memories.nearest import searched
    from ...views.terminal import nearest_view, show

    if as_json:
        return write([json_line(searched(Memory(name), text, langs, k, least))])
    show(nearest_view(text, Memory(name).search(text, langs, k, least=least)))


def list_all(as_json: Json = False) -> None:
    """List the memories."""
    from ...matcher.memories.store import list_memories
    from ...views.terminal import rows_view, show

    found = list_memories()
    if as_json:
        write([json_line(found)])
    elif found:
        show(rows_view([one | {"pairs": _counts(one["pairs"])} for one in found]))
    else:
        log.info("There is no memory yet. Make one with `clte memory build`.")


def remove(name: str) -> None:
    """Delete a memory."""
    from ...matcher.memories.store import remove_memory

    remove_memory(name)
    log.info("Removed the memory %s.", name)


GROUP = group(
    "Index a project's own translations, and search them.",
    build=build,
    terms=terms,
    search=search,
    list=list_all,
    remove=remove,
)
