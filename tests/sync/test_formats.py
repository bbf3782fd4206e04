"""Fluent, RESX, Qt's .ts, .xcstrings and .stringsdict."""

import json
import plistlib

import pytest
from test_strings import OPTIONS, compared, files, found  # noqa: F401

import clte
from clte.sync.project.coverage import not_judged
from clte.sync.readers.catalogues.apple.stringsdict import stringsdict_entries
from clte.sync.readers.catalogues.qt import _numbers

# ruff: noqa: F811


def pairs(report):
    return [(one.key, one.t1.text, one.t2.text) for one in report.segments]


def line_of(text, source):
    return source.count("\n", 0, source.index(text)) + 1


def test_resx(compared):
    def written(text, name, more=""):
        return f"""\ufeff<?xml version="1.0" encoding="utf-8"?>\r
<root><!-- <data name="k"><value>9</value></data> -->\r
  <resheader name="version"><value>2.0</value></resheader>\r
  <data name="k" xml:space="preserve">\r
    <value>{text}</value><comment>7 dogs</comment></data>\r
  <data name="k"><value>{name}</value></data>\r
  <data name="&gt;&gt;ok.Name"><value>{name}</value></data>\r
  <data name="ok.Size" type="System.Drawing.Size, System.Drawing"><value>{name}</value></data>\r
  <data name="icon" mimetype="application/x-microsoft.net.object.bytearray.base64"><value>{name}</value></data>\r
  <data name="brand"><value>{name}</value>{more}</data>\r
  <data name="typed" type="System.String, mscorlib">{text}</data></root>"""

    report = compared("resx", written("3 cats", "1", "<comment>{Locked}</comment>"), written("4 gatos", "2"))
    assert found(report) == [("k", 5, "number: 3 against 4"), ("typed", 11, "number: 3 against 4")]
    assert len(report.segments) == 2


def test_satellites_of_resx_in_a_project(files):
    files({"clte.toml": 'source = "**/*.resx"\ntranslations = "**/*.{lang}.resx"'})
    texts = {"A.aspx": "3 cats", "A.aspx.es-MX": "4 gatos", "A.aspx.zh-Hans": "3只猫"}
    files({f"ui/{n}.resx": f'<root><data name="k"><value>{t}</value></data></root>' for n, t in texts.items()})
    assert [(one.langs, len(one.differences)) for one in clte.check(**OPTIONS)] == [("en-es", 1), ("en-zh", 0)]


QT = """<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ru_RU">
<context><name>Main</name>
<message><location filename="a.cpp" line="9"/><source>&amp;Open<byte value="x9"/>3 files</source><oldsource>8</oldsource>
  <comment>menu</comment>
  <translation>&amp;Открыть
4 файла</translation></message>
<message><source>3 cats</source><translation type="unfinished">4 кошки</translation></message>
<message><source>3 dogs</source><translation type="unfinished"></translation></message>
<message><source>3 cows</source><translation type="vanished">4 коровы</translation></message>
<message><source>3 hens</source><translation type="obsolete">4 курицы</translation></message>
</context><context><name>Other</name>
<message numerus="yes"><source>%n file(s)</source><translation>
  <numerusform>%n файл</numerusform>
  <numerusform>%n файла</numerusform></translation></message>
<message id="wait"><source>Wait 5 minutes</source><translation variants="yes">
  <lengthvariant>Ждите 6 минут</lengthvariant><lengthvariant>Ждите</lengthvariant></translation></message>
<message id="blind"><source></source><translation>Выход</translation></message>
</context></TS>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "koi8-r"])
def test_qt(files, encoding):
    files({"app.ts": QT.replace("utf-8", encoding).encode(encoding)})
    (report,) = clte.check("app.ts", **OPTIONS)
    assert found(report) == [
        ("Main (menu)", 7, "number: 3 against 4"),
        ("Other[2]", 15, "missing: Russian needs the plural form 2"),
        ("wait", 18, "number: 5 minutes against 6 минут"),
    ]
    assert (report.langs, report.differences[0].findings[0].t2.line) == ("en-ru", 8)
    assert report.skipped == {"fuzzy": 1, "empty": 1, "shortened string": 1, "sourceless string": 1}


def test_qt_takes_the_language_from_the_files_name(files):
    files({"app_uk_UA.ts": QT.replace('language="ru_RU"', 'sourcelanguage="de"')})
    assert next(clte.check("app_uk_UA.ts", **OPTIONS)).langs == "de-uk"


@pytest.mark.parametrize(
    ("lang", "firsts"),
    [("tr", [0]), ("he", [1, 0]), ("fr", [0, 2]), ("pl", [1, 2, 0]), ("lv", [1, 2, 0]), ("ar", [0, 1, 2, 3, 11, 100])],
)
def test_qts_plural_forms(lang, firsts):
    assert [numbers[0] for numbers in _numbers(lang)] == firsts


def test_typescript_is_passed_over(files):
    files({"src/app.ts": QT, "src/main.ts": '/// <reference path="a" />\nconst a = <TS>b;', "web/a.ts": "let a;"})
    reports = list(clte.check("src", **OPTIONS))
    assert [one.path for one in reports] == ["src/app.ts"]
    assert not_judged(reports).endswith("1 .ts file of another kind than Qt's.")
    assert not list(clte.check("src/main.ts", allow_empty=True, **OPTIONS))
    with pytest.raises(clte.InputError, match="web holds no PO"):
        list(clte.check("web", **OPTIONS))
    with pytest.raises(clte.InputError, match=r"does not read \.ts"):
        list(clte.diff("src/main.ts", "web/a.ts", "en-es", **OPTIONS))
    with pytest.raises(clte.InputError, match="Run `clte check"):
        list(clte.diff("src/app.ts", "src/app.ts", "en-es", **OPTIONS))


def rule(**forms):
    return {"NSStringFormatSpecTypeKey": "NSStringPluralRuleType", "NSStringFormatValueTypeKey": "d", **forms}


def stringsdict(text, **variables):
    return plistlib.dumps({"k": {"NSStringLocalizedFormatKey": text, **variables}}, sort_keys=False).decode()


def test_a_stringsdict_is_written_out():
    days = rule(one="a day", other="%d days")
    source = stringsdict("%#@files@ for %@", files=rule(one="One file", other="%d files in %3$#@days@"), days=days)
    assert [(one.name, one.case, one.text, source[one.start : one.end]) for one in stringsdict_entries(source)] == [
        ("k[one]", ("%1",), "One file for %2$@", "One file"),
        ("k[other]", ("%1",), "%1$d files in %3$d days for %2$@", "%d files in %3$#@days@"),
        ("k[one]", ("%3",), "%1$d files in a day for %2$@", "a day"),
        ("k[other]", ("%3",), "%1$d files in %3$d days for %2$@", "%d days"),
    ]


def test_plurals_are_paired_by_their_arguments(compared):
    first = stringsdict("%#@a@ in %#@b@", a=rule(one="%d cat", other="%d cats"), b=rule(one="%d box", other="%d boxes"))
    second = stringsdict("En %2$#@a@, %1$d gatos", a=rule(one="%d caja", other="%d cajas"))
    report = compared("stringsdict", first, second)
    assert not report.differences and pairs(report) == [
        ("k[one]", "%1$d cats in %2$d box", "En %2$d caja, %1$d gatos"),
        ("k[other]", "%1$d cats in %2$d boxes", "En %2$d cajas, %1$d gatos"),
    ]


def test_the_faults_of_a_stringsdict(compared):
    first = stringsdict("%#@n@", n=rule(zero="No cats", one="One cat", other="%d cats"))
    second = stringsdict("%#@n@", n=rule(one="%d кошка", other="%d кошки", many="кошек"))
    assert [
        (key, line, message.partition(":")[0])
        for key, line, message in found(compared("stringsdict", first, second, "en-ru"))
    ] == [
        ("k[many]", line_of("кошек", second), "placeholder"),
        ("k[few]", line_of("кошка", second), "missing"),
    ]
    renamed = stringsdict("%#@gatos@", n=rule(one="Un gato", other="%d gatos"))
    assert found(compared("stringsdict", first, renamed)) == [
        ("k", 8, "missing: the entry has no variable gatos, so nothing fills in %#@gatos@")
    ]


@pytest.mark.parametrize(("text", "source"), [("Sin gatos", "No cats"), ("%d gatos", "%d cats")])
def test_zero_may_be_printed_or_worded(compared, text, source):
    first = stringsdict("%#@n@", n=rule(zero="No cats", one="One cat", other="%d cats"))
    report = compared("stringsdict", first, stringsdict("%#@n@", n=rule(zero=text, one="Un gato", other="%d gatos")))
    assert pairs(report)[0] == ("k[zero]", source, text) and not report.differences


def test_each_width_is_held_against_its_like_or_the_widest(compared):
    first, second = (
        plistlib.dumps({"k": {"NSStringVariableWidthRuleType": texts}}).decode()
        for texts in ({"20": "Hi", "100": "Good morning"}, {"20": "Hola", "70": "Buenos días"})
    )
    assert pairs(compared("stringsdict", first, second)) == [("k", "Hi", "Hola"), ("k", "Good morning", "Buenos días")]


def unit(text, state="translated"):
    return {"stringUnit": {"state": state, "value": text}}


def varied(kind, **texts):
    return {"variations": {kind: {name: unit(one) if isinstance(one, str) else one for name, one in texts.items()}}}


def counted(text, place, **forms):
    return unit(text) | {
        "substitutions": {"n": {"argNum": place, "formatSpecifier": "lld", **varied("plural", **forms)}}
    }


STRINGS = {
    "": {},
    "3 cats": {"localizations": {"es": unit("4 gatos"), "es-419": unit("3 gatos"), "hy": unit("3")}},
    "brand": {"shouldTranslate": False, "localizations": {"es": unit("7")}},
    "gone": {"extractionState": "stale", "localizations": {"es": unit("7")}},
    "Open": {"localizations": {"es": unit("7", "needs_review"), "ru": unit("Open", "new")}},
    "files": {
        "localizations": {
            "en": varied("plural", one="One file", other="%lld files"),
            "es": varied("plural", one="Un archivo", other="%lld archivos"),
            "ru": varied("plural", one="%lld файл", few="%lld файла", other="%lld файлов"),
        }
    },
    "wait": {
        "localizations": {
            "en": varied("device", mac="Click 2 times", other="Tap 3 times"),
            "es": varied("device", ipad="Toque 3 veces", mac="Haga clic 5 veces", other="Toque 3 veces."),
        }
    },
    "%@ has %lld dogs": {"localizations": {"es": counted("%#@n@ tiene %1$@", 2, one="Un perro", other="%arg perros")}},
}
XCSTRINGS = json.dumps({"sourceLanguage": "en", "strings": STRINGS}, indent=2, ensure_ascii=False)


def test_a_string_catalogue(files):
    files({"app/Localizable.xcstrings": XCSTRINGS})
    spanish, russian = reports = list(clte.check("app", **OPTIONS))
    assert found(spanish) == [
        ("3 cats", line_of("4 gatos", XCSTRINGS), "number: 3 against 4"),
        ("wait", line_of("clic 5", XCSTRINGS), "number: 2 against 5"),
    ]
    assert spanish.differences[0].t1.line == line_of("3 cats", XCSTRINGS)
    assert {("wait", "Tap 3 times", "Toque 3 veces"), ("3 cats", "3 cats", "3 gatos")} < set(pairs(spanish))
    assert ("%@ has %lld dogs[other]", "%@ has %lld dogs", "%2$lld perros tiene %1$@") in pairs(spanish)
    assert [(key, message) for key, _, message in found(russian)] == [
        ("files[many]", "missing: Russian needs the plural form many")
    ]
    assert not_judged(reports) == "Not judged: 8 empty strings; 1 fuzzy string; 1 language without a pack (hy)."


def test_langs_chooses_in_a_string_catalogue(files):
    files({"a.xcstrings": XCSTRINGS})
    assert [one.langs for one in clte.check("a.xcstrings", "en-ru", **OPTIONS)] == ["en-ru"]
    assert ("files[few]", "%lld archivos", "%lld файла") in pairs(next(clte.check("a.xcstrings", "es-ru", **OPTIONS)))
    given = [(one.t1, one.t2) for one in clte.read_pairs("a.xcstrings", "en-es").pairs]
    assert {("One file", "Un archivo"), ("Click 2 times", "Haga clic 5 veces")} < set(given)


@pytest.mark.parametrize(
    ("declared", "spelt", "key", "source"),
    [
        ("en-US", "en", "The cats", "3 cats"),
        ("en_US", "en-US", "The cats", "3 cats"),
        ("English", "en", "The cats", "3 cats"),
        ("en", "en-US", "pets.title", "3 cats"),
        ("en", "en-GB", "The cats", "The cats"),
    ],
)
def test_the_source_of_a_string_catalogue_in_another_spelling(files, declared, spelt, key, source):
    strings = {key: {"localizations": {spelt: unit("3 cats"), "es": unit("3 gatos")}}}
    files({"a.xcstrings": json.dumps({"sourceLanguage": declared, "strings": strings})})
    reports = {one.langs: pairs(one) for one in clte.check("a.xcstrings", **OPTIONS)}
    assert (reports["en-es"], "en-en" in reports) == ([(key, source, "3 gatos")], source == key)


@pytest.mark.parametrize(("text", "is_sound"), [("%lld gatos", True), ("%@ gatos", False)])
def test_a_translation_may_print_what_only_the_key_has(files, text, is_sound):
    strings = {"%lld cats": {"localizations": {"en": unit("Cats"), "es": unit(text)}}}
    files({"a.xcstrings": json.dumps({"strings": strings})})
    assert bool(next(clte.check("a.xcstrings", **OPTIONS)).errors) != is_sound


FLUENT = """# A comment with 9 cats
-brand = Acme
    .gender = neuter
open = Open 3 files
    .title = Wait 5 minutes
    .accesskey = O
about = About { -brand }
save =
    .label = Save { $name }
"""


def test_fluents_messages_attributes_and_terms(compared):
    second = """-own = Nuestro
-brand = Acme
about = Acerca de { -brand }
open =
    Abrir 4
    archivos
    .accesskey = A
    .title = Espere 6 minutos
open = Abrir 3 archivos
save = Guardar
"""
    assert found(compared("ftl", FLUENT, second)) == [
        ("open", 5, "number: 3 against 4"),
        ("open.title", 8, "number: 5 minutes against 6 minutos"),
        ("save.label", 9, 'missing: "Save { $name }" has no counterpart'),
        ("save", 10, 'missing: "Guardar" has no counterpart'),
    ]


def test_what_fluent_drops_or_cannot_find(compared):
    second = FLUENT.replace("Open 3 files", "Abrir { $n").replace("About { -brand", "Acerca de { -marca")
    second = second.replace("Save", "Guardar")
    report = compared("ftl", FLUENT, second)
    assert found(report) == [
        ("open", 4, 'missing: Fluent drops this entry. Expected token: "}"'),
        ("about", 7, 'placeholder: the file has no -marca, and without it Fluent prints "{-marca}"'),
    ]
    assert report.differences[1].findings[0].severity == "error"
    first, second = (text.replace("-brand =", "-other =") for text in (FLUENT, second))
    assert compared("ftl", first, second).differences[1].findings[0].severity == "warning"
    assert len(compared("ftl", first, second.replace("-marca", "-brand")).differences) == 1


def test_freemarker_is_not_fluent(files):
    files({"en/a.ftl": "k = 3", "es/a.ftl": "k = 3", "en/b.ftl": "<#if a>\n${b}</#if>"})
    assert not_judged(list(clte.diff("en", "es", **OPTIONS))) == "Not judged: 1 file with another ending (.ftl)."


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.resx", "<root>\n<data>", "a.resx, line 2: the XML is not well-formed"),
        ("a.resx", "<resources/>", "this has <resources>"),
        ("a.stringsdict", "<plist><dict>\n<key>a</key></dict></plist>", "line 2: keys and values must take turns"),
        ("a.stringsdict", stringsdict("%#@n@", n=rule(other="%#@n@%#@n@")), "over the limit of 100 variables"),
        ("a.ts", QT[:500], r"a.ts, line \d+: the XML is not well-formed"),
        ("a.xcstrings", XCSTRINGS[:500], r"a.xcstrings, line \d+: the JSON is not valid"),
        ("a.xcstrings", '{"strings": {"a": {"localizations": ["es"]}}}', "not a string catalogue"),
        ("a.xcstrings", "[" * 5000, "nested too deeply"),
    ],
    ids=range(8),
)
def test_bad_files(files, name, content, message):
    files({name: content})
    with pytest.raises(clte.InputError, match=message):
        list(
            clte.check(name, **OPTIONS)
            if name.endswith((".ts", ".xcstrings"))
            else clte.diff(name, name, "en-es", **OPTIONS)
        )


def select(name, **branches):
    """The last branch is the default."""
    *others, last = (f"[{key.removeprefix('_')}] {text}" for key, text in branches.items())
    return "{ " + name + " ->\n" + "".join(f"  {one}\n" for one in others) + f" *{last}\n }}"


FILES = select("$n", one="One file", other="{ $n } files")
STYLES = select("$style", bold="Bold", other="Plain")


@pytest.mark.parametrize(
    ("first", "second", "lang", "expected"),
    [
        ("Hello, { $user-name }", "Hola, {$user-name}", "es", None),
        ("Hello, { $name }", "Hola", "es", 'error { $name } has no counterpart: Fluent prints "Hola"'),
        ("Hello, { $name }", "Hola, { $nombre }", "es", "error { $name } against { $nombre }"),
        ("Hello, { $name }", "Hola, $name", "es", "error { $name } has no counterpart"),
        ("{ $n } files", '{ NUMBER($n, useGrouping: "false") } archivos', "es", None),
        ("Since { DATETIME($t) }", "Desde { NUMBER($t) }", "es", "error { DATETIME($t) } against { NUMBER($t) }"),
        ('Type { "{" }', 'Escriba { "\\u007B" }', "es", None),
        ("About { -app }", 'О { -app(case: "prepositional") }', "ru", None),
        ("Close { -app }", "Cerrar", "es", None),
        ("{ -app } is ready", select("-app.gender", feminine="Está lista", other="Está listo"), "es", None),
        ("Welcome", select("$gender", female="Bienvenida", other="Bienvenido"), "es", None),
        ("Settings", select("PLATFORM()", windows="Opciones", other="Ajustes"), "es", None),
        ("{ $size } files", select("$size", one="Un archivo", other="{ $size } archivos"), "es", None),
        (select("$n", other="{ $n } files"), select("$n", one="Un archivo", other="{ $n } archivos"), "es", None),
        (
            "{ $count } files",
            select("$cuont", one="{ $count } archivo", other="{ $count } archivos"),
            "es",
            "error cuont",
        ),
        (FILES, select("$x", one="{ $n } archivo", other="{ $n } archivos"), "es", "error x has no counterpart"),
        (FILES, select("$n", uno="{ $n } archivo", other="{ $n } archivos"), "es", "error uno is no plural form"),
        (FILES, "{ $n }個のファイル", "ja", None),
        (FILES, select("$n", one="{ $n } файл", few="{ $n } файла", many="{ $n } файлов"), "ru", None),
        (FILES, select("$n", one="{ $n } файл", few="{ $n } файла", other="{ $n } файлов"), "ru", None),
        (FILES, select("$n", _1="Один файл", other="Файлов: { $n }"), "ru", None),
        (
            FILES,
            select("$n", one="{ $n } файл", other="{ $n } файлов"),
            "ru",
            "error Russian needs the plural form few",
        ),
        (STYLES, select("$style", negrita="Negrita", other="Normal"), "es", "error bold against negrita"),
        (STYLES, "Normal", "es", "warning the branch bold has no counterpart"),
    ],
    ids=range(24),
)
def test_fluents_syntax(compared, first, second, lang, expected):
    report = compared("ftl", f"-app = Acme\nk = {first}\n", f"-app = Acme\nk = {second}\n", f"en-{lang}")
    told = [f"{one.severity} {one.message}" for segment in report.differences for one in segment.findings]
    assert [one[: len(expected or one)] for one in told] == ([expected] if expected else [])


def test_a_term_has_the_cases_of_its_language(compared):
    second = "-app = " + select("$case", genitive="Браузера", nominative="Браузер")
    report = compared("ftl", "-app = Browser", second, "en-ru")
    assert len(report.segments) == 2 and not report.differences


def test_a_draft_that_is_shipped_must_still_run(files):
    draft = '<message><source>Open 3 in %1</source><translation type="unfinished">Abrir 4 en {}</translation></message>'
    files({"a.ts": f'<TS language="es"><context>{draft.format("%1")}\n{draft.format("%2")}</context></TS>'})
    strings = {key: {"localizations": {"es": unit("Abrir 4 en %@", "needs_review")}} for key in ("3 in %@", "3 in %d")}
    files({"a.xcstrings": json.dumps({"strings": strings})})
    reports = list(clte.check(".", **OPTIONS))
    told = [[one.message.partition(":")[0] for own in report.segments for one in own.findings] for report in reports]
    assert told == [["%1 against %2"], ["%d against %@"]]
    assert not_judged(reports) == "Not judged: 4 fuzzy strings."


@pytest.mark.parametrize(
    ("text", "message"),
    [("{1} de {0:N2}", None), ("{0:N2} de {2}", "{1} against {2}"), ("{0} de {1", "FormatException")],
)
def test_resx_has_the_syntax_of_dotnet(compared, text, message):
    first, second = (f'<root><data name="k"><value>{one}</value></data></root>' for one in ("{0:N2} of {1}", text))
    assert [message in one[2] for one in found(compared("resx", first, second))] == ([True] if message else [])
