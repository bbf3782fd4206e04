"""Find a project's files by patterns, in which `*`, `**` and `{lang}` stand for parts of a path."""

import logging
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ...errors import InputError, LanguageError
from ...language.codes import language_code
from ..formats import is_document

_log = logging.getLogger(__name__)
_WILDCARD = re.compile(r"(\*\*/|\*\*|\*|\?|\{lang\})")
_MEANINGS = {"**/": "((?:[^/]+/)*)", "**": "(.*)", "*": "([^/]*)", "?": "([^/])"}
_LANG = r"(?P<lang>[A-Za-z]{2,3}(?:[-_][A-Za-z\d]{2,4}){0,2}(?:@[a-z]+)?)"
Found = dict[tuple[str, ...], Path]
"""By what the wildcards stand for."""


def _compiled(pattern: str) -> re.Pattern[str]:
    parts = _WILDCARD.split(pattern)
    text = "".join(_MEANINGS.get(part) or (part if part == "{lang}" else re.escape(part)) for part in parts)
    return re.compile(text.replace("{lang}", _LANG, 1).replace("{lang}", "(?P=lang)"))


def is_excluded(names: Iterable[str], patterns: Sequence[str]) -> bool:
    """A pattern names a file or a folder at any depth of one of these paths."""
    tails = (_compiled(pattern.removeprefix("./").strip("/")).pattern for pattern in patterns)
    return any(re.search(rf"(?:^|/){tail}(?:/|$)", name) for tail in tails for name in names) if patterns else False


def files_in(folder: Path) -> Iterator[Path]:
    """In order, and without hidden ones."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def matching(root: Path, pattern: str) -> Iterator[tuple[re.Match[str], Path]]:
    fixed, compiled = _WILDCARD.split(pattern)[0].rpartition("/")[0], _compiled(pattern)
    for path in files_in(root / fixed) if _WILDCARD.search(pattern) else filter(Path.is_file, [root / pattern]):
        if found := compiled.fullmatch(f"{fixed}/" * bool(fixed) + path.relative_to(root / fixed).as_posix()):
            yield found, path


def _wildcards(found: re.Match[str]) -> tuple[str, ...]:
    return tuple(part for at, part in enumerate(found.groups(), start=1) if at != found.re.groupindex.get("lang"))


def _code(name: str, known: Sequence[str]) -> str | None:
    """A folder named `api` or `img` is no language's, though a language has that code."""
    try:
        code = language_code(name)
    except LanguageError:
        return None
    return code if code in known or len(re.split("[-_@]", name)[0]) == 2 else None


class Layout:
    """A source, which is a file, a folder or a pattern, and the pattern of its translations."""

    def __init__(self, root: Path, source: str, translations: str, known: Sequence[str]) -> None:
        both = [one.removeprefix("./").rstrip("/") or "." for one in (source, translations)]
        if "{lang}" not in translations or "{lang}" in source:
            raise InputError('`translations` must hold {lang}, as "docs/{lang}/" does, and `source` must not.')
        is_folder = (root / both[0]).is_dir()
        self._source, self._pattern = (f"{one}/**".removeprefix("./") if is_folder else one for one in both)
        if _WILDCARD.findall(self._source) != [one for one in _WILDCARD.findall(self._pattern) if one != "{lang}"]:
            raise InputError('`source` and `translations` need the same wildcards: "a/**/*.md" and "a/**/*.{lang}.md".')
        self.translations: dict[str, Found] = {}
        """By a language as the paths spell it."""
        for found, path in matching(root, self._pattern):
            if _code(found["lang"], known) and (not is_folder or is_document(path)):
                self.translations.setdefault(found["lang"], {})[_wildcards(found)] = path
        self._known, self._root = known, root
        self._matches = [
            (found, path) for found, path in matching(root, self._source) if not is_folder or is_document(path)
        ]
        own = _compiled(self._pattern).fullmatch(self._source)
        self.source_name = own["lang"] if own and _code(own["lang"], known) else None
        """How the source's own path spells its language, if it does."""

    def sources(self) -> Found:
        """Without the translations that lie among them."""
        others = {path for name, own in self.translations.items() if name != self.source_name for path in own.values()}
        return {_wildcards(found): path for found, path in self._matches if path not in others}

    def languages(self, wanted: Sequence[str], source: str) -> dict[str, str]:
        """The code of each spelling. One that is wanted and has no file yet is there too."""
        names = {name: language_code(name) for name in sorted(self.translations) if name != self.source_name}
        if wanted:
            by_code = {one: [n for n, code in names.items() if one in (n, code)] or [one] for one in wanted}
            return {name: language_code(name) for own in by_code.values() for name in own}
        for name in (name for name, code in names.items() if code not in self._known):
            _log.warning("Warning: %s is left out, because clte has no pack for it.", name)
        return {name: code for name, code in names.items() if code in self._known and name != source}

    def expected(self, name: str, wildcards: Sequence[str]) -> Path:
        """Where a translation is, or would be."""
        parts = iter(wildcards)
        return self._root / _WILDCARD.sub(lambda found: name if found[0] == "{lang}" else next(parts), self._pattern)
