"""A project's memory in `check` and `diff`, and what one is built from."""

import json
import shutil

import polib
import pytest
from conftest import EXAMPLES, json_rows, write_files
from lxml import html

import clte
from clte.classifier.comparer import Comparer
from clte.classifier.systems.models import SHIPPED
from clte.matcher.memories import store

SHEETS = EXAMPLES / "sheets.de.po"
ROWS = [(one.msgid, one.msgstr) for one in polib.pofile(str(SHEETS))]
RIGHT = dict(ROWS) | {"Freeze Column": "Spalte fixieren"}
MESSAGE = '"Column" is "Spalte" in 11 of 12 strings; "Zeile" stands for "Row"'


def po(rows, lang="de"):
    file = polib.POFile()
    file.metadata = {"Language": lang, "Content-Type": "text/plain; charset=UTF-8"}
    file.extend(polib.POEntry(msgid=source, msgstr=text) for source, text in dict(rows).items())
    return str(file)


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CLTE_HOME", str(tmp_path / "home"))


def segments(*files, system="lexical", **options):
    return {one.t1.text: one for report in clte.check(files, system=system, **options) for one in report.segments}


@pytest.mark.parametrize("system", ["lexical", pytest.param("hybrid", marks=pytest.mark.slow)])
def test_a_term_in_the_place_of_another(system, request):
    if system == "hybrid":
        request.getfixturevalue("neural")
    found = {text: one for text, one in segments(SHEETS, system=system).items() if one.counts}
    assert list(found) == ["Freeze Column"]
    (finding,) = found["Freeze Column"].findings
    assert (finding.kind, finding.message, finding.suggestion) == ("inconsistent", MESSAGE, "Spalte")
    assert (finding.t1.text, finding.t2.text) == ("Column", "Zeile")
    assert len(finding.precedents) == 3 and all("Column" in one.t1 and "Spalte" in one.t2 for one in finding.precedents)
    assert {one.origin for one in finding.precedents} == {str(SHEETS)}


def test_a_rendering_with_precedents_raises_no_alarm(tmp_path):
    """The pack has no word of this team's for a workbook."""
    write_files(tmp_path, {"de.po": po((a, b.replace("Mappe", "Kladde")) for a, b in RIGHT.items())})
    alone, helped = (
        {text for text, own in segments("de.po", memory=one).items() if own.counts} for one in (False, True)
    )
    assert "Save Workbook" in alone and not helped


def test_an_entry_is_never_its_own_evidence(tmp_path):
    wrong = "Crop Picture", "Fußnote einfärben"
    copies = {wrong[0] + end: wrong[1] + end for end in ("", "...", ":")}
    write_files(tmp_path, {"de.po": po(RIGHT | copies), "again.po": po([wrong])})
    alone, helped = (segments("de.po", "again.po", memory=one)[wrong[0]].score for one in (False, True))
    assert alone == helped > 0.5


def test_a_pasted_neighbour_and_slipped_lines(tmp_path):
    slipped = ["Add Sheet", "Hide Row", "Select Column"]
    rows = (
        RIGHT
        | {"Delete Comment": RIGHT["Print Sheet"]}
        | dict(zip(slipped, map(RIGHT.get, [*slipped[1:], slipped[0]])))
    )
    write_files(tmp_path, {"de.po": po(rows)})
    found = {text: one.findings[0] for text, one in segments("de.po").items() if one.counts}
    assert found.keys() <= {"Delete Comment", *slipped} and {one.kind for one in found.values()} == {"inconsistent"}
    assert found["Delete Comment"].message == 'the translation belongs to "Print Sheet"'
    assert found["Add Sheet"].message == 'the translation belongs to "Hide Row"'
    assert found["Add Sheet"].suggestion == "Blatt hinzufügen"


def test_other_languages_vote(tmp_path):
    idiom, plain = "Break a leg tonight!", "Good luck tonight!"
    others = {"es": "¡Buena suerte esta noche!", "fr": "Bonne chance ce soir !", "it": "Buona fortuna stasera!"}
    for lang, text in (others | {"de": "Viel Glück heute Abend!"}).items():
        own = "Brich dir heute Abend ein Bein!" if lang == "de" else text
        write_files(
            tmp_path, {f"free/{lang}.po": po([(idiom, text)], lang), f"lone/{lang}.po": po([(plain, own)], lang)}
        )

    def german(*files):
        return next(one for one in clte.check(files, system="lexical") if one.langs == "en-de").segments[0].score

    assert german("free") < german("free/de.po") and german("lone") > german("lone/de.po")


def test_votes_hide_no_exact_error(tmp_path):
    texts = {"de": "Warten Sie 5 Minuten.", "es": "Espere 5 minutos.", "fr": "Attendez 5 minutes."}
    write_files(tmp_path, {f"{lang}.po": po([("Wait 3 minutes.", text)], lang) for lang, text in texts.items()})
    assert [len(one.errors) for one in clte.check(".", system="lexical")] == [1, 1, 1]


def test_the_cache_follows_the_memory_and_judges_little(tmp_path, monkeypatch):
    rest = {text: own for text, own in ROWS if text != "Freeze Column"}
    write_files(tmp_path, {"a.po": po([("Freeze Column", "Zeile fixieren")]), "b.po": po(rest)})
    assert segments("a.po", "b.po")["Freeze Column"].findings[0].message == MESSAGE
    judged, written, decide, write = [], [], Comparer.decide, store.write_entries
    monkeypatch.setattr(
        Comparer, "decide", lambda self, pairs, *a: decide(self, (judged.append(p) or p for p in pairs), *a)
    )
    monkeypatch.setattr(
        store, "write_entries", lambda path, new, gone: write(path, (written.append(e) or e for e in new), gone)
    )
    assert segments("a.po", "b.po")["Freeze Column"].counts and not judged and not written
    write_files(tmp_path, {"b.po": po(rest | {"Colour of the column": "Farbe der Spalte"})})
    cached = segments("a.po", "b.po")
    assert "12 of 13" in cached["Freeze Column"].findings[0].message
    assert len(written) == 1 and len(judged) < len(ROWS) / 2
    assert cached == segments("a.po", "b.po", cache=False)


def test_a_cached_finding_cites_what_the_memory_has_now(tmp_path):
    write_files(tmp_path, {"secret/de.po": po(ROWS), "de.po": po(ROWS[1:])})
    segments("secret/de.po")
    assert {one.origin for one in segments("de.po")["Freeze Column"].findings[0].precedents} == {"de.po"}
    write_files(tmp_path, {"de.po": po(ROWS[1:]).replace("Spalte", "Kolonne")})
    assert segments("de.po")["Freeze Column"].findings[0].suggestion == "Kolonne"


def test_a_messages_forms_are_one_entry(tmp_path):
    entry = 'msgid "Crop one picture"\nmsgid_plural "Crop %d pictures"\nmsgstr[0] "Eine Fußnote färben"\nmsgstr[1] "%d Fußnoten färben"\n'
    write_files(tmp_path, {"de.po": f"{po(RIGHT)}\n{entry}"})
    alone, helped = (segments("de.po", memory=one) for one in (False, True))
    assert all(alone[text].score == helped[text].score for text in ("Crop one picture", "Crop %d pictures"))


def test_ignoring_the_kind_hides_no_wrong_translation(tmp_path):
    write_files(tmp_path, {"de.po": po(RIGHT | {"Open the help": "Diese Zeile ist leer."})})
    every, rest = (segments("de.po", ignore=kinds)["Open the help"].findings for kinds in ([], ["inconsistent"]))
    assert every[0].kind == "inconsistent" and rest and rest[0].kind != "inconsistent"


def test_varieties_of_a_language_are_kept_apart(tmp_path):
    swiss = po(RIGHT | {"Freeze Column": "Zeile fixieren"}, "de_CH").replace("Spalte", "Kolonne")
    write_files(tmp_path, {"po/app_de.po": po(ROWS), "po/de_CH/app.po": swiss})
    found = [one.findings[0].suggestion for report in clte.check("po", system="lexical") for one in report.differences]
    assert found == ["Spalte", "Kolonne"]


def test_langs_chooses_among_the_files_languages(tmp_path):
    write_files(tmp_path, {"po/da.po": po([("Close", "Luk")], "da"), "po/nb.po": po([("Open", "Åpne")], "nb")})
    assert clte.build_memory("m", "po", "da-en").sizes == {"en-da": 1}


def test_a_damaged_memory_in_the_cache_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setattr("clte.sync.memories.keeping.cache_folder", lambda: tmp_path / "cache")
    first = segments(SHEETS)
    (counts,) = tmp_path.glob("cache/projects/*/*/en-de/links.counts.npy")
    counts.write_bytes(counts.read_bytes()[:-40] + bytes(40))
    assert segments(SHEETS, threshold=0.91)["Freeze Column"] == first["Freeze Column"] and not counts.exists()


def test_what_is_ignored_leaves_the_entry_out_too(tmp_path):
    write_files(tmp_path, {"de.po": po(RIGHT | {"Crop Picture 3": "Fußnote 4 einfärben"})})
    alone, helped = (segments("de.po", memory=one, ignore="number")["Crop Picture 3"].score for one in (False, True))
    assert alone == helped


def test_pages_have_a_memory(tmp_path):
    pages = {f"{lang}/a.md": "".join(f"- {row[at]}\n" for row in ROWS) for at, lang in enumerate(("en", "de"))}
    write_files(tmp_path, pages | {"clte.toml": 'source = "en"\ntranslations = "{lang}"\n'})
    assert segments()["Freeze Column"].findings[0].message == MESSAGE
    write_files(tmp_path, {"clte.toml": 'source = "en"\ntranslations = "{lang}"\nmemory = false\n'})
    assert all(one.kind != "inconsistent" for own in segments().values() for one in own.findings)


SOURCES, TEXTS = ("".join(f"{row[at]}\n" for row in ROWS) for at in (0, 1))
TMX = "".join(
    f'<tu><tuv xml:lang="en"><seg>{a}</seg></tuv><tuv xml:lang="de"><seg>{b}</seg></tuv></tu>' for a, b in ROWS
)
JSONS = {
    f"{lang}.json": json.dumps({f"k{n}": row[at] for n, row in enumerate(ROWS)}) for at, lang in enumerate(("en", "de"))
}
INPUTS = {
    "a folder of PO": ({"locale/de.po": po(ROWS)}, ["locale"]),
    "TMX": ({"a.tmx": f'<tmx><header srclang="en"/><body>{TMX}</body></tmx>'}, ["a.tmx"]),
    "a corpus": ({"c.en": SOURCES, "c.de": TEXTS}, ["c.en", "c.de"]),
    "a corpus as .txt": ({"en.txt": SOURCES, "de.txt": TEXTS}, ["en.txt", "de.txt"]),
    "TSV with a bad row": ({"c.tsv": "".join(f"{a}\t{b}\n" for a, b in [*ROWS, ("Quit", "")])}, ["c.tsv"]),
    "catalogues": (JSONS, ["en.json", "de.json"]),
    "settings": (JSONS | {"clte.toml": 'source = "en.json"\ntranslations = "{lang}.json"'}, []),
    "folders of pages": (
        {"en/a.md": SOURCES.replace("\n", "\n\n"), "de/a.md": TEXTS.replace("\n", "\n\n")},
        ["en", "de"],
    ),
}


@pytest.mark.parametrize("name", INPUTS)
def test_what_a_memory_is_built_from(name, tmp_path):
    write_files(tmp_path, INPUTS[name][0])
    memory = clte.build_memory("m", INPUTS[name][1])
    assert memory.sizes == {"en-de": len(ROWS)} and memory.search("Hide Row")[0].t2 == "Zeile ausblenden"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"c.en": SOURCES, "c.de": TEXTS + "Mehr\n"}, "as many lines"),
        ({"en.md": "Hello."}, "has one language"),
        ({"de.po": po([("Quit", "")])}, "no finished translation"),
        ({"a.po": po(ROWS), "b.po": 'msgid "a"\nmsgstr "b'}, "b.po"),
    ],
)
def test_bad_input_leaves_the_memory_as_it_was(files, cause, tmp_path):
    clte.build_memory("m", SHEETS)
    write_files(tmp_path, files)
    with pytest.raises(clte.InputError, match=cause):
        clte.build_memory("m", list(files))
    assert clte.Memory("m").sizes == {"en-de": len(ROWS)}


def test_the_commands(run, tmp_path):
    shutil.copy(SHEETS, tmp_path / "de.po")
    assert f"{len(ROWS)} in en-de" in run("memory", "build", "m", "de.po").stdout
    assert json.loads(run("memory", "list", "--json").stdout)[0]["pairs"] == {"en-de": len(ROWS)}
    assert "Hide [Row]  (yours has: Cell)" in run("memory", "search", "m", "Hide Cell").stdout
    run("memory", "terms", "m", "--langs", "en-de", "-o", "terms.csv")
    flags = "--system", "lexical", "--format", "jsonl"
    (report,) = json_rows(run("check", "de.po", "--glossary", "terms.csv", "--no-memory", *flags, status=1).stdout)
    terms = [
        (one["t1"]["text"], f["message"]) for one in report["segments"] for f in one["findings"] if f["kind"] == "term"
    ]
    assert terms == [("Freeze Column", '"column" must be "Spalte"')]
    done = run(
        "compare", "Zeile umbenennen", "Rename Column", "--langs", "de-en", "--memory", "m", *flags[:2], "--json"
    )
    finding = json.loads(done.stdout)["findings"][0]
    assert (finding["kind"], finding["suggestion"], finding["t1"]["text"]) == ("inconsistent", "Spalte", "Zeile")
    assert "en-de" in run("compare", "Hola", "Hello", "--langs", "es-en", "--memory", "m", status=2).stderr
    run("memory", "remove", "m")
    assert "no memory named" in run("check", "de.po", "--memory", "m", status=2).stderr


@pytest.mark.parametrize("kind", ["text", "html", "markdown", "github", "sarif", "junit"])
def test_every_report_cites_the_precedents_as_text(kind, tmp_path):
    from clte.views.reports.writing import write_reports

    write_files(tmp_path, {"a&<b>.po": po(ROWS)})
    with (tmp_path / "report").open("wb") as file:
        write_reports(clte.check("a&<b>.po", system="lexical"), kind, None, file, None)
    text = (tmp_path / "report").read_text("utf-8")
    if kind == "html":
        assert "<b>.po" not in text
        text = html.fromstring(text).xpath("//tr[@class='findings']")[0].text_content()
    assert "suggestion" in text and "precedent" in text and "Spalte hinzufügen" in text


def test_filter_learns_from_its_corpus(run, tmp_path):
    rows = [(a, b.replace("Mappe", "Kladde")) for a, b in RIGHT.items()] + [("Hide Comment", "Spalte verschieben")]
    corpus, flags = "".join(f"{a}\t{b}\n" for a, b in rows), ("--langs", "en-de")
    alone, learnt = (
        run("filter", "-", *flags, *more, stdin=corpus).stdout
        for more in (("--model", SHIPPED / "lexical.npz"), ("--learn",))
    )
    assert "Kladde speichern" not in alone and "Kladde speichern" in learnt and "Hide Comment" not in learnt
