"""The `clte` command. Each command imports what it needs, so that none pays for Java or torch unasked."""

import re
import sys
from typing import Annotated

from typer import Exit, Option, TyperException
from typer.main import get_command

from .errors import InputError
from .service.commands import articles, documents, indexes, languages, memories, pairs, searching
from .service.commands.flags import Model, NliModel, Workers
from .service.commands.parsing import group
from .views import console


def serve(
    host: str = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535)] = 8000,
    token: Annotated[str | None, Option(envvar="CLTE_TOKEN", help="Beyond loopback one is made by default.")] = None,
    allow_host: Annotated[list[str] | None, Option(help="On loopback, the names that a proxy serves it by.")] = None,
    system: Annotated[str | None, Option(help="The system for requests that name none. By default hybrid.")] = None,
    model: Model = None,
    nli_model: NliModel = None,
    queue: Annotated[int, Option(min=1, help="Requests that may wait before status 429.")] = 256,
    workers: Workers = None,
) -> None:
    """Serve the HTTP API and the web page."""
    from .classifier.comparer import Choice
    from .service.http.server import serve

    serve(host, port, Choice(system, model, nli_model=nli_model), token, queue, workers, allow_host or ())


app = group(
    "Do two texts in different languages say the same thing, and if not, which says more, and what?",
    **pairs.COMMANDS | documents.COMMANDS | articles.COMMANDS | searching.COMMANDS,
    serve=serve,
    index=indexes.GROUP,
    memory=memories.GROUP,
    lexicon=languages.LEXICON,
    language=languages.LANGUAGE,
)


def invoke(words: list[str]) -> int:
    """Run a command line, and give its exit status. Typer's own runner would give a broken pipe the status 1."""
    command = get_command(app)
    try:
        with command.make_context("clte", words) as context:
            return command.invoke(context) or 0
    except Exit as stop:
        return stop.exit_code
    except TyperException as error:
        message = " ".join(error.format_message().replace("Value error, ", "").split())
        message = re.sub(r"\.? \(Possible options: (.*)\)$", r". Did you mean \1?", message)
        raise InputError(f"{message.rstrip('.')}. --help lists the options.".replace("?.", "?")) from error


def main() -> None:
    """The entry point."""
    console.run(lambda: invoke(sys.argv[1:]))


if __name__ == "__main__":
    main()
