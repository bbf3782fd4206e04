import csv
import random

import pytest

import clte
from clte.files.tables import format_row, read_rows

T1, T2 = 'Dijo "sí", y se fue; nada más.', "He said yes & left."
CLEAN = [(T1, T2, "forward")]
QUOTED = T1.replace('"', '""')
TMX = """<tmx version="1.4"><header srclang="es-ES"/><body><tu tuid="a">
<tuv xml:lang="en-GB"><seg>Open the <bpt i="1">&lt;b&gt;</bpt>file</seg></tuv>
<tuv xml:lang="es-ES"><seg>Abrir el archivo</seg></tuv></tu></body></tmx>"""
XLIFF = """<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" version="1.2">
<file source-language="es" target-language="en_US" original="x" datatype="plaintext"><body><trans-unit id="a">
<source>Abrir el archivo</source><target>Open the <g id="1">file</g></target></trans-unit></body></file></xliff>"""
XLIFF_2 = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="es" trgLang="en"><file id="f">
<unit id="a"><segment><source>Abrir el archivo</source><target>Open the file</target></segment></unit></file></xliff>"""
PO = 'msgid ""\nmsgstr "Language: es_ES\\n"\n\nmsgid "Open the file"\nmsgstr "Abrir el archivo"\n'


def read(tmp_path, name, content, langs="es-en"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    file = clte.read_pairs(tmp_path / name, langs)
    return file.langs, list(file.pairs)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", f"t1\tt2\tlabel\n{T1}\t{T2}\tforward\n"),
        ("a.tsv", f'\ufeffMy pairs\r\n\r\n T1 \tT2\tLabel\r\n\t\t\r\n"{QUOTED}"\t{T2}\t forward\r\n\r\n'),
        ("a.csv", f'label,t2,t1\nforward,{T2},"{QUOTED}"'),
        ("a.csv", f'sep=;\nt1;t2;label;\n"{QUOTED}";{T2};forward;\n;;;\n'),
        (
            "a.jsonl",
            '\ufeff{"T1": "Dijo \\"sí\\", y se fue; nada más.", "t2": "He said yes & left.", "label": "forward"}\r\n\r\n',
        ),
        ("a.xml", f'<x><pair id="1" entailment="forward"><t1>{T1}</t1><t2>He said yes &amp; left.</t2></pair></x>'),
    ],
)
def test_files_as_people_save_them(tmp_path, name, content):
    assert [(pair.t1, pair.t2, pair.label) for pair in read(tmp_path, name, content)[1]] == CLEAN


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tsv", "t1\ttext\na\tb\n", "line 1: the header lacks the column t2"),
        ("a.tsv", "t1\tt2\n", "holds no pairs"),
        ("a.tsv", "t1\tt2\naño\tyear\n".encode("latin-1"), "line 2: the file is not UTF-8"),
        ("a.tsv", "t1\tt2\na\tb\n".encode("utf-16"), "not UTF-8"),
        ("a.xml", "<x>\n<pair><t1>a & b</t1></pair></x>", "line 2: the XML is not well-formed"),
        ("a.xml", '<!DOCTYPE x [<!ENTITY e SYSTEM "secret.txt">]><x><pair><t1>&e;</t1></pair></x>', "not expanded"),
        ("a.tmx", '<!DOCTYPE tmx [<!ENTITY e "boom">]>' + TMX.replace("Abrir", "&e;"), "not expanded"),
    ],
)
def test_a_bad_file_is_named(tmp_path, name, content, message):
    with pytest.raises(clte.InputError, match=f"{name}.*{message}"):
        read(tmp_path, name, content)


def test_a_stray_quotation_mark_spoils_one_row(tmp_path):
    pairs = read(tmp_path, "a.csv", 't1,t2\n"uno,one\ndos,two\n')[1]
    assert "not closed" in pairs[0].fault and pairs[1].t1 == "dos"


@pytest.mark.parametrize(("name", "content"), [("a.tmx", TMX), ("a.xlf", XLIFF), ("a.xliff", XLIFF_2), ("a.po", PO)])
def test_translation_files_declare_their_languages(tmp_path, name, content):
    langs, (pair,) = read(tmp_path, name, content, None)
    assert dict(zip(langs.split("-"), (pair.t1, pair.t2))) == {"es": "Abrir el archivo", "en": "Open the file"}


def test_a_memory_with_two_variants_of_one_language(tmp_path):
    langs, (pair,) = read(tmp_path, "a.tmx", TMX.replace("es-ES", "en-US").replace("Abrir el archivo", "Open it"), None)
    assert (langs, pair.t1, pair.t2) == ("en-en", "Open it", "Open the file")  # the header names en-US
    assert "not translated" in read(tmp_path, "a.tmx", TMX, "en-en")[1][0].fault


@pytest.mark.parametrize("delimiter", ["\t", ","])
def test_any_cells_survive_writing_and_none_becomes_a_formula(delimiter):
    rng = random.Random(0)
    for _ in range(2000):
        cells = ["x" * rng.randrange(2) + "".join(rng.choices("a\"'=@+,;\n", k=rng.randrange(5))) for _ in range(3)]
        line = format_row(cells, delimiter)
        assert list(read_rows(enumerate(line.splitlines(True)), delimiter, 3)) == [(0, cells)], line
        assert next(csv.reader([line], delimiter=delimiter))[0].lstrip()[:1] not in ("=", "@")


def test_a_translators_file_is_read_but_not_trained_on(tmp_path):
    (path := tmp_path / "es.po").write_text('msgid "Open the door"\nmsgstr "Abre la puerta"\n', "utf-8")
    assert [(pair.t1, pair.t2) for pair in clte.read_pairs(path, "en-es").pairs] == [
        ("Open the door", "Abre la puerta")
    ]
    with pytest.raises(clte.InputError, match="translators' file, which has no labels"):
        clte.train([path], "lexical", "en-es")


@pytest.mark.parametrize("target", [None, "b.txt"])
def test_a_line_over_the_limit_is_refused(tmp_path, target):
    for name in ("a.tsv", "b.txt"):
        (tmp_path / name).write_text("uno\tone\n" + "a" * 20_000_001)
    with pytest.raises(clte.InputError, match="line 2: the line is over the limit of 20 MB"):
        list(clte.read_pairs(tmp_path / "a.tsv", "es-en", target=target and tmp_path / target).pairs)
