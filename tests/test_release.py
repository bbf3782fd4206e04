"""What every later release must keep: stored formats, public names, and a whole wheel."""

import json
import math
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from conftest import EXAMPLES, HELD_OUT, PAIRS, ROOT, SENTENCES, python, some_slow

import clte
from clte.classifier.systems.models import shipped_model
from clte.classifier.systems.registry import SYSTEMS
from clte.matcher.lexicons.lexicon import Translation
from clte.matcher.packs.store import shipped_pack

STORED = ROOT / "tests" / "format-1"


LATER = ROOT / "tests" / "format-2"
ARMENIAN = "Երեխաները այգում նոր գիրք են կարդում։"
ANSWERS = json.loads((STORED / "answers.json").read_text("utf-8"))
"""What the first release said, with these stored things, of the held-out pairs and of some words."""


@pytest.mark.parametrize("word", ANSWERS["terms"])
def test_a_stored_index_gives_the_same_df_windows_and_neighbours(word):
    assert clte.WikiIndex("es", STORED).describe(word, 3) == ANSWERS["terms"][word]


def test_a_stored_index_is_searched_with_its_own_analysis():
    index, searcher = clte.WikiIndex("es", STORED), clte.Searcher("es", "en-es", STORED)
    assert index.analysis.version == 1 and index.df("Ríos") == index.df("RÍOS") == index.df("ríos") == 2
    queries = {"stone bridges": "Puente", "snow on the mountains": "Montaña", "a cathedral in Germany": "Aquisgrán"}
    assert {query: searcher.search(query).hits[0].title for query in queries} == queries
    assert clte.Lexicon("es-en", STORED).lookup("Aquisgrana")[0].text == "aachen"
    words = clte.compare("Los romanos, el agua.", "The Romans.", "es-en", "lexical", home=STORED).words["t1"]
    assert [word.weight for word in words[1::2]] == pytest.approx([math.log(4 / 2), 0], abs=1e-3)


def test_a_stored_lexicon_opens_whole():
    entries = [line.split("\t") for line in (EXAMPLES / "dictionary.es-en.tsv").read_text("utf-8").splitlines()]
    for langs, step in (("es-en", 1), ("en-es", -1)):
        for word, translation in (entry[::step] for entry in entries):
            assert clte.Lexicon(langs, STORED).lookup(word)[0] == Translation(translation, 1, "travel")


@pytest.mark.parametrize("system", some_slow(SYSTEMS, set(SYSTEMS) - {"hybrid"}))
def test_a_stored_model_is_as_accurate_as_it_was(system, request, tmp_path):
    if system == "hybrid":
        request.getfixturevalue("neural")
    clte.load_model(STORED / "models" / system).save(tmp_path / "again")
    pairs, before = list(clte.read_pairs(HELD_OUT).pairs), np.array(ANSWERS["labels"][system].split())
    now, saved_again = (
        list(clte.Comparer("es-en", model=path).compare_many(pairs))
        for path in (STORED / "models" / system, tmp_path / "again")
    )
    labels, gold = np.array([verdict.label for verdict in now]), [pair.label for pair in pairs]
    assert now == saved_again and now[0].system == system
    assert (labels == gold).sum() >= (before == gold).sum() - 3 and (labels == before).mean() >= 0.75


def test_a_stored_pack_and_an_index_of_analysis_2_open_whole():
    index, verdict = (
        clte.WikiIndex("hy", LATER),
        clte.compare(ARMENIAN, SENTENCES["en"][0], "hy-en", "lexical", home=LATER),
    )
    assert (index.analysis.version, index.df("Է"), index.df("գիրքը")) == (2, 6, 1)
    assert verdict.label == "bidirectional" and clte.Lexicon("hy-en", LATER).lookup("ջուր")[0].text == "water"
    assert clte.Matcher("hy-en", LATER).readers[0].pack.meaning("ջուր") @ shipped_pack("en").meaning("water") > 0.7


@pytest.mark.parametrize("system", some_slow(["lexical", "hybrid"], {"lexical"}))
def test_a_stored_model_of_format_2_is_accurate(system, request):
    if system == "hybrid":
        request.getfixturevalue("neural")
    assert clte.evaluate(HELD_OUT, model=LATER / "models" / system)[0].figures["accuracy"] >= 44 / 48


def test_a_model_takes_its_columns_by_name():
    shipped, texts = shipped_model("lexical"), ("El río cruza la ciudad vieja.", "The river crosses the city.")
    fitted = shipped.fitted | {"weights": shipped.fitted["weights"][::-1]}
    reordered = replace(shipped, columns=shipped.columns[::-1], fitted=fitted)
    assert clte.compare(*texts, "es-en", model=reordered) == clte.compare(*texts, "es-en", "lexical")
    with pytest.raises(clte.StorageError, match=r"column 'lexical\.t1\.new'"):
        clte.compare(*texts, "es-en", model=replace(shipped, columns=("lexical.t1.new", *shipped.columns[1:])))


def test_a_trained_model_holds_its_word_model(tmp_path):
    clte.train(PAIRS, "lexical").save(tmp_path / "model")
    stored, shipped = clte.load_model(tmp_path / "model"), shipped_model("lexical")
    assert (stored.columns, stored.words.columns) == (shipped.columns, shipped.words.columns)
    assert (stored.words.trees["leaves"] == shipped.words.trees["leaves"]).all()


@pytest.mark.parametrize(
    ("field", "message"), [("format_version", "format version 99"), ("analysis_version", "analysis 99")]
)
def test_an_unknown_version_is_refused_by_name(tmp_path, field, message):
    manifest = shutil.copytree(STORED, tmp_path / "home") / "indexes" / "es" / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {field: 99}))
    with pytest.raises(clte.StorageError, match=message):
        clte.WikiIndex("es", tmp_path / "home")


def test_the_public_names():
    first_release = """ClteError Comparer InputError LanguageError Lexicon Matcher Model NotFoundError Pair Searcher
        StorageError UnavailableError VectorSettings Verdict WikiIndex add_lexicon build_index compare diff
        download_dump evaluate load_model prepare_java read_pairs rerank start_java train"""
    assert set(first_release.split()) <= set(clte.__all__)
    assert all(getattr(clte, name).__name__ == name for name in clte.__all__)


@pytest.mark.slow
def test_the_wheel_is_whole_and_runs_the_readmes_first_command(tmp_path, neural):
    pytest.importorskip("build")
    source = shutil.copytree(
        ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__")
    )
    subprocess.run([sys.executable, "-m", "build", "-w", "-n", "-o", tmp_path, source], check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        held = {name.removeprefix("clte/") for name in wheel.namelist() if name.startswith("clte/")}
        wheel.extractall(tmp_path / "site")
    packages = [path.parent for path in source.glob("*/__init__.py")]
    files = [*source.glob("*.py"), source / "py.typed", *(path for one in packages for path in one.rglob("*.*"))]
    assert held == {path.relative_to(source).as_posix() for path in files}
    assert next(tmp_path.glob("*.whl")).stat().st_size < 90e6
    command, *shown = re.search(r"&& clte (.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[1].splitlines()
    code = f"import sys; sys.path.insert(0, {str(tmp_path / 'site')!r}); import clte.cli as cli"
    printed = python(f"{code}; assert cli.__file__.startswith(sys.path[0]); cli.main()", *shlex.split(command))
    assert set(shown) <= set(printed.splitlines())
