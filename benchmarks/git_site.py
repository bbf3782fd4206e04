"""The time of `clte check --since` and `clte status` on a site in git, of 1,000 pages in ten languages.

A page is 40 sentences of NTREX with their true translations. `--pages` sets the site's size, and `--system` the judge.
Name the parts to run, or else both are: since, status.
"""

import argparse
import os
import random
import re
import resource
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

from harness import CLTE, seconds

from corpora import table

LANGS = "de", "es", "fr", "it", "ja", "ko", "pt", "ru", "tr", "zh"
SENTENCES = 40
ROWS = table("parallel/ntrex-48.tsv.gz")


def git(site: Path, *words: str, given: bytes = b"") -> None:
    subprocess.run(["git", *words], cwd=site, input=given, check=True, capture_output=True)


def commit(site: Path, files: Mapping[str, str], is_first: bool = False) -> None:
    """Through fast-import, which writes one pack and not a file for each page."""
    head = "commit refs/heads/main\ncommitter Site <site@example.org> 0 +0000\ndata 4\nEdit\n"
    head += "" if is_first else "from refs/heads/main^0\n"
    parts = (f"M 644 inline {name}\ndata {len(text.encode())}\n{text}\n" for name, text in files.items())
    git(site, "-c", "pack.compression=1", "fast-import", given=(head + "".join(parts)).encode())


def page(number: int, lang: str, is_edited: bool = False) -> tuple[str, str]:
    """An edit changes a number, adds a sentence, and rewords another."""
    chance = random.Random(number)
    start = chance.randrange(len(ROWS) - SENTENCES)
    texts = [row[lang] for row in ROWS[start : start + SENTENCES]]
    text = f"# {number}\n\n" + "".join(f"{first} {second}\n\n" for first, second in zip(texts[::2], texts[1::2]))
    if is_edited:
        text = re.sub(r"(?<=[a-z] )\d+", lambda found: str(int(found[0]) + 7), text, count=1)
        text = text.replace(" the ", " this ", 1) + ROWS[(start + len(ROWS) // 2) % len(ROWS)][lang] + "\n"
    return f"docs/{lang}/part-{number // 50}/page-{number}.md", text


def build(site: Path, pages: int) -> None:
    git(site, "init", "--initial-branch=main")
    commit(site, {"clte.toml": 'source = "docs/en"\ntranslations = "docs/{lang}"\n'}, is_first=True)
    for lang in ("en", *LANGS):
        commit(site, dict(page(number, lang) for number in range(pages)))
    git(site, "reset", "--hard")


def edit(site: Path, numbers: range) -> None:
    commit(site, dict(page(number, "en", is_edited=True) for number in numbers))
    git(site, "reset", "--hard")


def timed(case: str, site: Path, cache: Path, *words: str) -> None:
    def work() -> None:
        done = subprocess.run(
            [CLTE, *words], cwd=site, env=os.environ | {"CLTE_CACHE": str(cache)}, capture_output=True
        )
        if done.returncode > 1:
            raise SystemExit(done.stderr.decode())
        said.extend(re.findall(r"(?m)^[\d,]+ (?:differences?|pages?) in .*", done.stdout.decode()))

    said, before = [], sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    wall = seconds(work)
    cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    print(f"{case:48} {wall:5.1f} s, {cpu:5.1f} s of CPU   {' '.join(said)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["since", "status"])
    parser.add_argument("--pages", type=int, default=1000)
    parser.add_argument("--system", default="hybrid")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        site, caches, system = Path(folder, "site"), Path(folder), ("--system", given.system)
        site.mkdir()
        build(site, given.pages)
        if "status" in given.parts:
            timed("status, no edits", site, caches / "none", "status", *system)
        edit(site, range(3))
        if "since" in given.parts:
            timed("check --since, nothing changed", site, caches / "none", "check", "--since", "HEAD", *system)
            for case in ("empty cache", "again"):
                timed(f"check --since, 3 pages, {case}", site, caches / "since", "check", "--since", "HEAD~", *system)
        if "status" in given.parts:
            timed("status, 3 pages edited, empty cache", site, caches / "three", "status", *system)
            edit(site, range(3, 12))
            for case in ("empty cache", "again"):
                timed(f"status, 12 pages edited, {case}", site, caches / "twelve", "status", *system)


if __name__ == "__main__":
    main()
