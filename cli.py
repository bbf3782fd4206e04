"""The `clte` command. Each command imports what it needs, so that none pays for Java or torch unasked."""

import os
from pathlib import Path
from typing import Annotated

from cyclopts import App, CycloptsError, Parameter
from cyclopts.validators import Number

from .errors import InputError
from .service.commands import documents, indexes, languages, pairs, searching
from .service.commands.flags import POSITIVE, Model, NliModel, Workers
from .views import console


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
app.command(pairs.filter_rows, name="filter")
app.command(searching.translate_query, name="query")
for _command in (
    *(pairs.compare, pairs.classify, pairs.train, pairs.evaluate, searching.search, searching.rerank),
    *(documents.diff, documents.check, documents.align),
    *(indexes.index_app, languages.lexicon_app, languages.language_app),
):
    app.command(_command)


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
    queue: Annotated[int, Parameter(validator=POSITIVE, help="Requests that may wait before status 429.")] = 256,
    workers: Workers = None,
) -> None:
    """Serve the HTTP API and the web page."""
    from .classifier.comparer import Choice
    from .service.http.server import serve

    serve(host, port, Choice(system, model, nli_model=nli_model), token, queue, workers)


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
