"""`clte diff` on two real sites: its alarms on pages in step, seeded edits, drifted pages, and a second run.

Nothing was fitted or tuned on these pages. `--tuning` takes the pages to choose settings on, and `--show` prints a
seeded sample of the alarms. Name the parts to run, or else all are: alarms, edits, drift, lines, again.
"""

import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from harness import CLTE, seconds

import numpy as np
from corpora import CACHE
from judging.held_out import TUNING, part_of, sample
from judging.projects.sites import site
from neural_cache import remembering
from parallel import MEASURING
from sklearn.metrics import roc_auc_score

from clte.sync.checker import Checker
from clte.sync.project.options import Options
from clte.sync.report import Excerpt, Report, Segment

LANGS, SHOWN, PAGES_EDITED = ("es", "de", "pt", "ru", "ja", "zh"), 50, 12
DRIFTED, PAGES_OF_A_KIND = re.compile(r"^drifted_from_default: true", re.MULTILINE), 12
PART = TUNING if "--tuning" in sys.argv else MEASURING
AFFIRMED = re.compile(r"\b(?:is|are|will|can|should|would)\b(?! ?n[o'’]t\b)(?= [a-z])")
DENIED, NUMBER = re.compile(r"(?<=[a-z]) not\b(?! only)"), re.compile(r"(?<![\w./:#-])\d+(?![./:-]?[A-Za-z\d])")
Edit = tuple[str, int, int, int, str]
"""Its kind, the side, and the characters of that file that become the text."""


def pages(name: str, lang: str) -> Iterator[list[Path]]:
    """OpenTelemetry has no part for fitting, so all that is not for tuning is measured."""
    for path in sorted((site(name) / lang).rglob("*.md")):
        own = path.relative_to(site(name) / lang)
        part = part_of(f"{name} {own.as_posix()}")
        if part == PART or (name != "fastapi" and TUNING not in (part, PART)):
            yield [site(name) / "en" / own, path]


def report(files: list[Path], lang: str) -> Report:
    return CHECKER.pages(files[1].name, files, ("en", lang))


def shown(segment: Segment) -> str:
    texts = (f"\n  {side.line}: {side.text}" for side in (segment.t1, segment.t2) if side)
    return f"{segment.score:.2f} {segment.severity} {'; '.join(map(str, segment.findings))}{''.join(texts)}"


def alarms() -> None:
    found = []
    for lang in LANGS:
        reports = [report(files, lang) for files in pages("fastapi", lang)]
        segments, own = sum(len(one.segments) for one in reports), [s for one in reports for s in one.differences]
        rates = (100 * count / segments for count in (len(own), sum(len(one.errors) for one in reports)))
        print("{}: {:.2f} findings and {:.2f} errors in 100 of {} segments".format(lang, *rates, segments), flush=True)
        found += own
    print(Counter(one.findings[0].kind for one in found))
    print(*map(shown, sample(found, SHOWN) if "--show" in sys.argv else ()), sep="\n")


def _is_plain(excerpt: Excerpt, source: str) -> bool:
    """A whole sentence that can be cut out of its file without harm to the markup."""
    return source[excerpt.start : excerpt.end] == excerpt.text and excerpt.text[-1] in ".。"


def _possible(segment: Segment, sources: list[str], strange: str) -> Iterator[Edit]:
    """A negation is added to the English, or dropped from it. The other edits are of the translation."""
    ours, theirs = segment.t1, segment.t2
    if _is_plain(theirs, sources[1]) and not re.search(r"[.。!?]\s*\w", ours.text):
        yield "dropped", 1, theirs.start, theirs.end, ""
        yield "added", 1, theirs.end, theirs.end, f" {strange}"
    for found in list(NUMBER.finditer(sources[1], theirs.start, theirs.end))[:1]:
        if re.search(rf"(?<!\d){found[0]}(?!\d)", theirs.text):
            yield "number", 1, *found.span(), str(int(found[0]) + 3)
    if _is_plain(ours, sources[0]) and (found := DENIED.search(sources[0], ours.start, ours.end)):
        yield "negation", 0, *found.span(), ""
    elif _is_plain(ours, sources[0]) and (found := AFFIRMED.search(sources[0], ours.start, ours.end)):
        yield "negation", 0, found.end(), found.end(), " not"


def _edited(files: list[Path], lang: str, strange: str, rng: random.Random) -> Iterator[tuple[str, set[str]]]:
    """One edit of each kind, in places apart that had no finding, with the severities that it gets at its line."""
    sources, chosen, segments = [file.read_text() for file in files], {}, report(files, lang).segments
    for at in rng.sample(range(len(segments)), len(segments)):
        is_free = not any(one.counts for one in segments[max(0, at - 1) : at + 2]) and all(
            abs(at - n) > 2 for n, _ in chosen.values()
        )
        for edit in (
            [one for one in _possible(segments[at], sources, strange) if one[0] not in chosen][:1] if is_free else ()
        ):
            chosen[edit[0]] = at, edit
    lines = {kind: sources[side].count("\n", 0, start) + 1 for _, (kind, side, start, *_) in chosen.values()}
    for _, side, start, end, text in sorted((edit for _, edit in chosen.values()), key=lambda edit: -edit[2]):
        sources[side] = sources[side][:start] + text + sources[side][end:]
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("a.md", "b.md")]
        for path, source in zip(paths, sources):
            path.write_text(source)
        found = report(paths, lang).differences
    for kind, (at, (_, side, *_)) in chosen.items():
        side, line = (0, segments[at].t1.line) if kind == "dropped" else (side, lines[kind])
        places = (((one.t1, one.t2)[side], one.severity) for one in found)
        yield kind, {severity for place, severity in places if place and place.line <= line <= place.end_line}


def edits() -> None:
    rng, results = random.Random(0), {}
    for lang in LANGS:
        every = list(pages("fastapi", lang))
        for files in rng.sample(every, min(len(every), PAGES_EDITED)):
            others = (s.t2.text for own in every if own != files for s in report(own, lang).segments if s.t2)
            strange = rng.choice([text for text in others if text[-1] in ".。" and len(text) > 20])
            for kind, severities in _edited(files, lang, strange, rng):
                results.setdefault(kind, []).append((bool(severities), "error" in severities))
    for kind, found in (results | {"all": sum(results.values(), [])}).items():  # noqa: RUF017
        print("{}: of {}, {} are found at the right line, {} as errors".format(kind, len(found), *np.sum(found, 0)))


def drift() -> None:
    """A seeded sample of each language's drifted pages and others. A page scores the share of segments that differ."""
    rows = []
    for lang, is_drifted in product(("es", "fr", "ja", "pt", "zh"), (True, False)):
        alike = [one for one in pages("opentelemetry", lang) if bool(DRIFTED.search(one[1].read_text())) == is_drifted]
        for files in sample(alike, PAGES_OF_A_KIND):
            found = report(files, lang)
            if found.segments:
                rows.append((is_drifted, len(found.differences), len(found.segments), len(found.errors)))
            for segment in found.differences if "--show" in sys.argv and not is_drifted else ():
                print(shown(segment))
    drifted, differences, segments, errors = np.array(rows).T
    rates = [
        100 * own[drifted == n].sum() / segments[drifted == n].sum() for n in (1, 0) for own in (differences, errors)
    ]
    print(
        f"drift: AUC {roc_auc_score(drifted, differences / segments):.3f} on {len(rows)} pages, {drifted.sum()} drifted"
    )
    print(
        "findings and errors in 100: {:.1f}, {:.1f} on drifted pages; {:.1f}, {:.1f} on the others".format(*rates),
        flush=True,
    )


def lines() -> None:
    """Whether each sentence's first and last letters are on the lines that are given for it, on all pages."""
    right = []
    for path in (path for name in ("fastapi", "opentelemetry") for path in sorted(site(name).rglob("*.md"))):
        document = CHECKER.read(path, path.relative_to(CACHE / "sites").parts[1])
        source = [re.sub(r"[\W_]", "", line) for line in document.source.split("\n")]
        for one in (document.excerpt(*span, 0) for span in document.sentences()):
            words = re.findall(r"[a-zA-Z]+|[^\W_]", one.text)
            right.append(words[0] in source[one.line - 1] and words[-1] in source[one.end_line - 1])
            if "--show" in sys.argv and not right[-1]:
                print(path, one)
    print(f"lines: {len(right) - sum(right)} of {len(right)} sentences fail the check", flush=True)


def again() -> None:
    """The whole command on 100 pages, in Spanish and German, with an empty cache of verdicts and after one edit."""
    with tempfile.TemporaryDirectory() as folder:
        names = sorted(path.relative_to(site("fastapi") / "en") for path in (site("fastapi") / "en").rglob("*.md"))
        names = [name for name in names if all((site("fastapi") / lang / name).exists() for lang in ("es", "de"))][:50]
        for lang, name in ((lang, name) for lang in ("en", "es", "de") for name in names):
            Path(folder, lang, name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(site("fastapi") / lang / name, Path(folder, lang, name))
        Path(folder, "clte.toml").write_text('source = "en"\ntranslations = "{lang}"\n')
        page, environment = Path(folder, "es", "features.md"), os.environ | {"CLTE_CACHE": f"{folder}/.cache"}

        def run() -> None:
            done = subprocess.run([CLTE, "check"], cwd=folder, env=environment, capture_output=True, text=True)
            print(re.search(r".* segments of .*", done.stdout)[0], end=" ")

        print(f"First run: {seconds(run):.1f} s")
        print(f"Unchanged: {seconds(run):.1f} s")
        page.write_text(page.read_text().replace(" es ", " no es ", 1))
        print(f"After one edited line: {seconds(run):.1f} s")


if __name__ == "__main__":
    CHECKER = Checker(Options(model=remembering("lexical" if "--lexical" in sys.argv else "hybrid")))
    parts = [one for one in (alarms, edits, drift, lines, again) if one.__name__ in sys.argv]
    for part in parts or (alarms, edits, drift, lines, again):
        part()
