"""Find the input files and recognise what each one holds."""

import bz2
import gzip
import logging
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from ...errors import InputError
from ...files.ledger import note_inputs, outputs_in
from ...files.storage import StrPath, several
from ...language.codes import same_language
from .formats import Format, MediaWikiXml, recognise

_log = logging.getLogger(__name__)
_CODECS = {b"BZ": "bz2", b"\x1f\x8b": "gz"}
_OPENERS: dict[str, Any] = {"bz2": bz2.open, "gz": gzip.open, "plain": open}
_COMPANIONS = ("SHA256SUMS", "_SUCCESS", "dumpstatus.json")
_EXPECTED = "MediaWiki XML, JSON lines, wikiextractor output or langlinks SQL, in UTF-8 (plain, bz2 or gz)"
DAMAGE = (EOFError, ValueError, zlib.error, gzip.BadGzipFile)


@dataclass(frozen=True)
class Source:
    """One input file."""

    path: Path
    size: int
    codec: str
    format: Format

    def open(self) -> IO[bytes]:
        """The file's content, decompressed."""
        return _OPENERS[self.codec](self.path, "rb")

    def line_of(self, record: bytes) -> int:
        """The line on which a record starts, or the last line that can be read. Slow: for messages only."""
        wanted, line, tail = record.strip()[:2000], 1, b""
        after = b"\n" if self.format.marker == b"\n" and len(wanted) < 2000 else b""
        with self.open() as file:
            try:
                while chunk := file.read(1 << 20).replace(b"\r", b""):
                    data = tail + chunk
                    if (found := data.find(wanted.replace(b"\r", b"") + after)) >= 0 and wanted:
                        return line + data.count(b"\n", 0, found)
                    tail = data[-2001:]
                    line += data.count(b"\n", 0, len(data) - len(tail))
            except (*DAMAGE, OSError):
                pass
        return line + tail.rstrip().count(b"\n")


def unreadable(where: StrPath, error: Exception) -> InputError:
    """The message for a file that is cut short or damaged."""
    if isinstance(error, EOFError):
        return InputError(f"{where}: the file is cut short. Download or export it again.")
    if isinstance(error, UnicodeDecodeError):
        return InputError(f"{where}: the text is not UTF-8. Save the file as UTF-8.")
    return InputError(f"{where}: {str(error).rstrip('.')}. Mend the file, or download it again.")


def _source(path: Path, lang: str) -> Source | None:
    with path.open("rb") as file:
        codec = _CODECS.get(file.read(2), "plain")
    try:
        with _OPENERS[codec](path, "rb") as file:
            found = recognise(file.read(1 << 16), lang)
    except (*DAMAGE, OSError) as error:
        raise unreadable(path, error) from error
    if isinstance(found, MediaWikiXml) and not same_language(found.declared_lang, lang):
        _log.warning("%s says that its language is %r; it is read as %r.", path, found.declared_lang, lang)
    return Source(path.resolve(), path.stat().st_size, codec, found) if found else None


def _in_folder(folder: Path, lang: str) -> Iterable[Source]:
    note_inputs(outputs_in(folder))
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if hidden or not path.is_file() or path.name in _COMPANIONS:
            continue
        if path.suffix == ".part":
            raise InputError(f"{path} is an unfinished download. Run `clte index download` again to finish it.")
        if source := _source(path, lang):
            yield source
        else:
            _log.warning("%s is left out: it is not %s.", path, _EXPECTED)


def find_sources(paths: Iterable[StrPath], lang: str) -> list[Source]:
    """The given files and those in the given folders, each once."""
    sources: list[Source] = []
    for path in map(Path, several(paths)):
        if path.is_dir():
            sources += _in_folder(path, lang)
        elif not path.is_file():
            raise InputError(f"{path}: there is no such file or folder.")
        elif source := _source(path, lang):
            sources.append(source)
        else:
            raise InputError(f"{path}, line 1: no articles can be read from this file. Give {_EXPECTED}.")
    if not sources:
        raise InputError(f"There are no files with articles to read. Give {_EXPECTED}.")
    note_inputs(source.path for source in sources)
    return list({source.path: source for source in sources}.values())
