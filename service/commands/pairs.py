"""The commands on pairs of texts."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from ...errors import InputError
from ...views import console
from ...views.console import json_line, log, write
from .flags import (
    POSITIVE,
    Json,
    Langs,
    Model,
    NliModel,
    Output,
    PairFile,
    Scheduler,
    System,
    Translator,
    Words,
    Workers,
)


def compare(
    t1: Words,
    t2: Words,
    /,
    *,
    langs: Langs = None,
    system: System = None,
    model: Model = None,
    translator: Translator = None,
    nli_model: NliModel = None,
    as_json: Json = False,
) -> None:
    """Judge one pair of texts, and show the evidence."""
    from ...classifier.comparer import compare

    verdict = compare(t1, t2, langs, system, model=model, translator=translator, nli_model=nli_model)
    if as_json:
        return write([json_line(verdict.to_dict())])
    from ...views.terminal import show, verdict_view

    show(verdict_view(verdict, (t1, t2)))


def classify(
    pairs: Annotated[Path, Parameter(help="TSV, CSV, JSON lines, SemEval XML, TMX, XLIFF or PO; - is standard input.")],
    target: Annotated[Path | None, Parameter(help="With it, the two files have T1 and T2 line by line.")] = None,
    /,
    *,
    langs: Langs = None,
    system: System = None,
    model: Model = None,
    kind: Annotated[
        Literal["tsv", "csv", "jsonl", "xml"] | None, Parameter("--format", help="By default the output's, or tsv.")
    ] = None,
    output: Output = None,
    translator: Translator = None,
    nli_model: NliModel = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Judge every pair of a file. A bad row keeps its place, and makes the exit status 2."""
    from ...classifier.comparer import Comparer
    from ...classifier.formats.verdict_files import FORMATS, format_verdicts
    from ...runtime.progress import counted
    from ...sync.readers.translations import read_pairs

    file, faults = read_pairs(pairs, langs, target=target), console.Faults()
    comparer = Comparer(file.langs, system, model=model, translator=translator, nli_model=nli_model)
    outcomes = counted(comparer.outcomes(file.pairs, workers=workers, scheduler=scheduler), "Judging", " pairs")
    noted = (faults.note(outcome[1], outcome[0].origin) or outcome for outcome in outcomes)
    write(
        format_verdicts(noted, kind or console.format_of(output, FORMATS), file.langs), output, [pairs, target, model]
    )
    faults.check("pairs could not be judged")


def filter_rows(
    *files: Annotated[
        Path,
        Parameter(help="A TSV file, or two with a text on each line; - is standard input."),
    ],
    langs: Langs = None,
    output: Annotated[
        list[Path] | None,
        Parameter(["--output", "-o"], help="For the rows that are kept: one TSV, or once for each file."),
    ] = None,
    rejected: Annotated[Path | None, Parameter(help="A TSV for the other rows, with their scores and reasons.")] = None,
    threshold: Annotated[float | None, Parameter(help="The least score, 0 to 1, of a row that is kept.")] = None,
    columns: Annotated[tuple[int, int], Parameter(validator=POSITIVE, help="The texts' columns in a TSV.")] = (1, 2),
    system: Annotated[str | None, Parameter(help="lexical (the default), hybrid, or another.")] = None,
    model: Model = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Clean a parallel corpus. A row's score is the probability that its texts say the same."""
    from ...classifier.comparer import Choice
    from ...classifier.sieve import DEFAULT_THRESHOLD, filter_corpus
    from ...views.terminal import sifting_summary

    kept, choice = output or [None], Choice(system or (None if model else "lexical"), model)
    if len(kept) not in (1, len(files)):
        raise InputError("Give -o once for a TSV, or once for each of two input files.")
    options = {"choice": choice, "columns": columns, "workers": workers, "scheduler": scheduler}
    with console.destinations([*kept, *filter(None, [rejected])], [*files, model]) as opened:
        least = DEFAULT_THRESHOLD if threshold is None else threshold
        tally = filter_corpus(files, opened[: len(kept)], rejected and opened[-1], langs, threshold=least, **options)
    log.info("%s", sifting_summary(tally))


def train(
    *pairs: PairFile,
    system: Annotated[str, Parameter(help="hybrid, lexical, celi-1 to celi-4, or buap-1 to buap-5.")],
    output: Annotated[Path, Parameter(["--output", "-o"], help="The model's file.")],
    langs: Langs = None,
    translator: Translator = None,
    nli_model: NliModel = None,
) -> None:
    """Fit a system on labelled pairs."""
    from ...classifier.experiments.training import train

    console.check_destination(output, pairs)
    model = train(pairs, system, langs, translator=translator, nli_model=nli_model)
    model.save(output)
    log.info("Fitted %s on %d distinct pairs: %s", model.system.name, len(model.fingerprints), output)


def evaluate(
    *pairs: PairFile,
    langs: Langs = None,
    system: Annotated[
        list[str] | None, Parameter(consume_multiple=1, help="One or more systems, or all. By default hybrid.")
    ] = None,
    model: Model = None,
    cv: Annotated[int | None, Parameter(help="Cross-validate in this many folds, keeping each group in one.")] = None,
    train: Annotated[list[Path] | None, Parameter(consume_multiple=1, help="Fit on these files first.")] = None,
    plot: Annotated[Path | None, Parameter(help="Save a plot: .png, .svg or .pdf.")] = None,
    errors: Annotated[Path | None, Parameter(help="Save the wrongly judged pairs: .tsv or .csv.")] = None,
    translator: Translator = None,
    nli_model: NliModel = None,
    as_json: Json = False,
) -> None:
    """Score systems on labelled pairs."""
    from ...classifier.experiments.evaluation import evaluate, is_system_list, wrong_pairs
    from ...views.plot import check_plot, save_plot
    from ...views.terminal import evaluation_view, show

    trailing = [word for word in system or () if not is_system_list(word) and Path(word).exists()]
    files, systems = [*pairs, *map(Path, trailing)], [word for word in system or () if word not in trailing]
    console.check_destination(errors, [*files, *(train or ()), model])
    if plot:
        check_plot(plot)
    options = {"model": model, "translator": translator, "nli_model": nli_model}
    results = evaluate(files, systems, langs, cv=cv, train=train or (), **options)
    write([json_line([result.to_dict() for result in results])]) if as_json else show(evaluation_view(results))
    if errors:
        write(wrong_pairs(results, "," if errors.suffix.lower() == ".csv" else "\t"), errors)
    if plot:
        save_plot(results, plot)
