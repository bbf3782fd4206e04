"""Signals say what they saw, and decide nothing."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
from conftest import PAIRS, ROOT, python

import clte
from clte.classifier.marks import Mark
from clte.classifier.signals import negation, opposites
from clte.classifier.signals.contract import Signal, signals_of
from clte.classifier.systems.models import shipped_model
from clte.classifier.systems.registry import SYSTEMS
from clte.matcher.matcher import current_matcher

NEGATIONS = """
en-ja | You can also print the page. | ページを印刷することもできます。 |
en-hi | Someone opened the door. | कोई दरवाज़ा खोल गया। |
en-es | Do not open the valve. | Abra la válvula. | not
en-de | The door isn't locked. | Die Tür ist verschlossen. | isn't
en-fr | The bridge is open. | Le pont n'est pas ouvert. | n'est pas
en-ru | Dogs are allowed. | Собаки не разрешены. | не
en-cs | The printer works today. | Tiskárna dnes nefunguje. | nefunguje
en-tr | I drink coffee. | Kahve içmiyorum. | içmiyorum
en-ja | I do not drink coffee. | 私はコーヒーを飲みます。 | not
en-zh | He does not like fish. | 他喜欢鱼。 | not
en-cs | The printer does not work today. | Tiskárna dnes nefunguje. |
en-tr | I do not drink coffee. | Kahve içmiyorum. |
en-ja | I do not drink coffee. | 私はコーヒーを飲みません。 |
en-es | The answer is not correct. | La respuesta es incorrecta. |
en-fr | He eats only bread. | Il ne mange que du pain. |
en-es | However, prices rose. | Sin embargo, los precios subieron. |
en-de | Use `None` as the value. | Verwenden Sie `None` als Wert. |
"""
OPPOSITES = """
en-fr | The shop is on the right. | Le magasin est à gauche. | right gauche
en-it | The wind blows from the north. | Il vento soffia da sud. | north sud
en-pt | Cut the blue wire. | Corte o fio amarelo. | blue amarelo
de-es | Wir segeln nach Westen. | Navegamos hacia el norte. | Westen norte
en-en | Use the inner ring. | Use the outer ring. | inner outer
en-it | Her husband signed the lease. | Sua moglie ha firmato il contratto. | husband moglie
en-pl | Wipe it with a dry cloth. | Wytrzyj to mokrą szmatką. | dry mokrą
en-it | Her husband signed the lease. | Suo marito ha firmato il contratto. |
en-pt | Cut the blue wire. | Corte o fio azul. |
en-es | The blue box is under the yellow one. | La caja amarilla está sobre la azul. |
en-es | The road is not long. | El camino es corto. |
en-es | I want a less expensive room. | Quiero una habitación más barata. |
"""
SHOUTING = """
import numpy as np
from ..marks import Mark
from .contract import Signal

SYSTEMS = ("lexical",)

def signal(batch, model):
    loud = [[Mark("addition", None, (at, at + 1)) for at, c in enumerate(pair.t2) if c == "!"] for pair in batch.pairs]
    return Signal({"length": np.array([len(pair.t1) for pair in batch.pairs])}, loud)
"""


def rows(table):
    return [[cell.strip() for cell in line.split("|")] for line in table.strip().splitlines()]


def sure_words(signal, langs, *texts):
    marks = [one for one in signal.marks(current_matcher(langs).match(*texts)) if one.strength == 1]
    return " ".join(text[slice(*place)] for one in marks for text, place in zip(texts, one.places) if place)


@pytest.mark.parametrize(("langs", "t1", "t2", "words"), rows(NEGATIONS))
def test_a_negation_on_one_side(langs, t1, t2, words):
    assert sure_words(negation, langs, t1, t2) == words


@pytest.mark.parametrize(("langs", "t1", "t2", "words"), [row for row in rows(NEGATIONS) if row[3]])
def test_lexical_reports_it(langs, t1, t2, words):
    verdict = clte.compare(t1, t2, langs, "lexical")
    assert f'negation: "{words}"' in str(verdict.findings[0]) and verdict.label == "no_entailment"
    assert 1 - verdict.probabilities["bidirectional"] > shipped_model("lexical").tuning.threshold


@pytest.mark.parametrize(("langs", "t1", "t2", "words"), rows(OPPOSITES))
def test_a_word_in_the_place_of_its_opposite(langs, t1, t2, words):
    assert sure_words(opposites, langs, t1, t2) == words


def test_a_model_trained_without_negations_keeps_their_weight():
    model = clte.train(PAIRS, "lexical")
    assert (
        clte.compare("Do not open the valve.", "Abra la válvula.", "en-es", model=model).findings[0].kind == "negation"
    )


def test_a_signal_without_weight_changes_no_label():
    model, texts = shipped_model("lexical"), ("Do not open the valve.", "Abra la válvula.", "en-es")
    deaf = replace(model, fitted={"weights": 0 * model.fitted["weights"], "bias": [5, 0, 0, 0]})
    assert clte.compare(*texts, model=model).label == "no_entailment"
    assert clte.compare(*texts, model=deaf).label == "bidirectional"


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_shipped_model_was_fitted_on_all_its_signals(system):
    assert sorted({*shipped_model(system).signals} - {"words"}) == signals_of(system)


@pytest.mark.parametrize(
    "wrong",
    [
        Signal({"x": np.zeros((2, 1))}),
        Signal(marks=[Mark("name", (0, 1), None)]),
        Signal(marks=[[Mark("odd", (0, 1), None)]]),
    ],
)
def test_a_faulty_signal_is_named(wrong):
    with pytest.raises(ValueError, match="mine"):
        wrong.check("mine", 1)


def test_a_signal_is_added_in_one_file(tmp_path):
    left_out = shutil.ignore_patterns(".*", "tests", "tools", "*.egg-info", "pack.[!e]?.npz")
    (shutil.copytree(ROOT, tmp_path / "clte", ignore=left_out) / "classifier/signals/shouting.py").write_text(SHOUTING)
    same = [pair for pair in clte.read_pairs(PAIRS, "es-en").pairs if pair.label == "bidirectional"]
    lines = [f"{one.t1}\t{one.t2[:-1]}{end}\n" for one in same for end in (".\tbidirectional", "!\tbackward")]
    (tmp_path / "pairs.tsv").write_text("t1\tt2\tlabel\n" + "".join(lines * 3), "utf-8")
    code = f"""import sys; sys.path.insert(0, {str(tmp_path)!r}); import clte
model = clte.train(sys.argv[1], "lexical", "es-en")
print("shouting.length" in model.columns, *clte.compare("Llueve hoy.", "It rains today!", "es-en", model=model).findings[:1])"""
    assert python(code, tmp_path / "pairs.tsv") == 'True addition: "!" has no counterpart\n'
