"""Write the tables of docs/findings.md from the kinds of finding and the registry of checks."""

import re
from collections.abc import Iterator
from pathlib import Path

from clte.classifier.checks.registry import CHECKS
from clte.classifier.verdict import KINDS

PAGE = Path(__file__).parents[1] / "docs" / "findings.md"
SHOWN = 4
"""Of a check's examples that fail, and of those that pass."""


def _cell(text: str) -> str:
    return re.sub(r"[\\`*_<|]", r"\\\g<0>", text)


def _kinds() -> Iterator[str]:
    yield "| Kind | Meaning |\n|---|---|"
    yield from (f"| `{kind}` | {meaning} |" for kind, meaning in KINDS.items())


def _checks() -> Iterator[str]:
    for check in CHECKS:
        yield f"### `{check.id}`\n\n{check.description}\n\n| T1 | T2 | Finding |\n|---|---|---|"
        for fails in (True, False):
            rows = [row[1:] for row in check.examples() if bool(row[3]) == fails]
            for t1, t2, line in rows[:: -(-len(rows) // SHOWN)]:
                yield f"| {_cell(t1)} | {_cell(t2)} | {_cell(line) or 'None'} |"
        yield ""


def page() -> str:
    text = PAGE.read_text("utf-8")
    for name, lines in {"kinds": _kinds(), "checks": _checks()}.items():
        start, end = f"<!-- {name}: made by tools/document_checks.py -->\n", f"\n<!-- end of {name} -->"
        text = text.partition(start)[0] + start + "\n".join(lines).strip() + end + text.partition(end)[2]
    return text


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
