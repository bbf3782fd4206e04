import logging
from dataclasses import replace

import numpy as np
import pytest
from conftest import DATA, PAIRS, needs_data

import clte
from clte.classifier.labels import LABELS, SWAPPED
from clte.classifier.neural.base import DEFAULT_MODEL, Base, fits, named_model
from clte.classifier.neural.entailment import CONTRADICTION, ENTAILMENT, entailment_model
from clte.classifier.neural.judge import JudgeWeights
from clte.classifier.neural.windows import respellings, windows
from clte.classifier.pairs import rewritten
from clte.classifier.systems.models import shipped_model
from clte.matcher.sentences.groups import SentenceGroups
from clte.runtime import devices

WALK = [
    ("The path starts behind the old church.", "El sendero empieza detrás de la iglesia vieja."),
    (
        "It climbs through a forest of oaks for about an hour.",
        "Sube por un bosque de robles durante una hora más o menos.",
    ),
    ("Shepherds still use the stone huts in summer.", "Los pastores todavía usan las cabañas de piedra en verano."),
    ("From the top you can see the sea on a clear day.", "Desde la cima se ve el mar en un día despejado."),
    ("The last bus leaves the village before sunset.", "El último autobús sale del pueblo antes del atardecer."),
]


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


def test_the_readmes_example_gives_the_negation_and_nothing_else(neural):
    verdict = clte.compare("Do not give this medicine to children.", "Dé este medicamento a los niños.")
    assert list(map(str, verdict.findings)) == ['negation: "not" has no counterpart']
    assert ([span.text for span in verdict.only_in_t1], verdict.only_in_t2) == (["not"], [])


def test_a_contradiction(neural):
    verdict = clte.compare("Los precios subieron en marzo.", "Prices fell in March.", "es-en")
    assert verdict.label == "no_entailment" and verdict.contradiction > 0.5


def test_an_entailment_model_gets_a_long_text_in_pieces(neural):
    premise = " ".join(f"La sala {n} tiene cuadros antiguos." for n in range(120))
    hypothesis = " ".join(f"Room {n} has old paintings." for n in range(120)) + " " + "word " * 700 + "end"
    model = entailment_model(DEFAULT_MODEL)
    parts = list(model.questions(clte.Matcher("es-en").match(premise, hypothesis), 0))
    assert " ".join(part for _, part, _ in parts).split() == hypothesis.split()
    assert all(model.length(a) + model.length(b) + 3 <= model.window for a, b, _ in parts)


def test_an_addition_past_the_window_is_found(neural):
    same = [pair for pair in clte.read_pairs(PAIRS).pairs if pair.label == "bidirectional"] * 5
    t1, t2 = " ".join(pair.t1 for pair in same), " ".join(pair.t2 for pair in same)
    verdict = clte.compare(t1, f"{t2} A fire destroyed the old theatre in 1931.", "es-en")
    assert len(Base(*named_model(DEFAULT_MODEL)).splitter.split(t1 + t2).ids) > 512
    assert verdict.label == "backward" and "1931" in verdict.only_in_t2[-1].text


def test_an_entailment_model_answers_each_direction_and_ignores_the_batch(neural):
    model, weights = entailment_model(DEFAULT_MODEL), shipped_model("hybrid").judge.arrays
    assert fits(weights, model.identity) and not fits(weights, model.identity + 0.01)
    pairs = [("Ana vende libros.", "Ana sells books in a small village."), ("Sube el precio.", "The price falls.")]
    matches = list(clte.Matcher("es-en").match_many(pairs))
    found = model.both_ways(matches)[0]
    assert found[0, 0, ENTAILMENT] < 0.5 < found[0, 1, ENTAILMENT] and found[1, :, CONTRADICTION].min() > 0.5
    np.testing.assert_allclose(model.both_ways(matches[1:])[0], found[1:], atol=0.01)


def test_the_judge_splits_a_text_as_its_base_does(neural):
    from tokenizers import Tokenizer

    base = Base(*named_model(DEFAULT_MODEL))
    tokenizer = Tokenizer.from_file(str(base.path.with_name("tokenizer.json")))
    tokenizer.no_padding()
    texts = [text for pair in clte.read_pairs(PAIRS).pairs for text in (pair.t1, pair.t2)]
    texts += ["", " ", "aaaaaaa .......", "ﬁn ㍿ e\u0301\na\t▁b", "𓀀𓀁 x", "東京は晴れ。", "مرحبا بكم", "नमस्ते दुनिया"]
    whole = [tokenizer.encode(text, add_special_tokens=False) for text in texts]
    wanted = [(one.ids, one.offsets) for one in whole]
    assert list(map(base.splitter.split, texts)) == wanted
    assert set(base.splitter.marks).isdisjoint(base.splitter.split("Put [CLS] before [SEP].").ids)


def test_another_entailment_model_is_asked_in_both_directions(neural):
    shipped = shipped_model("hybrid")
    unfitting = replace(shipped, judge=JudgeWeights(shipped.judge.arrays | {"identity": np.ones(3)}))
    pairs = [("Ana vende libros.", "Ana sells books in a small village."), ("Ana vende libros.", "Ana sells books.")]
    more, same = clte.Comparer("es-en", model=unfitting).compare_many(pairs)
    assert (more.label, more.findings[0].kind, same.label) == ("backward", "addition", "bidirectional")


def test_the_judge_fits_its_base_alone_wherever_that_is(neural):
    folder, weights = str(named_model(DEFAULT_MODEL)[0]), shipped_model("hybrid").judge
    texts = "Los precios subieron.", "Prices fell.", "es-en"
    assert clte.compare(*texts, nli_model=folder) == clte.compare(*texts)
    assert JudgeWeights(weights.arrays | {"identity": np.ones(3)}).on(folder) is None


@pytest.mark.parametrize(
    ("langs", "t1", "t2", "line"),
    [
        (
            "en-es",
            "Do not wash the filter with soap.",
            "Lave el filtro con jabón.",
            'negation: "not" has no counterpart',
        ),
        ("en-pl", "The museum is open today.", "Muzeum nie jest dziś otwarte.", 'negation: "nie" has no counterpart'),
        (
            "en-de",
            "Open the upper drawer.",
            "Öffnen Sie die untere Schublade.",
            'mistranslation: "upper" against "untere"',
        ),
        (
            "en-it",
            "Call me after the lesson.",
            "Chiamami prima della lezione.",
            'mistranslation: "after" against "prima',
        ),
        ("en-fr", "The prize went to Ferreira.", "Le prix est allé à Novak.", 'name: "Ferreira" against "Novak"'),
        ("en-es", "She bought a red bicycle.", "Compró una bicicleta.", 'omission: "red" has no counterpart'),
        ("en-de", "He writes letters.", "Er schreibt lange Briefe.", 'addition: "lange" has no counterpart'),
    ],
)
def test_a_finding_says_what_is_wrong(neural, langs, t1, t2, line):
    verdict = clte.compare(t1, t2, langs)
    assert len(verdict.findings) == 1 and str(verdict.findings[0]).startswith(line)
    assert 1 - verdict.probabilities["bidirectional"] > shipped_model("hybrid").tuning.threshold


@pytest.mark.parametrize(
    ("t1", "t2", "beside"),
    [
        ("Do not shake the bottle. Take 2 spoons.", "Schütteln Sie die Flasche. Nehmen Sie 3 Löffel.", "number"),
        (
            "Press the button. The lamp is not hot. Wait ten minutes.",
            "Drücken Sie die Taste. Die Lampe ist heiß.",
            "omission",
        ),
        (
            "Press the button. The lamp is hot. Wait ten minutes.",
            "Drücken Sie die Taste. Die Lampe ist nicht heiß.",
            "omission",
        ),
    ],
)
def test_a_lone_not_is_a_negation_beside_another_difference(neural, t1, t2, beside):
    verdict = clte.compare(t1, t2, "en-de")
    assert {one.kind for one in verdict.findings} == {"negation", beside} and verdict.label == "no_entailment"
    assert sum(verdict.probabilities.values()) == pytest.approx(1, abs=1e-3)


def test_matching_words_do_not_make_a_pair_the_same(neural):
    swapped, passive = clte.Comparer("en-es").compare_many(
        [
            ("The cat chased the dog.", text)
            for text in ("El perro persiguió al gato.", "El perro fue perseguido por el gato.")
        ]
    )
    assert (swapped.label, passive.label) == ("no_entailment", "bidirectional")


def test_a_right_conversion_is_the_same(neural):
    assert clte.compare("The lake is 25 miles long.", "Le lac fait 40 km de long.", "en-fr").label == "bidirectional"


def test_the_judge_is_shown_equal_values_in_one_spelling():
    t1, t2 = "On May 3, 2030 we walked 25 miles in 8 hours.", "Am 03.05.2030 gingen wir in 8 Stunden 40 km weit."
    first, second = respellings(clte.Matcher("en-de").match(t1, t2))
    seen = rewritten(t2, second)
    assert not first and seen.text == "Am May 3, 2030 gingen wir in 8 Stunden 25 miles weit."
    at = seen.text.index("miles")
    assert t2[seen.starts[at] : seen.ends[at]] == "40 km" and seen.ends[-1] == len(t2)


@pytest.mark.parametrize("lacking", range(len(WALK)))
def test_every_sentence_of_a_long_pair_is_in_a_window(lacking):
    matcher, kept = clte.Matcher("en-es"), [row for at, row in enumerate(WALK) if at != lacking]
    t1, t2 = " ".join(row[0] for row in WALK), " ".join(row[1] for row in kept)
    match = matcher.match(t1, t2)
    *groups, lone = windows(match, SentenceGroups(matcher, match))
    assert [(one.texts[0].text, one.texts[1].text) for one in groups] == kept
    assert lone.judged[1] is None and t1[slice(*lone.judged[0])] == WALK[lacking][0]


@pytest.mark.parametrize("lacking", range(len(WALK)))
@pytest.mark.parametrize("system", ["lexical", pytest.param("hybrid", marks=pytest.mark.slow)])
def test_a_sentence_missing_from_a_paragraph_is_marked_exactly(system, lacking, request):
    if system == "hybrid":
        request.getfixturevalue("neural")
    t1, t2 = " ".join(row[0] for row in WALK), " ".join(row[1] for at, row in enumerate(WALK) if at != lacking)
    verdict = clte.compare(t1, t2, "en-es", system)
    assert [(one.kind, one.t1.text, one.t2) for one in verdict.findings] == [("omission", WALK[lacking][0], None)]
    assert [span.text for span in verdict.only_in_t1] == [WALK[lacking][0]]


@pytest.mark.graph
def test_the_judge_treats_the_texts_alike_and_its_runtimes_agree(neural, monkeypatch):
    pairs = [(pair.t1, pair.t2) for pair in clte.read_pairs(PAIRS).pairs][:10]
    quick = neural.predict(pairs)
    assert (neural.predict(pairs[:1])[0].labels == quick[0].labels).all()
    monkeypatch.setattr(neural, "_encoder", neural.torch_encoder("cpu"))
    exact, swapped = neural.predict(pairs), neural.predict([pair[::-1] for pair in pairs])
    for one, other in zip(exact, swapped):
        np.testing.assert_allclose(one.labels, other.labels[SWAPPED], atol=1e-3)
        np.testing.assert_allclose(one.classes[0], other.classes[1], atol=1e-3)
    assert np.mean([np.abs(a.labels - b.labels).max() for a, b in zip(exact, quick)]) < 0.05
    assert len({LABELS[one.labels.argmax()] for one in exact}) > 2


def test_a_gpu_that_does_not_work_costs_a_warning(monkeypatch, caplog):
    import torch

    def refuse(*_, **__):
        raise RuntimeError("CUDA error: no kernel image is available\nmore")

    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", refuse)
    with caplog.at_level(logging.WARNING):
        assert not devices.has_gpu.__wrapped__()
    assert caplog.messages == [
        "Warning: the GPU cannot be used (CUDA error: no kernel image is available), so the CPU is."
    ]


def test_a_gpu_that_fails_later_leaves_the_work_to_the_cpu(neural, monkeypatch, caplog):
    class Full:
        device = "cpu"

        def states(self, *_):
            raise RuntimeError("CUDA out of memory")

    pairs = [("Llueve.", "It is raining.")]
    wanted = neural.predict(pairs)[0].labels
    monkeypatch.setattr(neural, "_encoder", Full())
    assert (neural.predict(pairs)[0].labels == wanted).all() and "out of memory" in caplog.text


def is_flagged(t1, t2, langs):
    return 1 - clte.compare(t1, t2, langs).probabilities["bidirectional"] > shipped_model("hybrid").tuning.threshold


@needs_data
def test_the_small_cases(neural):
    rows = [line.split("\t") for line in (DATA.parent / "cases/pairs.tsv").read_text("utf-8").splitlines()[1:]]
    wrong = [(t1, t2) for langs, expected, _, t1, t2 in rows if is_flagged(t1, t2, langs) != (expected == "differs")]
    assert len(wrong) <= 0.05 * len(rows), wrong


def test_the_default_systems_were_fitted_on_nothing_non_commercial():
    assert "clte" in shipped_model("celi-3").sources
    for system in ("lexical", "hybrid"):
        assert {"ntrex", "pud"} <= set(shipped_model(system).sources)
        assert {"clte", "sick"}.isdisjoint(shipped_model(system).sources)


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
    for name in ("model.safetensors", "tokenizer.json"):
        (tmp_path / name).touch()
    with pytest.raises(clte.InputError, match="not an entailment model"):
        clte.compare("Hola mundo", "Hello world", "es-en", nli_model=str(tmp_path))
