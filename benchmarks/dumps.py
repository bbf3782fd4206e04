"""Extraction and indexing against wikiextractor, and how time and memory grow from 50 to 500 MB of XML.

The input repeats the real English pages under new ids, so its vocabulary is unrealistically small.
It is one bz2 stream, and is kept in `.cache`.
"""

import bz2
import re
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from harness import CLTE, measured

from corpora import CACHE, DATA


def repeated_dump(megabytes: int) -> Path:
    path = CACHE / f"repeated-{megabytes}.xml.bz2"
    if not path.exists():
        names = ("pages-articles1.xml-p10p30302.bz2", "schema-0.6.xml.bz2", "minidump.xml.bz2")
        texts = [bz2.decompress((DATA / f"dumps/enwiki-{name}").read_bytes()) for name in names]
        pages = [page for text in texts for page in re.findall(rb"  <page>.*?</page>\n", text, re.DOTALL)]
        CACHE.mkdir(exist_ok=True)
        with bz2.open(path.with_suffix(".part"), "wb") as file:
            file.write(texts[0].partition(b"  <page>")[0])
            for number, page in enumerate(cycle(pages), start=1):
                page = re.sub(rb"<id>\d+</id>", b"<id>%d</id>" % number, page, count=1)
                file.write(page.replace(b"</title>", b" %d</title>" % number, 1))
                if file.tell() > megabytes * 10**6:
                    break
            file.write(b"</mediawiki>\n")
        path.with_suffix(".part").rename(path)
    return path


def report(name: str, megabytes: int, *command: object) -> None:
    seconds, memory = measured(command)
    print(f"{name}, {megabytes} MB: {seconds:.1f} s, {megabytes / seconds:.1f} MB/s, peak {memory:.0f} MB", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        large = repeated_dump(500)
        peer = (sys.executable, "-m", "wikiextractor.WikiExtractor", "--json", "--processes", 2, "-o", f"{home}/peer")
        report("wikiextractor", 500, *peer, large)
        report("index extract", 500, CLTE, "index", "extract", "en", large, "-o", f"{home}/prose.jsonl")
        report("index build --no-vectors", 500, CLTE, "index", "build", "en", large, "--home", home, "--no-vectors")
        for size in (50, 500):
            report("index build", size, CLTE, "index", "build", "en", repeated_dump(size), "--home", home)
