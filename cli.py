"""The `clte` command. Each command imports what it needs, so that none pays for Java or torch unasked."""

import os
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from .errors import InputError
from .views import console
from .views.console import json_line, log, write

_SETTINGS = {"no_args_is_help": True, "rich_markup_mode": None, "pretty_exceptions_enable": False}
app = typer.Typer(add_completion=False, context_settings={"help_option_names": ["-h", "--help"]}, **_SETTINGS)
index_app = typer.Typer(help="Download Wikipedia dumps, and build and inspect indexes.", **_SETTINGS)
lexicon_app = typer.Typer(help="Add dictionaries and look words up.", **_SETTINGS)
app.add_typer(index_app, name="index")
app.add_typer(lexicon_app, name="lexicon")

Lang = Annotated[str, Argument(help="en, es, it, fr or de.")]
LangPair = Annotated[str, Argument(help="Two languages, as in es-en.")]
Langs = Annotated[str | None, Option(help="The two languages in order, as in es-en. Detected if left out.")]
Home = Annotated[Path | None, Option(help="The folder of indexes and lexicons. [default: CLTE_HOME]")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Output = Annotated[Path | None, Option("--output", "-o", help="A file to write instead of standard output.")]
System = Annotated[str | None, Option(help="hybrid (the default), lexical, celi-1 to celi-4, buap-1 to buap-5.")]
Model = Annotated[Path | None, Option(help="A model from `clte train`, instead of --system.")]
Translator = Annotated[str | None, Option(help="For buap: gloss (the default), columns, or a Hugging Face model.")]
NliModel = Annotated[str | None, Option(help="For hybrid: another entailment model's name or folder.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run the jobs on this Dask scheduler.")]
Workers = Annotated[int | None, Option(min=1, help="Processes to use. [default: by the cores]")]
PairFiles = Annotated[list[Path], Argument(help="Labelled pairs: TSV, CSV, JSON lines or SemEval XML.")]
Dumps = Annotated[list[Path] | None, Argument(help="Dumps, JSON lines or folders. [default: the downloaded dump]")]
Index = Annotated[str, Option(help="An index's name, or the folder of a Pyserini index.")]
Topics = Annotated[Path | None, Option(help="Lines of an id, a tab and a query.")]


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"clte {version('clte')}")
        raise typer.Exit


@app.callback()
def _options(
    home: Home = None,
    _: Annotated[bool, Option("--version", callback=_version, is_eager=True, help="Print the version.")] = False,
) -> None:
    """Do two texts in different languages say the same thing, and if not, which says more, and what?"""
    if home:
        os.environ["CLTE_HOME"] = str(home)


@app.command()
def compare(
    t1: str,
    t2: str,
    langs: Langs = None,
    system: System = None,
    model: Model = None,
    translator: Translator = None,
    nli_model: NliModel = None,
    home: Home = None,
    as_json: Json = False,
) -> None:
    """Judge one pair of texts, and show the evidence."""
    from .classifier.comparer import compare

    verdict = compare(t1, t2, langs, system, model=model, home=home, translator=translator, nli_model=nli_model)
    if as_json:
        return write([json_line(verdict.to_dict())])
    from .views.terminal import show, verdict_view

    show(verdict_view(verdict, (t1, t2)))


@app.command()
def classify(
    pairs: Annotated[Path, Argument(help="TSV, CSV, JSON lines, SemEval XML, TMX, XLIFF or PO; - is standard input.")],
    langs: Langs = None,
    system: System = None,
    model: Model = None,
    kind: Annotated[
        Literal["tsv", "csv", "jsonl", "xml"] | None, Option("--format", help="[default: the output's ending, or tsv]")
    ] = None,
    output: Output = None,
    translator: Translator = None,
    nli_model: NliModel = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    home: Home = None,
) -> None:
    """Judge every pair of a file. A bad row keeps its place, and makes the exit status 2."""
    from .classifier.comparer import Choice
    from .classifier.formats.pair_files import read_pairs
    from .classifier.formats.verdict_files import FORMATS, format_verdicts
    from .runtime.progress import counted

    file, faults = read_pairs(pairs, langs), console.Faults()
    comparer = Choice(system, model, home, translator, nli_model).comparer(file.langs)
    outcomes = counted(comparer.outcomes(file.pairs, workers=workers, scheduler=scheduler), "Judging", " pairs")
    noted = (faults.note(outcome[1]) or outcome for outcome in outcomes)
    write(format_verdicts(noted, kind or console.format_of(output, FORMATS), file.langs), output, [pairs, model])
    faults.check("pairs could not be judged")


@app.command()
def train(
    pairs: PairFiles,
    system: Annotated[str, Option(help="hybrid, lexical, celi-1 to celi-4, or buap-1 to buap-5.")],
    output: Annotated[Path, Option("--output", "-o", help="The model's file.")],
    langs: Langs = None,
    translator: Translator = None,
    nli_model: NliModel = None,
    home: Home = None,
) -> None:
    """Fit a system on labelled pairs."""
    from .classifier.experiments.training import train

    console.check_destination(output, pairs)
    model = train(pairs, system, langs, home=home, translator=translator, nli_model=nli_model)
    model.save(output)
    log.info("Fitted %s on %d distinct pairs: %s", model.system.name, len(model.fingerprints), output)


@app.command()
def evaluate(
    pairs: PairFiles,
    langs: Langs = None,
    system: Annotated[list[str] | None, Option(help="One or more systems, or all. [default: hybrid]")] = None,
    model: Model = None,
    cv: Annotated[int | None, Option(metavar="K", help="Cross-validate, keeping each group in one fold.")] = None,
    train: Annotated[list[Path] | None, Option(help="Fit on these files first.")] = None,
    plot: Annotated[Path | None, Option(help="Save a plot: .png, .svg or .pdf.")] = None,
    errors: Annotated[Path | None, Option(help="Save the wrongly judged pairs: .tsv or .csv.")] = None,
    translator: Translator = None,
    nli_model: NliModel = None,
    home: Home = None,
    as_json: Json = False,
) -> None:
    """Score systems on labelled pairs."""
    from .classifier.experiments.evaluation import evaluate, wrong_pairs
    from .views.plot import check_plot, save_plot
    from .views.terminal import evaluation_view, show

    console.check_destination(errors, [*pairs, *(train or ()), model])
    if plot:
        check_plot(plot)
    options = {"model": model, "home": home, "translator": translator, "nli_model": nli_model}
    results = evaluate(pairs, system or (), langs, cv=cv, train=train or (), **options)
    if as_json:
        write([json_line([result.to_dict() for result in results])])
    else:
        show(evaluation_view(results))
    if errors:
        write(wrong_pairs(results, "," if errors.suffix.lower() == ".csv" else "\t"), errors)
    if plot:
        save_plot(results, plot)


@app.command()
def search(
    index: Index,
    query: Annotated[str | None, Argument()] = None,
    topics: Topics = None,
    langs: Annotated[str | None, Option(help="The query's language, then the index's, as in es-en.")] = None,
    k: Annotated[int | None, Option("-k", min=1, help="Hits. [default: 10, or 1000 with --topics]")] = None,
    output: Output = None,
    analyzer: Annotated[
        str | None, Option(help="porter, krovetz, none, language, whitespace or lemmas. [default: recognised]")
    ] = None,
    home: Home = None,
    as_json: Json = False,
) -> None:
    """Search an index with a query in another language. With --topics or -o, write a TREC run."""
    from .retrieval.lucene import Searcher, search_langs
    from .retrieval.runs import read_topics, search_run
    from .views.terminal import search_view, show

    if (query is None) == (topics is None) or (topics and as_json):
        raise InputError("Give a QUERY or --topics, one of the two. --json goes with a QUERY.")
    queries = read_topics(topics) if topics else {"1": query or ""}
    searcher = Searcher(index, langs or search_langs(queries.values(), index, home), home, analyzer)
    if as_json:
        write([json_line(asdict(searcher.search(queries["1"], k or 10)))], output)
    elif topics or output:
        write(search_run(searcher, queries, k or (1000 if topics else 10)), output, [topics])
    else:
        show(search_view(searcher.search(queries["1"], k or 10)))


@app.command()
def rerank(
    run: Annotated[Path, Argument(help="A TREC run.")],
    topics: Annotated[Path, Option(help="Lines of an id, a tab and a query.")],
    index: Index,
    langs: Annotated[str | None, Option(help="The queries' language, then the index's, as in es-en.")] = None,
    output: Output = None,
    home: Home = None,
) -> None:
    """Reorder a TREC run by how well each document covers its query."""
    from .retrieval.lucene import Searcher, search_langs
    from .retrieval.runs import read_run, read_topics, rerank_run

    queries, ranked = read_topics(topics), read_run(run)
    searcher = Searcher(index, langs or search_langs(queries.values(), index, home), home, "lemmas")
    write(rerank_run(searcher, ranked, queries), output, [run, topics])


@app.command()
def diff(
    a: Annotated[Path, Argument(help="A document or a folder: text, Markdown, HTML or wikitext.")],
    b: Annotated[Path, Argument(help="Its version in another language.")],
    langs: Langs = None,
    system: System = None,
    model: Model = None,
    kind: Annotated[
        Literal["text", "jsonl", "html"] | None, Option("--format", help="[default: the output's ending, or text]")
    ] = None,
    output: Output = None,
    threshold: Annotated[float | None, Option(help="The score, 0 to 1, over which a segment is a difference.")] = None,
    allow: Annotated[int, Option(min=0, help="Differences to tolerate before the exit status is 1.")] = 0,
    markup: Annotated[str | None, Option(help="text, markdown, html or wikitext. [default: by the endings]")] = None,
    nli_model: NliModel = None,
    home: Home = None,
) -> None:
    """Report what each of two documents lacks. The exit status is 1 if they differ."""
    from .sync.folders import diff
    from .sync.report import Report
    from .views.reports import write_reports

    counts, faults = [], console.Faults()

    def reports() -> Iterator[Report]:
        options = {"markup": markup, "model": model, "home": home, "nli_model": nli_model}
        for report in diff(a, b, langs, system, threshold=threshold, **options):
            counts.append(len(report.differences))
            faults.note(report.error and InputError(report.error))
            yield report

    with console.destination(output, [a, b, model]) as file:
        write_reports(reports(), kind or console.format_of(output, ("text", "jsonl", "html")), file)
    faults.check("documents could not be read")
    raise typer.Exit(int(sum(counts) > allow))


@app.command()
def serve(
    host: str = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535)] = 8000,
    token: Annotated[str | None, Option(envvar="CLTE_TOKEN", help="A bearer token that requests must send.")] = None,
    system: Annotated[str | None, Option(help="The system for requests that name none. [default: hybrid]")] = None,
    model: Model = None,
    nli_model: NliModel = None,
    queue: Annotated[int, Option(min=1, help="Requests that may wait before status 429.")] = 256,
    workers: Workers = None,
    home: Home = None,
) -> None:
    """Serve the HTTP API and the web page."""
    from .classifier.comparer import Choice
    from .service.http.server import serve

    serve(host, port, Choice(system, model, home, nli_model=nli_model), token, queue, workers)


@index_app.command()
def download(
    lang: Lang,
    mirror: Annotated[str, Option(help="A site laid out as Wikimedia's.")] = "https://dumps.wikimedia.org",
    family: Annotated[str | None, Option(help="multistream or sharded. [default: the newer]")] = None,
    date: Annotated[str | None, Option(help="The dump's date, as YYYYMMDD. [default: the latest complete]")] = None,
    contact: Annotated[
        str | None,
        Option(envvar="CLTE_CONTACT", help="Your e-mail or site, for the User-Agent. Wikimedia asks for it."),
    ] = None,
    home: Home = None,
) -> None:
    """Download a Wikipedia dump, and print its folder. The same command resumes."""
    from .indexer.dumps.download import download_dump

    typer.echo(download_dump(lang, home=home, mirror=mirror, family=family, date=date, contact=contact))
    log.info("Next: clte index build %s", lang)


@index_app.command()
def build(
    lang: Lang,
    files: Dumps = None,
    name: Annotated[str | None, Option(help="[default: the language, which the matcher uses]")] = None,
    workers: Workers = None,
    vectors: Annotated[bool, Option(help="Make random-indexing vectors.")] = True,
    contexts: Annotated[str, Option(help="The vectors' contexts: windows or documents.")] = "windows",
    window: Annotated[int, Option(help="Words on each side in a window.")] = 5,
    vocabulary: Annotated[int, Option(help="The most words that get a vector.")] = 500_000,
    memory: Annotated[int, Option(min=200, metavar="MB", help="Bounds the workers and the vector step.")] = 2500,
    scheduler: Scheduler = None,
    home: Home = None,
) -> None:
    """Build a Lucene index and vectors. After a crash the same command resumes."""
    from .indexer.build import build_index
    from .indexer.vectors import VectorSettings

    settings = VectorSettings(contexts, window, vocabulary) if vectors else None
    options = {"name": name, "home": home, "workers": workers, "scheduler": scheduler, "memory_mb": memory}
    built = build_index(lang, files, vectors=settings, **options)
    words = f", vectors for {built['vectors']['words']:,} words" if built["vectors"] else ""
    typer.echo(f"Index {name or built['lang']}: {built['documents']:,} documents{words}.")


@index_app.command()
def extract(
    lang: Lang,
    files: Dumps = None,
    output: Output = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    home: Home = None,
) -> None:
    """Write the articles' prose as JSON lines."""
    from .indexer.dumps.extract import extract

    with console.destination(output, files or ()) as file:
        tally = extract(lang, files, file, workers=workers, scheduler=scheduler, home=home)
    log.info("Extracted %s articles.", f"{tally.documents:,}")


@index_app.command("list")
def list_indexes(home: Home = None, as_json: Json = False) -> None:
    """List the indexes."""
    from .indexer.index import index_info, index_names
    from .views.terminal import show, table

    found = [index_info(name, home) for name in index_names(home)]
    rows = [(i["name"], i["lang"], i["documents"], (i["vectors"] or {}).get("words", 0), i["built"]) for i in found]
    if as_json:
        write([json_line(found)])
    elif rows:
        show([table(("name", "language", "documents", "vectors", "built"), rows)])
    else:
        log.info("There is no index yet. Make one with `clte index build`.")


@index_app.command()
def info(name: str, home: Home = None, as_json: Json = False) -> None:
    """Show an index's manifest."""
    from .indexer.index import index_info
    from .views.terminal import facts_view, show

    manifest = index_info(name, home)
    write([json_line(manifest)]) if as_json else show(facts_view(manifest))


@index_app.command()
def term(
    name: str,
    word: str,
    limit: Annotated[int, Option(min=1, help="Windows and neighbours to show.")] = 10,
    home: Home = None,
    as_json: Json = False,
) -> None:
    """Show a word's df, idf, context windows and nearest neighbours."""
    from .indexer.index import WikiIndex
    from .views.terminal import show, term_view

    facts = WikiIndex(name, home).describe(word, limit)
    write([json_line(facts)]) if as_json else show(term_view(facts))


@lexicon_app.command()
def add(
    langs: LangPair,
    file: Annotated[Path, Argument(help="Two columns, ding, FreeDict TEI, or a dictd index.")],
    name: Annotated[str | None, Option(help="[default: the languages and the file's name]")] = None,
    home: Home = None,
) -> None:
    """Add a dictionary. It serves both directions."""
    from .matcher.lexicons.added import add_lexicon

    added = add_lexicon(langs, file, name=name, home=home)
    typer.echo(f"Lexicon {added['name']}: {added['entries']:,} entries.")


@lexicon_app.command()
def lookup(langs: LangPair, word: str, home: Home = None, as_json: Json = False) -> None:
    """Show the translations of a word or phrase."""
    from .matcher.lexicons.lexicon import Lexicon
    from .views.terminal import show, table

    found = Lexicon(langs, home).lookup(word)
    if as_json:
        write([json_line([asdict(one) for one in found])])
    elif found:
        show([table(("translation", "score", "from"), ((one.text, f"{one.score:.2f}", one.origin) for one in found))])
    else:
        log.info("No lexicon has %r. `clte lexicon add` adds a dictionary.", word)


@lexicon_app.command("list")
def list_lexicons(home: Home = None, as_json: Json = False) -> None:
    """List the lexicons in use."""
    from .matcher.lexicons.lexicon import list_lexicons
    from .views.terminal import show, table

    rows = list_lexicons(home)
    write([json_line(rows)]) if as_json else show([table(list(rows[0]), (list(row.values()) for row in rows))])


@lexicon_app.command()
def remove(name: Annotated[str, Argument(help="As `clte lexicon list` shows it.")], home: Home = None) -> None:
    """Remove an added dictionary."""
    from .matcher.lexicons.added import remove_lexicon

    remove_lexicon(name, home)


def main() -> None:
    """The entry point."""
    arguments = sys.argv[1:]
    console.run(lambda: app(console.spread(arguments) if "evaluate" in arguments[:3] else arguments, "clte"))


if __name__ == "__main__":
    main()
