"""Compare two documents, or two folders of them."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..classifier.comparer import Choice
from ..errors import InputError
from ..files.storage import StrPath
from ..language.codes import language_pair
from ..language.detect import detect_pair, language_warning
from .differ import Differ
from .documents import MARKUPS, Document, markup_of, read_source
from .report import Report

_log = logging.getLogger(__name__)
Files = Sequence[Path | None]
_SAMPLED_FILES, _SAMPLED_CHARACTERS = 8, 2000


def _documents_in(folder: Path, other: Path, markup: str | None) -> dict[str, Path]:
    """By relative path. A translation's folder often lies inside the original's, and is then left out of it."""
    nested = other.resolve() != folder.resolve() and other.resolve().is_relative_to(folder.resolve())
    files = {
        path.relative_to(folder).as_posix(): path
        for path in folder.rglob("*")
        if path.is_file() and not (nested and path.resolve().is_relative_to(other.resolve()))
    }
    shown = {name: path for name, path in files.items() if not any(part[0] == "." for part in name.split("/"))}
    documents = {name: path for name, path in shown.items() if markup or markup_of(path)}
    if len(documents) < len(shown):
        _log.info("%s: %d files are left out for their endings.", folder, len(shown) - len(documents))
    return documents


def _paired(a: Path, b: Path, markup: str | None) -> dict[str, Files]:
    if missing := next((path for path in (a, b) if not path.exists()), None):
        raise InputError(f"{missing}: there is no such file or folder.")
    if a.is_dir() != b.is_dir():
        raise InputError(f"One of {a} and {b} is a folder. Give two files or two folders.")
    if not a.is_dir():
        return {a.name: (a, b)}
    first, second = _documents_in(a, b, markup), _documents_in(b, a, markup)
    if not first and not second:
        endings = ", ".join(suffixes[0] for suffixes in MARKUPS.values())
        raise InputError(f"{a} and {b} hold no documents ({endings}). For other endings, give --markup.")
    return {name: (first.get(name), second.get(name)) for name in sorted(first | second)}


class _Reader:
    def __init__(self, markup: str | None) -> None:
        self._markup, self._piped = markup, {}

    def read(self, path: Path | None, lang: str = "en") -> Document:
        if path is None:
            return Document("")
        source = self._piped[path] if path in self._piped else read_source(path)
        if not path.is_file():  # a pipe can be read only once
            self._piped[path] = source
        return Document(source, self._markup or markup_of(path) or "text", lang)

    def sample(self, paths: Files) -> str:
        """Prose to detect the language from. If no file can be read, the first one's error is raised."""
        texts, errors = [], []
        for path in list(filter(None, paths))[:_SAMPLED_FILES]:
            try:
                texts.append(self.read(path).prose)
            except InputError as error:
                errors.append(error)
        if errors and not texts:
            raise errors[0]
        return " ".join(text[: _SAMPLED_CHARACTERS // len(texts)] for text in texts)


def diff(
    a: StrPath,
    b: StrPath,
    langs: str | None = None,
    system: str | None = None,
    *,
    threshold: float | None = None,
    markup: str | None = None,
    model: StrPath | None = None,
    home: StrPath | None = None,
    nli_model: str | None = None,
) -> Iterator[Report]:
    """A report for two files, or for each relative path in two folders.

    In folders, a file that one side lacks is compared with an empty one, and one that cannot be read
    gets a report with an `error`. `markup` overrides what the files' endings show.
    """
    Document("", markup or "text")
    pairs, reader = _paired(Path(a), Path(b), markup), _Reader(markup)
    if langs:
        codes = language_pair(langs)
    else:
        first, second = map(reader.sample, zip(*pairs.values()))
        codes = detect_pair(first, second, (str(a), str(b)))
    differ = Differ(Choice(system, model, home, nli_model=nli_model).comparer("-".join(codes)), threshold)

    def report(name: str, files: Files) -> Report:
        first, second = (str(file) if file else None for file in files)
        facts = name, (first, second), differ.comparer.langs, differ.comparer.system
        try:
            documents = list(map(reader.read, files, codes))
        except InputError as error:
            if not Path(a).is_dir():
                raise
            return Report(*facts, [], [], [], str(error))
        for file, document in zip(files, documents):
            if warning := langs and language_warning(document.prose, document.lang, str(file)):
                _log.warning("Warning: %s", warning)
        segments, doubts = differ.segments(documents)
        return Report(*facts, segments, *doubts)

    return map(report, pairs, pairs.values())
