"""The files of a run: those that are named, or all that a project's settings name."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import InputError
from ...files.storage import StrPath, several
from ...files.text import plain_suffix
from ...language.codes import language_code
from ...matcher.packs.store import language_codes, require_pack
from ..checker import Checker, Files
from ..edits.earlier import History
from ..formats import is_translators_file
from ..report import Report
from .coverage import LeftOut
from .options import Options
from .patterns import Layout, files_in, is_excluded, matching, note_search
from .settings import Settings, read_settings

_ADDED_TO = ("ignore", "also", "exclude")


class Page(NamedTuple):
    """`path` and `source` are where the translation and its source are, or would be. `files` are those that exist."""

    path: str
    source: Path
    files: Files


class Job(NamedTuple):
    """The pages of one language, whose name is as the paths spell it."""

    language: str
    codes: tuple[str, str]
    pages: list[Page]


class Plan(NamedTuple):
    """`paths` are translators' files."""

    settings: Settings
    checker: Checker
    jobs: list[Job]
    paths: list[Path]
    left_out: LeftOut

    def groups(self) -> Iterator[Sequence[str | Path]]:
        """The run's files, in groups that lie together. Sources come first."""
        yield from ([page.source for page in job.pages] for job in self.jobs)
        yield from ([page.path for page in job.pages] for job in self.jobs)
        yield self.paths

    def folder(self) -> Path:
        """One that is in the sources' repository."""
        sources = (page.files[0] for job in self.jobs for page in job.pages)
        return next((file.resolve().parent for file in chain(sources, self.paths) if file), self.settings.root)


def _options(settings: Settings, given: Mapping[str, Any]) -> Options:
    """What is given replaces a setting, or adds to a list."""
    stored = Options(**settings.options)
    found: dict[str, Any] = {"system": None, "model": None} if {"system", "model"} & given.keys() else {}
    found |= {**given, **{name: [*getattr(stored, name), *several(given.get(name, ()))] for name in _ADDED_TO}}
    return replace(stored, **found)


def _jobs(settings: Settings, own: Mapping[str, Any], options: Options, left_out: LeftOut) -> Iterator[Job]:
    try:
        layout = Layout(settings.root, own["source"], own["translations"], language_codes(options.home))
        source, sources = (
            language_code(own.get("source_lang") or layout.source_lang),
            layout.sources(),
        )
        languages = layout.languages(own.get("languages", ()), source)
    except InputError as error:
        raise type(error)(f"{settings.path}: {error}") from error
    left_out["no pack"] += [] if own.get("languages") else layout.without_packs()
    unnamed = sorted({name for name, path in layout.unnamed() if not is_excluded([path], options.exclude)})
    left_out["no language"] += [] if own.get("languages") else unnamed
    if not sources or not (languages or layout.without_packs()):
        name = "translations" if sources else "source"
        remedy = "Paths start at that file's folder."
        if sources and unnamed:
            remedy = f"In the place of {{lang}} write a code such as es or pt-BR, not {unnamed[0]}."
        raise InputError(f"{settings.path}: no document matches `{name}`, {own[name]}. {remedy}")
    for path in layout.others(languages):
        left_out["excluded" if is_excluded([path], options.exclude) else "other ending"].append(path)
    for name, code in languages.items():
        require_pack(code, options.home)
        translations, pages = layout.translations.get(name, {}), []
        for parts in sorted(sources | translations):
            files = sources.get(parts), translations.get(parts)
            path, place = (
                (files[1] or layout.expected(name, parts)).as_posix(),
                files[0] or layout.expected(None, parts),
            )
            if is_excluded([path, files[0].as_posix() if files[0] else path], options.exclude):
                left_out["excluded"].append(path)
            else:
                pages.append(Page(path, place, files))
        yield Job(name, (source, code), pages)


def _translators_files(path: Path, options: Options, left_out: LeftOut) -> Iterator[Path]:
    if not path.exists():
        raise InputError(f"{path}: there is no such file or folder.")
    if path.is_dir():
        note_search(path, is_translators_file)
    files = list(files_in(path)) if path.is_dir() else [path]
    is_script = not path.is_dir() and plain_suffix(path) == ".ts"  # a hook or a pattern cannot tell it from Qt's
    if not is_script and not any(map(is_translators_file, files)):
        raise InputError(
            f"{path} {'holds' if path.is_dir() else 'is'} no PO, XLIFF, TMX, Qt or .xcstrings file. "
            "For a source and its translation in two files, run `clte diff A B`."
        )
    for one in files:
        if is_excluded([one.as_posix()], options.exclude):
            left_out["excluded"].append(str(one))
        elif is_translators_file(one):
            yield one
        else:
            left_out["not Qt" if plain_suffix(one) == ".ts" else "other ending"].append(str(one))


def _matched(settings: Settings, pattern: str) -> list[Path]:
    if not (found := [path for _, path in matching(settings.root, pattern.removeprefix("./"))]):
        raise InputError(f"{settings.path}: no file matches `files`, {pattern}. Paths start at that file's folder.")
    return found


def page_report(plan: Plan, job: Job, page: Page, judged: Callable[[Job, Page], Report]) -> Report:
    """One that cannot be read gets a report with an `error`."""
    try:
        return judged(job, page)
    except InputError as error:
        return plan.checker.failed(page.path, page.files, "-".join(job.codes), error)


def file_reports(
    plan: Plan, paths: Sequence[Path], langs: str | None, history: Callable[[Path], History]
) -> Iterator[Report]:
    """On translators' files. Among several, one that cannot be read gets a report with an `error`."""
    for path in paths:
        try:
            yield from plan.checker.translations(path, langs, plan.left_out, history(path))
        except InputError as error:
            if len(plan.paths) == 1:
                raise
            yield plan.checker.failed(str(path), (path, path), langs or "", error)


def plan_of(given: Sequence[Path], langs: str | None, config: StrPath | None, options: Mapping[str, Any]) -> Plan:
    """For translators' files, or folders of them; or without any, for all that the settings name."""
    settings = read_settings(config)
    if not given and not settings.sets and not settings.files:
        raise InputError(
            "There is nothing to check. Name PO, XLIFF, TMX, Qt or .xcstrings files, or write a clte.toml with "
            'source = "docs/en" and translations = "docs/{lang}".'
        )
    checker, left_out = Checker(_options(settings, options)), defaultdict[str, list[str]](list)
    named = given or [path for pattern in settings.files for path in _matched(settings, pattern)]
    paths = [one for path in named for one in _translators_files(path, checker.options, left_out)]
    jobs = [job for own in ([] if given else settings.sets) for job in _jobs(settings, own, checker.options, left_out)]
    if langs and jobs:
        raise InputError(f"--langs is for files that you name. Set `source_lang` and `languages` in {settings.path}.")
    if checker.glossary and jobs and not paths:
        checker.glossary.check_languages([job.codes for job in jobs])
    return Plan(settings, checker, jobs, paths, left_out)
