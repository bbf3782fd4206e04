"""The command line's streams: results on standard output or in a file, all else on standard error."""

import errno
import gc
import io
import json
import logging
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from ..errors import ClteError, InputError
from ..files.ledger import is_standard_output
from ..files.outputs import output_file, together
from ..files.text import compressing, plain_suffix
from ..runtime.progress import shown
from ..runtime.workers import collect_seldom

CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9b]")
"""Characters in users' text that a terminal would obey."""
log = logging.getLogger("clte")
_MOST_WARNINGS = 5


@contextmanager
def destination(path: Path | None) -> Iterator[IO[bytes]]:
    """Standard output, or a file that appears only when it is whole, together with those that the block writes."""
    if not path or is_standard_output(path):
        with together():
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        return
    with output_file(path) as draft, draft.open("ab") as plain, compressing(plain, path) as file:
        yield file


@contextmanager
def destinations(paths: Sequence[Path | None]) -> Iterator[list[IO[bytes]]]:
    """Several, of which none appears unless all do."""
    with ExitStack() as stack:
        yield [stack.enter_context(destination(path)) for path in paths]


def write(pieces: Iterable[str], path: Path | None = None) -> None:
    """Write text as UTF-8."""
    with destination(path) as file:
        for piece in pieces:
            file.write(piece.encode(errors="backslashreplace"))


def json_line(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False) + "\n"


def format_of(path: Path | None, formats: Sequence[str]) -> str:
    """The format that an output's ending names, or else the first."""
    ending = plain_suffix(path)[1:] if path else ""
    return ending if ending in formats else formats[0]


class Faults:
    """Bad items of a batch. Each is reported as it comes, and together they fail the command at its end."""

    def __init__(self) -> None:
        self._bad = self._seen = self._warned = 0

    def note(self, result: object, origin: str | None = None) -> None:
        self._seen += 1
        if isinstance(result, ClteError):
            self._bad += 1
            log.warning("%s", result)
        for warning in getattr(result, "warnings", None) or ():
            self._warned += 1
            if self._warned <= _MOST_WARNINGS:
                more = " Further ones are only in the JSON output." if self._warned == _MOST_WARNINGS else ""
                log.warning("Warning: %s%s%s", f"{origin}: " if origin else "", warning, more)

    def check(self, what: str) -> None:
        if self._bad:
            raise InputError(f"{self._bad:,} of {self._seen:,} {what}. The output has the others.")


def run(command: Callable[[], int]) -> None:
    """Run a command and exit with its status. A problem that the user can mend is one message and status 2."""
    handler = logging.StreamHandler()
    handler.addFilter(lambda record: not vars(record).update(msg=CONTROL.sub("�", record.getMessage()), args=()))
    log.handlers, log.propagate = [handler], False
    log.setLevel(logging.INFO)
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    shown.set(True)
    collect_seldom()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        status = command()
        if sys.stdout:
            sys.stdout.flush()
        sys.exit(status)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # the reader has had enough, as `head` does; the status is the shell's for that
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except ClteError as error:
        log.error("Error: %s", error)
        sys.exit(2)
    except OSError as error:
        remedy = "Free some space and run the same command." if error.errno == errno.ENOSPC else "Check the path."
        log.error("Error: %s%s. %s", f"{error.filename}: " if error.filename else "", error.strerror or error, remedy)
        sys.exit(2)
    finally:
        gc.freeze()  # Python's last search for cycles would take a tenth of a short command's time
