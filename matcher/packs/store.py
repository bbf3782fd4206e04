"""Where packs are: the built-in ones in the package, and those that the user built in the home folder."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any

from ...errors import LanguageError, NotFoundError, StorageError
from ...files.archives import load_archive
from ...files.storage import StrPath, home_folder
from ...indexer.index import index_version
from ...language.codes import BUILT_IN, language_code, language_name
from ...language.words.lemmas import has_dictionary, keeps_endings
from ...language.words.tagger import has_tagger
from .pack import Pack
from .space import SPACE, SPACE_VERSION, shared_space

FIGURES = SPACE.with_name("figures.json")


def shipped_path(lang: str) -> Path:
    return SPACE.with_name(f"pack.{lang}.npz")


def built_path(lang: str, home: StrPath | None) -> Path:
    return home_folder(home) / "packs" / f"{lang}.npz"


def pack_version(lang: str, home: StrPath | None) -> int | None:
    """A value that changes when the user builds the pack again; None if there is no such pack."""
    try:
        return built_path(lang, home).stat().st_mtime_ns
    except (FileNotFoundError, NotADirectoryError):
        return None


@lru_cache(maxsize=12)
def _opened(path: Path, _version: int | None = None) -> Pack:
    manifest, arrays = load_archive(path, "pack")
    if manifest["space"] != SPACE_VERSION:
        raise StorageError(f"{path} is in the word space {manifest['space']}, which this clte lacks. Upgrade clte.")
    return Pack(manifest, arrays, shared_space())


def shipped_pack(lang: str) -> Pack:
    return _opened(shipped_path(lang), None)


def require_pack(lang: str, home: StrPath | None) -> None:
    if lang not in BUILT_IN and not pack_version(lang, home):
        raise LanguageError(
            f"{language_name(lang)} ({lang!r}) is not supported until it has a pack. Name other languages, or make "
            f"one: `clte index download {lang}`, `clte index build {lang}`, `clte language build {lang}`."
        )


def language_pack(lang: str, home: StrPath | None = None) -> Pack:
    """The pack that the user built, or else the built-in one."""
    require_pack(lang, home)
    return _opened(built_path(lang, home), version) if (version := pack_version(lang, home)) else shipped_pack(lang)


def language_codes(home: StrPath | None = None) -> list[str]:
    """The languages that have a pack."""
    return sorted({*BUILT_IN, *(path.stem for path in home_folder(home).glob("packs/*.npz"))})


def list_languages(home: StrPath | None = None) -> list[dict[str, Any]]:
    """What each language has. The figures are those of its built-in pack, and are None for one that was built."""
    measured, rows = json.loads(FIGURES.read_bytes()), []
    for lang in language_codes(home):
        is_built = pack_version(lang, home) is not None
        manifest = load_archive(built_path(lang, home) if is_built else shipped_path(lang), "pack", arrays=False)[0]
        facts = {
            "code": lang,
            "name": language_name(lang),
            "pack": f"from index {manifest['index']}" if is_built else "built in",
            "words": manifest["words"],
            "translations": manifest["entries"],
            "lemmas": "dictionary" if has_dictionary(lang) else "none" if keeps_endings(lang) else "stems",
            "tagger": has_tagger(lang),
            "index": index_version(lang, home) is not None,
        }
        figures = {} if is_built else measured.get(lang, {})
        rows.append(facts | {name: figures.get(name) for name in ("auc_other", "auc_cut", "called_same")})
    return rows


def remove_language(lang: str, home: StrPath | None = None) -> None:
    """Delete a pack that was built. A built-in language goes back to its own."""
    lang = language_code(lang)
    if not pack_version(lang, home):
        cause = "has only its built-in pack, which stays" if lang in BUILT_IN else "has no pack"
        raise NotFoundError(f"{language_name(lang)} {cause}. `clte language list` shows those that were built.")
    built_path(lang, home).unlink()
