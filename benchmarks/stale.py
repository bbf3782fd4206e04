"""How `clte diff --was` does on real edits of three sites, beside flagging every edit and a plain `clte diff`.

Edits are set into pages, each between paragraphs that did not change. A report counts if it is at the edit's own line.
"""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from random import Random

import harness  # noqa: F401

from judging.held_out import TUNING, Row
from neural_cache import remembering
from parallel import MEASURING
from real_edits import CHANGED, real_edits

import clte
from clte.classifier.systems.models import Model
from clte.sync.report import Report, Stale

_EDITS_A_PAGE = 8
_UNCHANGED = 3  # paragraphs that a language's pages share
Page = list[tuple[Row, bool]]
"""Each paragraph's row, and whether it shows the edit."""
Reported = dict[tuple[int, str], str]
"""For a row's `id` and its `old` or `new` translation, the worst severity at its line."""
GROUPS: dict[str, tuple[str, Callable[[Row], bool]]] = {
    "Meaning changed: reported": ("old", lambda row: row["changed"] in CHANGED),
    "The same, by the data's labels": ("old", lambda row: row["meaning"] == "meaning"),
    "Still reported once updated": ("new", lambda row: row["changed"] in CHANGED and not row["is_kept"]),
    "Translators changed nothing: reported": ("old", lambda row: row["is_kept"]),
    "Of those, where only the wording changed": ("old", lambda row: row["is_kept"] and row["changed"] == "same"),
    "Only wording, by the data's labels": ("old", lambda row: row["meaning"] == "wording"),
}


def _pages(rows: Sequence[Row]) -> Iterator[Page]:
    """No two paragraphs of a page come from one page of the site, so none is a version of another."""
    waiting = Random(0).sample(list(rows), len(rows))
    fillers = list({row["page"]: row for row in sorted(rows, key=lambda row: -len(row["new_source"]))}.values())
    while waiting:
        own = list({row["page"]: row for row in waiting}.values())[:_EDITS_A_PAGE]
        waiting = [row for row in waiting if not any(row is one for one in own)]
        others = [row for row in fillers if row["page"] not in {one["page"] for one in own}]
        page = [(row, True) for row in own]
        for at, row in enumerate(others[:_UNCHANGED]):
            page.insert(3 * at, (row, False))
        yield page


def _write(folder: Path, pages: Sequence[Page], name: str) -> Path:
    """The rows are prose, so a page is plain text."""
    (folder / name).mkdir()
    for number, page in enumerate(pages):
        texts = (row[name if is_shown else f"new_{name[4:]}"] for row, is_shown in page)
        (folder / name / f"{number}.txt").write_text("\n\n".join(texts) + "\n", "utf-8")
    return folder / name


def _reported(reports: Iterable[Report], pages: Sequence[Page], age: str) -> Reported:
    """A plain finding on a sentence that the translation lacks has only the source's line."""
    found = {}
    for report in reports:
        for segment in sorted(report.differences, key=lambda one: one.severity == "error"):
            first, place = segment.findings[0], segment.t2 or segment.t1
            row, is_shown = pages[int(Path(report.path).stem)][
                (first.line if isinstance(first, Stale) else place.line) // 2
            ]
            if is_shown:
                found[id(row), age] = segment.severity
    return found


def measured(rows: Sequence[Row], model: Model, is_plain: bool) -> Reported:
    by_language, found = defaultdict(list), {}
    for row in rows:
        by_language[row["lang"]].append(row)
    for lang, own in by_language.items():
        for age in ("old", "new"):
            wanted = [row for row in own if any(age == its and holds(row) for its, holds in GROUPS.values())]
            with tempfile.TemporaryDirectory() as folder:
                pages = list(_pages(wanted))
                was, *both = (
                    _write(Path(folder), pages, name) for name in ("old_source", "new_source", f"{age}_translation")
                )
                options = {"was": None if is_plain else was, "model": model, "cache": False, "allow_empty": True}
                found |= _reported(clte.diff(*both, f"en-{lang}", **options), pages, age)
    return found


def _share(rows: Sequence[Row], age: str, found: Reported) -> str:
    severities = [found.get((id(row), age)) for row in rows]
    return f"{1 - severities.count(None) / len(rows):.1%} ({severities.count('error') / len(rows):.0%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", default="hybrid")
    parser.add_argument("--plain", action="store_true", help="measure `clte diff` without --was")
    parser.add_argument("--tuning", action="store_true", help="measure on the pages that the decision was fitted on")
    given = parser.parse_args()
    rows = real_edits(TUNING if given.tuning else MEASURING)
    found, sites = measured(rows, remembering(given.system), given.plain), sorted({row["site"] for row in rows})
    print(f"| Reported (as errors), of so many edits | {' | '.join(sites)} | all |\n|---|{'---|' * (len(sites) + 1)}")
    for name, (age, holds) in GROUPS.items():
        groups = ([row for row in rows if holds(row) and site in (row["site"], None)] for site in (*sites, None))
        print(f"| {name} | {' | '.join(f'{_share(own, age, found)} of {len(own)}' if own else '' for own in groups)} |")


if __name__ == "__main__":
    main()
