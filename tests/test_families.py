import pytest
from judging import families
from judging.held_out import UNSEEN_LANGUAGES

from clte.classifier.labels import LABELS
from clte.classifier.neural.heads import CONTRADICTED, EXTRA, NEGATED

ENGLISH = families.parsed("en {1 Last week} the {2 oak|tree} by the gate [3 fell|grew]{4 , sadly}.")
GERMAN = families.parsed("de {2 Die Eiche|Der Baum} am Tor [3 fiel|wuchs] {1 letzte Woche} {4 leider}.")
FIRST = dict.fromkeys(ENGLISH.slots, 0)


def marked(sample):
    return [[(text[a:b], mark) for a, b, mark in marks if mark > 0] for text, marks in zip(sample.texts, sample.marks)]


def test_every_wording_is_tidy():
    assert ENGLISH.text(FIRST) == "Last week the oak by the gate fell, sadly."
    assert ENGLISH.text(dict.fromkeys(FIRST, 1)) == "The tree by the gate grew."
    assert GERMAN.text(dict.fromkeys(FIRST, 1)) == "Der Baum am Tor wuchs."


@pytest.mark.parametrize(
    ("english", "german", "label", "marks"),
    [
        ({"[3": 1}, {"[3": 1}, "bidirectional", [[], []]),
        ({}, {"{1": 1}, "forward", [[("Last", EXTRA), ("week", EXTRA)], []]),
        ({"{4": 1}, {}, "backward", [[], [("leider", EXTRA)]]),
        ({"{4": 1}, {"{2": 1}, "no_entailment", [[("oak", EXTRA)], [("leider", EXTRA)]]),
        ({}, {"[3": 1}, "no_entailment", [[("fell", CONTRADICTED)], [("wuchs", CONTRADICTED)]]),
    ],
)
def test_the_label_and_the_words_follow_from_the_slots(english, german, label, marks):
    sample = families.pair("", (ENGLISH, GERMAN), FIRST | english, FIRST | german)
    assert ([LABELS[one] for one in sample.labels], marked(sample)) == ([label], marks)


def test_a_conflict_may_be_a_negation():
    lines = families.parsed("en It [1 is not|is] open."), families.parsed("de Es ist [1 nicht|] offen.")
    assert marked(families.pair("", lines, {"[1": 0}, {"[1": 1})) == [[("not", NEGATED)], []]


def test_the_written_lines_of_a_family_agree():
    for _, lines in families.families() + families.families(families.FOLDER / "long"):
        assert [line.slots for line in lines] == [lines[0].slots] * 3, lines
        assert not any("|" in "".join(line.parts[::2]) or line.lang in UNSEEN_LANGUAGES for line in lines), lines
