"""Compare two documents, or two folders of them."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..files.storage import StrPath
from ..language.codes import PIVOT, language_pair
from ..language.detect import detect_pair
from ..matcher.packs.store import require_pack
from .checker import Checker, Files
from .formats import MARKUPS, is_document
from .project.options import Options
from .project.patterns import files_in, is_excluded
from .report import Report

_log = logging.getLogger(__name__)
_SAMPLED_FILES, _SAMPLED_CHARACTERS = 8, 2000


def _documents_in(folder: Path, other: Path, markup: str | None) -> dict[str, Path]:
    """By relative path. A translation's folder often lies inside the original's, and is then left out of it."""
    nested = other.resolve() != folder.resolve() and other.resolve().is_relative_to(folder.resolve())
    files = [path for path in files_in(folder) if not (nested and path.resolve().is_relative_to(other.resolve()))]
    documents = {path.relative_to(folder).as_posix(): path for path in files if markup or is_document(path)}
    if len(documents) < len(files):
        _log.info("%s: %d files are left out for their endings.", folder, len(files) - len(documents))
    return documents


def _paired(a: Path, b: Path, options: Options) -> dict[str, Files]:
    if missing := next((path for path in (a, b) if not path.exists()), None):
        raise InputError(f"{missing}: there is no such file or folder.")
    if a.is_dir() != b.is_dir():
        raise InputError(f"One of {a} and {b} is a folder. Give two files or two folders.")
    if not a.is_dir():
        return {a.name: (a, b)}
    first, second = _documents_in(a, b, options.markup), _documents_in(b, a, options.markup)
    if not first and not second:
        endings = ", ".join(one.endings.split()[0] for one in MARKUPS.values())
        raise InputError(f"{a} and {b} hold no documents ({endings}). For other endings, give --markup.")
    kept = (n for n in first | second if not is_excluded([(one / n).as_posix() for one in (a, b)], options.exclude))
    return {name: (first.get(name), second.get(name)) for name in sorted(kept)}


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


def page_reports(checker: Checker, pairs: dict[str, Files], codes: Sequence[str]) -> Iterator[Report]:
    """One that cannot be read gets a report with an `error`."""
    for name, files in pairs.items():
        try:
            yield checker.pages(name, files, codes)
        except InputError as error:
            yield checker.failed(name, files, "-".join(codes), error)


def diff(
    a: StrPath, b: StrPath, langs: str | None = None, system: str | None = None, **options: Any
) -> Iterator[Report]:
    """A report for two files, or for each relative path in two folders. `options` are those of `Options`.

    In folders, a file that cannot be read gets a report with an `error`.
    """
    checker = Checker(Options(system, **options))
    pairs = _paired(Path(a), Path(b), checker.options)
    if not pairs:
        return iter(())
    if langs:
        codes = language_pair(langs)
    else:
        first, second = (_sample(checker, paths) for paths in zip(*pairs.values()))
        codes = detect_pair(first, second, (str(a), str(b)))
    for code in codes:
        require_pack(code, checker.options.home)
    if Path(a).is_dir():
        return page_reports(checker, pairs, codes)
    return (checker.pages(name, files, codes) for name, files in pairs.items())
