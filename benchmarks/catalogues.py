"""`clte check` on Django's own PO files: its alarms, and planted errors beside `pofilter`.

No system was fitted on Django's strings. A third of them, by their English, is for tuning: `--tuning` takes those.
`--show` prints the alarms.
"""

import random
import re
import sys
import tempfile
import zlib
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

import harness  # noqa: F401

import numpy as np
import polib
from neural_cache import remembering
from sites import shown
from translate.filters import pofilter
from translate.storage import pypo

import clte
from clte.sync.report import Report

LANGS, PLANTED = ("es", "ja", "ru"), 25
"""How many errors of each kind are planted in each language."""
NEGATIONS = {"es": (r"\b[Nn]o ", ""), "ru": (r"\b[Нн]е ", ""), "ja": ("ません", "ます")}


def catalogue(lang: str) -> polib.POFile:
    """The entries of all its files, as one."""
    paths = sorted(Path(find_spec("django").origin).parent.glob(f"**/locale/{lang}/LC_MESSAGES/*.po"))
    files, whole = list(map(polib.pofile, paths)), polib.POFile()
    entries = {(entry.msgctxt, entry.msgid): entry for file in files for entry in file.translated_entries()}
    whole.metadata = files[0].metadata
    whole.extend(e for e in entries.values() if (zlib.crc32(e.msgid.encode()) % 3 == 0) == ("--tuning" in sys.argv))
    return whole


def checked(file: polib.POFile) -> Report:
    with tempfile.TemporaryDirectory() as folder:
        file.save(path := f"{folder}/django.po")
        return next(clte.check(path, model=remembering("hybrid")))


def flagged(file: polib.POFile, lang: str) -> tuple[np.ndarray, np.ndarray]:
    """For each entry, whether clte finds something, and whether `pofilter` does with its standard checks."""
    lines = [number for number, line in enumerate(str(file).split("\n"), start=1) if line.startswith("msgid ")][1:]
    ours = np.isin(
        np.arange(len(file)), [np.searchsorted(lines, one.t1.line, "right") - 1 for one in checked(file).differences]
    )
    parser = pofilter.cmdlineparser()
    options = parser.parse_args(["--language", lang, "x.po"])[0]
    peer = pofilter.pocheckfilter(options, None, parser.build_checkerconfig(options))
    units = [unit for unit in pypo.pofile.parsestring(str(file).encode()).units if not unit.isheader()]
    return ours, np.array([bool(peer.filterunit(unit)) for unit in units])


def errors(text: str, lang: str, other: str) -> Iterator[tuple[str, str]]:
    """`other` is another entry's translation."""
    yield "negation", re.sub(*NEGATIONS[lang], text, count=1)
    yield "number", re.sub(r"(?<![A-Za-z\d%.-])\d+", lambda found: str(int(found[0]) + 3), text, count=1)
    yield "placeholder", re.sub(r"%\(\w+\)\w", "", text, count=1)
    yield "sentence dropped", re.sub(r"(?:(?<=\w\.) |(?<=。))\S.*", "", text)
    yield "another entry's", other


def planted(file: polib.POFile, lang: str, clean: np.ndarray) -> dict[str, np.ndarray]:
    """By kind, whether each tool catches each error. They are planted in entries that neither had flagged."""
    rng, found, wrong = random.Random(lang), {}, polib.POFile()
    entries = sorted(
        (e for e, is_clean in zip(file, clean) if is_clean and e.msgstr), key=lambda entry: len(entry.msgstr)
    )
    for at in rng.sample(range(len(entries)), len(entries)):
        for kind, text in errors(entries[at].msgstr, lang, entries[at - 1].msgstr):
            if text != entries[at].msgstr and text.strip() and len(found.setdefault(kind, [])) < PLANTED:
                found[kind].append(len(wrong))
                text = text[0].upper() + text[1:] if entries[at].msgstr[0].isupper() else text
                wrong.append(
                    polib.POEntry(
                        msgid=entries[at].msgid, msgstr=text, msgctxt=str(len(wrong)), flags=entries[at].flags
                    )
                )
    wrong.metadata = file.metadata
    caught = np.array(flagged(wrong, lang)).T
    return {kind: caught[rows] for kind, rows in found.items()}


if __name__ == "__main__":
    results: dict[str, list[np.ndarray]] = {}
    for code in LANGS:
        own = catalogue(code)
        by_us, by_peer = flagged(own, code)
        print(
            f"{code}: of {len(own)} entries, in 100: clte {100 * by_us.mean():.1f}, pofilter {100 * by_peer.mean():.1f}"
        )
        print(*map(shown, checked(own).differences if "--show" in sys.argv else ()), sep="\n", flush=True)
        for name, rows in planted(own, code, ~by_us & ~by_peer).items():
            results.setdefault(name, []).extend(rows)
    for name, rows in (results | {"all": [row for own in results.values() for row in own]}).items():
        print("{}: of {}, clte catches {} and pofilter {}".format(name, len(rows), *np.sum(rows, axis=0)))
