import shutil

import pytest
from conftest import EXAMPLES, PAIRS, SENTENCES, json_rows, some_slow
from lxml import html

import clte

SAME = [(pair.t1, pair.t2) for pair in clte.read_pairs(PAIRS, "es-en").pairs if pair.label == "bidirectional"]
SPANISH, ENGLISH = map(list, zip(*SAME))
GUIDE = EXAMPLES / "guide"


def report(tmp_path, first, second, system="lexical", langs="es-en", **options):
    for name, lines in (("a.txt", first), ("b.txt", second)):
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
    (found,) = clte.diff(tmp_path / "a.txt", tmp_path / "b.txt", langs, system, **options)
    return found


def lines(segment):
    return tuple(side and (side.line, side.end_line) for side in (segment.t1, segment.t2))


def test_a_translation_has_no_differences(tmp_path):
    assert [segment.status for segment in report(tmp_path, SPANISH, ENGLISH).segments] == ["same"] * 6


def test_removed_added_merged_and_moved(tmp_path):
    merged = f"{ENGLISH[2][:-1]} and t{ENGLISH[3][1:]}"
    found = report(tmp_path, SPANISH, [ENGLISH[5], ENGLISH[0], merged, "Wolves hunt deer at night.", ENGLISH[4]])
    assert [(segment.status, *lines(segment), segment.moved) for segment in found.segments] == [
        ("same", (1, 1), (2, 2), False),
        ("only_in_a", (2, 2), None, False),
        ("same", (3, 4), (3, 3), False),
        ("only_in_b", None, (4, 4), False),
        ("same", (5, 5), (5, 5), False),
        ("same", (6, 6), (1, 1), True),
    ]


def test_an_untranslated_sentence_and_an_empty_document(tmp_path):
    assert [one.status for one in report(tmp_path, [*SPANISH[:2], ENGLISH[2]], ENGLISH[:3]).differences] == [
        "untranslated"
    ]
    assert [one.status for one in report(tmp_path, [], ENGLISH[:2]).segments] == ["only_in_b"] * 2


def test_folders_and_exit_status(run, tmp_path):
    shutil.copytree(GUIDE, tmp_path, dirs_exist_ok=True)
    (tmp_path / "en" / "new.txt").write_text("Beware of <script>alert(1)</script> tags. The wolves hunt at night.")
    command = ("diff", "en", "es", "--system", "lexical", "--strict")
    kettle, new = json_rows(run(*command, "--format", "jsonl", status=1).stdout)
    found = [(one["status"], one["t1"]["line"]) for one in kettle["segments"] if one["status"] != "same"]
    assert found == [("differ", 4), ("a_says_more", 8), ("only_in_a", 11)]
    source = (GUIDE / "en" / "kettle.md").read_text()
    assert all(source[span["start"] : span["end"]] == span["text"] for span in kettle["only_in_t1"])
    assert (new["path"], new["files"][1], new["differences"], new["untranslated"]) == ("new.txt", None, 0, True)
    assert 'omission: "with vinegar and a soft brush" has no counterpart' in run(*command, status=1).stdout
    run(*command, "--threshold", "1")
    (tmp_path / "es" / "new.txt").write_text("Los lobos cazan de noche.")
    run(*command, "--allow", "3", status=1)
    run(*command, "--allow", "4", "-o", "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page and page.count("<script") == 1 and "<mark>" in page
    (tmp_path / "es" / "new.txt").write_bytes("año".encode("latin-1"))
    done = run(*command, "--langs", "en-es", status=2)
    assert "new.txt, line 1: the file is not UTF-8" in done.stderr and "vinegar" in done.stdout


def test_hybrid_on_the_guide(neural):
    (found,) = clte.diff(GUIDE / "en", GUIDE / "es", "en-es")
    assert [one.status for one in found.differences] == ["differ", "a_says_more", "only_in_a"]


@pytest.mark.parametrize(
    "system", some_slow(["lexical", "celi-2", "buap-5", "hybrid"], {"lexical", "celi-2", "buap-5"})
)
def test_one_sentence_gets_the_score_that_compare_gives(tmp_path, system, request):
    if system == "hybrid":
        request.getfixturevalue("neural")
    pairs = [(pair.t1, pair.t2) for pair in clte.read_pairs(PAIRS).pairs][::2]
    pairs += [(ENGLISH[0], ENGLISH[0]), ("Tiene 3 perros.", "She has 4 dogs."), ("Llueve mucho.", "Cats like milk.")]
    for t1, t2 in pairs:
        (segment,) = report(tmp_path, [t1], [t2], system).segments
        assert segment.score == round(1 - clte.compare(t1, t2, "es-en", system).probabilities["bidirectional"], 4)


def test_findings_have_the_files_offsets_and_are_in_every_format(tmp_path, run):
    first, second = "# Disk\n\nKeep **8 GB** free for <x> & co.\n", "# Disco\n\n\nDeje **8 MB** libres para <x> & co.\n"
    (tmp_path / "a.md").write_text(first)
    (tmp_path / "b.md").write_text(second)
    command = "diff", "a.md", "b.md", "--langs", "en-es", "--system", "lexical", "--format"
    (finding,) = json_rows(run(*command, "jsonl", status=1).stdout)[0]["segments"][1]["findings"]
    places = [text[finding[side]["start"] : finding[side]["end"]] for side, text in (("t1", first), ("t2", second))]
    assert (finding["kind"], places) == ("unit", ["8 GB", "8 MB"])
    assert "b.md:4: error: unit: 8 GB against 8 MB [1.00]" in run(*command, "text", status=1).stdout.splitlines()
    assert "unit: 8 GB against 8 MB" in html.fromstring(run(*command, "html", status=1).stdout).text_content()


def test_no_threshold_under_1_hides_a_changed_number(tmp_path):
    found = report(tmp_path, ["La botella tiene 2 litros."], ["The bottle holds 3 litres."], threshold=0.9999)
    assert [segment.status for segment in found.segments] == ["differ"]


@pytest.mark.parametrize("langs", ["en-ja", "en-ar", "zh-hi", "en-en"])
def test_any_script_and_two_revisions(tmp_path, langs):
    first, second = (SENTENCES[lang] for lang in langs.split("-"))
    found = report(tmp_path, ["".join(first) if langs[:2] == "zh" else " ".join(first)], second[1:], langs=langs)
    assert [(one.status, one.t1.text) for one in found.segments] == [("only_in_a", first[0]), ("same", first[1])]


def test_a_document_over_the_limit(tmp_path):
    with pytest.raises(clte.InputError, match="limit of 20 MB"):
        report(tmp_path, ["x" * 20_000_001], ENGLISH)
