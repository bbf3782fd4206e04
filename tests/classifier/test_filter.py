import gzip
import io
import lzma

import pytest
from conftest import json_rows, write_files

import clte
from clte.classifier.sieve import filter_corpus

GOOD = [
    b'Dijo "hola y se fue.\tHe said "hello and left.\t=1+1\r',
    b"La puerta est\xc3\xa1 abierta.\tThe door is open.\t7",
]
BAD = {
    b"Tiene 3 perros.\tShe has 4 dogs.\tx": "number: 3 against 4",
    b"The cat is on the mat.\tThe cat is on the mat.": "untranslated",
    b"Est\xe1 mal.\tIt is bad.": "bad_row: the row is not UTF-8",
    b"Solo una columna": "bad_row: the row has no column 2",
    b"": "bad_row",
}
TSV = b"".join(line + b"\n" for line in (GOOD[0], *BAD, GOOD[1]))
SIDES = {
    "a.es": "Llueve\u2028mucho.\nTiene 3 perros.\nAbre\tla puerta.\n",
    "a.en": "It rains a lot.\nShe has 4 dogs.\nOpen the door.",
}


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.tsv", TSV), ("a.gz", gzip.compress(TSV)), ("a.xz", lzma.compress(TSV))],
    ids=["plain", "gz", "xz"],
)
def test_rows_keep_their_order_and_their_bytes(run, tmp_path, name, content):
    write_files(tmp_path, {name: content})
    told = run("filter", name, "--langs", "es-en", "-o", "kept.gz", "--rejected", "out.tsv").stderr
    assert gzip.decompress((tmp_path / "kept.gz").read_bytes()) == b"".join(line + b"\n" for line in GOOD)
    rejected = [line.rsplit(b"\t", 2) for line in (tmp_path / "out.tsv").read_bytes().splitlines()]
    assert [(row, reason.decode()[: len(BAD[row])]) for row, _, reason in rejected] == list(BAD.items())
    assert "Kept 2 of 7 rows" in told and "3 bad_row" in told and "0.9-1.0" in told


def test_two_files_and_standard_input(run, tmp_path):
    write_files(tmp_path, SIDES)
    run("filter", "a.es", "a.en", "--langs", "es-en", "-o", "b.es", "-o", "b.en")
    assert (tmp_path / "b.es").read_text("utf-8") == "Llueve\u2028mucho.\nAbre\tla puerta.\n"
    done = run("filter", "-", "a.en", "--langs", "es-en", stdin=SIDES["a.es"])
    assert done.stdout == "Llueve\u2028mucho.\tIt rains a lot.\nAbre la puerta.\tOpen the door.\n"
    verdicts = json_rows(
        run("classify", "a.es", "a.en", "--langs", "es-en", "--system", "lexical", "--format", "jsonl").stdout
    )
    assert [one["label"] for one in verdicts] == ["bidirectional", "no_entailment", "bidirectional"]


def test_a_header_or_named_columns(run):
    rows = "x\tShe has 3 dogs.\tTiene 3 perros.\ny\tShe has 4 dogs.\tTiene 3 perros.\n"
    kept = rows.splitlines(True)[0]
    assert run("filter", "-", "--langs", "es-en", "--columns", 3, 2, stdin=rows).stdout == kept
    assert run("filter", "-", "--langs", "es-en", stdin="id\tt2\tt1\n" + rows).stdout == "id\tt2\tt1\n" + kept


@pytest.mark.parametrize("first", ["a.es", "-"])
def test_files_of_different_lengths_leave_no_output(run, tmp_path, first):
    write_files(tmp_path, SIDES | {"a.en": "One.\n"})
    told = run("filter", first, "a.en", "--langs", "es-en", "-o", "kept", stdin=SIDES["a.es"], status=2).stderr
    assert "has 3 and a.en has 1" in told and not (tmp_path / "kept").exists()


def test_classify_reads_a_tsv_without_a_header(run):
    rows = '"Llueve.\t"It rains.\tweb\nTiene 3 perros.\tShe has 4 dogs.\tbook\n'
    found = json_rows(
        run("classify", "-", "--langs", "es-en", "--system", "lexical", "--format", "jsonl", stdin=rows).stdout
    )
    assert [(one["id"], one["column_3"]) for one in found] == [("1", "web"), ("2", "book")]


def test_an_option_is_not_taken_for_a_file(run, tmp_path):
    (tmp_path / "a.tsv").write_bytes(GOOD[1])
    assert "door" in run("filter", "a.tsv", "--langs", "es-en", "--home", tmp_path / "other").stdout
    assert "Did you mean --threshold" in run("filter", "a.tsv", "--treshold", 1, status=2).stderr


@pytest.mark.parametrize("content", ["", "t1\tt2\n", "no tab\n"])
def test_a_corpus_without_a_pair_is_refused(tmp_path, content):
    (tmp_path / "a.tsv").write_text(content)
    with pytest.raises(clte.InputError, match=r"no pairs|no column 2"):
        filter_corpus([tmp_path / "a.tsv"], [io.BytesIO()], langs="es-en")
