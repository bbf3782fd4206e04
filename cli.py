"""The `clte` command. Each command imports what it needs, so that none pays for Java or torch unasked."""

import os
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from cyclopts import App, CycloptsError, Parameter
from cyclopts.validators import Number

from .errors import InputError
from .views import console
from .views.console import json_line, log, write


def _version() -> str:
    from importlib.metadata import version

    return f"clte {version('clte')}"


app = App(
    "clte",
    help="Do two texts in different languages say the same thing, and if not, which says more, and what?",
    help_format="plaintext",
    version=_version,
    default_parameter=Parameter(negative=(), allow_repeating=True, json_list=False),
    print_error=False,
    exit_on_error=False,
    result_action="return_value",
)
index_app = app.command(App("index", help="Download Wikipedia dumps, and build and inspect indexes."))
lexicon_app = app.command(App("lexicon", help="Add dictionaries and look words up."))
language_app = app.command(App("language", help="List the languages, and teach clte another from its index."))

_POSITIVE = Number(gte=1)
Words = Annotated[str, Parameter(allow_leading_hyphen=True)]
Lang = Annotated[str, Parameter(help="A language's code, as es.")]
LangPair = Annotated[str, Parameter(help="Two languages, as in es-en.")]
Langs = Annotated[str | None, Parameter(help="The two languages in order, as in es-en. Detected if left out.")]
QueryLangs = Annotated[str | None, Parameter(help="The query's language, then the index's, as in es-en; or only en.")]
Candidates = Annotated[
    list[str] | None, Parameter("--query-langs", consume_multiple=1, help="The languages that the query may be in.")
]
Fields = Annotated[
    list[str] | None, Parameter(consume_multiple=1, help="A server's fields, as title^2. By default contents.")
]
Json = Annotated[bool, Parameter("--json", help="Print JSON.")]
Output = Annotated[Path | None, Parameter(["--output", "-o"], help="A file to write instead of standard output.")]
System = Annotated[str | None, Parameter(help="hybrid (the default), lexical, celi-1 to celi-4, buap-1 to buap-5.")]
Model = Annotated[Path | None, Parameter(help="A model from `clte train`, instead of --system.")]
Translator = Annotated[str | None, Parameter(help="For buap: gloss (the default), columns, or a Hugging Face model.")]
NliModel = Annotated[str | None, Parameter(help="For hybrid: another entailment model's name or folder.")]
Scheduler = Annotated[str | None, Parameter(help="The address of a Dask scheduler to run the jobs on.")]
Workers = Annotated[int | None, Parameter(validator=_POSITIVE, help="Processes to use. By default, by the cores.")]
PairFile = Annotated[Path, Parameter(help="Labelled pairs: TSV, CSV, JSON lines or SemEval XML.")]
Dump = Annotated[Path, Parameter(help="Dumps, JSON lines or folders. By default the downloaded dump.")]
Index = Annotated[str, Parameter(help="An index's name, or the folder of a Pyserini index.")]
Source = Annotated[Path, Parameter(help="A document, a catalogue of strings, or a folder of them.")]
Translation = Annotated[Path, Parameter(help="Its translation, or another version of it.")]
Markup = Annotated[str | None, Parameter(help="text, markdown, rst, json and so on. By default the endings'.")]
Topics = Annotated[Path | None, Parameter(help="Lines of an id, a tab and a query; or TREC's or BEIR's topics.")]


@app.meta.default
def _with_home(
    *command: Annotated[str, Parameter(show=False, allow_leading_hyphen=True)],
    home: Annotated[
        Path | None, Parameter(help="The folder of indexes, packs and lexicons. By default CLTE_HOME.")
    ] = None,
) -> int | None:
    if home:
        os.environ["CLTE_HOME"] = str(home)
    return app(command)


@app.command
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
    from .classifier.comparer import compare

    verdict = compare(t1, t2, langs, system, model=model, translator=translator, nli_model=nli_model)
    if as_json:
        return write([json_line(verdict.to_dict())])
    from .views.terminal import show, verdict_view

    show(verdict_view(verdict, (t1, t2)))


@app.command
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
    from .classifier.comparer import Comparer
    from .classifier.formats.pair_files import read_pairs
    from .classifier.formats.verdict_files import FORMATS, format_verdicts
    from .runtime.progress import counted

    file, faults = read_pairs(pairs, langs, target=target), console.Faults()
    comparer = Comparer(file.langs, system, model=model, translator=translator, nli_model=nli_model)
    outcomes = counted(comparer.outcomes(file.pairs, workers=workers, scheduler=scheduler), "Judging", " pairs")
    noted = (faults.note(outcome[1], outcome[0].origin) or outcome for outcome in outcomes)
    write(
        format_verdicts(noted, kind or console.format_of(output, FORMATS), file.langs), output, [pairs, target, model]
    )
    faults.check("pairs could not be judged")


@app.command(name="filter")
def filter_rows(
    *files: Annotated[
        Path,
        Parameter(allow_leading_hyphen=True, help="A TSV file, or two with a text on each line; - is standard input."),
    ],
    langs: Langs = None,
    output: Annotated[
        list[Path] | None,
        Parameter(["--output", "-o"], help="For the rows that are kept: one TSV, or once for each file."),
    ] = None,
    rejected: Annotated[Path | None, Parameter(help="A TSV for the other rows, with their scores and reasons.")] = None,
    threshold: Annotated[float | None, Parameter(help="The least score, 0 to 1, of a row that is kept.")] = None,
    columns: Annotated[tuple[int, int], Parameter(validator=_POSITIVE, help="The two texts' columns in a TSV.")] = (
        1,
        2,
    ),
    system: Annotated[str | None, Parameter(help="lexical (the default), hybrid, or another.")] = None,
    model: Model = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Clean a parallel corpus. A row's score is the probability that its texts say the same."""
    from .classifier.comparer import Choice
    from .classifier.sieve import DEFAULT_THRESHOLD, filter_corpus
    from .views.terminal import sifting_summary

    kept, choice = output or [None], Choice(system or (None if model else "lexical"), model)
    if len(kept) not in (1, len(files)):
        raise InputError("Give -o once for a TSV, or once for each of two input files.")
    options = {"choice": choice, "columns": columns, "workers": workers, "scheduler": scheduler}
    with console.destinations([*kept, *filter(None, [rejected])], [*files, model]) as opened:
        least = DEFAULT_THRESHOLD if threshold is None else threshold
        tally = filter_corpus(files, opened[: len(kept)], rejected and opened[-1], langs, threshold=least, **options)
    log.info("%s", sifting_summary(tally))


@app.command
def train(
    *pairs: PairFile,
    system: Annotated[str, Parameter(help="hybrid, lexical, celi-1 to celi-4, or buap-1 to buap-5.")],
    output: Annotated[Path, Parameter(["--output", "-o"], help="The model's file.")],
    langs: Langs = None,
    translator: Translator = None,
    nli_model: NliModel = None,
) -> None:
    """Fit a system on labelled pairs."""
    from .classifier.experiments.training import train

    console.check_destination(output, pairs)
    model = train(pairs, system, langs, translator=translator, nli_model=nli_model)
    model.save(output)
    log.info("Fitted %s on %d distinct pairs: %s", model.system.name, len(model.fingerprints), output)


@app.command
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
    from .classifier.experiments.evaluation import evaluate, is_system_list, wrong_pairs
    from .views.plot import check_plot, save_plot
    from .views.terminal import evaluation_view, show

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


@app.command(name="query")
def translate_query(
    query: Words,
    /,
    *,
    langs: Annotated[str, Parameter(help="The query's language, then the documents', as in es-en; or only en.")],
    candidates: Candidates = None,
    kind: Annotated[Literal["json", "opensearch", "lucene"], Parameter("--format")] = "json",
    field: Fields = None,
) -> None:
    """Print a query's weighted translations, for your own search engine."""
    from .retrieval.translating import query as translated

    found = translated(query, langs, kind, field or (), candidates=candidates or ())
    write([f"{found}\n" if kind == "lucene" else json_line(found)])


@Parameter(name="*")
@dataclass(frozen=True)
class Server:
    """The flags for an OpenSearch server."""

    opensearch: Annotated[str | None, Parameter(help="The address of a server that has the index.")] = None
    field: Fields = None
    user: Annotated[str | None, Parameter(env_var="CLTE_OPENSEARCH_USER")] = None
    password: Annotated[str | None, Parameter(env_var="CLTE_OPENSEARCH_PASSWORD", allow_leading_hyphen=True)] = None
    ca_certs: Annotated[Path | None, Parameter(help="The certificate of the authority that signed the server's.")] = (
        None
    )
    insecure: Annotated[bool, Parameter(help="Do not check the server's certificate.")] = False
    timeout: Annotated[float, Parameter(validator=Number(gt=0), help="Seconds to wait for the server.")] = 30

    def searcher(self, index: str, langs: str, analyzer: str | None) -> Any:
        if not self.opensearch:
            from .retrieval.lucene import Searcher

            if self.field:
                raise InputError("--field goes with --opensearch.")
            return Searcher(index, langs, analyzer=analyzer)
        from .retrieval.opensearch import OpenSearchSearcher

        auth = (self.user, self.password or "") if self.user else None
        access = {"auth": auth, "ca_certs": self.ca_certs, "verify": not self.insecure, "timeout": self.timeout}
        return OpenSearchSearcher(self.opensearch, index, langs, self.field or (), **access)


def _search_langs(queries: Iterable[str], index: str | None, langs: str | None, candidates: list[str] | None) -> str:
    from .retrieval.lucene import search_langs
    from .retrieval.translating import query_langs

    if not langs and not index:
        raise InputError("A server does not record its documents' language. Give --langs es-en, or --langs en.")
    return (
        query_langs([*queries], langs, candidates or ())
        if langs
        else search_langs(queries, index or "", None, candidates or ())
    )


@app.command
def search(
    query: str | None = None,
    /,
    *,
    index: Index,
    topics: Topics = None,
    langs: QueryLangs = None,
    candidates: Candidates = None,
    k: Annotated[int | None, Parameter("-k", validator=_POSITIVE, help="Hits: 10, or 1000 with --topics.")] = None,
    offset: Annotated[int, Parameter(validator=Number(gte=0), help="Better hits to pass over.")] = 0,
    full_text: Annotated[bool, Parameter(help="Give each hit's whole text.")] = False,
    filters: Annotated[list[str] | None, Parameter("--filter", consume_multiple=1, help="FIELD=VALUE.")] = None,
    rerank: Annotated[bool, Parameter(help="Have --system read the best hits, and reorder them.")] = False,
    system: Annotated[Literal["hybrid", "lexical"], Parameter(help="For --rerank.")] = "hybrid",
    output: Output = None,
    analyzer: Annotated[
        str | None, Parameter(help="porter, krovetz, none, language, whitespace or lemmas. Recognised if left out.")
    ] = None,
    as_json: Json = False,
    server: Server | None = None,
) -> None:
    """Search an index with a query in another language. With --topics or -o, write a TREC run."""
    from .retrieval.engines import parsed_filters
    from .retrieval.runs import read_topics, search_run
    from .views.terminal import search_view, show

    is_run, server = bool(topics or (output and not as_json)), server or Server()
    if (query is None) == (topics is None) or (is_run and (as_json or offset or full_text)):
        raise InputError(
            "Give a QUERY or --topics, one of the two. --json, --offset and --full-text are not for a run."
        )
    queries = read_topics(topics) if topics else {"1": query or ""}
    searcher = server.searcher(
        index, _search_langs(queries.values(), None if server.opensearch else index, langs, candidates), analyzer
    )
    options = {"filters": parsed_filters(filters or ()), "rerank": system if rerank else None}
    if is_run:
        return write(search_run(searcher, queries, k or (1000 if topics else 10), **options), output, [topics])
    found = searcher.search(queries["1"], k or 10, offset=offset, full_text=full_text, **options)
    write([json_line(asdict(found))], output) if as_json else show(search_view(found))


@app.command
def rerank(
    run: Annotated[Path, Parameter(help="A TREC run.")],
    /,
    *,
    topics: Annotated[Path, Parameter(help="Lines of an id, a tab and a query.")],
    index: Index,
    langs: QueryLangs = None,
    output: Output = None,
) -> None:
    """Reorder a TREC run by how well each document covers its query."""
    from .retrieval.lucene import Searcher
    from .retrieval.runs import read_run, read_topics, rerank_run

    queries, ranked = read_topics(topics), read_run(run)
    searcher = Searcher(index, _search_langs(queries.values(), index, langs, None), analyzer="lemmas")
    write(rerank_run(searcher, ranked, queries), output, [run, topics])


@Parameter(name="*")
@dataclass(frozen=True)
class Checking:
    """The flags that diff and check share."""

    langs: Langs = None
    system: System = None
    model: Model = None
    kind: Annotated[
        Literal["text", "jsonl", "html", "github", "sarif", "junit", "markdown"] | None,
        Parameter("--format", help="By default the output's, or text."),
    ] = None
    output: Output = None
    threshold: Annotated[float | None, Parameter(help="The score, 0 to 1, over which a segment differs.")] = None
    allow: Annotated[int, Parameter(validator=Number(gte=0), help="Differences to tolerate with exit status 0.")] = 0
    baseline: Annotated[Path | None, Parameter(help="A file of accepted findings, which do not count.")] = None
    write_baseline: Annotated[Path | None, Parameter(help="Accept all that is found, into this file.")] = None
    glossary: Annotated[Path | None, Parameter(help="Required terms: CSV, TSV or TBX.")] = None
    ignore: Annotated[list[str] | None, Parameter(consume_multiple=1, help="Kinds of finding to leave out.")] = None
    also: Annotated[
        list[str] | None,
        Parameter(consume_multiple=1, help="link compares the targets of links, code the code blocks."),
    ] = None
    exclude: Annotated[list[str] | None, Parameter(consume_multiple=1, help="Patterns of paths to leave out.")] = None
    require_translation: Annotated[bool | None, Parameter(help="Count a page that is not translated.")] = None
    cache: Annotated[bool, Parameter(negative="--no-cache", help="Keep verdicts, and judge nothing twice.")] = True
    markup: Markup = None
    nli_model: NliModel = None

    def options(self) -> dict[str, Any]:
        """Those that the library takes, where they were given."""
        own = ("kind", "output", "allow", "write_baseline")
        given = {name: value for name, value in vars(self).items() if value is not None and name not in own}
        return given | ({"baseline": None} if self.write_baseline else {})

    def report(self, reports: Callable[..., Iterable[Any]], inputs: Iterable[Path | None]) -> int:
        from .views.reports.writing import write_reports

        read = [*inputs, self.model, self.glossary]
        console.check_destination(self.write_baseline, read)
        with console.destination(self.output, [*read, self.baseline, self.write_baseline]) as file:
            found, faults = write_reports(reports(**self.options()), self.kind, self.output, file, self.write_baseline)
        faults.check("documents could not be read")
        return int(found > self.allow)


@app.command
def diff(a: Source, b: Translation, /, *, flags: Checking | None = None) -> int:
    """Report what each of two documents, catalogues or folders lacks. The exit status is 1 if they differ."""
    from .sync.folders import diff

    return (flags or Checking()).report(partial(diff, a, b), [a, b])


@app.command
def check(
    *files: Annotated[
        Path, Parameter(help="PO, XLIFF or TMX files, or folders. By default all that the settings name.")
    ],
    config: Annotated[Path | None, Parameter(help="The settings. By default clte.toml or pyproject.toml.")] = None,
    flags: Checking | None = None,
) -> int:
    """Check translators' files, or a whole project. The exit status is 1 if something is found."""
    from .sync.project.check import check

    return (flags or Checking()).report(partial(check, files, config=config), [*files, config])


@app.command
def align(
    a: Source,
    b: Translation,
    /,
    *,
    langs: Langs = None,
    output: Annotated[
        Path | None, Parameter(["--output", "-o"], help="A .tmx or .tsv file. By default TSV is printed.")
    ] = None,
    system: System = None,
    model: Model = None,
    markup: Markup = None,
    nli_model: NliModel = None,
) -> None:
    """Write the sentences that correspond, each pair with the probability that it says the same."""
    from .sync.folders import diff
    from .views.reports.aligned import write_aligned

    with console.destination(output, [a, b, model]) as file:
        faults = write_aligned(diff(a, b, langs, system, model=model, markup=markup, nli_model=nli_model), output, file)
    faults.check("documents could not be read")


@app.command
def serve(
    *,
    host: str = "127.0.0.1",
    port: Annotated[int, Parameter(validator=Number(gte=0, lte=65535))] = 8000,
    token: Annotated[
        str | None, Parameter(env_var="CLTE_TOKEN", allow_leading_hyphen=True, help="A bearer token to ask for.")
    ] = None,
    system: Annotated[str | None, Parameter(help="The system for requests that name none. By default hybrid.")] = None,
    model: Model = None,
    nli_model: NliModel = None,
    queue: Annotated[int, Parameter(validator=_POSITIVE, help="Requests that may wait before status 429.")] = 256,
    workers: Workers = None,
) -> None:
    """Serve the HTTP API and the web page."""
    from .classifier.comparer import Choice
    from .service.http.server import serve

    serve(host, port, Choice(system, model, nli_model=nli_model), token, queue, workers)


@index_app.command
def download(
    lang: Lang,
    /,
    *,
    mirror: Annotated[str, Parameter(help="A site laid out as Wikimedia's.")] = "https://dumps.wikimedia.org",
    family: Annotated[str | None, Parameter(help="multistream or sharded. By default as before, or the newer.")] = None,
    date: Annotated[str | None, Parameter(help="The dump's date, as YYYYMMDD. By default the latest whole.")] = None,
    contact: Annotated[
        str | None, Parameter(env_var="CLTE_CONTACT", help="Your e-mail or site, which Wikimedia asks for.")
    ] = None,
) -> None:
    """Download a Wikipedia dump, and print its folder. The same command resumes."""
    from .indexer.dumps.download import download_dump

    print(download_dump(lang, mirror=mirror, family=family, date=date, contact=contact))
    log.info("Next: clte index build %s", lang)


@index_app.command
def build(
    lang: Lang,
    /,
    *files: Dump,
    name: Annotated[str | None, Parameter(help="By default the language, which the matcher uses.")] = None,
    workers: Workers = None,
    vectors: Annotated[bool, Parameter(negative="--no-vectors", help="Make random-indexing vectors.")] = True,
    contexts: Annotated[str, Parameter(help="The vectors' contexts: windows or documents.")] = "windows",
    window: Annotated[int, Parameter(help="Words on each side in a window.")] = 5,
    vocabulary: Annotated[int, Parameter(help="The most words that get a vector.")] = 500_000,
    memory: Annotated[int, Parameter(validator=Number(gte=200), help="MB for the workers and the vectors.")] = 2500,
    scheduler: Scheduler = None,
) -> None:
    """Build a Lucene index and vectors. After a crash the same command resumes."""
    from .indexer.build import build_index
    from .indexer.vectors import VectorSettings

    settings = VectorSettings(contexts, window, vocabulary) if vectors else None
    built = build_index(
        lang, files, name=name, vectors=settings, workers=workers, scheduler=scheduler, memory_mb=memory
    )
    words = f", vectors for {built['vectors']['words']:,} words" if built["vectors"] else ""
    print(f"Index {name or built['lang']}: {built['documents']:,} documents{words}.")


@index_app.command(name="add")
def add_documents(name: str, /, *files: Annotated[Path, Parameter(help="JSON lines, dumps or folders.")]) -> None:
    """Insert documents, each in the place of any with its id. Searches go on meanwhile."""
    from .indexer.generations import add_documents

    print(
        "Index {}: {added:,} added, {replaced:,} replaced; {documents:,} documents.".format(
            name, **add_documents(name, files)
        )
    )


@index_app.command(name="delete")
def delete_documents(name: str, /, *ids: Annotated[str, Parameter(required=True)]) -> None:
    """Remove documents by their ids."""
    from .indexer.generations import delete_documents

    print("Index {}: {deleted:,} deleted; {documents:,} documents.".format(name, **delete_documents(name, ids)))


@index_app.command
def extract(
    lang: Lang, /, *files: Dump, output: Output = None, workers: Workers = None, scheduler: Scheduler = None
) -> None:
    """Write the articles' prose as JSON lines."""
    from .indexer.dumps.extract import extract

    with console.destination(output, files) as file:
        tally = extract(lang, files, file, workers=workers, scheduler=scheduler)
    log.info("Extracted %s articles.", f"{tally.documents:,}")


@index_app.command(name="list")
def list_indexes(*, as_json: Json = False) -> None:
    """List the indexes."""
    from .indexer.index import index_info, index_names
    from .views.terminal import indexes_view, show

    found = [index_info(name) for name in index_names()]
    if as_json:
        write([json_line(found)])
    elif found:
        show(indexes_view(found))
    else:
        log.info("There is no index yet. Make one with `clte index build`.")


@index_app.command
def info(name: str, /, *, as_json: Json = False) -> None:
    """Show an index's manifest."""
    from .indexer.index import index_info
    from .views.terminal import facts_view, show

    write([json_line(index_info(name))]) if as_json else show(facts_view(index_info(name)))


@index_app.command
def term(
    name: str,
    word: str,
    /,
    *,
    limit: Annotated[int, Parameter(validator=_POSITIVE, help="Windows and neighbours to show.")] = 10,
    as_json: Json = False,
) -> None:
    """Show a word's df, idf, context windows and nearest neighbours."""
    from .indexer.index import WikiIndex
    from .views.terminal import show, term_view

    facts = WikiIndex(name).describe(word, limit)
    write([json_line(facts)]) if as_json else show(term_view(facts))


@lexicon_app.command
def add(
    langs: LangPair,
    file: Annotated[Path, Parameter(help="Two columns, ding, FreeDict TEI, or a dictd index.")],
    /,
    *,
    name: Annotated[str | None, Parameter(help="By default the languages and the file's name.")] = None,
) -> None:
    """Add a dictionary. It serves both directions."""
    from .matcher.lexicons.added import add_lexicon

    added = add_lexicon(langs, file, name=name)
    print(f"Lexicon {added['name']}: {added['entries']:,} entries.")


@lexicon_app.command
def lookup(langs: LangPair, word: str, /, *, as_json: Json = False) -> None:
    """Show the translations of a word or phrase."""
    from .matcher.lexicons.lexicon import Lexicon
    from .views.terminal import show, table

    found = Lexicon(langs).lookup(word)
    if as_json:
        write([json_line([asdict(one) for one in found])])
    elif found:
        show([table(("translation", "score", "from"), ((one.text, f"{one.score:.2f}", one.origin) for one in found))])
    else:
        log.info("No lexicon has %r. `clte lexicon add` adds a dictionary.", word)


@lexicon_app.command(name="list")
def list_lexicons(*, as_json: Json = False) -> None:
    """List the lexicons in use."""
    from .matcher.lexicons.lexicon import list_lexicons
    from .views.terminal import rows_view, show

    write([json_line(list_lexicons())]) if as_json else show(rows_view(list_lexicons()))


@lexicon_app.command
def remove(name: Annotated[str, Parameter(help="As `clte lexicon list` shows it.")], /) -> None:
    """Remove an added dictionary."""
    from .matcher.lexicons.added import remove_lexicon

    remove_lexicon(name)


@language_app.command(name="list")
def list_languages(*, as_json: Json = False) -> None:
    """Show what each language has, and how well `lexical` measured with it."""
    from .matcher.packs.store import list_languages
    from .views.terminal import languages_view, show

    write([json_line(list_languages())]) if as_json else show(languages_view(list_languages()))


@language_app.command(name="build")
def build_language(
    lang: Lang, /, *, index: Annotated[str | None, Parameter(help="By default the language's own.")] = None
) -> None:
    """Make a language's pack from an index. After a crash the same command resumes."""
    from .matcher.packs.building import build_language

    built = build_language(lang, index)
    print(f"Pack {built['lang']}: {built['words']:,} words, {built['new_words']:,} of them from the index.")


@language_app.command(name="remove")
def remove_language(lang: Lang, /) -> None:
    """Remove a pack that was built. A built-in language goes back to its own."""
    from .matcher.packs.store import remove_language

    remove_language(lang)


def _parse_and_run() -> int | None:
    try:
        return app.meta()
    except CycloptsError as error:
        raise InputError(f"{str(error).strip()} --help lists the options.") from error


def main() -> None:
    """The entry point."""
    console.run(_parse_and_run)


if __name__ == "__main__":
    main()
