"""Each message is read as its own runtime reads it."""

import csv
import json
import random

import polib
import pytest
from conftest import CASES, ROOT, write_files

import clte
from clte.sync.catalogues.choosing import SYNTAXES
from clte.sync.catalogues.pairing import pair_entries
from clte.sync.readers.blocks import Block

EXACT = ("placeholder", "link", "code", "missing")
ENDINGS = {"icu": "arb", "i18next": "json", "json": "json", "rails": "yml", "java": "properties", "apple": "strings"}


def catalogue(syntax, text):
    if syntax == "android":
        return f'<resources><string name="k">{text}</string></resources>'
    if syntax in ("java", "apple"):
        return f"k={text}" if syntax == "java" else f'"k" = {json.dumps(text, ensure_ascii=False)};'
    return json.dumps(text if isinstance(text, dict) else {"k": text}, ensure_ascii=False)


def translations(syntax, lang, source, target):
    if syntax == "xliff":
        unit = f'<trans-unit id="k"><source>{source}</source><target>{target}</target></trans-unit>'
        return f'<xliff><file source-language="en" target-language="{lang}">{unit}</file></xliff>'
    file, flags = polib.POFile(), syntax.replace("po", "").split()
    file.metadata = {"Language": lang, "Content-Type": "text/plain; charset=UTF-8"}
    if isinstance(source, str):
        file.append(polib.POEntry(msgid=source, msgstr=target, flags=flags))
    else:
        forms = dict(enumerate(target))
        file.append(polib.POEntry(msgid=source[0], msgid_plural=source[1], msgstr_plural=forms, flags=flags))
    return str(file)


@pytest.fixture
def report(tmp_path):
    def report(form, lang, source, target, **options):
        options = {"system": "lexical", "threshold": 0.999, "cache": False} | options
        if ending := "xml" if form == "android" else ENDINGS.get(form):
            write_files(tmp_path, {f"a.{ending}": catalogue(form, source), f"b.{ending}": catalogue(form, target)})
            return next(clte.diff(tmp_path / f"a.{ending}", tmp_path / f"b.{ending}", f"en-{lang}", **options))
        name = "a.xlf" if form == "xliff" else "a.po"
        write_files(tmp_path, {name: translations(form, lang, source, target)})
        return next(clte.check(tmp_path / name, **options))

    return report


def errors(report):
    found = [one for segment in report.differences for one in segment.findings if one.kind in EXACT]
    assert all((one.severity, one.score) == ("error", 1) for one in found)
    return [one.message for one in found]


def shared_rows():
    if not CASES.is_dir():
        return [pytest.param(None, marks=pytest.mark.skip("the shared cases are not here"))]
    with open(CASES / "messages.tsv", encoding="utf-8") as file:
        return [
            pytest.param(row, id=row["why"]) for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        ]


@pytest.mark.parametrize("row", shared_rows())
def test_the_shared_cases(report, row):
    found = report(row["syntax"], row["lang"], row["source"], row["translation"])
    assert bool(errors(found)) == bool(found.differences) == (row["expected"] == "broken")


def plural(**forms):
    return "{n, plural, " + " ".join(f"{form.replace('_', '=')} {{{text}}}" for form, text in forms.items()) + "}"


FILES = plural(one="# file", other="# files")
LINK = 'Read <a href="{}">the terms</a>'
BROKEN = [
    (
        "python-format",
        "Saved %(n)d files",
        "%(zahl)d Dateien gesichert",
        "%(n)d against %(zahl)d: Python raises KeyError",
    ),
    ("python-format", "Saved %(name)s", "%s gesichert", "%(name)s against %s: Python is given its values by name"),
    ("python-format", "Saved %s", "Gesichert", "%s has no counterpart: Python raises TypeError"),
    ("python-format", "Saved %(n)d", "%(n)s gesichert", "%(n)d against %(n)s: msgfmt -c refuses it"),
    (
        "python-format",
        ("One file", "%d files"),
        ("Eine Datei", "%d Dateien"),
        "%d has no counterpart: Python raises TypeError",
    ),
    (
        "c-format",
        "%s has %d lines",
        "%d Zeilen hat %s",
        "%s against %d: they have no numbers and have changed places, so C",
    ),
    ("c-format", "%s has %d lines", "%2$d Zeilen hat %s", "%s: C takes all arguments numbered, or none"),
    ("c-format", "Read %<PRIu64> bytes", "%u Bytes gelesen", "%<PRIu64> against %u: C reads a value of another type"),
    (
        "c-format",
        ("%d file in %s", "%d files in %s"),
        ("Eine Datei in %2$s", "%d Dateien in %s"),
        "%2$s: C cannot reach it",
    ),
    ("python-brace-format", "Hello, {user.name}", "Hallo, {user.name", "Python raises ValueError"),
    ("csharp-format", "Saved {0}", "{1} gesichert", "{0} against {1}: .NET throws FormatException"),
    ("csharp-format", "It costs {0:C}", "Es kostet {0}", "{0:C} against {0}: .NET prints another kind of amount"),
    ("qt-format", "Saved %1 as %2", "%1 gesichert", '%2 has no counterpart: Qt prints "‹1› gesichert"'),
    ("no-c-format", "5% off {item}", "5% auf {Ware}", "{item} against {Ware}"),
    ("po", "Saved %s", "Gesichert", '%s has no counterpart: printf prints "Gesichert"'),
    ("po", "Saved", "%s gesichert", "%s has no counterpart"),
    ("po", "Read <b>this</b> now", "Lies <b>dies jetzt", "</b> has no counterpart"),
    ("po", "See :ref:`the guide <setup>`", "Siehe :ref:`die Anleitung <start>`", "setup against start"),
    (
        "icu",
        "Open the {item}",
        "Öffne d'{item}",
        'a lone apostrophe quotes what follows it: ICU prints "Öffne d{item}"',
    ),
    ("icu", "Hello, {name}", "Hallo, {Name}", '{name} against {Name}: ICU prints "Hallo, {Name}"'),
    ("icu", "Hello, {name}", "Hallo, {name", "ICU refuses the message, as its braces do not match"),
    ("icu", FILES, plural(one="# Datei", eins="x", other="# Dateien"), "eins is no plural form: ICU never takes it"),
    ("icu", FILES, plural(one="# Datei", other="Dateien"), '{n} has no counterpart: ICU prints "Dateien"'),
    ("icu", FILES, plural(one="# Datei", other="{n, select, other {# Dateien}}"), "{n} has no counterpart"),
    ("icu", FILES, "{n, selectordinal, one {# Datei} other {# Dateien}}", "plural against ordinal"),
    ("icu", "{on, select, yes {On} other {Off}}", "{an, select, yes {An} other {Aus}}", "an has no counterpart"),
    ("icu", "{on, select, yes {On} other {Off}}", "Aus", 'the branch yes has no counterpart: ICU prints "Aus"'),
    ("icu", "Due on {d, date}", "Fällig am {d, time}", "{d, date} against {d, time}"),
    (
        "java",
        "{0} is not there",
        "{0} gibt's nicht",
        'a lone apostrophe quotes what follows it: Java prints "‹0› gibts nicht"',
    ),
    ("java", "{0,choice,0#no files|1#one file}", "{0,choice,1#eine Datei}", "{0,choice,0#no files|1#one file} against"),
    ("java", "Saved %s", "%d gesichert", "%s against %d: Java throws IllegalFormatConversionException"),
    ("i18next", "Hello, {{name}}", "Hallo, {name}", '{{name}} has no counterpart: i18next prints "Hallo, {name}"'),
    ("rails", "%B %d, %Y", "%d.%M.%Y", "%B has no counterpart: strftime prints"),
    ("rails", "%B %d, %Y", "%d. %B %J", "%J: strftime has no such field"),
    ("android", "Saved %1$s", "%1$ s gesichert", "%1$: Java throws IllegalFormatException"),
    ("android", "%d%% done", "%d% fertig", "% f has no counterpart: Java throws MissingFormatArgumentException"),
    ("android", LINK.format("https://a.org/t"), "Lies die Bedingungen", "https://a.org/t has no counterpart"),
    ("json", LINK.format("/terms"), 'Lies <a href="/agb">die Bedingungen</a>', "/terms against /agb"),
    ("apple", "Saved %@", "%s gesichert", "%@ against %s: Foundation reads a value of another type"),
    ("xliff", 'Hello, <x id="TAG_NAME"/>', "Hallo", '<x id="TAG_NAME"> has no counterpart'),
    ("xliff", 'Go <pc id="1" canDelete="no">on</pc>', "Weiter", '<pc id="1"> has no counterpart'),
    ("xliff", 'Go <bx id="1"/>on<ex id="1"/>', '<bx id="1"/>Weiter', '<ex id="1"> has no counterpart'),
    ("xliff", 'Go <g id="1">on</g>', '<g id="7">Weiter</g>', '<g id="1"> against <g id="7">'),
    ("xliff", 'Hello, <ph id="1" canCopy="no"/>', '<ph id="1"/>, hallo, <ph id="1"/>', "{1} is repeated"),
    (
        "xliff",
        '<ph id="1" equiv="%s"/> of <ph id="2" equiv="%s"/>',
        'von <ph id="2" equiv="%s"/>',
        "{_s} has no counterpart",
    ),
    ("xliff", "Hello, %name%", "Hallo, %Name%", '%name% against %Name%: the program prints "Hallo, %Name%"'),
    ("rails", "Hello, %name%", "Hallo, %name", "%name% against %name: the program does not replace it"),
    ("boost-format", "%1% of %2%", "%1% von", "%2% has no counterpart"),
    ("po", "%1% of the files", "% der Dateien", "%1 has no counterpart: Qt prints"),
    ("json", "Open $URL$ now", "Jetzt öffnen", '$URL$ has no counterpart: the browser prints "Jetzt öffnen"'),
    ("ruby-format", "%{n}%% done", "%{n}% !", "%: printf has no such directive"),
    ("android", "It is ready", "So geht's", "Android's compiler refuses a bare apostrophe. Write it as \\'"),
    ("android", 'Read <annotation id="terms">this</annotation>', "Lies dies", '<annotation id="terms"> has no'),
    ("java", "{0,choice,1#one|1<{0} are there}", "{0,choice,1#eins|1<{0} gibt''s}", "a lone apostrophe quotes"),
    ("json", "Click <1>here</1> now", "Klicke </1>hier<1> jetzt", "</1> closes nothing"),
    ("json", "Go <b>here</b> or <b>there</b>", "Geh <b>hier</b> oder <b>dort", "<b> is never closed"),
    ("json", '<a data-l10n-name="terms">Go</a>', '<a data-l10n-name="agb">Los</a>', "terms against agb: Fluent"),
    ("xliff", '<bx id="1"/>Go<ex id="1"/> on', '<ex id="1"/>Geh<bx id="1"/> weiter', '<ex id="1"> closes nothing'),
    ("rails", {"date": {"formats": {"k": "%a %d"}}}, {"date": {"formats": {"k": "%a"}}}, "%d has no counterpart: strf"),
]
SOUND = [
    ("xliff", "The file %file% has %size% bytes", "%size% Bytes hat die Datei %file%"),
    ("po", "The file %file of %user", "Von %user die Datei %file"),
    ("json", "Hello, $USER$", "Hallo, $user$"),
    ("android", "It is ready", "\"So geht's\", so geht\\'s"),
    ("android", "It's ready", "So geht's"),
    ("android", "Ready", "@string/other"),
    ("android", "@string/other", "Fertig"),
    ("apple", "%@ %@", "%2$@, %1$@"),
    ("apple", "%@ of %@", "%2$@: %1$@"),
    ("go-format", "%[2]s, %s and %[1]d", "%[2]s, %[3]s und %[1]d"),
    ("qt-format", "Show %1 at 100%", "%1 mit %100 zeigen"),
    ("po", "Due on {d:%B %d, %Y}", "Fällig am {d:%d.%m.%Y}"),
    ("i18next", "Due on {{d, LL}}", "Fällig am {{d, LLL}}"),
    ("rails", {"date": {"formats": {"k": "%a %d"}}}, {"date": {"formats": {"k": "%a, %e."}}}),
    ("rails", {"errors": {"k": "is too long"}}, {"errors": {"k": "%{attribute} ist zu lang"}}),
    ("rails", {"k": {"one": "is new", "other": "are new"}}, {"k": {"one": "ist neu", "other": "%{count} sind neu"}}),
    ("xliff", '<sc id="1"/>Go on<ec startRef="1"/>', '<pc id="1">Weiter</pc>'),
    ("xliff", '<pc id="1">Go on</pc>', '<sc id="1"/>Weiter<ec startRef="1" canDelete="no"/>'),
    ("json", "Go <b>here</b> or there", "Geh <b>hier</b> oder <b>dort</b><br>"),
    ("python-format", "Saved %(a)s as %(b)s", "Als %(b)s wurde %(a)r gesichert"),
    ("python-format", ("%(max)s digit", "%(max)s digits"), ("Eine Ziffer", "%(max)s Ziffern")),
    ("python-format", "%b %d, %Y", "%d.%m.%Y"),
    ("c-format", "Use %s {file}", "Verwende %s {Datei}"),
    ("c-format", ("%d file", "%d files"), ("Eine Datei", "%i Dateien")),
    ("c-format", "Cannot open %.*s", "%2$.*1$s nicht zu öffnen"),
    ("python-brace-format", "{} of {}, {{all}}", "{0} von {1}, {{alle}}"),
    ("po", "Get 5% off now", "Jetzt 5 % sparen"),
    ("po", "Room {}", "Raum <sup>{}</sup>"),
    ("po", LINK.format("https://a.org/en/t"), 'Lies <a href="https://a.org/de/t" title="x">die Bedingungen</a>'),
    (
        "po",
        LINK.format("https://en.wikipedia.org/wiki/Term"),
        'Lies <a href="https://de.wikipedia.org/wiki/Frist">dies</a>',
    ),
    ("po", "See :ref:`the guide <setup>`", "Siehe :ref:`die Anleitung <setup>`"),
    ("icu", "Open the {item}", "Öffne d''{item}, wenn's geht"),
    ("icu", FILES, plural(_0="0 Dateien", one="Eine Datei", other="{n, number} Dateien")),
    ("icu", "{g, select, female {Her file} male {His file} other {The file}}", "Die Datei"),
    ("icu", "{n, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}", "{n, selectordinal, other {#.}}"),
    ("json", {"a": "Delete '{name}'?", "k": "Open {item}"}, {"a": "'{name}' löschen?", "k": "Öffne d'{item}"}),
    ("java", "It is not there", "Das gibt's nicht"),
    ("java", "{0,choice,1#one file|1<{0} files}", "Dateien: {0}"),
    ("i18next", "Add $t(album_one)", "Album hinzufügen"),
    ("i18next", {"a": "A", "b": "B", "k": "Add $t(a)"}, {"a": "A", "b": "B", "k": "$t(b) hinzufügen"}),
    ("rails", "%{n}% done", "%<n>s % fertig"),
    ("rails", "%I:%M %p", "%H:%M Uhr"),
    ("android", "%d files", "%s Dateien"),
    ("android", "All done", "100% fertig"),
    ("apple", "%ld files", "%lld Dateien"),
    ("xliff", '<x id="START_BOLD_TEXT"/>Go on<x id="CLOSE_BOLD_TEXT"/>', "Weiter"),
    ("xliff", 'Hello, <ph id="1" canDelete="yes"/>', "Hallo"),
    ("xliff", '<ph id="0" equiv="A"/> in <ph id="1" equiv="B"/>', 'In <ph id="0" equiv="B"/>: <ph id="1" equiv="A"/>'),
    ("xliff", 'Hello, <ph id="1" equiv="NAME"/>', 'Hallo, <ph id="1"/>'),
]


@pytest.mark.parametrize(("form", "source", "target", "message"), BROKEN)
def test_a_broken_message_says_what_happens(report, form, source, target, message):
    assert errors(report(form, "de", source, target))[0].startswith(message)


@pytest.mark.parametrize(("form", "source", "target"), SOUND)
def test_a_sound_message_passes(report, form, source, target):
    assert report(form, "de", source, target).differences == []


def test_a_fault_has_its_words_and_is_found_once(report, tmp_path):
    (segment,) = report("apple", "de", "Copy %@ to %@ in 3 steps", "In 4 Schritten %@ kopieren").differences
    assert [(one.kind, one.t1.text) for one in segment.findings] == [("placeholder", "%@"), ("number", "3")]
    assert segment.findings[0].t1.start == (tmp_path / "a.strings").read_text().rindex("%@")


@pytest.mark.parametrize("options", [{"ignore": ["placeholder"]}, {"threshold": 1}, {"syntax": "braces"}])
def test_options_that_let_an_apostrophe_pass(report, options):
    assert report("icu", "fr", "Open the {item}", "Ouvrez l'{item}", **options).differences == []


def test_the_manual_has_every_syntax():
    manual = (ROOT / "docs/checking.md").read_text("utf-8")
    assert [name for name in SYNTAXES if f"\n| `{name}` |" not in manual] == ["fluent-term"]


def test_an_unknown_syntax_is_refused(report):
    with pytest.raises(clte.InputError, match=r"no syntax named 'ICU'. Use one of c, python"):
        report("icu", "fr", "Open", "Ouvrir", syntax="ICU")


def test_lost_emphasis_is_a_warning(report):
    (segment,) = report("po", "de", "Read <em>this</em> now", "Lies dies jetzt").differences
    assert [(one.severity, one.message) for one in segment.findings] == [("warning", "<em> has no counterpart")]


def test_a_space_before_the_type_is_a_warning(report):
    (segment,) = report("python-format", "de", "Go to %(place)s now", "Geh zu %(place) sofort").differences
    message = '%(place) s takes a letter of the next word: Python prints "Geh zu ‹place›ofort"'
    assert [(one.severity, one.message) for one in segment.findings] == [("warning", message)]


def test_a_text_of_numbered_arguments_alone_can_be_compared():
    assert clte.Comparer("en-de", system="lexical").compare("%@ of %@", "%2$@: %1$@").label


def test_a_form_that_the_language_lacks_is_for_its_own_number(report):
    source, one = {"k": {"one": "One file", "other": "%{count} files"}}, {"one": "ファイル"}
    assert errors(report("rails", "ja", source, {"k": one | {"other": "%{count} ファイル"}})) == []


@pytest.mark.parametrize(
    ("lang", "target", "lacking"),
    [
        ("de", {"k": "Eine Datei", "k_plural": "{{count}} Dateien"}, []),
        ("de", {"k": "Eine Datei", "k_other": "{{count}} Dateien"}, []),
        ("ru", {"k_0": "{{count}} файл", "k_1": "{{count}} файла", "k_2": "{{count}} файлов"}, []),
        ("ru", {"k_0": "{{count}} файл", "k_1": "{{count}} файла"}, ["Russian needs the plural form many"]),
    ],
)
def test_the_earlier_plurals_of_i18next(report, lang, target, lacking):
    others = {"kind": "1", "kind_other": "2"}
    source = {"k": "{{count}} file", "k_plural": "{{count}} files"}
    assert errors(report("i18next", lang, source | others, target | others)) == lacking


@pytest.mark.parametrize("key", ["files|==|plural.{}", "/files:dict/n:dict/{}:dict/:string"])
@pytest.mark.parametrize(
    ("lang", "one", "is_sound"), [("de", "Eine Datei", True), ("ru", "%d файл", True), ("ru", "Один файл", False)]
)
def test_the_plurals_that_xcode_exports(tmp_path, key, lang, one, is_sound):
    unit = '<trans-unit id="{}"><source>{}</source><target>{}</target></trans-unit>'
    units = unit.format(key.format("one"), "%d file", one) + unit.format(key.format("other"), "%d", "%d")
    write_files(
        tmp_path, {"a.xlf": f'<xliff><file source-language="en" target-language="{lang}">{units}</file></xliff>'}
    )
    assert bool(errors(next(clte.check(tmp_path / "a.xlf", system="lexical")))) != is_sound


@pytest.mark.parametrize(("lang", "lacking"), [("fr", ["k[one]"]), ("it", [])])
def test_an_ordinal_form_is_needed_where_it_is_written_otherwise(report, lang, lacking):
    source = "{n, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}"
    assert [one.key for one in report("icu", lang, source, "{n, selectordinal, other {#e}}").differences] == lacking


def test_the_text_inside_a_native_code_is_judged(report):
    image = '<ph id="1">&lt;img alt="<sub>{}</sub>"&gt;</ph>'
    found = report("xliff", "de", f"See {image.format('3 cats')}", f"Siehe {image.format('4 Katzen')}")
    assert [(one.key, str(one.findings[0])) for one in found.differences] == [("k/1.1", "number: 3 against 4")]


def test_a_segment_keeps_the_text_that_baselines_hold(report):
    texts = [
        (one.key, one.t1.text, one.t2.text)
        for one in report("icu", "de", FILES, plural(one="Eine", other="d''# %%")).segments
    ]
    assert texts == [("k[one]", "1 file", "Eine"), ("k[other]", "{n} files", "d''{n} %%")]
    assert report("java", "fr", "It''s {0}", "C''est {0}").segments[0].t2.text == "C'est {0}"


def test_the_judge_reads_each_placeholder_with_its_name(report, monkeypatch):
    seen, decide = [], clte.Comparer.decide

    def watched(self, pairs, checks):
        seen.extend(pairs := list(pairs))
        return decide(self, pairs, checks)

    monkeypatch.setattr(clte.Comparer, "decide", watched)
    report("python-format", "de", "Replace %(old)s with %(new)s", "%(new)s durch %(old)s ersetzen")
    report("rails", "de", "Hello, %<name>s", "Hallo, %{name}")
    assert [(one.t1, one.t2) for one in seen] == [
        ("Replace %(old)s with %(new)s", "%(new)s durch %(old)s ersetzen"),
        ("Hello, %{name}", "Hallo, %{name}"),
    ]


def test_any_characters_get_an_answer():
    rng = random.Random(0)
    pieces = "% %s %1$ %(a) %{a} %< * . { } {{ }} {a {0 , plural, select, choice, other one =1 offset:1 # | ' $ $t( ) < <a > href= : ! [ ² 9".split()
    for syntax in [*SYNTAXES, ""]:
        for _ in range(300):
            texts = (
                "".join(rng.choice(pieces) + rng.choice(["", " "]) for _ in range(rng.randrange(1, 7))) for _ in "12"
            )
            first, second = (
                Block(0, 0, f"{{0}} %s {text}" if rng.random() < 0.5 else text, "entry", "k", syntax=syntax)
                for text in texts
            )
            for target in (first, second):
                readings = [one.reading for one in pair_entries([first], [target], "", "de").couples]
                assert readings and (target is second or not any(one.faults for one in readings)), (syntax, first.text)
