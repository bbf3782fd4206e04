"""Command lines are parsed in this process, and their commands are not run."""

import os
import re
import shlex
import signal
import subprocess
from functools import wraps
from pathlib import Path

import pytest
from conftest import CLTE, DUMP, ROOT
from typer.main import get_command

from clte import InputError, cli

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def commands(command, *names):
    yield names, command
    for name, one in getattr(command, "commands", {}).items():
        yield from commands(one, *names, name)


@pytest.fixture
def parse(monkeypatch):
    """Gives the values that a line's command would be called with."""
    calls = []
    for app in (cli.app, *(one.typer_instance for one in cli.app.registered_groups)):
        for one in app.registered_commands:
            monkeypatch.setattr(one, "callback", wraps(one.callback)(lambda **values: calls.append(values)))
    monkeypatch.setenv("CLTE_HOME", os.environ["CLTE_HOME"])

    def parse(line):
        assert cli.invoke(shlex.split(line, comments=True)) == 0
        return calls.pop() if calls else None

    return parse


def test_every_documented_line_parses(parse):
    text, parsed = "\n".join(page.read_text("utf-8") for page in PAGES), []
    blocks = "\n".join(re.findall(r"^```(?:sh|console|yaml)\n(.*?)^```", text, re.DOTALL | re.MULTILINE))
    for whole, source in ((True, blocks), (False, "\n".join(re.findall(r"`([^`\n]*clte [^`]*)`", text)))):
        for line in re.findall(r"(?:^|\$ |&& |run: )clte (.*?)(?= && | [|>] |$)", source, re.MULTILINE):
            try:
                parsed.append(parse(line))
            except InputError as error:  # a sentence may name a command or a flag alone
                assert not whole and re.match(r"Missing (argument|option)|\S+ needs a value", str(error)), line
    assert len(parsed) > 50


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("check --ignore number name --also link --ignore=term a.po", {"ignore": ["number", "name", "term"], "files": [Path("a.po")]}),
        ("diff --exclude 'a b' '*.md' --no-cache -- -a b", {"exclude": ["a b", "*.md"], "cache": False, "a": Path("-a")}),
        ("evaluate x --train a b --system lexical hybrid", {"train": [Path("a"), Path("b")], "system": ["lexical", "hybrid"]}),
        ("filter -o x a -o y b --columns 3 4", {"output": [Path("x"), Path("y")], "files": [Path("a"), Path("b")], "columns": (3, 4)}),
        ("classify - -o -", {"pairs": Path("-"), "output": Path("-")}),
        ("compare '-5 grados' --langs=es-en '- five'", {"t1": "-5 grados", "t2": "- five", "langs": "es-en"}),
        ("compare --force --json -f", {"t1": "--force", "t2": "-f", "as_json": True}),
        ("compare -- --json --help", {"t1": "--json", "t2": "--help", "as_json": False}),
        ("query --field title^2 body --langs es-en -x", {"query": "-x", "field": ["title^2", "body"]}),
        ("search '-ocean tides' --index x -k5 --filter a=b c=d", {"query": "-ocean tides", "k": 5, "filters": ["a=b", "c=d"]}),
        ("search --index x --password -k3y --query-langs es pt --topics t", {"password": "-k3y", "candidates": ["es", "pt"], "query": None}),
        ("serve --token --odd=1 --port=0", {"token": "--odd=1", "port": 0}),
        ("index delete notes -5 b", {"name": "notes", "ids": ["-5", "b"]}),
    ],
)  # fmt: skip
def test_values(parse, line, expected):
    assert expected.items() <= parse(line).items()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("compare '-5 a' b --jsno", "No such option: --jsno. Did you mean --json"),
        ("check --stirct", "No such option: --stirct"),
        ("diff a b -o --no-cache", "-o needs a value"),
        ("filter a --columns 3", "--columns needs 2 values"),
        ("filter a --columns 0 1", "--columns"),
        ("diff a b --format pdf", "--format.*sarif"),
        ("compare a b c", "extra argument"),
        ("serch", "Did you mean 'search'"),
    ],
)
def test_a_mistake_is_one_line(parse, line, message):
    with pytest.raises(InputError, match=message) as caught:
        parse(line)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("line", ["--home /h index list", "index --home /h list", "--home /x index list --home=/h"])
def test_home_stands_anywhere(parse, line):
    parse(line)
    assert Path(os.environ["CLTE_HOME"]) == Path("/h")


def test_the_environment(parse, monkeypatch):
    for name in ("TOKEN", "CONTACT", "OPENSEARCH_USER", "OPENSEARCH_PASSWORD"):
        monkeypatch.setenv(f"CLTE_{name}", f"-{name}")
    assert parse("serve")["token"] == "-TOKEN" and parse("serve --token t")["token"] == "t"
    assert parse("index download es")["contact"] == "-CONTACT"
    assert [parse("search a --index x")[key] for key in ("user", "password")] == [
        "-OPENSEARCH_USER",
        "-OPENSEARCH_PASSWORD",
    ]


def test_each_command_has_help_and_version(parse, capsys):
    for names, _ in commands(get_command(cli.app)):
        for flag, start in (("--help", "Usage: clte"), ("-h", "Usage: clte"), ("--version", "clte 1.")):
            assert parse(" ".join([*names, flag])) is None and capsys.readouterr().out.startswith(start)


@pytest.mark.parametrize("words", [("index", "extract", "es", DUMP), ("language", "list"), ("--help",)])
def test_a_broken_pipe_is_quiet(words):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*CLTE, *words], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_ctrl_c_is_quiet(tmp_path):
    os.mkfifo(tmp_path / "pairs.tsv")
    with (
        subprocess.Popen(
            [*CLTE, "classify", tmp_path / "pairs.tsv"],
            stderr=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
        (tmp_path / "pairs.tsv").open("w"),
    ):  # this opens once the command reads
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")
