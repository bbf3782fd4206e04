"""Headings, cells and cue times guide the alignment, and comments switch it off."""

import pytest
from conftest import write_files

import clte


@pytest.fixture
def report(tmp_path):
    def report(first, second, ending="md", langs="en-es", **options):
        write_files(tmp_path, {f"a.{ending}": first, f"b.{ending}": second})
        return next(clte.diff(tmp_path / f"a.{ending}", tmp_path / f"b.{ending}", langs, "lexical", **options))

    return report


def texts(segments):
    return [tuple(side and side.text for side in (one.t1, one.t2)) for one in segments]


def test_cells_are_compared_in_their_columns_in_whatever_order_the_rows_are(report):
    first = "| Animal | Legs | Flies |\n|-|-|-|\n| Bee | 6 | ✅ |\n| Horse | 4 | ❌ |\n| Wolf | 8 | ❌ |\n"
    second = "| Animal | Patas | Vuela |\n|-|-|-|\n| Abeja | 6 | ✅ |\n| Lobo | 4 | ❌ |\n| Caballo | 4 | ✅ |\n"
    found = report(first, second, threshold=0.999)
    assert texts(found.differences) == [("❌", "✅"), ("8", "4")]
    assert ("Wolf", "Lobo") in texts(found.segments)


def test_headings_that_share_no_word_are_paired_by_their_anchors(report):
    found = report("# Gotchas {#g}\n\n# Wrap-up {#w}\n", "# Para terminar {#w}\n")
    assert texts(found.segments) == [("Gotchas", None), ("Wrap-up", "Para terminar")]


def test_cues_that_share_no_word_are_paired_by_their_times(report):
    def cues(*rows):
        return "".join(f"{at}\n00:00:0{at},000 --> 00:00:0{at},900\n{text}\n\n" for at, text in rows)

    found = report(cues((1, "Gotcha."), (3, "Hang on."), (5, "Beats me.")), cues((3, "Un momentito.")), "srt")
    assert texts(found.segments) == [("Gotcha.", None), ("Hang on.", "Un momentito."), ("Beats me.", None)]


def test_a_box_may_have_a_title_on_one_side_only(report):
    found = report("/// tip\nThe door is open.\n///\n", "/// tip | Consejo\nLa puerta está abierta.\n///\n")
    assert texts(found.segments) == [("The door is open.", "La puerta está abierta.")]
    found = report("/// tip | Never do this at home\n3 dogs\n///\n", '{{% alert title="Nota" %}}\n3 perros\n')
    assert texts(found.differences) == [("Never do this at home", None)]


def test_link_targets_and_each_line_of_code_are_compared_if_asked(report):
    page = "{} [{}](/{}/guide), [x]({}).\n\n```\nrun --fast\nport = {}\n```\n"
    both = page.format("Read the", "guide", "en", "a.md", 80), page.format("Lea la", "guía", "es", "b.md", 81)
    assert not (plain := report(*both, ignore="code")).differences and plain.skipped == {"link target": 2}
    found = report(*both, also=["link", "code"]).differences
    assert [(str(one.findings[0]), one.t2.line) for one in found] == [
        ("link: a.md against b.md", 1),
        ("code: port = 80 against port = 81", 5),
    ]


DOOR, PUERTA, DOGS, PERROS = "The door is open.", "La puerta está abierta.", "She has 3 dogs.", "Ella tiene 4 perros."


@pytest.mark.parametrize(
    ("ending", "first", "second", "left"),
    [
        ("md", f"{DOOR}\n\n{DOGS}", f"{PUERTA}\n\n<!-- clte-off -->\n{PERROS}", 0),
        ("md", f"{DOGS}\n\n{DOOR}", f"<!-- clte-off -->\nLlame hoy.\n\nLlueve.\n<!-- clte-on -->\n\n{PUERTA}", 0),
        ("md", f"{DOGS}\n\n{DOOR}", f"<!-- clte-off --><!-- clte-on -->\n\n{PUERTA}", 0),
        ("md", f"<!-- clte-off -->\n{DOOR}\n<!-- clte-on -->\n\n{DOGS}", f"{PUERTA}\n\n{PERROS}", 1),
        ("md", f"```\n<!-- clte-off -->\n```\n{DOGS}", PERROS, 1),
        ("mdx", f"{DOOR}\n\n{DOGS}", f"{PUERTA}\n\n{{/* clte-off */}}\n\n{PERROS}", 0),
        ("rst", f"{DOOR}\n\n{DOGS}", f"{PUERTA}\n\n.. clte-off\n\n{PERROS}", 0),
        ("yml", f"a: {DOOR}\nb: {DOGS}", f"a: {PUERTA}\n# clte-off\nb: {PERROS}", 0),
    ],
)
def test_a_comment_switches_a_passage_off(report, ending, first, second, left):
    assert len(report(first, second, ending).differences) == left


@pytest.mark.parametrize("translation", ["", f"# Doors\n\n{DOOR}\n\n{DOGS}\n\nIt is a long way home.\n"])
def test_a_page_that_is_not_translated_counts_only_if_asked(report, translation):
    page = f"# Doors\n\n{DOOR}\n\n{DOGS}\n\nIt is a long way home.\n"
    assert (found := report(page, translation)).untranslated and not found.segments
    (segment,) = report(page, translation, require_translation=True).differences
    assert list(map(str, segment.findings)) == ["missing: the page is not translated"]
