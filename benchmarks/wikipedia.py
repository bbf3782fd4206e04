"""A dump of 5 GB and one of a tenth of that: the build, killed and resumed; then opening, searching and judging.

The pages are sections of the real English ones, and the shared articles. Their rare words and years are replaced, by
a law that gives a real Wikipedia's vocabulary. Name the megabytes to run, or else both are. It needs 20 GB of disk.
"""

import bz2
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from html import escape
from itertools import cycle, pairwise, product
from pathlib import Path

from harness import CLTE, measured, memory_mb

import numpy as np
import psutil
from corpora import CACHE, DATA, json_lines

from clte.language.words.frequency import zipf

PAGE, RARE = 4200, 2.6  # the usual bytes of a section; the Zipf frequency under which a word is replaced
HEAPS, COMMONEST = 0.55, 48_000  # the vocabulary grows with this power of the text, beyond so many invented words
SYLLABLES = np.array([(a + b).encode() for a, b in product("bdfgklmnprstvzhj", "aeiou")] + [b""])
WORD = re.compile(r"(?<![&\w#|{=])(?:[A-Z]?[a-z]{4,}|\d{4})(?![\w;=])")
PROBE = "The lighthouse of Brenvik was built in 1854. It is 41 metres high, and its keeper lives on the island."
ASKING = """import sys, time, clte
from clte.indexer.index import WikiIndex
def timed(name, work, count=1):
    start = time.perf_counter(); found = work()
    print(f"  {name}: {(time.perf_counter() - start) / count:.3f} s", flush=True); return found
index = timed("opening, with Java's start", lambda: WikiIndex("en", sys.argv[1]))
timed("opening again", lambda: WikiIndex("en", sys.argv[1]))
queries = [line.split("\\t")[1] for line in open(sys.argv[3], encoding="utf-8")][:100]
searcher, comparer = clte.Searcher("en", "es-en", sys.argv[1]), clte.Comparer("es-en", "lexical", home=sys.argv[1])
timed("a search", lambda: [searcher.ranking(one) for one in queries], len(queries))
pairs = [*clte.read_pairs(sys.argv[2], "es-en").pairs]
timed("a verdict by lexical", lambda: list(comparer.compare_many(pairs)), len(pairs))
for year in (1854, 1845):
    text = f"El faro de Brenvik fue construido en {year}."
    print("  ", timed("verify", lambda: clte.verify(text, "en", "es-en", "lexical", home=sys.argv[1])).verdict)
"""


def _texts() -> Iterator[str]:
    """As XML has them."""
    for name in ("pages-articles1.xml-p10p30302.bz2", "schema-0.6.xml.bz2", "minidump.xml.bz2"):
        dump = bz2.decompress((DATA / f"dumps/enwiki-{name}").read_bytes()).decode()
        for text in re.findall(r"<text[^>]*>([^<]{2000,})</text>", dump):
            cuts = [0]
            for heading in re.finditer(r"\n==", text):
                cuts += [heading.start()] * (heading.start() - cuts[-1] > PAGE)
            yield from (text[start:end] for start, end in pairwise([*cuts, len(text)]))
    yield from (escape(row["contents"], False) for row in list(json_lines("articles/en.jsonl.bz2"))[::3])


def _template(text: str) -> tuple[bytes, np.ndarray]:
    """With a slot for each rare word and year; and for each slot 0, or 1 if it has a capital, or 2 for a year."""
    kinds = []

    def slot(word: re.Match[str]) -> str:
        if not word[0].isdigit() and zipf(word[0].lower(), "en") >= RARE:
            return word[0]
        kinds.append(2 if word[0].isdigit() else int(word[0][0].isupper()))
        return "%s"

    return WORD.sub(slot, text.replace("%", "%%")).encode(), np.array(kinds, int)


def _invented(kinds: np.ndarray, rng: np.random.Generator) -> list[bytes]:
    ranks = (COMMONEST * ((1 - rng.random(len(kinds))) ** (HEAPS / (HEAPS - 1)) - 1)).clip(max=80**5 / 2).astype(
        int
    ) + 80**2
    digits = np.where(ranks[:, None] >= 80 ** np.arange(5), ranks[:, None] // 80 ** np.arange(5) % 80, -1)
    letters = SYLLABLES[digits].view(np.uint8).reshape(len(kinds), -1)
    letters[kinds == 1, 0] -= 32
    words = letters.view("S10")[:, 0]
    words[kinds == 2] = rng.integers(1500, 2027, (kinds == 2).sum()).astype("S10")
    return words.tolist()


def dump(megabytes: int, path: Path) -> None:
    rng, templates = np.random.default_rng(0), list(map(_template, _texts()))
    page = (
        b"<page><title>%s %s %d</title><ns>0</ns><id>%d</id><revision><text>%s\n[[es:%s %d]]</text></revision></page>\n"
    )
    with path.open("wb") as file:
        file.write(b'<mediawiki xml:lang="en">\n' + page % (b"Brenvik", b"light", 0, 0, PROBE.encode(), b"Faro", 0))
        for number, (text, kinds) in enumerate(cycle(templates), start=1):
            first, second, *words = _invented(np.append([1, 0], kinds), rng)
            file.write(page % (first, second, number, number, text % tuple(words), first, number))
            if file.tell() > megabytes * 10**6:
                break
        file.write(b"</mediawiki>\n")


def _size_mb(folder: Path) -> float:
    sizes = (os.stat(path).st_size for path in folder.rglob("*") if path.is_file())
    return sum(sizes) / 1e6


def _watched(command: list[object], home: Path, killed_at: int | None = None) -> tuple[float, float, float]:
    """Seconds, and the peaks of memory and disk in MB. The files that the system maps are not counted as memory."""
    start, memory, disk, free = time.perf_counter(), 0.0, 0.0, psutil.disk_usage(str(home)).free
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, start_new_session=True) as process:
        while process.poll() is None:
            memory = max(memory, memory_mb(process.pid, mapped=False))
            disk = max(disk, (free - psutil.disk_usage(str(home)).free) / 1e6)
            if killed_at and len(list(home.glob("indexes/en/work-*/shard-*"))) >= killed_at:
                os.killpg(process.pid, signal.SIGKILL)
            time.sleep(1)
    if process.returncode != (-signal.SIGKILL if killed_at else 0):
        raise SystemExit(f"{command} ended with {process.returncode}")
    return time.perf_counter() - start, memory, disk


def built(megabytes: int, home: Path) -> None:
    dump(megabytes, path := home / "enwiki.xml")
    command = [CLTE, "index", "build", "en", path, "--home", home]
    killed = _watched(command, home, killed_at=megabytes // 50)
    kept, resumed = _size_mb(home / "indexes"), _watched(command, home)
    manifest = json.loads((home / "indexes/en/manifest.json").read_bytes())
    print(
        f"{megabytes} MB, {manifest['documents']:,} articles, {manifest['vectors']['words']:,} vectors: "
        f"{killed[0]:.0f} s until it was killed and {resumed[0]:.0f} s after; "
        f"peak memory {max(killed[1], resumed[1]):.0f} MB; "
        f"peak disk {kept + resumed[2]:.0f} MB; index {_size_mb(home / 'indexes'):.0f} MB",
        flush=True,
    )


if __name__ == "__main__":
    for size in list(map(int, sys.argv[1:])) or (500, 5000):
        with tempfile.TemporaryDirectory(dir=CACHE) as folder:
            built(size, Path(folder))
            given = DATA / "pairs/clte.es-en.tsv", DATA / "retrieval/xquad.topics.es.tsv"
            subprocess.run([sys.executable, "-c", ASKING, folder, *given], check=True)
            command = [CLTE, "index", "term", "en", "lighthouse", "--home", folder]
            print("  `clte index term`: {:.1f} s, {:.0f} MB".format(*measured(command)), flush=True)
