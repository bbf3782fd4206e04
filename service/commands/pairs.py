"""The commands on pairs of texts."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from ...errors import InputError
from ...files.outputs import together
from ...views import console
from ...views.console import json_line, log, write
from .flags import (
    Json,
    Langs,
    Memory,
    Model,
    NliModel,
    Output,
    PairFiles,
    Scheduler,
    System,
    Translator,
    Workers,
    Written,
)

Format = Literal["tsv", "csv", "jsonl", "xml"]


def compare(
    t1: Annotated[str, Argument(metavar="T1")],
    t2: Annotated[str, Argument(metavar="T2")],
    langs: Langs = None,
    system: System = None,
    model: Model = None,
    translator: Translator = None,
    nli_model: NliModel = None,
    memory: Memory = None,
    as_json: Json = False,
) -> None:
    """Judge one pair of texts, and show the evidence."""
    from ...classifier.comparer import compare

    verdict = compare(t1, t2, langs, system, model=model, translator=translator, nli_model=nli_model, memory=memory)
    if as_json:
        return write([json_line(verdict.to_dict())])
    from ...views.terminal import show, verdict_view

    show(verdict_view(verdict, (t1, t2)))


def classify(
    pairs: Annotated[Path, Argument(help="TSV, CSV, JSON lines, SemEval XML, TMX, XLIFF or PO; - is standard input.")],
    target: Annotated[Path | None, Argument(help="With it, the two files have T1 and T2 line by line.")] = None,
    langs: Langs = None,
    system: System = None,
    model: Model = None,
    kind: Annotated[Format | None, Option("--format", help="By default the output's, or tsv.")] = None,
    output: Output = None,
    translator: Translator = None,
    nli_model: NliModel = None,
    memory: Memory = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Judge every pair of a file. A bad row keeps its place, and makes the exit status 2."""
    from ...classifier.comparer import Comparer
    from ...classifier.formats.verdict_files import FORMATS, format_verdicts
    from ...runtime.progress import counted
    from ...sync.readers.translations import read_pairs

    file, faults = read_pairs(pairs, langs, target=target), console.Faults()
    comparer = Comparer(file.langs, system, model=model, translator=translator, nli_model=nli_model, memory=memory)
    outcomes = counted(comparer.outcomes(file.pairs, workers=workers, scheduler=scheduler), "Judging", " pairs")
    noted = (faults.note(outcome[1], outcome[0].origin) or outcome for outcome in outcomes)
    write(format_verdicts(noted, kind or console.format_of(output, FORMATS), file.langs), output)
    faults.check("pairs could not be judged")


def filter_rows(
    files: Annotated[list[Path], Argument(help="A TSV file, or two with a text on each line; - is standard input.")],
    langs: Langs = None,
    output: Annotated[list[Path] | None, Written("--output", "-o", help="One TSV, or once for each file.")] = None,
    rejected: Annotated[Path | None, Written(help="A TSV for the other rows, with their scores and reasons.")] = None,
    threshold: Annotated[float | None, Option(help="The least score, 0 to 1, of a row that is kept.")] = None,
    columns: Annotated[tuple[int, int], Option(min=1, help="The texts' columns in a TSV.")] = (1, 2),
    system: Annotated[str | None, Option(help="lexical (the default), hybrid, or another.")] = None,
    model: Model = None,
    memory: Memory = None,
    learn: Annotated[bool, Option("--learn", help="Go by the corpus's own translations, as by a memory.")] = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Clean a parallel corpus. A row's score is the probability that its texts say the same."""
    from ...classifier.comparer import Choice
    from ...classifier.sieve import DEFAULT_THRESHOLD, filter_corpus
    from ...views.terminal import sifting_summary

    kept, choice = output or [None], Choice(system or (None if model else "lexical"), model, memory=memory)
    if len(kept) not in (1, len(files)):
        raise InputError("Give -o once for a TSV, or once for each of two input files.")
    options = {"choice": choice, "columns": columns, "workers": workers, "scheduler": scheduler, "learn": learn}
    with console.destinations([*kept, *filter(None, [rejected])]) as opened:
        least = DEFAULT_THRESHOLD if threshold is None else threshold
        tally = filter_corpus(files, opened[: len(kept)], rejected and opened[-1], langs, threshold=least, **options)
    log.info("%s", sifting_summary(tally))


def train(
    pairs: PairFiles,
    system: Annotated[str, Option(help="hybrid, lexical, celi-1 to celi-4, or buap-1 to buap-5.")],
    output: Annotated[Path, Written("--output", "-o", help="The model's file.")],
    langs: Langs = None,
    translator: Translator = None,
    nli_model: NliModel = None,
) -> None:
    """Fit a system on labelled pairs."""
    from ...classifier.experiments.training import train

    model = train(pairs, system, langs, translator=translator, nli_model=nli_model)
    model.save(output)
    log.info("Fitted %s on %d distinct pairs: %s", model.system.name, len(model.fingerprints), output)


def evaluate(
    pairs: Annotated[list[Path] | None, Argument(help="Labelled pairs, as for `clte train`.")] = None,
    langs: Langs = None,
    system: Annotated[list[str] | None, Option(help="One or more systems, or all. By default hybrid.")] = None,
    model: Model = None,
    cv: Annotated[int | None, Option(help="Cross-validate in this many folds, keeping each group in one.")] = None,
    train: Annotated[list[Path] | None, Option(help="Fit on these files first.")] = None,
    plot: Annotated[Path | None, Written(help="Save a plot: .png, .svg or .pdf.")] = None,
    errors: Annotated[Path | None, Written(help="Save the wrongly judged pairs: .tsv or .csv.")] = None,
    translator: Translator = None,
    nli_model: NliModel = None,
    as_json: Json = False,
) -> None:
    """Score systems on labelled pairs."""
    from ...classifier.experiments.evaluation import evaluate, wrong_pairs
    from ...classifier.systems.registry import SYSTEMS
    from ...views.plot import check_plot, save_plot
    from ...views.terminal import evaluation_view, show

    trailing = [word for word in system or () if word.lower() not in ("all", *SYSTEMS) and Path(word).exists()]
    files, systems = [*(pairs or ()), *map(Path, trailing)], [word for word in system or () if word not in trailing]
    if plot:
        check_plot(plot)
    options = {"model": model, "translator": translator, "nli_model": nli_model}
    results = evaluate(files, systems, langs, cv=cv, train=train or (), **options)
    write([json_line([result.to_dict() for result in results])]) if as_json else show(evaluation_view(results))
    with together():
        if errors:
            write(wrong_pairs(results, "," if errors.suffix.lower() == ".csv" else "\t"), errors)
        if plot:
            save_plot(results, plot)


COMMANDS = {"compare": compare, "classify": classify, "filter": filter_rows, "train": train, "evaluate": evaluate}
