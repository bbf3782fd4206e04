"""`clte check` at ten times the usual size, and on input past each stated limit under a cap of 2 GB.

Times are CPU seconds of the whole command, with `lexical` and no cache of verdicts. Name the parts to run, or else both
are: growth, limits. Any other word keeps only the rows whose names hold it.
"""

import gzip
import io
import json
import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from harness import CLTE

import docx

PAIRS = Path(__file__).parents[1] / "tests" / "data" / "pairs.es-en.tsv"
TRUE = [row.split("\t") for row in PAIRS.read_text("utf-8").splitlines() if "\tbidirectional" in row]
CAP, LONGEST = 2 * 2**30, 300  # bytes of memory; CPU seconds of one command
Files = Mapping[str, str | bytes]


class Run(NamedTuple):
    seconds: float
    megabytes: float
    status: int
    message: str


def capped() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (LONGEST, LONGEST))


def run(files: Files, *arguments: str) -> Run:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as errors:
        for name, content in files.items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_bytes(content if isinstance(content, bytes) else content.encode())
        command = [CLTE, *(arguments or ("check", "--no-cache", "--no-memory")), "--system", "lexical"]
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors, preexec_fn=capped)
        _, status, used = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        message = errors.readline().decode().strip()
        return Run(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024, process.returncode, message)


def sentences(count: int, start: int = 0) -> list[tuple[str, str]]:
    """English and Spanish. A number makes each pair a new one."""
    rows = ((TRUE[n % len(TRUE)], n) for n in range(start, start + count))
    return [(f"{row[1][:-1]} ({n}).", f"{row[0][:-1]} ({n}).") for row, n in rows]


def project(ending: str, first: str | bytes, second: str | bytes | None = None) -> Files:
    settings = f'source = "en.{ending}"\ntranslations = "{{lang}}.{ending}"'
    return {"clte.toml": settings, f"en.{ending}": first, f"es.{ending}": first if second is None else second}


def page(ending: str, line: str, count: int, whole: str = "{}") -> Files:
    """`line` is filled with each sentence and its number."""
    sides = ("".join(line.format(text, n) for n, text in enumerate(side)) for side in zip(*sentences(count)))
    return project(ending, *map(whole.format, sides))


def pages(count: int) -> Files:
    texts = {n: ["\n\n".join(side) for side in zip(*sentences(30, 30 * n))] for n in range(count)}
    files = {f"{lang}/{n}.md": text for n, both in texts.items() for lang, text in zip(("en", "es"), both)}
    return {"clte.toml": 'source = "en"\ntranslations = "{lang}"', **files}


def translators(name: str, content: str | bytes) -> Files:
    return {"clte.toml": f'files = ["{name}"]', name: content}


def po(count: int) -> Files:
    entries = (f"msgid {json.dumps(a)}\nmsgstr {json.dumps(b, ensure_ascii=False)}\n\n" for a, b in sentences(count))
    return translators("es.po", 'msgid ""\nmsgstr "Language: es\\n"\n\n' + "".join(entries))


def xliff(count: int) -> Files:
    body = "".join(f"<trans-unit><source>{a}</source><target>{b}</target></trans-unit>" for a, b in sentences(count))
    return translators("a.xlf", f'<xliff><file source-language="en" target-language="es">{body}</file></xliff>')


def nested_json(count: int) -> Files:
    return project("json", *(json.dumps(dict(enumerate(side))) for side in zip(*sentences(count))))


GROWTH: dict[str, tuple[Callable[[int], Files], int]] = {
    "pages of 30 sentences": (pages, 20),
    "PO entries": (po, 1000),
    "XLIFF entries on one line": (xliff, 1000),
    "JSON entries": (nested_json, 1000),
    "Markdown paragraphs": (partial(page, "md", "{}\n\n"), 500),
    "Markdown sentences on one line": (partial(page, "md", "*{}* "), 500),
    "Markdown images with code": (partial(page, "md", "![{0}](a{1}.png)\n\n```sh\necho {1} {0}\n```\n\n"), 500),
    "HTML rows without end tags": (partial(page, "html", "<tr><td><b>{}</b><td>{}", whole="<table>{}</table>"), 500),
    "reStructuredText paragraphs": (partial(page, "rst", "{}\n\n"), 500),
    "AsciiDoc paragraphs": (partial(page, "adoc", "{}\n\n"), 500),
    "wikitext paragraphs": (partial(page, "wiki", "{}<ref>{}</ref>\n\n"), 500),
    "plain sentences on one line": (partial(page, "txt", "{} "), 500),
}


def packed(megabytes: int) -> bytes:
    return gzip.compress(b" " * 10**6) * megabytes


def word_file(part: str, megabytes: int) -> bytes:
    docx.Document().save(file := io.BytesIO())
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive, archive.open(part, "w", force_zip64=True) as own:
        for _ in range(megabytes):
            own.write(b" " * 10**6)
    return file.getvalue()


def aliases(first: str, line: str, count: int) -> Files:
    lines = (f"a{n + 1}: &a{n + 1} " + line.format(", ".join([f"*a{n}"] * 10)) for n in range(count))
    return project("yml", "\n".join([f"a0: &a0 {first}", *lines]))


def choices(word: str) -> str:
    return json.dumps({"a": "{n,select,other{" * 1000 + word + "}}" * 1000})


LIMITS: dict[str, Callable[[], Run]] = {
    "a page of 21 MB": lambda: run(project("md", "Word. " * 3_500_000)),
    "a page that unpacks to 3 GB": lambda: run(project("md.gz", packed(3000))),
    "a PO file that unpacks to 3 GB": lambda: run(translators("a.po.gz", packed(3000))),
    "a glossary that unpacks to 3 GB": lambda: run(
        {**po(1), "g.csv.gz": packed(3000)}, "check", "--glossary", "g.csv.gz"
    ),
    "DOCX with 1 GB of XML": lambda: run(project("docx", word_file("word/header1.xml", 1000))),
    "DOCX with an image of 1 GB": lambda: run(project("docx", word_file("word/media/a.bmp", 1000))),
    "YAML aliases for 10^12 values": lambda: run(aliases("word", "[{}]", 12)),
    "YAML merges for 10^12 values": lambda: run(aliases("{a: word}", "{{<<: [{}]}}", 12)),
    "YAML aliases for 10 GB of text": lambda: run(aliases("word " * 20_000, "[{}]", 5)),
    "JSON paths of 100 GB": lambda: run(project("json", json.dumps({"k" * 10**6: ["a"] * 10**5}))),
    "a JSON string of 10 MB": lambda: run(
        project("json", *(json.dumps({"a": w * 2_000_000}) for w in ("door ", "casa ")))
    ),
    "a PO string of 100 MB": lambda: run(
        translators("a.po", f'msgid "{"door " * 20_000_000}"\nmsgstr "casa"\n'), "check", "--langs", "en-es"
    ),
    "a pair with a line of 3 GB": lambda: run({"a.tsv.gz": packed(3000)}, "classify", "a.tsv.gz", "--langs", "en-es"),
    "a corpus with a line of 3 GB": lambda: run({"a.tsv.gz": packed(3000)}, "filter", "a.tsv.gz", "--langs", "en-es"),
    "a text of 20,001 characters": lambda: run({}, "compare", "a " * 10_000 + "a", "casa", "--langs", "en-es"),
    "JSON nested 10^6 deep": lambda: run(project("json", "[" * 10**6)),
    "YAML nested 10^6 deep": lambda: run(project("yml", "[" * 10**6)),
    "Android XML nested 10^6 deep": lambda: run(project("xml", "<resources>" + "<a>" * 10**6)),
    "XLIFF nested 10^6 deep": lambda: run(translators("a.xlf", "<xliff>" + "<group>" * 10**6)),
    "Apple strings nested 10^6 deep": lambda: run(project("strings", '"a" = ' + "(" * 10**6)),
    "Markdown nested 10^5 deep": lambda: run(project("md", *(">" * 10**5 + text for text in sentences(1)[0]))),
    "reStructuredText nested 10^5 deep": lambda: run(project("rst", "- " * 10**5 + "Word.")),
    "an ICU message nested 1,000 deep": lambda: run(project("json", *map(choices, ("door", "casa")))),
}


def wanted(name: str) -> bool:
    words = [word for word in sys.argv[1:] if word not in ("growth", "limits")]
    return not words or any(word in name for word in words)


def growth() -> None:
    """The last ratio is that of the work alone, without what a run on one entry takes."""
    run(po(1))  # which fills the caches of word lists
    print(f"One entry: {(start := run(po(1)).seconds):.1f} s")
    for name, (make, size) in ((name, row) for name, row in GROWTH.items() if wanted(name)):
        usual, large = run(make(size)), run(make(10 * size))
        if {usual.status, large.status} - {0, 1} or "Traceback" in usual.message + large.message:
            raise SystemExit(f"{name}: {usual}, {large}")
        ratios = large.seconds / usual.seconds, (large.seconds - start) / (usual.seconds - start)
        times = f"{usual.seconds:.1f} s, then {large.seconds:.1f} s and {large.megabytes:.0f} MB"
        print(f"{size} {name}: {times}; {ratios[0]:.1f} times ({ratios[1]:.1f})", flush=True)


def limits() -> None:
    for name, done in ((name, work()) for name, work in LIMITS.items() if wanted(name)):
        verdict = "refused" if done.status == 2 else f"NOT REFUSED ({done.status})"
        print(
            f"{name}: {verdict} in {done.seconds:.1f} s and {done.megabytes:.0f} MB. {done.message[:120]}", flush=True
        )


if __name__ == "__main__":
    for part in [one for one in (growth, limits) if one.__name__ in sys.argv] or (growth, limits):
        part()
