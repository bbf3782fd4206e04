"""`clte memory build`: a memory from whatever files hold translations."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ...classifier.labels import BIDIRECTIONAL, label_number
from ...errors import InputError, LanguageError
from ...files.storage import StrPath, several
from ...files.text import open_bytes, plain_suffix
from ...indexer.aligned import Entry
from ...language.codes import language_pair
from ...matcher.memories.memory import Memory
from ...matcher.memories.store import memory_folder, sound, write_memory
from ..entries import by_languages
from ..folders import compared
from ..formats import LARGEST_MEMORY, is_translators_file, markup_of, read_content
from ..project.options import Options
from ..project.patterns import files_in
from ..project.plan import plan_of
from ..readers.translations import read_messages, read_pairs
from ..report import Report
from .gathering import entries_of, gatherer
from .keeping import gathered

_log = logging.getLogger(__name__)
_TABLES = (".tsv", ".csv", ".jsonl")
Rows = Iterator[tuple[str, Entry]]


def _of_reports(reports: Iterable[Report]) -> Rows:
    for report in reports:
        if report.error:
            raise InputError(report.error)
        for warning in report.warnings:
            _log.warning("Warning: %s It is left out.", warning)
        yield from entries_of(report)


def _is_wanted(codes: Sequence[str], langs: str | None) -> bool:
    return not langs or {*codes} == {*language_pair(langs)}


def _languages(path: Path, langs: str | None) -> list[str | None]:
    """Those to read a translators' file in. `langs` chooses among its own, and stands in only where it names none."""
    own = by_languages(read_content(path, LARGEST_MEMORY), path, None) if langs else {None: []}
    return [one or langs for one in own if not one or _is_wanted(one.split("-"), langs)]


def _of_a_project(paths: Sequence[Path], config: Path | None, langs: str | None, home: StrPath | None) -> Rows:
    plan = plan_of(paths, None, config, {"home": home, "memory": False})
    jobs = [job for job in plan.jobs if _is_wanted(job.codes, langs)]
    yield from _of_reports(gathered(plan._replace(jobs=jobs, paths=[]), None))
    for path in plan.paths:
        for own in _languages(path, langs):
            yield from _of_reports(gathered(plan._replace(jobs=[], paths=[path]), own))


def _of_tmx(path: Path, langs: str | None) -> Rows:
    """One may be far larger than a file that is checked, and is not held in memory."""
    with open_bytes(path) as file:
        for one in read_messages(file, str(path), ".tmx", langs):
            try:
                own = "-".join(language_pair(langs or one.langs or ""))
            except LanguageError:
                yield "", Entry("", "")
            else:
                yield own, Entry(one.sources[0].text, one.targets[0].text, str(path))


def _of_rows(path: Path, target: Path | None, langs: str | None) -> Rows:
    """A pair that is labelled as different is none to go by."""
    file, origin = read_pairs(path, langs, target=target), str(target or path)
    for one in (one for one in file.pairs if label_number(one.label or "") in (None, BIDIRECTIONAL)):
        yield file.langs, Entry("", "") if one.fault else Entry(one.t1, one.t2, origin)


def _line_count(path: Path) -> int:
    with open_bytes(path) as file:
        return sum(1 for _ in file)


def _of_two(a: Path, b: Path, langs: str | None, home: StrPath | None) -> Rows:
    """Two files of plain text are a corpus if they have as many lines, and else documents."""
    markups = {markup_of(a), markup_of(b)}
    if (
        a.is_file()
        and b.is_file()
        and markups <= {None, "text"}
        and (None in markups or _line_count(a) == _line_count(b))
    ):
        return _of_rows(a, b, langs)
    return _of_reports(compared(gatherer(Options(home=home)), a, b, langs))


def _holds_both(path: Path) -> bool:
    if not path.exists() and str(path) != "-":
        raise InputError(f"{path}: there is no such file or folder.")
    if path.is_dir():
        return any(map(is_translators_file, files_in(path)))
    return is_translators_file(path) or plain_suffix(path) in (*_TABLES, ".toml") or str(path) == "-"


def _rows(paths: Sequence[Path], langs: str | None, home: StrPath | None) -> Rows:
    halves = [path for path in paths if not _holds_both(path)]
    if len(halves) % 2:
        raise InputError(f"{halves[-1]} has one language. Name each source and then its translation.")
    yield from () if paths else _of_a_project((), None, langs, home)
    for a, b in zip(halves[::2], halves[1::2]):
        yield from _of_two(a, b, langs, home)
    for path in (one for one in paths if one not in halves):
        ending = "" if path.is_dir() else plain_suffix(path)
        if ending == ".tmx":
            yield from _of_tmx(path, langs)
        elif ending in _TABLES or str(path) == "-":
            yield from _of_rows(path, None, langs)
        else:
            yield from _of_a_project(*(((), path) if ending == ".toml" else ([path], None)), langs, home)


def _some(rows: Rows) -> Rows:
    if not (first := next(rows, None)):
        raise InputError("The files hold no finished translation, so no memory is made.")
    yield first
    yield from rows


def build_memory(
    name: str, files: StrPath | Iterable[StrPath] = (), langs: str | None = None, *, home: StrPath | None = None
) -> Memory:
    """Make the memory hold the translations of these files, or without any, of all that the settings name.

    A file that has one language is followed by its translation. An earlier memory of this name stays until all is done.
    """
    left_out = Counter[str]()
    write_memory(memory_folder(name, home), _some(sound(_rows(list(map(Path, several(files))), langs, home), left_out)))
    if left_out["bad"]:
        _log.warning(
            "Warning: pairs left out as empty, too long, unreadable or in no known language: %s.",
            f"{left_out['bad']:,}",
        )
    return Memory(name, home)
