"""`clte index`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ...views import console
from ...views.console import json_line, log, write
from .flags import Dumps, Json, Lang, Output, Scheduler, Workers
from .parsing import group


def download(
    lang: Lang,
    mirror: Annotated[str, Option(help="A site laid out as Wikimedia's.")] = "https://dumps.wikimedia.org",
    family: Annotated[str | None, Option(help="multistream or sharded. By default as before, or the newer.")] = None,
    date: Annotated[str | None, Option(help="The dump's date, as YYYYMMDD. By default the latest whole.")] = None,
    contact: Annotated[str | None, Option(envvar="CLTE_CONTACT", help="Your e-mail or site, for Wikimedia.")] = None,
) -> None:
    """Download a Wikipedia dump, and print its folder. The same command resumes."""
    from ...indexer.dumps.download import download_dump

    print(download_dump(lang, mirror=mirror, family=family, date=date, contact=contact))
    log.info("Next: clte index build %s", lang)


def build(
    lang: Lang,
    files: Dumps = None,
    name: Annotated[str | None, Option(help="By default the language, which the matcher uses.")] = None,
    workers: Workers = None,
    vectors: Annotated[bool, Option(help="Make random-indexing vectors.")] = True,
    contexts: Annotated[str, Option(help="The vectors' contexts: windows or documents.")] = "windows",
    window: Annotated[int, Option(help="Words on each side in a window.")] = 5,
    vocabulary: Annotated[int, Option(help="The most words that get a vector.")] = 500_000,
    memory: Annotated[int, Option(min=200, help="MB for the workers and the vectors.")] = 2500,
    scheduler: Scheduler = None,
) -> None:
    """Build a Lucene index and vectors. After a crash the same command resumes."""
    from ...indexer.build import build_index
    from ...indexer.vectors import VectorSettings

    settings = VectorSettings(contexts, window, vocabulary) if vectors else None
    machines = {"workers": workers, "scheduler": scheduler, "memory_mb": memory}
    built = build_index(lang, files or (), name=name, vectors=settings, **machines)
    words = f", vectors for {built['vectors']['words']:,} words" if built["vectors"] else ""
    print(f"Index {name or built['lang']}: {built['documents']:,} documents{words}.")


def add_documents(name: str, files: Annotated[list[Path], Argument(help="JSON lines, dumps or folders.")]) -> None:
    """Insert documents, each in the place of any with its id. Searches go on meanwhile."""
    from ...indexer.generations import add_documents

    counts = add_documents(name, files)
    print("Index {}: {added:,} added, {replaced:,} replaced; {documents:,} documents.".format(name, **counts))


def delete_documents(name: str, ids: list[str]) -> None:
    """Remove documents by their ids."""
    from ...indexer.generations import delete_documents

    print("Index {}: {deleted:,} deleted; {documents:,} documents.".format(name, **delete_documents(name, ids)))


def extract(
    lang: Lang, files: Dumps = None, output: Output = None, workers: Workers = None, scheduler: Scheduler = None
) -> None:
    """Write the articles' prose as JSON lines."""
    from ...indexer.dumps.extract import extract

    with console.destination(output) as file:
        tally = extract(lang, files or (), file, workers=workers, scheduler=scheduler)
    log.info("Extracted %s articles.", f"{tally.documents:,}")


def list_indexes(as_json: Json = False) -> None:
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


def info(name: str, as_json: Json = False) -> None:
    """Show an index's manifest."""
    from ...indexer.index import index_info
    from ...views.terminal import facts_view, show

    write([json_line(index_info(name))]) if as_json else show(facts_view(index_info(name)))


def term(
    name: str,
    word: str,
    limit: Annotated[int, Option(min=1, help="Windows and neighbours to show.")] = 10,
    as_json: Json = False,
) -> None:
    """Show a word's df, idf, context windows and nearest neighbours."""
    from ...indexer.index import WikiIndex
    from ...views.terminal import show, term_view

    facts = WikiIndex(name).describe(word, limit)
    write([json_line(facts)]) if as_json else show(term_view(facts))


_CHANGES = {"download": download, "build": build, "add": add_documents, "delete": delete_documents}
_VIEWS = {"extract": extract, "list": list_indexes, "info": info, "term": term}
GROUP = group("Download Wikipedia dumps, and build and inspect indexes.", **_CHANGES, **_VIEWS)
