import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import clte

ROOT = Path(__file__).resolve().parents[1]
EXAMPLES = ROOT / "examples"
PAIRS = EXAMPLES / "pairs.es-en.tsv"
DUMP = EXAMPLES / "eswiki-example.xml"
DOCUMENTS = EXAMPLES / "documents.en.jsonl"
DATA = ROOT.parent / "shared" / "data"
CASES = DATA.with_name("cases")
HELD_OUT = ROOT / "tests" / "data" / "pairs.es-en.tsv"
SENTENCES = {
    lang: texts
    for lang, *texts in (
        line.split("\t") for line in HELD_OUT.with_name("sentences.tsv").read_text("utf-8").splitlines()
    )
}
CLTE = [sys.executable, "-c", "from clte.cli import main; main()"]
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="the shared data is not here")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "neural" in item.fixturenames:
            item.add_marker(pytest.mark.slow)
        if "run" in item.fixturenames:
            item.add_marker(pytest.mark.command)


def some_slow(values, quick):
    """Parameters, of which only these are in the default run."""
    return [pytest.param(value, marks=() if value in quick else pytest.mark.slow) for value in values]


@pytest.fixture(scope="session", autouse=True)
def _empty_default_home(tmp_path_factory):
    os.environ["CLTE_HOME"] = str(tmp_path_factory.mktemp("default-home"))
    os.environ.pop("CLTE_TOKEN", None)


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    """A home folder with the example indexes `es` and `mine`, and the memory `sheets`. Tests must not change it."""
    folder = tmp_path_factory.mktemp("home")
    clte.build_index("es", [DUMP], home=folder)
    clte.build_index("en", [DOCUMENTS], name="mine", home=folder, vectors=None)
    clte.build_memory("sheets", EXAMPLES / "sheets.de.po", home=folder)
    return folder


@pytest.fixture(scope="module")
def url(home):
    """Of a running service, whose token is `secret`."""
    command = [*CLTE, "serve", "--port", "0", "--system", "lexical", "--home", home, "--token", "secret"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield server.stderr.readline().split()[2].rstrip("/")
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def neural():
    """The shipped judge. Without its base the test is skipped, unless CLTE_TEST_MODELS is set."""
    from clte.classifier.neural.base import DEFAULT_MODEL
    from clte.classifier.systems.models import shipped_model

    return with_model(lambda: shipped_model("hybrid").judge.on(DEFAULT_MODEL))


def with_model(load):
    try:
        return load()
    except clte.UnavailableError as error:
        if os.environ.get("CLTE_TEST_MODELS"):
            raise
        pytest.skip(str(error))


@pytest.fixture
def run(tmp_path):
    """Run the command line in a new process, in the test's folder."""

    def run(*arguments, status=0, stdin=None, **environment):
        done = subprocess.run(
            [*CLTE, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | environment,
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def _started_browser(request, tmp_path_factory):
    pytest.importorskip("selenium")
    from browsers import started

    with started(request.param, tmp_path_factory.mktemp("downloads")) as found:
        yield found


@pytest.fixture
def browser(_started_browser):
    """A new tab in each browser that is installed."""
    with _started_browser.new_tab():
        yield _started_browser


def python(code, *arguments):
    """The output of a script in a new process."""
    done = subprocess.run([sys.executable, "-c", code, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    return done.stdout


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def write_documents(path, texts):
    path.write_text("".join(json.dumps({"id": f"d{n}", "contents": text}) + "\n" for n, text in enumerate(texts)))
    return path


def json_rows(text):
    return [json.loads(line) for line in text.split("\n") if line]
