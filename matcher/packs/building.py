"""`clte language build`: a pack from an index.

packs/LANG.npz     the pack
packs/LANG.work/   the encoded words of a build that has not ended
"""

import hashlib
import logging
import shutil
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ...errors import InputError
from ...files.archives import save_archive
from ...files.storage import StrPath, locked, replacing
from ...indexer.index import WikiIndex
from ...language.codes import BUILT_IN, PIVOT, language_code, language_name
from ...runtime.progress import progress
from .encoder import REVISION, Encoder
from .from_index import context_neighbours, count_words, index_entries, title_translations
from .making import Sources, make_pack
from .space import shared_space
from .store import built_path, shipped_pack

_log = logging.getLogger(__name__)
_STEP = 2000  # words that are encoded and kept at once
_FEWEST_WORDS, _ENOUGH_WORDS = 20, 10_000
_WELL_TRANSLATED, _SHARE_EXPECTED = 0.2, 0.4  # a score, and the share of the commonest words that should reach it


def _encoded(texts: Sequence[str], work: Path) -> np.ndarray:
    encoder, parts = cache(Encoder), []
    with progress("Encoding words", len(texts), " words") as advance:
        for start in range(0, len(texts), _STEP):
            step = texts[start : start + _STEP]
            path = work / f"{hashlib.sha256(repr((REVISION, step)).encode()).hexdigest()[:20]}.npy"
            try:
                parts.append(np.load(path))
            except (OSError, ValueError, EOFError):
                parts.append(encoder().encode(step))
                with replacing(path) as draft, draft.open("wb") as file:
                    np.save(file, parts[-1])
            advance(len(step))
    return np.concatenate(parts)


def index_sources(index: WikiIndex, work: Path) -> Sources:
    """All that an index has to teach. Encoded words are kept in `work`."""
    base, counts = shipped_pack(index.lang) if index.lang in BUILT_IN else None, count_words(index)
    entries = index_entries(index, counts, base)
    if len(entries) < (1 if base else _FEWEST_WORDS):
        lack = "no word that the built-in pack lacks" if base else f"only {len(entries)} different words"
        raise InputError(f"The index {index.name!r} has {lack}. Build it from more text.")
    if not base and len(entries) < _ENOUGH_WORDS:
        _log.warning("The index has only %s different words, so the pack will miss many.", f"{len(entries):,}")
    keys, encoded = [entry.key for entry in entries], _encoded([entry.spelling for entry in entries], work)
    with progress("Reading contexts", len(keys), " words") as advance:
        neighbours = context_neighbours(index, keys, advance)
    attested, trust = title_translations(index, set(keys))
    return Sources(index.lang, entries, encoded, counts.word_length, attested, trust, neighbours, base=base)


def build_language(lang: str, index: str | None = None, *, home: StrPath | None = None) -> dict[str, Any]:
    """Make a language's pack from an index (by default its own), and return the manifest.

    The pack that was there stays until the new one is whole. After any failure the same call resumes.
    """
    lang = language_code(lang)
    opened, path = WikiIndex(index or lang, home), built_path(lang, home)
    if opened.lang != lang:
        raise InputError(f"The index {opened.name!r} is in {language_name(opened.lang)}. Name one in {lang}.")
    with locked(path.with_suffix(".lock"), f"the pack for {lang}"):
        sources = index_sources(opened, path.with_suffix(".work"))
        facts = {"index": opened.name, "sources": opened.info["sources"], "new_words": len(sources.entries)}
        facts["built"] = datetime.now(UTC).isoformat(timespec="seconds")
        _log.info("Finding the translations of %s words.", f"{len(sources.entries):,}")
        pack = make_pack(sources, shared_space(), None if lang == PIVOT else shipped_pack(PIVOT), **facts)
        best = [max(pack.to_english.get(key).values(), default=0) for key in pack.keys[:_STEP]]
        if not sources.base and np.mean(np.array(best) >= _WELL_TRANSLATED) < _SHARE_EXPECTED:
            _log.warning(
                "The encoder knows little %s, so verdicts will be poor. Add a dictionary.", language_name(lang)
            )
        save_archive(path, pack.manifest, pack.arrays)
        shutil.rmtree(path.with_suffix(".work"), ignore_errors=True)
    return dict(pack.manifest)
