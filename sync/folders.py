"""Compare two documents, or two folders of them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..files.storage import StrPath
from ..language.codes import PIVOT, language_in_name, language_pair
from ..language.detect import detect_pair, language_warning
from ..matcher.packs.store import language_codes, require_pack
from .checker import Checker, Files
from .edits.earlier import NO_HISTORY, Earlier, History
from .formats import MARKUPS, is_document, markup_of
from .project.coverage import LeftOut
from .project.options import Options
from .project.patterns import files_in, is_excluded, note_search
from .report import Report

_SAMPLED_FILES, _SAMPLED_CHARACTERS = 8, 2000


def _files_in(folder: Path, other: Path) -> dict[str, Path]:
    """By relative path. A translation's folder often lies inside the original's, and is then left out of it."""
    nested = other.resolve() != folder.resolve() and other.resolve().is_relative_to(folder.resolve())
    files = (path for path in files_in(folder) if not (nested and path.resolve().is_relative_to(other.resolve())))
    return {path.relative_to(folder).as_posix(): path for path in files}


def _paired(a: Path, b: Path, options: Options, left_out: LeftOut) -> dict[str, Files]:
    if missing := next((path for path in (a, b) if not path.exists()), None):
        raise InputError(f"{missing}: there is no such file or folder.")
    if a.is_dir() != b.is_dir():
        raise InputError(f"One of {a} and {b} is a folder. Give two files or two folders.")
    if not a.is_dir():
        return {a.name: (a, b)}
    for folder in (a, b):
        note_search(folder, lambda path: options.markup or is_document(path))
    first, second, pairs = _files_in(a, b), _files_in(b, a), {}
    for name in sorted(first | second):
        files = first.get(name), second.get(name)
        if is_excluded([(one / name).as_posix() for one in (a, b)], options.exclude):
            left_out["excluded"].append(str(files[1] or files[0]))
        elif options.markup or any(is_document(file) for file in files if file):
            pairs[name] = files
        else:
            left_out["other ending"].append(str(files[1] or files[0]))
    if not pairs and not left_out["excluded"] and not options.allow_empty:
        endings = ", ".join(one.endings.split()[0] for one in MARKUPS.values())
        raise InputError(f"{a} and {b} hold no documents ({endings}). For other endings, give --markup.")
    return pairs


def _sample(checker: Checker, paths: Files) -> str:
    """Prose to detect the language from. If no file can be read, the first one's error is raised."""
    texts, errors = [], []
    for path in list(filter(None, paths))[:_SAMPLED_FILES]:
        try:
            texts.append(checker.read(path, PIVOT).prose)
        except InputError as error:
            errors.append(error)
    if errors and not texts:
        raise errors[0]
    return " ".join(text[: _SAMPLED_CHARACTERS // len(texts)] for text in texts)


def _named(path: Path, other: Path, known: Sequence[str]) -> str | None:
    """The language in the last part of the path that names one, and that the other path lacks."""
    own = (part for part in reversed(path.absolute().parts) if part not in other.absolute().parts)
    return next(filter(None, (language_in_name(part, known) for part in own)), None)


def _languages(checker: Checker, a: Path, b: Path, pairs: dict[str, Files]) -> tuple[str, str]:
    """A catalogue's few words say less than its path. Where only the translation is named, English is likely."""
    markups = {checker.options.markup or markup_of(file) or "text" for both in pairs.values() for file in both if file}
    known = language_codes(checker.options.home) if all(MARKUPS[one].is_catalogue for one in markups) else ()
    source, target = named = _named(a, b, known), _named(b, a, known)
    if source and target:
        return source, target
    first, second = (_sample(checker, paths) for paths in zip(*pairs.values()))
    if target and target != PIVOT and not language_warning(first, PIVOT, str(a)):
        return PIVOT, target
    return detect_pair(first, second, (str(a), str(b)), named)


def _histories(a: Path, was: Path, pairs: dict[str, Files], checker: Checker) -> dict[str, History]:
    """A page that `was` lacks is new. The user has named these files, so one that cannot be read is an error."""
    if not was.exists():
        raise InputError(f"{was}: there is no such file or folder.")
    if a.is_dir() != was.is_dir():
        raise InputError(f"One of {a} and {was} is a folder. Give --was the earlier version of {a}.")
    paths = {name: was / name if was.is_dir() else was for name in pairs}
    if was.is_dir() and not any(map(Path.exists, paths.values())) and any(files_in(was)):
        raise InputError(f"{was} holds none of the files of {a}. Give --was the earlier version of that folder.")
    contents = {name: checker.earlier(path, pairs[name]) if path.exists() else b"" for name, path in paths.items()}
    return {name: History([Earlier(content)], only_changes=True) for name, content in contents.items()}


def page_reports(
    checker: Checker, pairs: dict[str, Files], codes: Sequence[str], histories: Mapping[str, History] | None = None
) -> Iterator[Report]:
    """One that cannot be read gets a report with an `error`."""
    for name, files in pairs.items():
        try:
            yield checker.pages(name, files, codes, (histories or {}).get(name, NO_HISTORY))
        except InputError as error:
            yield checker.failed(name, files, "-".join(codes), error)


def compared(checker: Checker, a: Path, b: Path, langs: str | None, was: Path | None = None) -> Iterator[Report]:
    """`diff`, by this checker."""
    pairs = _paired(a, b, checker.options, left_out := defaultdict[str, list[str]](list))
    if not pairs:
        return checker.run((), left_out)
    codes = language_pair(langs) if langs else _languages(checker, a, b, pairs)
    for code in codes:
        require_pack(code, checker.options.home)
    if checker.glossary:
        checker.glossary.check_languages([codes])
    histories = _histories(a, was, pairs, checker) if was else dict.fromkeys(pairs, NO_HISTORY)
    if a.is_dir():
        return checker.run(page_reports(checker, pairs, codes, histories), left_out)
    return checker.run((checker.pages(name, files, codes, histories[name]) for name, files in pairs.items()), left_out)


def diff(
    a: StrPath,
    b: StrPath,
    langs: str | None = None,
    system: str | None = None,
    *,
    was: StrPath | None = None,
    **options: Any,
) -> Iterator[Report]:
    """A report for two files, or for each relative path in two folders. `options` are those of `Options`.

    `was` is the earlier version of `a`: then only what has changed since is judged.
    In folders, a file that cannot be read gets a report with an `error`. A run that judged nothing ends in an
    `InputError`, unless `allow_empty` is set.
    """
    return compared(Checker(Options(system, **options)), Path(a), Path(b), langs, Path(was) if was else None)
