"""Every string is found, as the program that reads its file would find it."""

import plistlib

import pytest
from conftest import write_files

import clte
from clte.language.codes import BUILT_IN, language_in_name
from clte.sync.project.coverage import not_judged

OPTIONS = {"system": "lexical", "threshold": 0.999}
ANDROID = '<resources xmlns:tools="http://schemas.android.com/tools" {}>\n{}\n</resources>'


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda files: write_files(tmp_path, files)


@pytest.fixture
def compared(files):
    def compared(ending, first, second, langs="en-es", **options):
        files({f"a.{ending}": first, f"b.{ending}": second})
        return next(clte.diff(f"a.{ending}", f"b.{ending}", langs, **OPTIONS, **options))

    return compared


def found(report):
    return [(one.key, (one.t2 or one.t1).line, str(one.findings[0])) for one in report.differences]


@pytest.mark.parametrize(
    ("around", "own", "keys"),
    [
        ("", "", ["new", "old", "n[one]"]),
        ("", 'tools:ignore="UnusedResources"', ["new", "old", "n[one]"]),
        ("", 'tools:ignore="Typos, MissingTranslation"', ["old", "n[one]"]),
        ("", 'tools:ignore="ExtraTranslation,MissingQuantity"', ["new"]),
        ('tools:ignore="MissingTranslation"', "", ["old", "n[one]"]),
        ("", 'tools:ignore="all"', []),
    ],
)
def test_what_androids_lint_is_told_to_ignore(compared, around, own, keys):
    other = '<item quantity="other">%d</item></plurals>'
    first = f'<string name="new" {own}>New</string><plurals name="n"><item quantity="one">%d</item>{other}'
    second = f'<string name="old" {own}>Viejo</string><plurals name="n" {own}>{other}'
    first, second = (
        f'{text}<string name="k" {own}>{n}</string>' for text, n in [(first, "3 cats"), (second, "4 gatos")]
    )
    report = compared("xml", ANDROID.format(around, first), ANDROID.format(around, second))
    assert sorted(one.key for one in report.differences) == sorted([*keys, "k"])


@pytest.mark.parametrize(
    ("check", "keys"), [("Typos", ["lost", "typed"]), ("ImpliedQuantity", ["typed"]), ("StringFormatMatches", [])]
)
def test_lints_checks_of_formats(compared, check, keys):
    strings = '<string name="lost">{}</string><string name="typed">{}</string>'
    first = ANDROID.format("", strings.format("Files: %d", "Name: %s"))
    second = ANDROID.format(f'tools:ignore="{check}"', strings.format("Archivos", "Nombre: %d"))
    assert [one.key for one in compared("xml", first, second).differences] == keys


def test_a_file_that_needs_no_translation_is_not_required(compared):
    first = ANDROID.format('tools:ignore="MissingTranslation"', '<string name="k">New</string>')
    assert not compared("xml", first, "<resources/>", require_translation=True, allow_empty=True).differences


@pytest.mark.parametrize("written", ["k = Abrir;", "'k' = 'Abrir';", '"k" /* a = b; */ = // c\n"Abrir";', "{k=Abrir;}"])
def test_apple_strings_need_no_quotes(compared, written):
    (segment,) = compared("strings", '"k" = "Open";', written).segments
    assert (segment.status, segment.t2.text, written[segment.t2.start : segment.t2.end]) == ("same", "Abrir", "Abrir")


def test_apple_strings_as_a_property_list(compared):
    assert found(compared("strings", 'k = "3 cats";', plistlib.dumps({"k": "4 gatos"}))) == [
        ("k", 6, "number: 3 against 4")
    ]
    with pytest.raises(clte.InputError, match=r"b\.strings is a compiled property list"):
        compared("strings", "k = a;", plistlib.dumps({"k": "a"}, fmt=plistlib.FMT_BINARY))


@pytest.mark.parametrize("line", ['“b” = "Close";', "=======", ";"])
def test_apple_strings_are_read_to_their_end(compared, line):
    with pytest.raises(clte.InputError, match=r"a\.strings: .*no key starts at line 2"):
        compared("strings", f'a = Open;\n{line}\nc = "3 cats";', "a = Abrir;")


def test_the_settings_of_a_rails_locale_are_no_strings(compared):
    text = "{}:\n  a: Open\n  date:\n    order:\n    - :{}\n  number:\n    format:\n      precision: {}\n"
    second = text.format("es", "day", 2) + "  i18n:\n    plural:\n      keys: [one, other]"
    assert [one.key for one in compared("yml", text.format("en", "year", 3), second).segments] == ["a"]
    assert compared("yml", "number.format.hint: 3 cats", "number.format.hint: 4 gatos").differences


def test_an_apple_key_alone_is_its_own_text(compared):
    assert found(compared("strings", '"3 cats";', '"3 cats" = "4 gatos";')) == [("3 cats", 1, "number: 3 against 4")]


@pytest.mark.parametrize("encoding", ["utf-8", "iso-8859-1"])
def test_properties_are_read_in_both_of_javas_encodings(compared, encoding):
    (segment,) = compared("properties", "k=Yes, tomorrow", "# Año\nk=Sí, mañana".encode(encoding)).segments
    assert (segment.t2.text, segment.t2.line) == ("Sí, mañana", 2)


@pytest.mark.parametrize(("key", "truth"), [("no", "false"), ("Yes", "true"), ("OFF", "false")])
def test_a_key_that_rails_takes_for_a_truth_value(compared, key, truth):
    first, second = f'en:\n  a:\n    "{key}": Open\n    true: Close', f"es:\n  a:\n    {key}: Abrir\n    true: Cerrar"
    message = f'missing: Rails reads the bare key {key} as {truth}, and finds nothing under it. Write "{key}"'
    assert found(compared("yml", first, second)) == [(f"a.{key}", 3, message)]
    assert not compared("yml", first, second.replace(key, f"'{key}'")).differences
    assert not compared("yml", first, "# clte-off\n" + second, allow_empty=True).differences


def test_norwegian_needs_its_quotes_only_in_rails(compared):
    assert [one[:2] for one in found(compared("yml", "en:\n  a: Open", "no:\n  a: Åpne", "en-nb"))] == [("no", 1)]
    assert not compared("yml", "en:\n  a: Open", '"no":\n  a: Åpne', "en-nb").differences
    assert not compared("yml", "no: Close\na: Open", "no: Lukk\na: Åpne", "en-nb").differences


def test_a_name_that_is_no_language_is_reported(files):
    files({"clte.toml": 'source = "l"\ntranslations = "l-{lang}"\nexclude = ["l-old"]', "l-img/a.png": ""})
    files({f"l{name}/a.json": '{"a": "3"}' for name in ("", "-spanish", "-xx", "-old")})
    with pytest.raises(clte.InputError, match="not spanish"):
        list(clte.check(**OPTIONS))
    files({"l-es/a.json": '{"a": "3"}'})
    assert not_judged(list(clte.check(**OPTIONS))) == "Not judged: 2 names of no known language (spanish, xx)."


def test_sources_among_the_translations_are_not_reported(files):
    files({"clte.toml": 'source = "*.json"\ntranslations = "*.{lang}.json"'})
    files(dict.fromkeys(["v1.2.json", "v1.2.es.json"], '{"a": "3"}'))
    assert not_judged(list(clte.check(**OPTIONS))) == ""


def test_a_region_is_not_taken_for_a_language(files):
    files({"clte.toml": 'source = "en/*.properties"\ntranslations = "l/*_{lang}.properties"'})
    files(dict.fromkeys(["en/my_app.properties", "l/my_app_pt_BR.properties", "l/my_app_fr_CA.properties"], "a=3"))
    assert [(one.langs, one.files[0]) for one in clte.check(**OPTIONS)] == [
        ("en-fr", "en/my_app.properties"),
        ("en-pt", "en/my_app.properties"),
    ]


@pytest.mark.parametrize(
    ("names", "lang"),
    [
        ("pt-BR pt-br.json my_app_pt_BR.ts Strings.pt-BR.resx pt.lproj values-pt-rBR values-b+pt+BR", "pt"),
        ("zh-Hans.lproj zh-hant app_zh_Hans_CN.ts", "zh"),
        ("en-ca.json en_US", "en"),
        ("Base.lproj values Strings.resx main.ftl it_works.json v2 xx.json", None),
    ],
)
def test_the_language_in_a_name(names, lang):
    assert {language_in_name(name, BUILT_IN) for name in names.split()} == {lang}


@pytest.mark.parametrize(
    ("first", "second", "langs"),
    [("de/a.ftl", "nb-NO/a.ftl", "de-nb"), ("de", "nb-NO", "de-nb"), ("a.ftl", "a.da.ftl", "en-da")],
)
def test_a_catalogues_path_names_its_language(files, first, second, langs):
    files(dict.fromkeys(["de/a.ftl", "nb-NO/a.ftl", "a.ftl", "a.da.ftl"], "k = Start"))
    assert next(clte.diff(first, second, **OPTIONS)).langs == langs
