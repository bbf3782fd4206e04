import numpy as np
import pytest
from conftest import PAIRS

import clte
from clte.classifier.neural.entailment import DEFAULT_MODEL, DEFAULT_REVISION, Question
from clte.classifier.neural.probe import fits
from clte.classifier.neural.runtimes import CompiledRuntime, TorchRuntime, read_config
from clte.classifier.systems.models import shipped_model
from clte.runtime.hub import model_folder


@pytest.mark.parametrize(
    ("t1", "t2", "label", "spans"),
    [
        ("El museo abre a las nueve.", "The museum opens at nine.", "bidirectional", []),
        (
            "Mozart nació el 27 de enero de 1756 en Salzburgo.",
            "Mozart was born in Salzburg.",
            "forward",
            ["el 27 de enero de 1756"],
        ),
        ("Ana vende libros.", "Ana sells books in a small village.", "backward", ["in a small village"]),
    ],
)
def test_the_default_system(neural, t1, t2, label, spans):
    verdict = clte.compare(t1, t2, "es-en")
    assert (verdict.system, verdict.label) == ("hybrid", label)
    assert [span.text for span in verdict.only_in_t1 + verdict.only_in_t2] == spans
    assert verdict.contradiction < 0.2


def test_a_contradiction(neural):
    verdict = clte.compare("Los precios subieron en marzo.", "Prices fell in March.", "es-en")
    assert verdict.label == "no_entailment" and verdict.contradiction > 0.5


def test_a_long_text_is_judged_in_pieces_and_never_cut(neural):
    premise = " ".join(f"La sala {n} tiene cuadros antiguos." for n in range(120))
    hypothesis = " ".join(f"Room {n} has old paintings." for n in range(120)) + " " + "word " * 700 + "end"
    pieces = neural.pieces(Question(premise, hypothesis, ("es", "en"), list))
    assert " ".join(piece.hypothesis for piece in pieces).split() == hypothesis.split()
    assert all(neural.runtime.length(a) + neural.runtime.length(b) + 3 <= neural.runtime.window for a, b, _ in pieces)


def test_an_addition_past_the_window_is_found(neural):
    same = [pair for pair in clte.read_pairs(PAIRS).pairs if pair.label == "bidirectional"] * 5
    t1, t2 = " ".join(pair.t1 for pair in same), " ".join(pair.t2 for pair in same)
    verdict = clte.compare(t1, f"{t2} A fire destroyed the old theatre in 1931.", "es-en")
    assert neural.runtime.length(t1 + t2) > 512
    assert verdict.label == "backward" and "1931" in verdict.only_in_t2[-1].text


def test_the_runtimes_agree_and_ignore_the_batch(neural):
    folder = model_folder(DEFAULT_MODEL, DEFAULT_REVISION, "")
    pairs = [(pair.t1, pair.t2) for pair in clte.read_pairs(PAIRS).pairs][:6]
    reference, compiled = TorchRuntime(folder), CompiledRuntime(folder, read_config(folder))
    exact, quick = reference.read(pairs), compiled.read(pairs)
    probe = shipped_model("hybrid").words.probe
    assert fits(probe, reference.identity) and fits(probe, compiled.identity)
    assert not fits(probe, reference.identity + 0.01)
    assert np.mean([np.abs(a.logits - b.logits) for a, b in zip(exact, quick)]) < 0.3
    assert all((a.offsets == b.offsets).all() for a, b in zip(exact, quick))
    assert np.corrcoef(exact[1].states.ravel(), quick[1].states.ravel())[0, 1] > 0.95
    np.testing.assert_allclose(reference.read(pairs[:1])[0].logits, exact[0].logits, atol=0.01)
    assert (compiled.read(pairs[:1])[0].logits == quick[0].logits).all()


def test_another_model_works_without_the_probe(neural, monkeypatch):
    monkeypatch.setattr(neural.runtime, "identity", np.zeros(3))
    assert clte.compare("Ana vende libros.", "Ana sells books in a small village.", "es-en").label == "backward"


def test_training_and_evaluating(neural, tmp_path):
    clte.train([PAIRS], "hybrid").save(tmp_path / "model")
    (result,) = clte.evaluate([PAIRS], model=tmp_path / "model")
    assert result.fitted_rows == 24 and f"nli:{DEFAULT_MODEL}" in result.signature


def test_a_missing_model_names_the_remedy(run, tmp_path):
    done = run(
        "compare",
        "Hola mundo",
        "Bye",
        "--langs",
        "es-en",
        status=2,
        HF_HOME=str(tmp_path),
        HF_HUB_CACHE=str(tmp_path),
        HF_HUB_OFFLINE="1",
    )
    assert "--system lexical" in done.stderr and done.stdout == "" and done.stderr.count("\n") == 1


def test_a_folder_that_holds_no_entailment_model(tmp_path):
    (tmp_path / "config.json").write_text('{"id2label": {"0": "positive"}}')
    with pytest.raises(clte.InputError, match="not an entailment model"):
        clte.compare("Hola mundo", "Hello world", "es-en", nli_model=str(tmp_path))
