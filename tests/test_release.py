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
from conftest import EXAMPLES, HELD_OUT, PAIRS, ROOT, SENTENCES, python, some_slow, write_files

import clte
from clte.classifier.labels import LABELS
from clte.classifier.systems import models
from clte.classifier.systems.models import shipped_model
from clte.classifier.systems.registry import SYSTEMS
from clte.files.archives import save_archive
from clte.matcher.lexicons.lexicon import Translation
from clte.matcher.packs.store import shipped_pack

STORED = ROOT / "tests" / "format-1"
LATER = ROOT / "tests" / "format-2"
ARMENIAN = "Երեխաները այգում նոր գիրք են կարդում։"
ANSWERS = json.loads((STORED / "answers.json").read_text("utf-8"))
"""What the first release said, with these stored things, of the held-out pairs and of some words."""
LATER_ANSWERS = json.loads((LATER / "answers.json").read_text("utf-8"))
"""The same of commit 1b2bb18."""
FIRST_MATCH_SCORE = {"celi-1": (4, 0), "celi-2": (7, 1), "celi-3": (10, 3)}
"""Of 48 labels, how many may change and be lost in the systems that go by nothing but the first release's lexicons."""


def with_earlier_pack(home):
    """A home folder with the Spanish pack of commit 1b2bb18, so that better translations do not count as a change."""
    write_files(home, {"packs/es.npz": (LATER / "pack.es.npz").read_bytes()})
    return home


@pytest.mark.parametrize(("home", "terms"), [(STORED, ANSWERS["terms"]), (LATER, LATER_ANSWERS["terms"])])
def test_a_stored_index_gives_the_same_df_windows_and_neighbours(home, terms):
    assert {word: clte.WikiIndex("es", home).describe(word, 3) for word in terms} == terms


def test_a_stored_index_is_searched_with_its_own_analysis():
    index, searcher = clte.WikiIndex("es", STORED), clte.Searcher("es", "en-es", STORED)
    assert index.analysis.version == 1 and index.df("Ríos") == index.df("RÍOS") == index.df("ríos") == 2
    queries = {"stone bridges": "Puente", "snow on the mountains": "Montaña", "a cathedral in Germany": "Aquisgrán"}
    assert {query: searcher.search(query).hits[0].title for query in queries} == queries
    assert clte.Lexicon("es-en", STORED).lookup("Aquisgrana")[0].text == "aachen"
    words = clte.compare("Los romanos, el agua.", "The Romans.", "es-en", "lexical", home=STORED).words["t1"]
    assert [word.weight for word in words[1::2]] == pytest.approx([math.log(4 / 2), 0], abs=1e-3)


@pytest.mark.parametrize("home", [STORED, LATER])
def test_a_stored_lexicon_opens_whole(home):
    entries = [line.split("\t") for line in (EXAMPLES / "dictionary.es-en.tsv").read_text("utf-8").splitlines()]
    for langs, step in (("es-en", 1), ("en-es", -1)):
        for word, translation in (entry[::step] for entry in entries):
            assert clte.Lexicon(langs, home).lookup(word)[0] == Translation(translation, 1, "travel")


@pytest.mark.parametrize("system", some_slow(SYSTEMS, set(SYSTEMS) - {"hybrid"}))
def test_a_stored_model_is_as_accurate_as_it_was(system, request, tmp_path):
    if system == "hybrid":
        request.getfixturevalue("neural")
    clte.load_model(STORED / "models" / system).save(tmp_path / "again")
    pairs, before = list(clte.read_pairs(HELD_OUT).pairs), np.array(ANSWERS["labels"][system].split())
    paths = STORED / "models" / system, tmp_path / "again"
    stored, again = (clte.Comparer("es-en", model=path, home=with_earlier_pack(tmp_path)) for path in paths)
    today = [one.label for one in clte.Comparer("es-en", model=paths[0]).compare_many(pairs)]
    now = list(stored.compare_many(pairs))
    labels, gold = np.array([verdict.label for verdict in now]), [pair.label for pair in pairs]
    assert list(stored.compare_many(pairs[::12])) == list(again.compare_many(pairs[::12])) and now[0].system == system
    may_change, may_lose = FIRST_MATCH_SCORE.get(system, (2, 0))
    assert (labels != before).sum() <= may_change and (labels == gold).sum() >= (before == gold).sum() - may_lose
    assert (np.array(today) == gold).sum() >= (before == gold).sum() - may_lose


def test_a_stored_pack_and_an_index_of_analysis_2_open_whole():
    index, verdict = (
        clte.WikiIndex("hy", LATER),
        clte.compare(ARMENIAN, SENTENCES["en"][0], "hy-en", "lexical", home=LATER),
    )
    assert (index.analysis.version, index.df("Է"), index.df("գիրքը")) == (2, 6, 1)
    assert verdict.label == "bidirectional" and clte.Lexicon("hy-en", LATER).lookup("ջուր")[0].text == "water"
    assert clte.Matcher("hy-en", LATER).readers[0].pack.meaning("ջուր") @ shipped_pack("en").meaning("water") > 0.7
    for word, translations in LATER_ANSWERS["translations"].items():
        assert [[one.text, one.score] for one in clte.Lexicon("hy-en", LATER).lookup(word)[:3]] == translations


@pytest.mark.parametrize(
    "name", some_slow(LATER_ANSWERS["probabilities"], {"lexical", "lexical-early", "celi-2", "buap-5"})
)
def test_a_stored_model_of_format_2_answers_as_it_did(name, request, tmp_path):
    """With that release's Spanish pack; with today's translations it is right as often.

    If this fails because a column has moved, raise `SIGNALS_VERSION`, and migrate these as format 1 is.
    """
    if "hybrid" in name:
        request.getfixturevalue("neural")
    pairs, before = list(clte.read_pairs(HELD_OUT).pairs), np.array(LATER_ANSWERS["probabilities"][name])
    comparers = (
        clte.Comparer("es-en", model=LATER / "models" / name, home=home) for home in (with_earlier_pack(tmp_path), None)
    )
    now, today = (np.array([[*one.probabilities.values()] for one in own.compare_many(pairs)]) for own in comparers)
    gold = [LABELS.index(pair.label) for pair in pairs]
    assert (today.argmax(axis=1) == gold).sum() >= (before.argmax(axis=1) == gold).sum()
    assert (now.argmax(axis=1) == before.argmax(axis=1)).all()
    assert np.abs(now - before).mean() < (0.01 if "hybrid" in name else 0.0005)  # 8-bit products differ by processor


@pytest.mark.parametrize(
    ("path", "threshold"),
    [(STORED / "models/hybrid", 0.9), (LATER / "models/hybrid", 0.8), (LATER / "models/lexical", 0.92)],
)
def test_a_stored_model_has_the_middle_one_of_its_thresholds(path, threshold):
    assert clte.load_model(path).tuning == models.Tuning(threshold=threshold)


@pytest.mark.parametrize("three", [(0.6, 0.8, 0.85), (0.8, 0.9, 0.7), (0.5, 0.95, 0.8)])
def test_a_model_of_format_3_keeps_the_rest_of_its_tuning(tmp_path, three):
    manifest, arrays = shipped_model("celi-3").stored()
    tuning = dict(zip(("threshold", "threshold_for_additions", "threshold_in_catalogues"), three), word=0.3)
    save_archive(tmp_path / "model", manifest | {"format_version": 3, "tuning": tuning}, arrays)
    clte.load_model(tmp_path / "model").save(tmp_path / "again")
    assert clte.load_model(tmp_path / "again").tuning == models.Tuning(threshold=0.8, word=0.3)


def test_a_stored_baseline_accepts_what_it_did():
    site = LATER / "site"
    options = {"glossary": site / "glossary.csv", "baseline": site / "baseline.jsonl", "cache": False}
    (report,) = clte.diff(site / "en.md", site / "es.md", "en-es", "lexical", **options)
    accepted = [one.findings[0].kind for one in report.segments if one.accepted]
    assert accepted == ["number", "negation", "missing", "term"] and not report.differences


def test_a_model_whose_columns_have_moved_is_fitted_on_its_own_pairs_again(tmp_path, monkeypatch, caplog):
    trained = clte.train(PAIRS, "lexical")
    replace(trained, fitted={name: -array for name, array in trained.fitted.items()}).save(tmp_path / "model")
    assert clte.evaluate(HELD_OUT, model=tmp_path / "model")[0].figures["accuracy"] < 0.25
    monkeypatch.setattr(models, "SIGNALS_VERSION", models.SIGNALS_VERSION + 1)
    monkeypatch.setenv("CLTE_CACHE", str(tmp_path / "cache"))
    with caplog.at_level("INFO", "clte"):
        for _ in range(2):
            np.testing.assert_allclose(clte.load_model(tmp_path / "model").fitted["weights"], trained.fitted["weights"])
    assert caplog.text.count("on its pairs again") == 1


def test_a_model_takes_its_columns_by_name():
    shipped, texts = shipped_model("lexical"), ("El río cruza la ciudad vieja.", "The river crosses the city.")
    fitted = shipped.fitted | {"weights": shipped.fitted["weights"][::-1]}
    reordered = replace(shipped, columns=shipped.columns[::-1], fitted=fitted)
    assert clte.compare(*texts, "es-en", model=reordered) == clte.compare(*texts, "es-en", "lexical")
    with pytest.raises(clte.StorageError, match=r"column 'coverage\.t1\.new'"):
        clte.compare(*texts, "es-en", model=replace(shipped, columns=("coverage.t1.new", *shipped.columns[1:])))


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
def test_the_wheel_is_whole_and_runs_the_readmes_first_commands(tmp_path, neural):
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
    first = re.search(r"&& clte (.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[1]
    code = f"import os, sys; sys.path.insert(0, {str(tmp_path / 'site')!r}); import clte.cli as cli"
    code += f"; assert cli.__file__.startswith(sys.path[0]); os.chdir({str(ROOT)!r}); cli.main()"
    for (command, *shown), more in zip(map(str.splitlines, first.split("$ clte ")), ([], ["--allow", 1]), strict=True):
        printed = python(code, *shlex.split(command), *more).splitlines()
        shown, printed = ({re.sub(r" \[\d\.\d\d\]$", "", line) for line in own} for own in (shown, printed))
        assert len(shown) > 1 and shown <= printed  # but for the score, whose last digit depends on the processor
