"""Find a project's files by patterns, in which `*`, `**` and `{lang}` stand for parts of a path."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path

import langcodes

from ...errors import InputError, LanguageError
from ...files.ledger import note_inputs, outputs_in
from ...language.codes import PIVOT, language_code
from ..formats import is_document

_WILDCARD = re.compile(r"(\*\*/|\*\*|\*|\?|\{lang\})")
_MEANINGS = {"**/": "((?:[^/]+/)*)", "**": "(.*)", "*": "([^/]*)", "?": "([^/])"}
_NO_REGION = r"(?:(?<![-_.][a-z]{2}[-_])(?<![-_][A-Z][a-z]{3}[-_])|(?![A-Z]{2}))"  # app_pt_BR is not Breton
_LANG = _NO_REGION + r"(?:b\+)?[A-Za-z]{2,3}(?:[-_+][A-Za-z\d]{2,8}){0,3}(?:\.(?i:utf-?8))?(?:@[a-z]+)?"
Found = dict[tuple[str, ...], Path]
"""By what the wildcards stand for."""


def _compiled(pattern: str, lang: str = _LANG) -> re.Pattern[str]:
    parts = _WILDCARD.split(pattern)
    text = "".join(_MEANINGS.get(part) or (part if part == "{lang}" else re.escape(part)) for part in parts)
    return re.compile(text.replace("{lang}", f"(?P<lang>{lang})", 1).replace("{lang}", "(?P=lang)"))


def is_excluded(names: Iterable[str], patterns: Sequence[str]) -> bool:
    """A pattern names a file or a folder at any depth of one of these paths."""
    tails = (_compiled(pattern.removeprefix("./").strip("/")).pattern for pattern in patterns)
    return any(re.search(rf"(?:^|/){tail}(?:/|$)", name) for tail in tails for name in names) if patterns else False


def files_in(folder: Path) -> Iterator[Path]:
    """In order, and without hidden ones. A link is followed unless it leads back to a folder on the way to it."""
    with os.scandir(folder) as found:
        entries = sorted((one.is_dir(), one.name) for one in found if not one.name.startswith("."))
    for is_folder, name in entries:
        if not is_folder:
            yield folder / name
        elif not (folder / name).is_symlink() or not any(map((folder / name).samefile, _folders_to(folder))):
            yield from files_in(folder / name)


def note_search(folder: Path, is_input: Callable[[Path], object]) -> None:
    """Enter in the ledger what a search of the folder takes, excluded or not, and what the next run's would."""
    note_inputs(filter(is_input, chain(files_in(folder), outputs_in(folder))))


def _folders_to(folder: Path) -> list[Path]:
    return [folder, *folder.absolute().parents]


def matching(
    root: Path,
    pattern: str,
    is_input: Callable[[re.Match[str], Path], object] = lambda *_: True,
    lang: str = _LANG,
    walk: Callable[[Path], Iterable[Path]] = files_in,
) -> Iterator[tuple[re.Match[str], Path]]:
    """Every file that matches. `is_input` says which of them, or of the run's outputs, would be read."""
    fixed, compiled = _WILDCARD.split(pattern)[0].rpartition("/")[0], _compiled(pattern, lang)
    is_walked = _WILDCARD.search(pattern) and (root / fixed).is_dir()
    files = list(walk(root / fixed) if is_walked else filter(Path.is_file, [root / pattern]))
    start = len((root / fixed / "_").as_posix()) - 1
    for at, path in enumerate([*files, *outputs_in(root / fixed)]):
        if found := compiled.fullmatch((fixed and f"{fixed}/") + path.as_posix()[start:]):
            note_inputs([path] if is_input(found, path) else [])
            if at < len(files):
                yield found, path


def _wildcards(found: re.Match[str]) -> tuple[str, ...]:
    return tuple(part for at, part in enumerate(found.groups(), start=1) if at != found.re.groupindex.get("lang"))


def _tag(name: str) -> str:
    """Android spells es-419 as b+es+419."""
    return name.removeprefix("b+").replace("+", "-")


def _code_of(name: str) -> str:
    return language_code(_tag(name))


def _code(name: str, known: Sequence[str]) -> str | None:
    """A folder named `api` or `img` is no language's, though a language has that code; nor is `no-install`."""
    first, *others = re.split("[-_]", re.split("[.@]", _tag(name))[0])
    if any(len(one) > 4 for one in others) and not langcodes.tag_is_valid("-".join([first, *others])):
        return None
    try:
        code = language_code(first)
    except LanguageError:
        return None
    return code if code in known or len(first) == 2 else None


class Layout:
    """A source, which is a file, a folder or a pattern, and the pattern of its translations."""

    def __init__(self, root: Path, source: str, translations: str, known: Sequence[str]) -> None:
        both = [one.removeprefix("./").rstrip("/") or "." for one in (source, translations)]
        if "{lang}" not in translations or "{lang}" in source:
            raise InputError('`translations` must hold {lang}, as "docs/{lang}/" does, and `source` must not.')
        self._is_folder = is_folder = (root / both[0]).is_dir()
        self._source, self._pattern = (f"{one}/**".removeprefix("./") if is_folder else one for one in both)
        if _WILDCARD.findall(self._source) != [one for one in _WILDCARD.findall(self._pattern) if one != "{lang}"]:
            raise InputError('`source` and `translations` need the same wildcards: "a/**/*.md" and "a/**/*.{lang}.md".')
        self.translations: dict[str, Found] = {}
        """By a language as the paths spell it."""
        self._known, self._root, self._others = known, root, dict[str, list[Path]]()
        self._walk, code = cache(lambda folder: list(files_in(folder))), cache(lambda name: _code(name, known))

        def is_input(found: re.Match[str], path: Path) -> object:
            return ("lang" not in found.groupdict() or code(found["lang"])) and (not is_folder or is_document(path))

        for found, path in (
            one for one in matching(root, self._pattern, is_input, walk=self._walk) if code(one[0]["lang"])
        ):
            if not is_folder or is_document(path):
                self.translations.setdefault(found["lang"], {})[_wildcards(found)] = path
            else:
                self._others.setdefault(found["lang"], []).append(path)
        matches = [(*one, is_input(*one)) for one in matching(root, self._source, is_input)]
        self._matches = [(found, path) for found, path, is_read in matches if is_read]
        self._other_sources = [path for _, path, is_read in matches if not is_read]
        own = _compiled(self._pattern).fullmatch(self._source)
        self.source_name = own["lang"] if own and _code(own["lang"], known) else None
        """How the source's own path spells its language, if it does."""
        self.source_lang = _code_of(self.source_name or PIVOT)

    def sources(self) -> Found:
        """Without the translations that lie among them."""
        others = {path for name, own in self.translations.items() if name != self.source_name for path in own.values()}
        return {_wildcards(found): path for found, path in self._matches if path not in others}

    def languages(self, wanted: Sequence[str], source: str) -> dict[str, str]:
        """The code of each spelling. One that is wanted and has no file yet is there too."""
        names = {name: _code_of(name) for name in sorted(self.translations) if name != self.source_name}
        if wanted:
            by_code = {one: [n for n, code in names.items() if one in (n, _tag(n), code)] or [one] for one in wanted}
            return {name: _code_of(name) for own in by_code.values() for name in own}
        return {name: code for name, code in names.items() if code in self._known and name != source}

    def without_packs(self) -> list[str]:
        return [name for name in self.translations if _code_of(name) not in self._known]

    def unnamed(self) -> Iterator[tuple[str, str]]:
        """The documents that fit the pattern with something that is no language: that word, and the path."""
        known = {path for own in self.translations.values() for path in own.values()}
        known |= {path for _, path in self._matches}
        for found, path in matching(self._root, self._pattern, lambda *_: False, "[^/]+", self._walk):
            if path not in known and (not self._is_folder or is_document(path)):
                yield found["lang"], path.as_posix()

    def others(self, names: Iterable[str]) -> list[str]:
        """The files that are no documents, in the source's folder and in those of these languages."""
        theirs = {path for own in self._others.values() for path in own}
        sources = (path for path in self._other_sources if path not in theirs or self.source_name)
        return [path.as_posix() for path in (*sources, *(one for name in names for one in self._others.get(name, ())))]

    def expected(self, name: str | None, wildcards: Sequence[str]) -> Path:
        """Where a language's translation is, or would be; or without a language, the source."""
        parts, pattern = iter(wildcards), self._pattern.replace("{lang}", name) if name else self._source
        return self._root / _WILDCARD.sub(lambda _: next(parts), pattern)
