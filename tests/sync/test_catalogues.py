"""Catalogues by key, and translators' files."""

import json

import pytest
import yaml
from conftest import write_files

import clte
from clte.sync.catalogues.strings import shown_strings
from clte.sync.readers.catalogues.json import json_entries
from clte.sync.readers.catalogues.yaml import yaml_entries

ANDROID = "<resources>\n{}\n</resources>"
CATALOGUES = {
    "json": (
        '{"a": {\n"b": "It has 3 rooms", "c": ["Yes"]}}',
        '{"a": {"c": ["S\\u00ed"],\n\n"b": "Tiene 4 salas"}}',
        "a.b",
        3,
    ),
    "arb": ('{"@@locale": "en", "k": "It has 3 rooms", "@k": {"description": "A"}}', '{"k": "Tiene 4 salas"}', "k", 1),
    "yml": ("en:\n  a:\n    b: It has 3 rooms\n  n: No\n", "es:\n  n: No\n  a:\n    b: Tiene 4 salas\n", "a.b", 4),
    "properties": ("# 9\nk = It has \\\n  3 rooms\nj: Yes\n", "j=S\\u00ed\nk=Tiene 4 salas\n", "k", 2),
    "strings": ('/* "k" = "9"; */\n"k" = "It has 3 rooms";', '\n\n"k" = "Tiene 4 salas";'.encode("utf-16"), "k", 3),
    "xml": (
        ANDROID.format(
            '<string name="k">It has <b>3</b> rooms</string><string name="id" translatable="false">x</string>'
        ),
        ANDROID.format('<!-- c -->\n<string name="k">"Tiene <b>4</b>\\u0020salas"</string>'),
        "k",
        3,
    ),
}


@pytest.fixture
def compared(tmp_path):
    def compared(ending, first, second, langs="en-es"):
        write_files(tmp_path, {f"a.{ending}": first, f"b.{ending}": second})
        return next(clte.diff(tmp_path / f"a.{ending}", tmp_path / f"b.{ending}", langs, "lexical", threshold=0.999))

    return compared


@pytest.fixture
def checked(tmp_path):
    def checked(name, content, **options):
        write_files(tmp_path, {name: content})
        return list(clte.check(tmp_path / name, system="lexical", threshold=0.999, **options))

    return checked


def found(report):
    return [(one.key, str(one.findings[0])) for one in report.differences]


def pairs(report):
    return [(one.t1.text, one.t2.text) for one in report.segments]


@pytest.mark.parametrize("ending", CATALOGUES)
def test_strings_are_matched_by_key(compared, ending):
    first, second, key, line = CATALOGUES[ending]
    (segment,) = compared(ending, first, second).differences
    assert (segment.key, segment.t2.line, segment.t1.text, segment.t2.text) == (
        key,
        line,
        "It has 3 rooms",
        "Tiene 4 salas",
    )


def test_keys_on_one_side_and_empty_strings(compared):
    report = compared("json", '{"a": "Open", "b": "Close", "c": "Save"}', '{"a": "Abrir", "c": "", "d": "Salir"}')
    assert [(one.key, one.status) for one in report.differences] == [("b", "only_in_a"), ("d", "only_in_b")]
    assert report.skipped == {"empty": 1}


def test_the_notes_of_a_browser_extension_are_not_strings(compared):
    first, second = ({"k": {"message": text, "description": "A button"}} for text in ("Open", "Abrir"))
    assert pairs(compared("json", json.dumps(first), json.dumps(second))) == [("Open", "Abrir")]


@pytest.mark.parametrize(
    ("lang", "forms", "lacking"),
    [
        ("ja", {"other": "{count}個のファイル"}, []),
        ("ru", {"one": "{count} файл", "few": "{count} файла", "many": "{count} файлов", "other": "{count} файла"}, []),
        ("ru", {"one": "{count} файл", "other": "{count} файлов"}, ["few", "many"]),
        ("es", {"one": "Un archivo", "other": "{count} archivos"}, []),
        ("es", {"other": "{count} archivos"}, ["one"]),
    ],
)
@pytest.mark.parametrize("style", ["i18next", "rails", "android", "icu"])
def test_plural_forms_follow_the_language(compared, style, lang, forms, lacking):
    def written(forms):
        items = "".join(f'<item quantity="{form}">{text}</item>' for form, text in forms.items())
        message = " ".join(f"{form} {{{text.replace('{count}', '#')}}}" for form, text in forms.items())
        trees = {"i18next": {f"n_{form}": text for form, text in forms.items()}, "rails": {"n": forms}}
        tree = trees.get(style, {"n": f"{{count, plural, {message}}}"})
        return ANDROID.format(f'<plurals name="n">{items}</plurals>') if style == "android" else json.dumps(tree)

    first = written({"one": "One file", "other": "{count} files"})
    report = compared("xml" if style == "android" else "json", first, written(forms), f"en-{lang}")
    assert [one.key for one in report.differences] == [f"n[{form}]" for form in lacking]
    assert len(report.segments) == len(forms) + len(lacking)


def test_a_russian_singular_must_keep_its_number(compared):
    first, second = '{"n_one": "One file", "n_other": "{n} files"}', '{"n_one": "Один файл", "n_other": "{n} файла"}'
    assert found(compared("json", first, second, "en-ru"))[0] == (
        "n[one]",
        'placeholder: {n} has no counterpart: ICU prints "Один файл", also for 21',
    )


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        (("&Open", "A&brir"), ("Open", "Abrir")),
        (("Save _As", "G_uardar como"), ("Save As", "Guardar como")),
        (("E&xit", "終了(&X)"), ("Exit", "終了")),
        (("Cut && &paste", "Cortar &y pegar"), ("Cut & paste", "Cortar y pegar")),
        (("Q&A &amp; more", "Q&A y m&aacute;s"), ("Q&A & more", "Q&A y más")),
        (("Set max_size", "Fije max_size"), ("Set max_size", "Fije max_size")),
    ],
)
def test_mnemonics(given, shown):
    assert shown_strings(*given) == shown


PO = """msgid ""
msgstr ""
"Language: ru_RU\\n"
"Content-Type: text/plain; charset=KOI8-R\\n"
"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\\n"

#~ msgid "Old"
#~ msgstr "9"

msgid "One file"
msgid_plural "%d files"
msgstr[0] "%d файл"
msgstr[1] "%d файла"
msgstr[2] ""

#: a.c:1
msgctxt "size"
msgid ""
"The limit is "
"5 MB."
msgstr ""
"Предел равен 5 ГБ."

msgid "%s: %s"
msgstr "%2$s — %1$s"

msgid "..."
msgstr "…"

msgid "Pull request"
msgstr "Pull request"

msgid "Your file was saved."
msgstr "Your file was saved."

#, fuzzy
msgid "3 cats"
msgstr "4 собаки"

msgid "Print"
msgstr ""
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_po_file(checked, line_end):
    (report,) = checked("ru.po", PO.replace("—", "-").replace("…", "..").replace("\n", line_end).encode("koi8-r"))
    assert [(one.t1.line, one.t2.line, str(one.findings[0])) for one in report.differences] == [
        (11, 12, "missing: Russian needs the plural form 2"),
        (19, 22, "unit: 5 MB against 5 ГБ"),
        (33, 34, "untranslated: one text is a copy of the other"),
    ]
    assert (report.langs, report.skipped, len(report.segments)) == ("en-ru", {"fuzzy": 1, "empty": 1}, 8)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PO.replace("KOI8-R", "UTF-8").encode("koi8-r", "replace"), "ru.po, line 12: the file is not UTF-8"),
        ('msgid "a"\nmsgstr "b"\n<<<<<<< HEAD\n', "ru.po, line 3: this is not valid PO"),
        (PO.replace("KOI8-R", "UTF-8").replace("n%10==1", "exit()"), "Plural-Forms is not valid"),
    ],
    ids=["encoding", "conflict", "plural"],
)
def test_a_bad_po_file(checked, content, message):
    with pytest.raises(clte.InputError, match=message):
        checked("ru.po", content)


def test_xliff_1(checked):
    first, second = checked(
        "a.xlf",
        """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file source-language="en-US" target-language="es"><body><group translate="no">
<trans-unit id="kept"><source>3 cats</source><target>4 gatos</target></trans-unit>
<trans-unit id="own" translate="yes"><source>Hello, <x id="NAME"/>.<x id="2" ctype="lb"/>Come <g id="3">in</g>.</source>
<target>Hola. <g id="3">Pasa</g>.</target></trans-unit></group>
<trans-unit id="new"><source>Go home now.</source><target state="new">Go home now.</target></trans-unit></body></file>
<file source-language="en" target-language="de"><body>
<trans-unit id="a"><source>3 cats</source><target>3 Katzen</target><alt-trans><target>4</target></alt-trans></trans-unit>
</body></file></xliff>""",
    )
    assert (first.langs, first.skipped, pairs(first)) == (
        "en-es",
        {"empty": 1},
        [("Hello, {NAME}. Come in.", "Hola. Pasa.")],
    )
    assert (
        found(first) == [("own", "placeholder: {NAME} has no counterpart: the merged text lacks it")]
        and first.segments[0].t2.line == 5
    )
    assert (second.langs, pairs(second)) == ("en-de", [("3 cats", "3 Katzen")])


def test_xliff_2_has_a_pair_for_each_segment(checked):
    segments = "".join(
        f"<segment><source>{n} cats</source><target>2 <pc id='1'>gatos</pc></target></segment>" for n in (2, 3)
    )
    content = f'<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="es"><file><unit id="u">{segments}</unit></file></xliff>'
    assert found(checked("a.xliff", content)[0]) == [("u.2", "number: 3 against 2")]


def test_a_memory_in_utf_16_with_three_languages(checked):
    variants = "".join(
        f'<tuv xml:lang="{c}"><seg>{t}</seg></tuv>\n'
        for c, t in [("es", "4 gatos"), ("EN-us", "3 cats"), ("de", "3 Katzen")]
    )
    content = f'<?xml version="1.0" encoding="UTF-16"?>\n<tmx><header srclang="en-US"/><body><tu>\n{variants}</tu></body></tmx>'
    spanish, german = checked("a.tmx", content.encode("utf-16"))
    assert (spanish.langs, spanish.differences[0].t2.line, german.langs, german.differences) == (
        "en-es",
        3,
        "en-de",
        [],
    )
    assert [pairs(one) for one in checked("a.tmx", content.encode("utf-16"), langs="de-es")] == [
        [("3 Katzen", "4 gatos")]
    ]


def test_android_strings_of_one_name_stay_apart(compared):
    def written(tablet, phone, many):
        return ANDROID.format(
            f'<string name="k" product="tablet">{tablet}</string><!-- <string name="k">9</string> -->'
            f'<item type="string" name="k">{phone}</item><plurals name="k"><item quantity="other">{many}</item></plurals>'
        )

    second = written("8 tabletas", "2 teléfonos", "3 gatos")
    report = compared("xml", written("7 tablets", "2 phones", "3 cats"), second)
    assert pairs(report) == [("7 tablets", "8 tabletas"), ("2 phones", "2 teléfonos"), ("3 cats", "3 gatos")]
    assert found(report) == [("k", "number: 7 against 8")]
    assert [second[one.t2.start : one.t2.end] for one in report.segments] == ["8 tabletas", "2 teléfonos", "3 gatos"]


@pytest.mark.parametrize(
    ("lang", "forms", "lacking"),
    [("de", ["other"], []), ("fr", ["other"], ["n_ordinal[one]"]), ("it", ["many", "other"], [])],
)
def test_ordinals_have_their_own_forms(compared, lang, forms, lacking):
    first, second = ({f"n_ordinal_{form}": "# {{count}}" for form in own} for own in (["one", "two", "other"], forms))
    assert [
        one.key for one in compared("json", json.dumps(first), json.dumps(second), f"en-{lang}").differences
    ] == lacking


@pytest.mark.parametrize(
    ("unit", "target", "is_judged"),
    [
        ("", 'state="signed-off" state-qualifier="fuzzy-match"', True),
        ("", 'state="translated" state-qualifier="fuzzy-match"', True),
        ('approved="yes"', 'state="needs-l10n" state-qualifier="fuzzy-match"', True),
        ("", 'state="needs-review-translation" state-qualifier="fuzzy-match"', False),
        ("", 'state-qualifier="fuzzy-match"', False),
    ],
)
def test_a_finished_target_is_judged_wherever_it_came_from(checked, unit, target, is_judged):
    body = f'<trans-unit id="a" {unit}><source>3 cats</source><target {target}>4 gatos</target></trans-unit>'
    content = f'<xliff><file source-language="en" target-language="es">{body}</file></xliff>'
    (report,) = checked("a.xlf", content, allow_empty=True)
    assert (len(report.differences), report.skipped) == ((1, {}) if is_judged else (0, {"fuzzy": 1}))


def test_entries_on_one_line_keep_their_places(checked):
    unit = '<trans-unit id="u{0}"><source>Room {0}</source><target>Sala {0}</target></trans-unit>'
    content = (
        f'<xliff><file source-language="en" target-language="es">{"".join(map(unit.format, range(40)))}</file></xliff>'
    )
    places = [one.t2.start for one in checked("a.xlf", content)[0].segments]
    assert places == [content.index(f"Sala {n}<") for n in range(40)]


@pytest.mark.parametrize(
    "source",
    [
        "a: &a {x: one, d: {p: two}}\nb: &b {x: three, y: four, d: {q: five}}\nc: {<<: [*a, *b]}",
        "a: &a {x: one, d: {p: two, q: three}}\nc: {d: {p: four}, <<: *a}",
        "a: &a {x: one}\nb: &b {<<: *a, x: two, y: three}\nc: {<<: [*b, *a], '<<': four}",
        "a: {x: one}\na: {y: two}",
    ],
)
def test_yaml_is_merged_as_a_program_loads_it(source):
    loaded = {one.name: one.text for one in json_entries(json.dumps(yaml.safe_load(source)), "en")}
    assert {one.name: one.text for one in yaml_entries(source, "en")} == loaded


def test_only_notes_are_left_out_for_their_at_sign(compared):
    first, second = ({"@all": text, "@@x": "y", "@k": {"description": "z"}} for text in ("Open", "Abrir"))
    assert pairs(compared("json", json.dumps(first), json.dumps(second))) == [("Open", "Abrir")]


def test_one_choice_made_forty_times_has_two_branches(compared):
    first, second = (json.dumps({"k": f"{{g, select, f {{{a}}} other {{{b}}}}} " * 40}) for a, b in ("12", "34"))
    assert [one.key for one in compared("json", first, second).segments] == ["k[f]", "k[other]"]


@pytest.mark.parametrize("words", [5000, 300_000])
def test_a_string_over_the_limit(checked, words):
    with pytest.raises(clte.InputError, match=r"a.po, line [12]: .* over the limit of 20,000 characters"):
        checked("a.po", f'msgid "{"door " * words}"\nmsgstr "casa"\n', langs="en-es")
