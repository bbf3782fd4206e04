"""A report on files that were sent, as a stream of its progress and then its result."""

import asyncio
import json
import os
import tempfile
import threading
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import Any

from starlette.responses import Response, StreamingResponse

from ...classifier.comparer import Choice
from ...classifier.formats.pair_files import TRANSLATION_SUFFIXES
from ...errors import ClteError, InputError, LanguageError, UnavailableError
from ...files.text import plain_suffix
from ...language.codes import PIVOT, language_pair
from ...language.detect import detect_pair
from ...runtime.progress import listening
from ...sync.checker import Checker
from ...sync.folders import diff
from ...sync.memories.keeping import file_memory
from ...sync.project.options import Options
from ...sync.readers.translations import read_messages
from ...sync.report import Report
from ...views.reports.notices import summary
from ...views.reports.page import html_report
from .lanes import Lane
from .refusals import Refusal
from .schemas import ReportBody, chosen_languages


class _AbandonedError(Exception):
    """Nobody waits for the report any more."""


def _pairs_in(path: Path, given: tuple[str | None, str | None]) -> Iterator[str]:
    """The pairs of languages in a translators' file, where one side is given: the other is declared, or detected."""
    with path.open("rb") as file:
        messages = list(read_messages(file, str(path), plain_suffix(path), None))
    first, second = (" ".join(t.text for m in messages for t in (m.sources, m.targets)[side]) for side in (0, 1))
    for declared in {message.langs for message in messages}:
        source, target = language_pair(declared) if declared else (None, None)
        if declared and (given[0] == target or given[1] == source):  # a TMX file may be read either way
            source, target = target, source
        known = given[0] or source, given[1] or target
        yield "-".join(detect_pair(first, second, ("the source", "the translation"), known))


def _of_a_file(path: Path, langs: str | None, options: Options) -> list[Report]:
    """Its memory is deleted with it."""
    if (checker := Checker(options)).wants_memory:
        checker.remember({str(path): file_memory(path.parents[1] / f"memory-{langs}", path, langs, options)})
    return list(checker.translations(path, langs))


def _reports(paths: list[Path], langs: str | None, choice: Choice) -> list[Report]:
    """Users' texts are not kept, so there is no cache. A third file is the source's earlier version."""
    options: dict[str, Any] = {name: getattr(choice, name) for name in ("model", "home", "nli_model")}
    checker, given = Checker(Options(choice.system, cache=False, **options)), chosen_languages(langs)
    if len(paths) > 1:
        if not all(given):
            first, second = (checker.read(path, PIVOT).prose for path in paths[:2])
            langs = "-".join(detect_pair(first, second, (str(paths[0]), str(paths[1])), given))
        options["was"] = paths[2] if paths[2:] else None
        return list(diff(paths[0], paths[1], langs, choice.system, cache=False, allow_empty=True, **options))
    if plain_suffix(paths[0]) not in TRANSLATION_SUFFIXES:
        raise InputError(f"{paths[0].name} is no PO, XLIFF, TMX, Qt or .xcstrings file. Add its translation.")
    pairs = [langs] if all(given) else sorted({*_pairs_in(paths[0], given)}) if any(given) else [None]
    return [report for pair in pairs for report in _of_a_file(paths[0], pair, checker.options)]


def _without_folders(content: Any, paths: list[Path]) -> Any:
    """JSON's types, in which the files have only the names that they were sent with."""
    text = json.dumps(content)
    for path in paths:
        text = text.replace(json.dumps(f"{path.parent}{os.sep}").strip('"'), "")
    return json.loads(text)


def _result(body: ReportBody, choice: Choice) -> dict[str, Any]:
    if body.was and len(body.files) < 2:
        return Refusal(422, "An earlier version goes with a source and its translation. Give both.", "was").content
    with tempfile.TemporaryDirectory() as folder:
        files = [*body.files, body.was] if body.was else body.files
        paths = [Path(folder, side, file.name) for side, file in zip("ABC", files)]
        for path, file in zip(paths, files):
            path.parent.mkdir()
            path.write_bytes(file.content)
        try:
            found = _reports(paths, body.langs, choice)
        except ClteError as error:
            field = "langs" if isinstance(error, LanguageError) else "files"
            cause = _without_folders(str(error), paths)
            return Refusal(422, cause, "system" if isinstance(error, UnavailableError) else field).content
    found = [Report.from_dict(_without_folders(one.to_dict(marks=True), paths)) for one in found]
    facts = {"summary": summary(found), "warnings": [warning for one in found for warning in one.warnings]}
    return facts | {"reports": [one.to_dict() for one in found], "html": "".join(html_report(found))}


def streamed_report(lane: Lane, body: ReportBody, choice: Choice) -> Response:
    """JSON lines. The work stops when the client leaves."""
    loop, events, is_left = asyncio.get_running_loop(), asyncio.Queue[dict[str, Any] | None](), threading.Event()

    def advanced(done: int, total: int | None) -> None:
        if is_left.is_set():
            raise _AbandonedError
        if total and done % (total // 100 + 1) == 0:
            loop.call_soon_threadsafe(events.put_nowait, {"done": done, "total": total})

    def work() -> dict[str, Any]:
        try:
            with listening(advanced):
                return _result(body, choice)
        except _AbandonedError:
            return {}

    async def lines() -> AsyncIterator[str]:
        try:
            while event := await events.get():
                yield json.dumps(event) + "\n"
            yield json.dumps(await result) + "\n"
        finally:
            is_left.set()

    result = lane.submit(work)
    result.add_done_callback(lambda _: events.put_nowait(None))
    return StreamingResponse(lines(), media_type="application/x-ndjson")
