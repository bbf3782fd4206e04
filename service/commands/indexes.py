"""`clte index`."""

from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter
from cyclopts.validators import Number

from ...views import console
from ...views.console import json_line, log, write
from .flags import POSITIVE, Dump, Json, Lang, Output, Scheduler, Workers

index_app = App("index", help="Download Wikipedia dumps, and build and inspect indexes.")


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
    from ...indexer.dumps.download import download_dump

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
    from ...indexer.build import build_index
    from ...indexer.vectors import VectorSettings

    settings = VectorSettings(contexts, window, vocabulary) if vectors else None
    built = build_index(
        lang, files, name=name, vectors=settings, workers=workers, scheduler=scheduler, memory_mb=memory
    )
    words = f", vectors for {built['vectors']['words']:,} words" if built["vectors"] else ""
    print(f"Index {name or built['lang']}: {built['documents']:,} documents{words}.")


@index_app.command(name="add")
def add_documents(name: str, /, *files: Annotated[Path, Parameter(help="JSON lines, dumps or folders.")]) -> None:
    """Insert documents, each in the place of any with its id. Searches go on meanwhile."""
    from ...indexer.generations import add_documents

    print(
        "Index {}: {added:,} added, {replaced:,} replaced; {documents:,} documents.".format(
            name, **add_documents(name, files)
        )
    )


@index_app.command(name="delete")
def delete_documents(name: str, /, *ids: Annotated[str, Parameter(required=True)]) -> None:
    """Remove documents by their ids."""
    from ...indexer.generations import delete_documents

    print("Index {}: {deleted:,} deleted; {documents:,} documents.".format(name, **delete_documents(name, ids)))


@index_app.command
def extract(
    lang: Lang, /, *files: Dump, output: Output = None, workers: Workers = None, scheduler: Scheduler = None
) -> None:
    """Write the articles' prose as JSON lines."""
    from ...indexer.dumps.extract import extract

    with console.destination(output, files) as file:
        tally = extract(lang, files, file, workers=workers, scheduler=scheduler)
    log.info("Extracted %s articles.", f"{tally.documents:,}")


@index_app.command(name="list")
def list_indexes(*, as_json: Json = False) -> None:
    """List the indexes."""
    from ...indexer.index import index_info, index_names
    from ...views.terminal import indexes_view, show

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
    from ...indexer.index import index_info
    from ...views.terminal import facts_view, show

    write([json_line(index_info(name))]) if as_json else show(facts_view(index_info(name)))


@index_app.command
def term(
    name: str,
    word: str,
    /,
    *,
    limit: Annotated[int, Parameter(validator=POSITIVE, help="Windows and neighbours to show.")] = 10,
    as_json: Json = False,
) -> None:
    """Show a word's df, idf, context windows and nearest neighbours."""
    from ...indexer.index import WikiIndex
    from ...views.terminal import show, term_view

    facts = WikiIndex(name).describe(word, limit)
    write([json_line(facts)]) if as_json else show(term_view(facts))
