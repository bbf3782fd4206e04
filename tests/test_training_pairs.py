from conftest import needs_data
from judging import slips
from judging.changes import changed_words
from judging.held_out import UNSEEN_LANGUAGES
from judging.passages import from_rte
from judging.projects import siblings
from judging.samples import DIFFERENT, MORE, NEITHER, SAME, Sample
from parallel import FITTING


def marked(sample):
    return [[text[a:b] for a, b, _ in marks] for text, marks in zip(sample.texts, sample.marks)]


def test_the_changed_words_of_two_versions():
    assert changed_words("Add the new row", "add the column") == [(8, 11), (12, 15)]
    assert changed_words("行番号を追加", "列を追加") == [(0, 3)]


@needs_data
def test_of_rte_only_the_languages_whose_licence_allows_commercial_use_are_trained_on():
    assert {lang for one in from_rte(FITTING) for lang in one.langs} == {"de", "fr"}


def test_a_slip_gives_a_true_pair_and_a_false_one():
    true, false = slips.pairs("", "Do ‹order› it ‹now›", "fr ‹Triez|Commandez›-le ‹vite|lentement›")
    assert (true.texts, true.labels) == (("Do order it now", "Triez-le vite"), SAME)
    assert (marked(false), false.labels) == ([["order", "now"], ["Commandez", "lentement"]], NEITHER)
    assert [one.texts[1] for one in slips.pairs("", "Up to 5 ‹MB›.", "de Bis 5 ‹MB|›.")] == ["Bis 5 MB.", "Bis 5."]


def test_the_written_slips_are_well_formed():
    for line in (line for path in slips.FOLDER.glob("*.txt") for line in path.read_text("utf-8").splitlines()):
        assert line[:2] not in UNSEEN_LANGUAGES and line.count("‹") == line.count("›"), line
        assert line.count("|") == (0 if line[:2] == "en" else line.count("‹")), line


def test_siblings_are_crossed_unless_translators_render_them_alike(monkeypatch):
    monkeypatch.setattr(siblings, "related", lambda *_: [])  # WordNet may be absent
    german = {"Add Row": "Zeile anfügen", "Add Column": "Spalte anfügen", "Add Empty Row": "Leere Zeile anfügen"}
    german |= {"Erase Tab": "Reiter löschen", "Delete Tab": "Reiter entfernen"}
    french = {"Erase Tab": "Supprimer l'onglet", "Delete Tab": "Supprimer l'onglet"}
    found = {one.texts[0]: one for one in siblings.crossed("", {"de": german, "fr": french}, bool)}
    assert set(found) == {"Add Row", "Add Column", "Add Empty Row"}
    assert (marked(found["Add Column"]), found["Add Column"].labels) == ([["Column"], ["Zeile"]], NEITHER)
    assert (marked(found["Add Empty Row"]), found["Add Empty Row"].labels) == ([["Empty"], []], MORE[0])


def test_named_placeholders_exchange_their_roles():
    true = Sample("", "none", ("en", "es"), ("{a} follows {b}", "{a} sigue a {b}"), SAME)
    false = siblings.roles_exchanged(true)
    assert (false.texts[1], false.labels) == ("{b} sigue a {a}", DIFFERENT)
    assert siblings.roles_exchanged(true._replace(texts=("{a} and {b}", "{a} y {b}"))) is None
