"""The commands on documents and catalogues."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from ...errors import InputError
from ...views import console
from .flags import Langs, Markup, Memory, Model, NliModel, Output, Source, System, Translation, Written

Format = Literal["text", "jsonl", "html", "github", "sarif", "junit", "markdown"]
Exclude = Annotated[list[str] | None, Option(help="Patterns of paths to leave out.")]
Cached = Annotated[bool, Option(help="Keep verdicts, and judge nothing twice.")]
Config = Annotated[Path | None, Option(help="The settings. By default clte.toml or pyproject.toml.")]


@dataclass(frozen=True)
class Checking:
    """The flags that diff and check share."""

    langs: Langs = None
    system: System = None
    model: Model = None
    kind: Annotated[Format | None, Option("--format", help="By default the output's, or text.")] = None
    output: Output = None
    threshold: Annotated[float | None, Option(help="The score, 0 to 1, over which a segment differs.")] = None
    strict: Annotated[bool | None, Option(help="Let warnings give exit status 1, as errors do.")] = None
    allow: Annotated[int, Option(min=0, help="Errors, or with --strict differences, to tolerate.")] = 0
    baseline: Annotated[Path | None, Option(help="A file of accepted findings, which do not count.")] = None
    accept: Annotated[list[str] | None, Option(metavar="ID", help="Add these findings to the baseline.")] = None
    write_baseline: Annotated[Path | None, Written(help="Accept all that is found, into this file.")] = None
    glossary: Annotated[Path | None, Option(help="Required terms: CSV, TSV or TBX.")] = None
    ignore: Annotated[list[str] | None, Option(help="Kinds of finding to leave out.")] = None
    also: Annotated[list[str] | None, Option(help="link compares links' targets, code every line of code.")] = None
    exclude: Exclude = None
    require_translation: Annotated[
        bool | None, Option("--require-translation", help="Count a page or an entry that is not translated.")
    ] = None
    allow_empty: Annotated[bool | None, Option("--allow-empty", help="Let a run that judges nothing pass.")] = None
    cache: Cached = True
    markup: Markup = None
    syntax: Annotated[str | None, Option(help="That of messages whose file does not say, such as icu.")] = None
    nli_model: NliModel = None
    memory: Memory = None

    def options(self) -> dict[str, Any]:
        """Those that the library takes, where they were given."""
        if self.accept and self.write_baseline:
            raise InputError("--accept takes the findings that you name, and --write-baseline all. Give one of them.")
        own = ("kind", "output", "allow", "write_baseline")
        given = {name: value for name, value in vars(self).items() if value is not None and name not in own}
        return given | ({"baseline": None} if self.write_baseline else {})

    def report(self, reports: Callable[..., Iterable[Any]]) -> int:
        from ...views.reports.writing import write_reports

        with console.destination(self.output) as file:
            found, faults = write_reports(reports(**self.options()), self.kind, self.output, file, self.write_baseline)
        faults.check("documents could not be read")
        return int(found > self.allow)


def diff(
    a: Source,
    b: Translation,
    flags: Checking,
    was: Annotated[Path | None, Option(metavar="OLD", help="A's earlier version. Only its edits are judged.")] = None,
) -> int:
    """Report what each of two documents, catalogues or folders lacks. An error gives the exit status 1."""
    from ...sync.folders import diff

    return flags.report(partial(diff, a, b, was=was))


def check(
    flags: Checking,
    files: Annotated[list[Path] | None, Argument(help="PO, XLIFF, TMX, Qt .ts, .xcstrings, or folders.")] = None,
    config: Config = None,
    since: Annotated[str | None, Option(metavar="REF", help="Judge only what has changed since this commit.")] = None,
    no_memory: Annotated[bool, Option("--no-memory", help="Do not go by the project's other translations.")] = False,
) -> int:
    """Check translators' files, or a whole project. An error gives the exit status 1."""
    from ...sync.project.check import check

    if no_memory and flags.memory:
        raise InputError("Give --memory or --no-memory, one of the two.")
    without = {"memory": False} if no_memory else {}
    return flags.report(partial(check, files or (), config=config, since=since, **without))


def status(
    config: Config = None,
    kind: Annotated[
        Literal["text", "json", "html"] | None, Option("--format", help="By default the output's, or text.")
    ] = None,
    output: Output = None,
    system: System = None,
    model: Model = None,
    exclude: Exclude = None,
    cache: Cached = True,
) -> None:
    """Show, for each language and page of a project, whether it is in step, stale or missing."""
    from ...sync.project.status import status
    from ...views.status.writing import FORMATS, write_status

    given = {"system": system, "model": model, "exclude": exclude, "cache": cache}
    with console.destination(output) as file:
        found = status(config, **{name: value for name, value in given.items() if value is not None})
        write_status(found, kind or console.format_of(output, FORMATS), file)
    faults = console.Faults()
    for page in found.pages:
        faults.note(InputError(page.note) if page.state == "unreadable" else None)
    faults.check("documents could not be read")


def align(
    a: Source,
    b: Translation,
    langs: Langs = None,
    output: Annotated[Path | None, Written("--output", "-o", help="A .tmx or .tsv file.")] = None,
    system: System = None,
    model: Model = None,
    markup: Markup = None,
    nli_model: NliModel = None,
) -> None:
    """Write the sentences that correspond. Each pair has the probability that it says the same."""
    from ...sync.folders import diff
    from ...views.reports.aligned import write_aligned

    with console.destination(output) as file:
        reports = diff(a, b, langs, system, model=model, markup=markup, nli_model=nli_model, allow_empty=True)
        faults = write_aligned(reports, output, file)
    faults.check("documents could not be read")


def unfuzzy(
    file: Annotated[Path, Argument(help="A PO file from `msgmerge --previous`.")],
    output: Annotated[Path, Written("--output", "-o", help="The PO file to write.")],
    langs: Langs = None,
    system: System = None,
    model: Model = None,
    nli_model: NliModel = None,
) -> None:
    """Clear the fuzzy mark where an edit of the source has left the translation right."""
    from ...sync.edits.unfuzzy import unfuzzy

    found = unfuzzy(file, output, langs, system, model=model, nli_model=nli_model)
    console.log.info("Cleared: %d. Still fuzzy: %d.", *found)


COMMANDS = {"diff": diff, "unfuzzy": unfuzzy, "check": check, "status": status, "align": align}
