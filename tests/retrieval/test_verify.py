import json

import pytest
from conftest import some_slow, write_documents

import clte

BREAD, TIDES = "El pan se hace con harina, agua y sal.", "El mar sube y baja dos veces al día."


@pytest.mark.parametrize("system", some_slow(["lexical", "hybrid"], {"lexical"}))
@pytest.mark.parametrize(
    ("statement", "verdict", "first"),
    [
        (BREAD, "supported", ("bread", "supports")),
        (f"{TIDES} La luna causa las mareas.", "supported", ("tides", "supports")),
        ("El pan no se hace con harina, agua y sal.", "contradicted", ("bread", "contradicts")),
        ("El pan se hace con harina, agua y sal desde 1492 en Toledo.", "none", ("bread", "partly")),
        ("Los violines tienen cuatro cuerdas.", "none", None),
        ("El agua hierve a cien grados en una olla de cobre.", "none", None),
    ],
)
def test_a_statement_gets_its_verdict(home, request, system, statement, verdict, first):
    if system == "hybrid":
        request.getfixturevalue("neural")
    found = clte.verify(statement, "mine", "es-en", system, home=home)
    assert (found.verdict, [(one.id, one.stance) for one in found.passages]) == (verdict, [first] * bool(first))


def test_a_passage_is_found_in_a_long_document_and_support_goes_before_a_conflict(tmp_path):
    filler = "Bakers knead dough before dawn. A violin has four strings.\n" * 40
    texts = [f"{filler}The lighthouse was built in {year} with stone.\n{filler}" for year in (1845, 1854)]
    clte.build_index("en", [write_documents(tmp_path / "in.jsonl", texts)], home=tmp_path, vectors=None)
    found = clte.verify("El faro fue construido en 1854 con piedra.", "en", "es-en", "lexical", home=tmp_path)
    assert [(one.id, one.stance) for one in found.passages] == [("d1", "supports"), ("d0", "contradicts")]
    (sentence,), (conflict,) = found.passages[1].sentences, found.passages[1].conflicts
    assert (
        texts[0][sentence.start : sentence.end]
        == found.passages[1].text
        == "The lighthouse was built in 1845 with stone."
    )
    assert (found.statement[conflict.statement.start :][:4], texts[0][conflict.passage.start :][:4]) == ("1854", "1845")


def test_the_command(run, home):
    command = "--index", "mine", "--system", "lexical", "--home", home
    found = json.loads(run("verify", BREAD, *command, "--json").stdout)
    assert found == clte.verify(BREAD, "mine", system="lexical", home=home).to_dict() and found["langs"] == "es-en"
    assert run("verify", TIDES, *command, "--langs", "es-en").stdout.startswith("supported")


@pytest.mark.parametrize(("statement", "cause"), [("?", "is empty"), ("pan " * 501, "over the limit of 2,000")])
def test_a_bad_statement_is_refused(home, statement, cause):
    with pytest.raises(clte.InputError, match=cause):
        clte.verify(statement, "mine", "es-en", "lexical", home=home)
