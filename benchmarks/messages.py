"""The checks of messages' syntax on real catalogues, beside `msgfmt -c` and `pofilter`'s checks of formats.

No model is loaded. `--show` prints every alarm. `--order` measures instead the check of unnumbered placeholders, which
needs the packs, and also takes any folders of PO files that are named.
"""

import re
import subprocess
import sys
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from translate.filters.checks import StandardChecker
from translate.storage.pypo import pounit

from clte.classifier.checks.order import changed_order
from clte.language.codes import BUILT_IN
from clte.matcher.matcher import Matcher
from clte.sync.catalogues.pairing import pair_messages
from clte.sync.readers.blocks import line_starts
from clte.sync.readers.catalogues.messages import Message
from clte.sync.readers.catalogues.po import po_messages, po_text

PACKAGES = ("django", "sphinx", "wagtail", "allauth", "cms")
POFILTER = StandardChecker(limitfilters=["printf", "pythonbraceformat"])
DIRECTIVE = re.compile(r"%(?:\((\w+)\)|(\d)\$)?[-+#0]?\d*(?:\.\d+)?([sdifr])")


def catalogues(folder: Path) -> Iterator[tuple[Path, str, list[Message]]]:
    """Each file with its text and its finished messages."""
    for path in sorted(folder.rglob("*.po")):
        every = po_messages(text := po_text(path.read_bytes(), str(path)), str(path))
        if (done := [m for m in every if not m.is_fuzzy and any(t.text for t in m.targets)]) and done[0].langs:
            yield path, text, done


def folder_of(package: str) -> Path:
    return Path(find_spec(package).origin).parent


def by_clte(text: str, messages: list[Message]) -> Iterator[tuple[int, str, str]]:
    """The line, the severity and the message of each finding."""
    lines = line_starts(text)
    for couple in pair_messages(messages, text, messages[0].langs.partition("-")[2]).couples:
        for fault in couple.reading.faults if couple.reading else ():
            yield bisect(lines, couple.source.start), fault.severity, fault.message


def by_msgfmt(path: Path) -> Iterator[tuple[int, str, str]]:
    said = subprocess.run(["msgfmt", "-c", "-o", "-", path], capture_output=True).stderr.decode(errors="replace")
    yield from ((int(line), "msgfmt", why) for line, why in re.findall(r"\.po:(\d+): (.*\bformat\b.*)", said))


def by_pofilter(messages: list[Message]) -> Iterator[tuple[int, str, str]]:
    for message in messages:
        sources, targets = ([one.text for one in side] for side in (message.sources, message.targets))
        if re.search(r"[%{]", "".join(sources + targets)):
            unit = pounit(sources if sources[1:] else sources[0])
            unit.target = targets if sources[1:] else targets[0]
            for flag in message.syntax.split():
                unit.settypecomment(flag)
            yield from ((message.sources[0].lines[0], "pofilter", why) for why in POFILTER.run_filters(unit).values())


def row(package: str) -> str:
    """An entry counts once for each tool."""
    counts = Counter[str]()
    for path, text, messages in catalogues(folder_of(package)):
        starts, found = [one.sources[0].lines[0] for one in messages], defaultdict(dict)
        for line, tool, why in (*by_clte(text, messages), *by_msgfmt(path), *by_pofilter(messages)):
            found[bisect(starts, line) - 1].setdefault(tool, why)
        counts["entries"] += len(messages)
        for at, tools in found.items():
            counts.update([*tools, *(f"{tool} too" for tool in tools if "error" in tools)])
            if "--show" in sys.argv:
                print(messages[at].langs, *([t.text for t in side] for side in messages[at][1:3]), tools, sep="\t")
    others = (f"{counts[tool]} ({counts[f'{tool} too']})" for tool in ("msgfmt", "pofilter"))
    return f"| {package} | {counts['entries']:,} | {counts['error']} | {counts['warning']} | {' | '.join(others)} |"


def unnumbered(message: Message) -> tuple[tuple[str, str], str] | None:
    """The texts without their placeholders' names and numbers, which say whether they were `moved` or `kept`."""
    texts = [" ".join(side[-1].text.split()) for side in (message.sources, message.targets)]
    found = [DIRECTIVE.findall(text.replace("%%", "")) for text in texts]
    ours, theirs = ([name or place or str(at) for at, (name, place, _) in enumerate(own, 1)] for own in found)
    is_alike = [one[2] for one in found[0]] == [one[2] for one in found[1]] and sorted(ours) == sorted(theirs)
    if not is_alike or not 2 <= len(set(ours)) == len(ours) or texts[0] == texts[1]:
        return None
    first, second = (DIRECTIVE.sub(r"%\3", text) for text in texts)
    return (first, second), "as shipped" if not any(found[1][0][:2]) else "kept" if ours == theirs else "moved"


def order() -> None:
    pairs, counts = defaultdict(dict), Counter()
    for folder in (*map(folder_of, PACKAGES), *(Path(one) for one in sys.argv[1:] if one[0] != "-")):
        for _, _, messages in catalogues(folder):
            pairs[messages[0].langs].update(filter(None, map(unnumbered, messages)))
    for langs, own in pairs.items():
        if own and langs[3:] in BUILT_IN:
            for (texts, truth), match in zip(own.items(), Matcher(langs).match_many(own)):
                counts[truth, is_found := any(changed_order(match))] += 1
                if is_found and truth != "moved":
                    print(truth, langs, *texts, sep="\t")
    for truth in ("as shipped", "moved", "kept"):
        print(f"| {truth} | {counts[truth, False] + counts[truth, True]:,} | {counts[truth, True]} |")


if __name__ == "__main__":
    if "--order" in sys.argv:
        order()
    else:
        print(*map(row, PACKAGES), sep="\n")
