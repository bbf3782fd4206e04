"""`diff --was`, histories, and fuzzy entries. The cases are exact or plain, so they hold for any sound weights."""

import json

import pytest
from conftest import EXAMPLES

import clte
from clte.classifier.comparer import Comparer
from clte.classifier.edits.changes import changes
from clte.classifier.edits.outcomes import Edit, evidence_on
from clte.matcher.matcher import current_matcher
from clte.sync.checker import Checker
from clte.sync.edits.earlier import Earlier, History
from clte.sync.project.options import Options
from clte.sync.report import Report, Stale
from clte.views.reports.writing import write_reports

OLD = """# Logs

The server writes a log every day. Logs are kept for 7 days. You can read them in the console.

- Open the settings.
- Choose a folder for the files.

| Plan | Backups |
|---|---|
| Free | No |
| Team | Yes |

```sh
tool start --port 8000
```

Read the [guide](https://example.org/guide) first.
"""
SPANISH = """# Registros

El servidor escribe un registro cada día.
Los registros se guardan durante 7 días.
Puede leerlos en la consola.

- Abra la configuración.
- Elija una carpeta para los archivos.

| Plan | Copias de seguridad |
|---|---|
| Gratis | No |
| Equipo | Sí |

```sh
tool start --port 8000
```

Lea primero la [guía](https://example.org/guide).
"""
LONGER = OLD.replace("7 days", "30 days")


def write(folder, name, text):
    (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def since(folder, old, new, translation, ending="md", **options):
    was, a, b = (write(folder, f"{name}.{ending}", text) for name, text in zip("wab", (old, new, translation)))
    (report,) = clte.diff(a, b, "en-es", "lexical", was=was, cache=False, **options)
    return report


def found(report):
    return [one for segment in report.differences for one in segment.findings]


def by_history(folder, new, translation, *earlier, **mode):
    files = write(folder, "a.md", new), write(folder, "b.md", translation)
    return Checker(Options("lexical", cache=False)).pages("a.md", files, ("en", "es"), History(earlier, **mode))


def test_a_stale_finding_has_the_words_of_both_versions_and_of_the_translation(tmp_path):
    report = since(tmp_path, OLD, LONGER, SPANISH)
    (one,) = found(report)
    assert (one.kind, one.severity, one.message) == ("stale", "error", 'the source now says "30", not "7"')
    assert (one.was, one.left, one.entered, one.words) == ("Logs are kept for 7 days.", ["7"], ["30"], 6)
    assert (LONGER[one.t1.start : one.t1.end], SPANISH[one.t2.start : one.t2.end]) == ("30", "7")
    assert one.line == one.t2.line == 4
    assert Report.from_dict(json.loads(json.dumps(report.to_dict(marks=True)))) == report


@pytest.mark.parametrize(
    ("before", "after", "line", "was"),
    [
        ("in the console", "in the browser", 5, "You can read them in the console."),
        ("You can read", "You cannot read", 5, "You can read them in the console."),
        (" You can read them in the console.", "", 5, "You can read them in the console."),
        ("- Open the settings.\n", "", 7, "Open the settings."),
        ("the files.\n", "the files.\n- Restart the machine afterwards.\n", 8, ""),
        ("| Team | Yes |\n", "| Team | Yes |\n\nAsk your administrator for a password.\n", 13, ""),
        ("The server writes", "Ask your administrator for a password. The server writes", 3, ""),
        ("--port 8000", "--port 9000", 16, "tool start --port 8000"),
        ("```sh\ntool start --port 8000\n```\n", "", 16, "tool start --port 8000"),
        ("org/guide", "org/manual", 19, "https://example.org/guide"),
    ],
)
def test_an_edit_that_changes_the_meaning_is_one_stale_finding(tmp_path, before, after, line, was):
    assert [
        (one.kind, one.line, one.was) for one in found(since(tmp_path, OLD, OLD.replace(before, after), SPANISH))
    ] == [("stale", line, was)]


def test_cells_that_swap_their_words_have_not_moved(tmp_path):
    new = OLD.replace("Free | No", "Free | Yes").replace("Team | Yes", "Team | No")
    assert [(one.line, one.was) for one in found(since(tmp_path, OLD, new, SPANISH))] == [(12, "No"), (13, "Yes")]


def test_a_row_that_was_added_or_removed_is_stale(tmp_path):
    assert {one.line for one in found(since(tmp_path, OLD, OLD.replace("| Free | No |\n", ""), SPANISH))} == {12}
    added = found(since(tmp_path, OLD, OLD.replace("| Yes |\n", "| Yes |\n| School | Weekly |\n"), SPANISH))
    assert [(one.line, one.entered) for one in added] == [(13, ["School Weekly"])]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("the console", "the **Console**"),
        ("the console", "the `console`"),
        ("every day. Logs", "every day; logs"),
        (
            "Logs are kept for 7 days. You can read them in the console.",
            "You can read them in the console.\nLogs are kept for 7 days.",
        ),
        ("--port 8000", "--port 8000  # the default"),
    ],
)
def test_an_edit_that_does_no_harm_raises_no_alarm(tmp_path, before, after):
    new = OLD.replace(before, after)
    assert not found(since(tmp_path, OLD, new, SPANISH))
    assert not found(by_history(tmp_path, new, SPANISH, Earlier(OLD.encode())))


@pytest.mark.parametrize(
    ("old", "new", "runs"),
    [
        ("Set the properites.", "Set the properties", []),
        ("Re-use it everytime, please.", "Reuse it every time please!", []),
        ("It couldn't open, and can't close.", "It could not open, and cannot close.", []),
        ("Call `open`.", "Call `Open`.", [("`open`", "`Open`")]),
        ("Call `f(a=1,b)`.", "Call `f(a = 1, b)`.", []),
        ("Run `rm /tmp`.", "Run `rm / tmp`.", [("`rm /tmp`", "`rm / tmp`")]),
        ("Use -r or ':'.", "Use -R or '/'.", [("-r", "-R"), (":", "/")]),
        ("It costs $5.", "It costs €5.", [("$", "€")]),
        ("Keep it at 5 degrees.", "Keep it at -5 degrees.", [("", "-")]),
        ("Wait 1 2 days.", "Wait 12 days.", [("1 2", "12")]),
        ("It is now open.", "It is not open.", [("now", "not")]),
    ],
)
def test_the_words_that_count_as_changed(old, new, runs):
    read = current_matcher("en-es").readers[0].read
    assert [(old[slice(*a)], new[slice(*b)]) for a, b in changes(read(old), read(new))] == runs


@pytest.mark.parametrize(
    ("source", "translation"),
    [
        (("7 days", "30 days"), ("7 días", "30 días")),
        (("in the console", "in the browser"), ("la consola", "el navegador")),
        ((" You can read them in the console.", ""), ("Puede leerlos en la consola.\n", "")),
        (("8000", "9000"), ("8000", "9000")),
        (("org/guide", "org/manual"), ("org/guide", "org/manual")),
    ],
)
def test_an_updated_translation_is_not_reported(tmp_path, source, translation):
    assert not found(since(tmp_path, OLD, OLD.replace(*source), SPANISH.replace(*translation)))


@pytest.mark.parametrize("system", ["lexical", "celi-1"])
def test_a_user_s_own_model_decides_too(tmp_path, system):
    clte.train([EXAMPLES / "pairs.es-en.tsv"], system=system, langs="es-en").save(tmp_path / "mine")
    new, own = (
        OLD.replace("the console", "the browser"),
        {"model": tmp_path / "mine", "was": write(tmp_path, "w.md", OLD)},
    )
    for translation, kinds in ((SPANISH, ["stale"]), (SPANISH.replace("la consola", "el navegador"), [])):
        (report,) = clte.diff(write(tmp_path, "a.md", new), write(tmp_path, "b.md", translation), "en-es", **own)
        assert [one.kind for one in found(report) if one.kind == "stale"] == kinds


def test_a_translation_that_was_updated_wrongly_is_reported(tmp_path):
    assert since(tmp_path, OLD, LONGER, SPANISH.replace("7 días", "20 días")).errors


@pytest.mark.parametrize(
    ("old", "new", "translation"),
    [
        ("Select all visible items.", "Deselect all visible items.", "Seleccione todos los elementos visibles."),
        ("You must restart the server.", "You may restart the server.", "Debe reiniciar el servidor."),
        ("Run it before the upgrade.", "Run it after the upgrade.", "Ejecútelo antes de la actualización."),
        ("Open the 2D view.", "Open the 3D view.", "Abra la vista 2D."),
    ],
)
def test_an_edit_that_turns_the_meaning_with_like_words_is_stale(tmp_path, old, new, translation):
    assert [one.kind for one in found(since(tmp_path, old, new, translation))] == ["stale"]


@pytest.mark.parametrize(
    ("new", "is_reversal"),
    [
        ("Copy tables and rows from the laptop to the server.", True),
        ("Copy rows and tables from the server to the laptop.", False),
    ],
)
def test_two_words_that_swap_are_a_reversal_unless_they_are_a_list(new, is_reversal):
    edit = Edit(
        "Copy tables and rows from the server to the laptop.", new, "Copie tablas y filas del servidor al portátil."
    )
    (seen,) = evidence_on([edit], current_matcher("en-es"), current_matcher("en-en"))
    assert seen.word_columns()["matters"]["reversal"] == is_reversal


def test_only_what_changed_is_judged(tmp_path):
    faulty = SPANISH.replace("- Abra la configuración.\n", "").replace("8000", "8001")
    report = since(tmp_path, OLD, LONGER, faulty)
    assert [one.kind for one in found(report)] == ["stale"]
    assert {one.status for one in report.segments if not one.findings} == {"same"}
    whole = by_history(tmp_path, LONGER, faulty, Earlier(OLD.encode(), "3f2a9c1"))
    assert [one.kind for one in found(whole)] == ["stale", "missing", "code"] and found(whole)[0].commit == "3f2a9c1"


def test_the_translation_s_own_edit_is_judged_where_its_earlier_version_is_given(tmp_path):
    then = SPANISH.replace("8000", "8001")
    now = then.replace("7 días", "9 días").replace("- Abra la configuración.\n", "")
    earlier = Earlier(OLD.encode(), translation=then.encode())
    assert [one.kind for one in found(by_history(tmp_path, OLD, now, earlier, only_changes=True))] == [
        "number",
        "missing",
    ]
    assert not found(by_history(tmp_path, OLD, now, earlier, only_changes=True, only_stale=True))


def test_each_earlier_source_applies_to_its_own_lines(tmp_path):
    new = LONGER.replace("8000", "9000")
    earlier = Earlier(OLD.encode(), "aaa", frozenset({16})), Earlier(OLD.encode(), "bbb", frozenset({4, 16}))
    assert {(one.line, one.commit) for one in found(by_history(tmp_path, new, SPANISH, *earlier))} == {
        (4, "bbb"),
        (16, "aaa"),
    }
    elsewhere = by_history(tmp_path, new, SPANISH, Earlier(OLD.encode(), lines=frozenset({1})))
    assert [one.kind for one in found(elsewhere)] == ["number", "code"]


def test_nothing_is_loaded_when_nothing_changed(tmp_path, monkeypatch):
    monkeypatch.setattr(Comparer, "__init__", None)
    report = since(tmp_path, OLD, OLD, SPANISH)
    assert (report.differences, report.skipped) == ([], {"unchanged": 1})


def test_folders_have_added_and_removed_pages(tmp_path):
    pages = {"old": ["kept", "gone", "waiting"], "en": ["kept", "new", "waiting"], "es": ["kept", "gone", "own"]}
    for folder, names in pages.items():
        for name in names:
            write(tmp_path, f"{folder}/{name}.md", SPANISH if folder == "es" else OLD)
    reports = clte.diff(tmp_path / "en", tmp_path / "es", "en-es", "lexical", was=tmp_path / "old")
    assert {one.path: str(own) for one in reports for own in found(one)} == {
        "gone.md": "stale: the source's page was removed",
        "new.md": "stale: the source's page is new, and is not translated",
    }


@pytest.mark.parametrize(
    ("was", "cause"), [("none.json", "no such file"), (".", "is a folder"), ("bad.json", r"bad\.json, line 1")]
)
def test_an_earlier_version_that_cannot_be_used_is_refused(tmp_path, was, cause):
    a, b, _ = (
        write(tmp_path, *one) for one in (("a.json", '{"a": "Open"}'), ("b.json", '{"a": "Abrir"}'), ("bad.json", "{"))
    )
    with pytest.raises(clte.InputError, match=cause):
        list(clte.diff(a, b, "en-es", "lexical", was=tmp_path / was))


def test_a_catalogue_s_keys(tmp_path):
    old = {
        "wait": "Wait 5 minutes",
        "save": "Save the file",
        "quit": "Close the window",
        "bad": "Copy 2 files",
        "hi": "Hello, {name}",
    }
    new = {
        "wait": "Wait 10 minutes",
        "save": "Save the File",
        "help": "Show the help",
        "bad": "Copy 2 files",
        "hi": "Hello, {user}",
    }
    own = {
        "wait": "Espere 5 minutos",
        "save": "Guardar el archivo",
        "quit": "Cerrar la ventana",
        "bad": "Copiar 3 archivos",
        "hi": "Hola, {name}",
    }
    report = since(tmp_path, *(json.dumps(one, indent=1) for one in (old, new, own)), "json")
    assert {one.key: [(own.kind, own.was) for own in one.findings] for one in report.differences} == {
        "wait": [("stale", "Wait 5 minutes")],
        "help": [("stale", "")],
        "hi": [("stale", "Hello, {name}")],
        "quit": [("stale", "Close the window")],
    }


def test_spacing_in_code_does_no_harm(tmp_path):
    assert not found(since(tmp_path, "Set `a=3` first.", "Set `a = 3` first.", "Defina primero `a=3`."))


def test_a_key_whose_source_was_emptied_is_stale(tmp_path):
    report = since(tmp_path, '{"a": "Open the door"}', '{"a": ""}', '{"a": "Abra la puerta"}', "json")
    assert [one.message for one in found(report)] == ['the source no longer says "Open the door"']


def test_a_translators_file_is_its_own_earlier_source(tmp_path):
    def xliff(minutes):
        units = ((f"Wait {minutes} minutes", "Espere 5 minutos"), ("Copy 2 files", "Copiar 3 archivos"))
        body = "\n".join(
            f'<trans-unit id="{at}"><source>{a}</source><target>{b}</target></trans-unit>'
            for at, (a, b) in enumerate(units)
        )
        return (
            f'<xliff version="1.2"><file source-language="en" target-language="es"><body>\n{body}</body></file></xliff>'
        )

    checker, path = Checker(Options("lexical")), write(tmp_path, "a.xlf", xliff(10))
    for only_changes, kinds in ((True, ["stale"]), (False, ["stale", "number"])):
        (report,) = checker.translations(path, None, None, History([Earlier(xliff(5).encode())], only_changes))
        assert [one.kind for one in found(report)] == kinds


def test_ignoring_stale_leaves_the_plain_finding(tmp_path):
    assert [one.kind for one in found(since(tmp_path, OLD, LONGER, SPANISH, ignore="stale"))] == ["number"]


def test_a_baseline_keeps_what_a_run_on_changes_passed_over(tmp_path):
    faulty, baseline = SPANISH.replace("8000", "8001"), tmp_path / "baseline.jsonl"
    report = since(tmp_path, OLD, LONGER, faulty)
    clte.write_baseline(clte.diff(tmp_path / "w.md", tmp_path / "b.md", "en-es", "lexical"), baseline)
    clte.write_baseline([report], baseline)
    assert "8001" in baseline.read_text() and not since(tmp_path, OLD, LONGER, faulty, baseline=baseline).differences


@pytest.mark.parametrize("kind", ["text", "jsonl", "html", "github", "sarif", "junit", "markdown"])
def test_every_format_shows_the_earlier_source_and_the_commit(tmp_path, kind):
    report = by_history(tmp_path, LONGER + "\nAsk your administrator.\n", SPANISH, Earlier(OLD.encode(), "3f2a9c1"))
    with (tmp_path / "out").open("wb") as file:
        write_reports([report], kind, None, file, None)
    text = (tmp_path / "out").read_text("utf-8").replace("<mark>", "").replace("</mark>", "")
    assert "Logs are kept for 7 days." in text and text.count("3f2a9c1") >= 2
    assert any(place in text for place in ("b.md:19", "line=19", 'ine": 19', "line 19"))


PO = """msgid ""
msgstr ""
"Language: es\\n"
"Content-Type: text/plain; charset=ISO-8859-1\\n"
"Plural-Forms: nplurals=2; plural=n != 1;\\n"

#: a.c:1
#, fuzzy
#| msgid "Save the file"
msgid ""
"Save the File"
msgstr "Guardar el archivo"

#, fuzzy
#| msgid "Wait 5 minutes"
msgid "Wait 10 minutes"
msgstr "Espere 5 minutos"

#, fuzzy, c-format
#| msgid "Delete %d file"
#| msgid_plural "Delete %d files"
msgid "Delete %d File"
msgid_plural "Delete %d Files"
msgstr[0] "Eliminar %d archivo"
msgstr[1] "Eliminar %d archivos"

#, fuzzy
msgid "Close the window"
msgstr "Cerrar la ventana rápidamente"

#, fuzzy
#| msgctxt "verb"
#| msgid "open"
msgctxt "state"
msgid "Open"
msgstr "abrir"

#, c-format, fuzzy
#| msgid "Found %s"
msgid "Found %d"
msgstr "Se encontró %s"

#, fuzzy
#| msgid "Print the page"
msgid "Print the page\\n"
msgstr "Imprimir la página"
"""


def test_a_fuzzy_entry_is_stale_or_still_right(tmp_path):
    path = write(tmp_path, "es.po", PO.encode("latin-1"))
    (report,) = clte.check(path, system="lexical")
    stale = [one for one in found(report) if isinstance(one, Stale)]
    assert [(one.was, one.severity) for one in stale] == [
        ("Wait 5 minutes", "warning"),
        ("Found %s", "warning"),
    ]
    assert stale[0].line == 17 and report.skipped == {"fuzzy": 3} and not report.errors
    assert len(next(clte.check(path, system="lexical", require_translation=True)).errors) == 7


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_unfuzzy_clears_the_mark_and_changes_no_other_byte(tmp_path, ending):
    path = write(tmp_path, "es.po", PO.replace("\n", ending).encode("latin-1"))
    assert clte.unfuzzy(path, tmp_path / "out.po", system="lexical") == (2, 5)
    wanted = PO.replace("#, fuzzy\n", "", 1).replace("#, fuzzy, c-format", "#, c-format")
    assert (tmp_path / "out.po").read_bytes() == wanted.replace("\n", ending).encode("latin-1")


@pytest.mark.parametrize(
    ("old", "new", "own"),
    [
        ("Lock", "Locked", "Bloquear"),
        ("Delete Node", "Delete Nodes", "Eliminar nodo"),
        ("Delete the file.", "Delete the file?", "Elimine el archivo."),
        ("Use -r to copy folders", "Use -R to copy folders", "Use -r para copiar carpetas"),
        ("The name must not contain ':'.", "The name must not contain '/'.", "El nombre no debe contener ':'."),
        ("Wait 3 hours", "Wait 3 Hours", "Espere 5 horas"),
    ],
)
def test_a_small_edit_that_says_something_or_a_wrong_translation_stays_fuzzy(tmp_path, old, new, own):
    path = write(tmp_path, "es.po", f'#, fuzzy\n#| msgid "{old}"\nmsgid "{new}"\nmsgstr "{own}"\n')
    assert clte.unfuzzy(path, tmp_path / "out.po", "en-es", "lexical") == (0, 1)


@pytest.mark.parametrize(
    "entry",
    [
        '#| msgid "open"\nmsgctxt "state"\nmsgid "Open"\nmsgstr "abrir"',
        '#| msgid "Copy the file to the server now"\nmsgid "Copy the file to the server now"\n'
        'msgid_plural "Copy the files to the server now"\n'
        'msgstr[0] "Copie ahora el archivo al servidor"\nmsgstr[1] "Copie ahora el archivo al servidor"',
    ],
)
def test_an_entry_that_gained_a_context_or_a_plural_stays_fuzzy(tmp_path, entry):
    path = write(tmp_path, "es.po", f"#, fuzzy\n{entry}\n")
    assert clte.unfuzzy(path, tmp_path / "out.po", "en-es", "lexical") == (0, 1)


def test_unfuzzy_writes_no_plain_text_under_a_compressed_name(tmp_path):
    with pytest.raises(clte.InputError, match="would not be compressed"):
        clte.unfuzzy(write(tmp_path, "es.po", PO.encode("latin-1")), tmp_path / "out.po.gz", system="lexical")
