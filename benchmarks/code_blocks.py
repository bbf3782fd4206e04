"""What needs no judge, on three real sites: alarms in blocks of code, seeded edits there, and wrong languages.

The constants of `sync/verbatim` were chosen on these same pages. `--show` prints a seeded sample of the alarms.
"""

import random
import re
import sys
import tarfile
from collections import Counter
from collections.abc import Iterator

import harness  # noqa: F401

from corpora import CACHE, DATA

from clte.language.codes import language_code
from clte.sync.documents import Document
from clte.sync.formats import known_markup
from clte.sync.verbatim.code import code_segments
from clte.sync.whole_pages import is_untranslated, wrong_languages

SHOWN = 60
EDITS = {
    "number": (re.compile(r"(?<=[=:] )\d+\b"), lambda found: str(int(found) + 3)),
    "flag": (re.compile(r"(?<= )--[a-z-]+"), lambda found: ""),
    "truth": (re.compile(r"(?<=[=:] )(?:true|false)\b"), lambda found: "false" if found == "true" else "true"),
    "command": (re.compile(r"(?:(?<=npm )|(?<=pip ))install\b"), lambda found: "uninstall"),
    "line": (re.compile(r"^import .*\n", re.MULTILINE), lambda found: ""),
}


def pages() -> Iterator[tuple[str, Document, Document]]:
    for name in ("fastapi", "opentelemetry", "astro"):
        if not (site := CACHE / "sites" / name).exists():
            with tarfile.open(DATA / "sites" / f"{name}.tar.xz") as archive:
                archive.extractall(site.parent, filter="data")
        for path in sorted((site / "en").rglob("*.md*")):
            source = Document(path.read_text(), known_markup(path))
            for folder in sorted(site.iterdir()):
                if folder.name != "en" and (other := folder / path.relative_to(site / "en")).exists():
                    translation = Document(other.read_text(), source.markup, language_code(folder.name))
                    if not is_untranslated(source, translation):
                        yield other.relative_to(site.parent).as_posix(), source, translation


def seeded(source: Document, translation: Document, rng: random.Random) -> Iterator[tuple[str, bool]]:
    """One edit of each kind in a page that has no alarm."""
    for kind, (pattern, change) in EDITS.items():
        if places := [(at, found) for at, one in enumerate(translation.code) for found in pattern.finditer(one.text)]:
            (at, found), blocks = rng.choice(places), list(translation.code)
            text = found.string[: found.start()] + change(found[0]) + found.string[found.end() :]
            blocks[at] = blocks[at]._replace(text=text)
            yield kind, any(code_segments([source, Document(translation.source, "markdown", translation.lang, blocks)]))


def main() -> None:
    rng, counts, alarms, edits = random.Random(0), Counter[tuple[str, str]](), [], Counter[tuple[str, bool]]()
    for name, *both in pages():
        found, site = list(code_segments(both)), name.partition("/")[0]
        counts.update({(site, "pages"): 1, (site, "blocks"): len(both[1].code), (site, "alarms"): len(found)})
        alarms += [(name, one) for one in found]
        edits.update(() if found else seeded(*both, rng))
        for warning in wrong_languages(both, [f"the source of {name}", name]).values():
            print(warning)
    print(*(f"{site}: {number:,} {what}" for (site, what), number in counts.items()), sep="\n")
    print(*(f"{kind}: {edits[kind, True]} of {edits[kind, True] + edits[kind, False]}" for kind in EDITS), sep="\n")
    for name, one in random.Random(0).sample(alarms, SHOWN) if "--show" in sys.argv else ():
        sides = (" ⏎ ".join(line.text for line in side)[:200] for side in (one.only_in_t1, one.only_in_t2))
        print(name, *sides, sep="\n    ")


if __name__ == "__main__":
    main()
