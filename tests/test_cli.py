import json

import pytest
from conftest import DUMP, EXAMPLES, PAIRS, json_rows, python

import clte
from clte.classifier.systems.registry import SYSTEMS

T1, T2 = "Mozart nació en Salzburgo el 27 de enero de 1756.", "Mozart was born in Salzburg."


def test_help_loads_neither_java_nor_torch():
    code = """
import sys
from clte.cli import main
try: main()
except SystemExit: print([name for name in ("jnius", "torch", "pyserini", "sklearn") if name in sys.modules])
"""
    assert python(code, "--help").endswith("[]\n")
    assert python(code, "compare", T1, T2, "--system", "lexical").endswith("[]\n")


def test_compare(run, home):
    shown = run("compare", T1, f"{T2} [red]", "--system", "lexical", FORCE_COLOR="1")
    assert "\x1b[" in shown.stdout and "[red]" in shown.stdout and "no counterpart" in shown.stdout
    done = run("compare", T1, T2, "--system", "lexical", "--json", "--home", home)
    verdict = json.loads(done.stdout)
    assert verdict == clte.compare(T1, T2, "es-en", "lexical", home=home).to_dict() and done.stderr == ""
    assert (verdict["label"], verdict["weights"]) == ("forward", {"es": "index", "en": "wordfreq"})
    assert [span["text"] for span in verdict["only_in_t1"]] == ["el 27 de enero de 1756"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("compare", "", "a"), "T1 is empty"),
        (("compare", "a", "word " * 4001), "over the limit of 20,000. Use `clte diff`"),
        (("compare", "a", "b", "--langs", "sw-en"), "Swahili ('sw') is not supported until it has a pack"),
        (("compare", "a", "b", "--langs", "xx-en"), "no language 'xx'"),
        (("compare", "a"), "T2"),
        (("evaluate", PAIRS, "--system", "celi-3,celi-4"), "no system named 'celi-3,celi-4'"),
        (("classify", PAIRS, "--workers", "0"), "--workers"),
        (("language", "build", "hy"), "clte index build"),
        (("language", "remove", "es"), "only its built-in pack"),
        (("compare", T1, T2, "--system", "best"), "no system named 'best'"),
        (("compare", T1, T2, "--system", "lexical", "--translator", "gloss"), "uses no translator"),
        (("compare", T1, T2, "--model", PAIRS), "not a clte model"),
        (("classify", "missing.tsv"), "missing.tsv: there is no such file"),
        (("classify", PAIRS, "--system", "celi-3", "-o", PAIRS), "both input and output"),
        (("evaluate", PAIRS, "--system", "celi-3", "--cv", "99"), "cannot make 99 folds"),
        (("index", "info", "es"), "clte index build"),
        (("index", "build", "es", DUMP, "--name", "../x"), "cannot be a name"),
        (("lexicon", "remove", "x"), "no added lexicon"),
        (("search", "agua", "--index", "x", "--langs", "es-en"), "neither an index's name"),
    ],
)
def test_a_problem_is_one_line_and_status_2(run, arguments, message):
    done = run(*arguments, status=2)
    assert message in done.stderr and done.stderr.count("\n") == 1 and done.stdout == ""


def test_a_bad_row_keeps_its_place(run):
    table = f"id\tt1\tt2\tnote\na\t{T1}\t{T2}\t=1+1\nb\t\tx\t\nc\t{T1}\t{T2}\tz\n"
    command = ("classify", "-", "--langs", "es-en", "--system", "lexical")
    done = run(*command, "--format", "jsonl", stdin=table, status=2)
    rows = json_rows(done.stdout)
    assert [(row["id"], row["label"], row["note"]) for row in rows] == [
        ("a", "forward", "=1+1"),
        ("b", None, ""),
        ("c", "forward", "z"),
    ]
    assert "line 3: T1 is empty" in done.stderr
    assert "\t'=1+1\t" in run(*command, stdin=table, status=2).stdout


def test_xml_output_is_the_tasks_format(run, tmp_path):
    run("classify", PAIRS, "--system", "buap-2", "-o", "out.xml")
    assert '<entailment-corpus languages="spa-eng">' in (tmp_path / "out.xml").read_text(encoding="utf-8")
    assert clte.evaluate([tmp_path / "out.xml"], ["buap-2"])[0].figures["accuracy"] == 1  # its own answers


def test_train_then_use_the_model(run, tmp_path):
    text = PAIRS.read_text(encoding="utf-8").replace("\tforward", "\tForward").replace("no_entailment", "no entailment")
    (tmp_path / "a.tsv").write_text(text, encoding="utf-8")
    run("train", "a.tsv", "--system", "buap-4", "-o", "model")
    assert json.loads(run("compare", T1, T2, "--model", "model", "--json").stdout)["system"] == "buap-4"
    assert "24 of 24 pairs were used to fit" in run("evaluate", PAIRS, "--model", "model").stderr
    (tmp_path / "a.tsv").write_text(text.replace("backward", "maybe"), encoding="utf-8")
    assert (
        "a.tsv, line 4: the label 'maybe'"
        in run("train", "a.tsv", "--system", "celi-3", "-o", "model", status=2).stderr
    )
    assert clte.load_model(tmp_path / "model").translator == "gloss"


def test_evaluate(run, tmp_path):
    pytest.importorskip("matplotlib")
    quick = [name for name in SYSTEMS if name != "hybrid"]
    done = run("evaluate", PAIRS, "--system", *quick, "--cv", "3", "--json", "--plot", "p.png", "--errors", "e.tsv")
    results = json.loads(done.stdout)
    assert [(result["system"], result["n"]) for result in results] == [(name, 24) for name in quick]
    for result in results:
        right = sum(row[label] for label, row in result["confusion"].items())
        assert result["accuracy"] == pytest.approx(right / 24, abs=1e-4)
        assert result["accuracy_interval"][0] <= result["accuracy"] <= result["accuracy_interval"][1]
        assert result["baselines"]["commonest_label"] == 0.25 and "fit:cv3" in result["signature"]
    wrong = sum(round(24 * (1 - result["accuracy"])) for result in results)
    assert len((tmp_path / "e.tsv").read_text(encoding="utf-8").splitlines()) == 1 + wrong
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")
    assert "(length_only)" in run("evaluate", PAIRS, "--system", "celi-1", "--train", PAIRS, PAIRS).stdout


@pytest.mark.parametrize(
    ("arguments", "files", "systems"),
    [
        (("--system", "celi-3", "celi-4", PAIRS), 1, 2),
        (("--system", "celi-3", "--system", "celi-4", PAIRS, "--cv", "3", PAIRS), 2, 2),
        (("--train", PAIRS, PAIRS, "--system=celi-3", "--system=celi-4", "--langs", "es-en", PAIRS), 1, 2),
    ],
)
def test_options_with_several_values(run, arguments, files, systems):
    assert len(json.loads(run("evaluate", *arguments, "--json").stdout)) == files * systems


def test_metrics_equal_scikit_learns():
    from sklearn.metrics import f1_score

    (result,) = clte.evaluate([PAIRS], ["celi-4"])
    expected = f1_score(result.dataset.labels, result.probabilities.argmax(axis=1), average="macro")
    assert result.figures["macro_f1"] == pytest.approx(expected, abs=1e-4)


def test_index_and_lexicon_commands(run, tmp_path):
    home = ("--home", tmp_path)
    assert run("index", "build", "spa", DUMP, *home).stderr == ""
    assert json.loads(run(*home, "index", "info", "es", "--json").stdout)["documents"] == 4
    term = json.loads(run("index", "term", "es", "ríos", "--json", *home).stdout)
    assert (term["term"], term["df"], len(term["windows"])) == ("río", 2, 6)
    assert term["windows"][-1] == {"document": "3", "left": "piedra y el agua del", "right": "pasar bajo el arco del"}
    assert [one["word"] for one in term["neighbours"][:3]] == ["ser", "montaña", "puente"]
    assert json.loads(run("index", "term", "es", "Ríos", "--json", *home).stdout) == term | {"word": "Ríos"}
    assert "idf 0.693" in run("index", "term", "es", "ríos", *home).stdout
    assert run("index", "list", *home).stdout.split("\n")[1].split()[:3] == ["es", "es", "4"]
    assert json_rows(run("index", "extract", "es", DUMP).stdout)[3]["contents"].endswith("mide 3715 metros.")
    run("lexicon", "add", "es-en", EXAMPLES / "dictionary.es-en.tsv", *home)
    assert "tarjeta de embarque" in run("lexicon", "lookup", "en-es", "boarding pass", *home).stdout
    assert "es-en.dictionary.es-en" in run("lexicon", "list", *home).stdout
