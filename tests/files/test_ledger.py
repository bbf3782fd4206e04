"""No output of a command replaces what it reads, however that was found."""

import contextlib
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import CLTE, DUMP, EXAMPLES, PAIRS, write_files

from clte import ClteError, cli
from clte.classifier.systems.models import SHIPPED
from clte.files.ledger import Output, note_inputs, recording
from clte.files.outputs import output_file

PAGES = {"en/a.md": "The door is open.", "es/a.md": "La puerta está abierta."}
QUICK = "--langs es-en --system lexical"


@pytest.fixture
def project(tmp_path, monkeypatch):
    files = PAGES | {"en/old.md": "Old.", "es/old.md": "Viejo.", "es/broken.md": b"\xff", "en/broken.md": "Broken."}
    files |= {"po/es.po": (EXAMPLES / "messages.es.po").read_bytes(), "pairs.tsv": PAIRS.read_bytes()}
    files |= {"dumps/es.xml": DUMP.read_bytes(), "model": (SHIPPED / "celi-3.npz").read_bytes()}
    files |= {"terms.csv": "en,es\ndoor,puerta\n", "accepted.jsonl": "", "topics.tsv": "1\tmiel\n", ".git/HEAD": ""}
    files |= {"clte.toml": 'source = "en"\ntranslations = "{lang}"\nglossary = "terms.csv"\nsystem = "lexical"\n'}
    files["clte.toml"] += 'baseline = "accepted.jsonl"\nexclude = ["old.md", "broken.md"]\n'
    write_files(tmp_path, files | {"home/lexicons/notes.txt": "x", "elsewhere/kept.npz": "x", "home/packs/.keep": ""})
    (tmp_path / "soft").symlink_to("pairs.tsv")
    (tmp_path / "hard").hardlink_to(tmp_path / "es/a.md")
    (tmp_path / "linked").symlink_to("es")
    (tmp_path / "home/packs/hy.npz").symlink_to(tmp_path / "elsewhere/kept.npz")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CLTE_HOME", str(tmp_path / "home"))
    return tmp_path


def state(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def invoke(line):
    return cli.invoke(shlex.split(line))


LOST = [
    f"classify pairs.tsv {QUICK} -o soft",
    f"classify soft {QUICK} -o en/../pairs.tsv",
    "classify pairs.tsv --model model -o model",
    f"filter pairs.tsv {QUICK} -o kept.tsv --rejected pairs.tsv",
    "train pairs.tsv --system celi-3 -o soft",
    "evaluate --system celi-3 pairs.tsv --errors pairs.tsv",
    "index extract es dumps -o dumps/es.xml",
    "search --topics topics.tsv --index mine --langs es-en -o topics.tsv",
    f"classify pairs.tsv {QUICK} -o elsewhere/kept.npz",
    "check po -o po/es.po",
    "check -o terms.csv",
    "check -o accepted.jsonl",
    "check -o clte.toml",
    "check -o es/old.md",
    "check -o linked/broken.md",
    "check --write-baseline terms.csv",
    "check --write-baseline clte.toml",
    "check --write-baseline new.jsonl -o accepted.jsonl",
    "check . --exclude es.po -o po/es.po",
    f"diff es en {QUICK} --exclude old.md -o es/old.md",
    f"diff es en {QUICK} --write-baseline en/a.md",
    f"diff es en {QUICK} -o es/a.md",
    f"diff es en {QUICK} -o hard",
    f"diff es en {QUICK} -o es/broken.md",
]
NEXT_TIME = [
    "index extract es dumps -o dumps/prose.jsonl",
    "check -o es/report.html",
    "check -o de/report.md",
    "check -o en/new/report.md",
    "check po -o po/de.po",
    f"diff es en {QUICK} -o linked/report.md",
    f"align es en {QUICK} --markup text -o en/out.tsv",
]
TWICE = [
    "check --write-baseline new.jsonl -o new.jsonl",
    "check --write-baseline accepted.jsonl -o en/../accepted.jsonl",
    f"filter pairs.tsv {QUICK} -o es/new --rejected linked/new",
    f"filter pairs.tsv {QUICK} --rejected /dev/stdout",
    "evaluate pairs.tsv --system celi-3 --errors x.png --plot x.png",
]
STORED = [f"classify pairs.tsv {QUICK} -o home/{path}" for path in ("lexicons/notes.txt", "indexes/es/manifest.json")]
REFUSED = {"both input and output": LOST, "by the next run": NEXT_TIME, "the same file": TWICE, "lies in": STORED}
REFUSED |= {"cannot be written": ["train pairs.tsv --system celi-3 -o model/x"], "is a folder": ["check -o po"]}


@pytest.mark.parametrize(("line", "message"), [(line, message) for message in REFUSED for line in REFUSED[message]])
def test_refused_and_nothing_changes(project, line, message):
    before = state(project)
    with pytest.raises(ClteError, match=message):
        invoke(line)
    assert state(project) == before


def test_a_baseline_waits_for_the_report(project):
    before = state(project)
    with pytest.raises(OSError, match="No space"):
        invoke("check --write-baseline accepted.jsonl -o /dev/full")
    assert state(project) == before


def test_nothing_is_written_among_the_shipped_models(project):
    try:
        with pytest.raises(ClteError, match="lies in"):
            invoke(f"train pairs.tsv --system celi-3 -o {SHIPPED / 'new.npz'}")
    finally:
        (SHIPPED / "new.npz").unlink(missing_ok=True)


def test_nothing_is_written_into_a_lucene_folder_that_is_searched(project, home):
    folder = shutil.copytree(next(home.glob("indexes/mine/*/lucene")), project / "theirs")
    with pytest.raises(ClteError, match="lies in theirs"):
        invoke(f"search miel --index theirs --langs es-en -o {next(folder.glob('segments_*'))}")


def test_redirected_streams(project, monkeypatch):
    before = state(project)
    with open("pairs.tsv") as file, pytest.raises(ClteError, match="read as standard input"):
        monkeypatch.setattr(sys, "stdin", file)
        invoke(f"classify - {QUICK} -o soft")
    for flags, message in (("", "both input and output"), ("--rejected pairs.tsv", "the same file")):
        with open("pairs.tsv", "a") as file, contextlib.redirect_stdout(file), pytest.raises(ClteError, match=message):
            invoke(f"filter pairs.tsv {QUICK} {flags}")
    assert state(project) == before


@pytest.mark.parametrize(
    "line",
    [
        "check --write-baseline accepted.jsonl --baseline accepted.jsonl -o report.html",
        "check po --allow 9 -o po/report.md",
        "check -o es/junit.xml",
        "evaluate pairs.tsv --system celi-3 --errors /dev/stdout",
        "check -o es/.report.md",
        f"classify pairs.tsv {QUICK} --home . -o out.tsv",
        f"filter pairs.tsv {QUICK} -o /dev/null --rejected /dev/null",
    ],
)
def test_allowed_again_and_again(project, line):
    assert [invoke(line), invoke(line)] == [0, 0]


def test_standard_output_by_its_name_is_added_to(project):
    Path("log").write_text("before\n")
    with open("log", "a") as log:
        subprocess.run([*CLTE, "index", "extract", "es", "dumps", "-o", "/dev/stdout"], stdout=log, check=True)
    assert Path("log").read_text().startswith('before\n{"id"')


def test_a_refusal_that_was_caught_still_stands(project):
    before = state(project)
    with pytest.raises(ClteError), recording([Output(Path("model"))]), output_file("model") as draft:
        draft.write_text("new")
        with contextlib.suppress(ClteError):
            note_inputs([os.path.abspath("model")])
    assert state(project) == before
