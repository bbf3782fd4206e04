"""The commands on texts that are no translations of each other."""

from typing import Annotated, Literal

from typer import Argument, Option

from ...errors import InputError
from ...views import console
from .flags import Index, Json, Langs, Markup, Model, NliModel, Output, QueryLangs, Scheduler, System, Workers

Format = Literal["text", "jsonl", "html"]


def gaps(
    a: Annotated[str | None, Argument(help="An article: a file, or its title in the first index.")] = None,
    b: Annotated[str | None, Argument(help="The other. A title is found if it is left out.")] = None,
    langs: Langs = None,
    indexes: Annotated[str | None, Option(help="The two indexes that have the titles, as in es,en.")] = None,
    every: Annotated[bool, Option("--all", help="Rank all the indexes' articles by what they lack.")] = False,
    limit: Annotated[int | None, Option(min=1, help="The pairs that --all shows: all, or 100 in HTML.")] = None,
    kind: Annotated[Format | None, Option("--format", help="By default the output's, or text.")] = None,
    output: Output = None,
    system: System = None,
    model: Model = None,
    markup: Markup = None,
    nli_model: NliModel = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Show what each of two articles on one subject has that the other lacks, and where they disagree."""
    from ...sync.gaps.comparing import gaps
    from ...sync.gaps.ranking import all_gaps
    from ...views.gaps.writing import FORMATS, write_gaps

    if every == (a is not None) or (not every and (limit or workers or scheduler)):
        raise InputError("Give articles or --all, one of the two. --limit, --workers and --scheduler go with --all.")
    with console.destination(output) as file:
        if a is None:
            found = all_gaps(
                indexes, langs, system, model=model, nli_model=nli_model, workers=workers, scheduler=scheduler
            )
        else:
            found = gaps(a, b, langs, system, indexes=indexes, markup=markup, model=model, nli_model=nli_model)
        write_gaps(found, kind or console.format_of(output, FORMATS), file, limit)


def verify(
    text: Annotated[str, Argument(metavar="TEXT")],
    index: Index,
    langs: QueryLangs = None,
    system: System = None,
    model: Model = None,
    nli_model: NliModel = None,
    as_json: Json = False,
) -> None:
    """Find the passages of an index that support or contradict a statement in another language."""
    from ...retrieval.evidence.verifying import verify
    from ...views.gaps.verified import verification_text
    from ...views.terminal import show

    found = verify(text, index, langs, system, model=model, nli_model=nli_model)
    for warning in found.warnings:
        console.log.warning("Warning: %s", warning)
    console.write([console.json_line(found.to_dict())]) if as_json else show(verification_text(found))


COMMANDS = {"gaps": gaps, "verify": verify}
