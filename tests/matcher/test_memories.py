"""Memories: their counts, their search, their terms, and how they are stored."""

import base64
import pickle
import random
import signal
import subprocess
import sys
from collections import Counter

import numpy as np
import polib
import pytest
from conftest import EXAMPLES, json_rows, write_documents
from fastapi.testclient import TestClient

import clte
from clte.classifier.comparer import Choice
from clte.files.storage import locked
from clte.indexer.aligned import Entry
from clte.matcher.memories import cells
from clte.matcher.memories.store import memory_folder, write_memory
from clte.service.http.app import create_app

SHEETS = EXAMPLES / "sheets.de.po"
ROWS = [(one.msgid, one.msgstr) for one in polib.pofile(str(SHEETS))]


def made(folder, rows, langs="en-de"):
    write_memory(folder, ((langs, Entry(*row)) for row in rows))
    return clte.Memory(folder)


@pytest.fixture(scope="module")
def own_home(tmp_path_factory):
    clte.build_memory("sheets", SHEETS, home=(folder := tmp_path_factory.mktemp("memories")))
    return folder


@pytest.fixture
def sheets(own_home):
    return clte.Memory("sheets", own_home)


def coded(seed, size):
    """Word n of one language is always word n of the other."""
    rng = random.Random(seed)
    rows = {tuple(sorted(rng.sample(range(100, 140), rng.randint(2, 5)))) for _ in range(size)}
    return [
        (" ".join(map(str, row)), " ".join(str(n + 500) for n in rng.sample(row, len(row)))) for row in sorted(rows)
    ]


@pytest.mark.parametrize("at_once", [7, 10**6])
def test_links_are_counted_as_a_plain_count_would(at_once, tmp_path, monkeypatch):
    monkeypatch.setattr(cells, "_AT_ONCE", at_once)
    rows = coded(0, 300)
    bitext, uses = made(tmp_path, rows).between(None), Counter(word for row in rows for word in row[0].split())
    for word, count in uses.items():
        (usual,) = bitext.sides[0].renderings(bitext.sides[0].words(word, word)[0], 5)
        assert (bitext.sides[1].forms(usual.word), usual.entries) == ([str(int(word) + 500)], count)
    for (source, _), found in zip(rows, bitext.evidence(rows)):
        assert found.sides[0].df.tolist() == [uses[word] - 1 for word in source.split()]


@pytest.mark.parametrize("seed", range(3))
def test_an_entry_gets_the_evidence_of_a_memory_without_it(seed, tmp_path):
    rows, wrong = coded(seed, 150), ("100 101 102", "600 601 639")
    within, without = (
        made(tmp_path / str(len(own)), own).between(None).evidence([wrong])[0] for own in ([*rows, wrong], rows)
    )
    assert within.digest() == without.digest()
    assert [np.argmax(one.surprise) for one in within.sides] == [2, 2] and within.sides[0].support.tolist()[2] == 0


def test_search_marks_the_words_that_differ(sheets):
    text = "Move the sheet to the left"
    best = sheets.search(text)[0].to_dict(text)
    assert (best["match"], best["t2"]) == (83, "Die Spalte nach links verschieben")
    assert (
        best["only_in_t1"] == [{"start": 9, "end": 15, "text": "column"}] and best["only_in_text"][0]["text"] == "sheet"
    )
    assert [sheets.search(one, k=1)[0].match for one in ("Add Row", "add row…", "Add Rows")] == [100, 99, 80]
    assert sheets.search("Zeile hinzufügen", "de-en")[0].t2 == "Add Row"
    assert sheets.search('contents:* AND "(') == sheets.search("Banana") == []


def test_copies_in_many_files_crowd_no_match_out(tmp_path):
    memory = made(tmp_path, [*ROWS, *(("Move the column", "Die Spalte verschieben", f"{n}.md") for n in range(90))])
    assert len(memory.search("Move the column", k=4)) == 4


def test_terms_of_one_word_or_several(sheets, tmp_path):
    terms = {one.term.lower(): one for one in sheets.terms()}
    assert terms["workbook"].translations == ["Mappe"] and terms["column"].translations == ["Spalte"]
    assert (terms["column"].strings, terms["column"].share) == (12, 0.92)  # one is in a compound, and one is wrong
    assert "the" not in terms and "this" not in terms
    verbs = {"Open": "Abrir", "Close": "Cerrar", "Empty": "Vaciar", "Share": "Compartir"}
    things = {"shopping cart": "carrito de compra", "folder": "archivador", "mailbox": "buzón"}
    memory = made(tmp_path, [(f"{a} the {b}", f"{verbs[a]} el {things[b]}") for a in verbs for b in things], "en-es")
    assert {one.term: one.translations for one in memory.terms()}["shopping cart"] == ["carrito de compra"]


@pytest.mark.parametrize("rows", [[("Yes", "Ja")], [("word " * 200, "Wort " * 200)], [("Yes", "Ja"), ("Yes", "Doch")]])
def test_a_memory_with_next_to_nothing_changes_no_verdict(rows, tmp_path):
    memory, pair = made(tmp_path, rows), ("The door is open.", "Das Fenster ist offen.", "en-de", "lexical")
    assert clte.compare(*pair, memory=memory) == clte.compare(*pair)
    assert memory.terms() == [] and memory.search(rows[0][0])[0].match == 100


def test_a_build_replaces_the_entries_and_a_reader_goes_on(tmp_path):
    early, late = made(tmp_path, ROWS), clte.Memory(tmp_path)
    early.search("Row")
    new = made(tmp_path, [*ROWS[2:], ("Add Chart", "Diagramm hinzufügen")])
    assert [one.search("Add Row", k=1)[0].t1 for one in (early, late, new)] == ["Add Row", "Copy Row", "Copy Row"]
    assert new.search("Add Chart")[0].match == 100
    assert new.sizes == {"en-de": len(ROWS) - 1} and len(list(tmp_path.glob("generation-*"))) == 1
    assert pickle.loads(pickle.dumps(early)).sizes == new.sizes


def test_a_second_build_is_refused(own_home):
    with locked(memory_folder("sheets", own_home) / ".lock", "it"):
        for work in (
            lambda: clte.build_memory("sheets", SHEETS, home=own_home),
            lambda: clte.remove_memory("sheets", own_home),
        ):
            with pytest.raises(clte.StorageError, match="Another process"):
                work()
    assert clte.Memory("sheets", own_home).sizes == {"en-de": len(ROWS)}


@pytest.mark.slow
@pytest.mark.parametrize("where", ["clte.matcher.memories.store.flush", "clte.indexer.generations.replacing"])
def test_a_killed_build_harms_nothing(where, tmp_path):
    made(tmp_path, ROWS)
    script = f"""import os, sys, pathlib, {where.rpartition(".")[0]}
from clte.matcher.memories.store import Entry, write_memory
{where} = lambda *_: os.kill(os.getpid(), 9)
write_memory(pathlib.Path(sys.argv[1]), [("en-de", Entry("Quit", "Beenden"))])"""
    assert subprocess.run([sys.executable, "-c", script, tmp_path]).returncode == -signal.SIGKILL
    assert clte.Memory(tmp_path).search("Add Row")[0].match == 100
    assert (
        made(tmp_path, ROWS[:5]).sizes == {"en-de": 5} and len([one for one in tmp_path.iterdir() if one.is_dir()]) == 1
    )


def test_a_damaged_or_newer_memory_is_refused_by_name(tmp_path):
    made(tmp_path, ROWS)
    next(tmp_path.glob("*/en-de/source.df.npy")).write_bytes(b"\x93NUM")
    with pytest.raises(clte.StorageError, match="damaged"):
        clte.Memory(tmp_path)
    assert made(tmp_path, ROWS).terms()
    manifest = tmp_path / "manifest.json"
    manifest.write_text(manifest.read_text().replace('"format_version": 1', '"format_version": 9'))
    with pytest.raises(clte.StorageError, match="version 9"):
        clte.Memory(tmp_path)


def test_a_query_takes_the_projects_words_first(sheets, tmp_path):
    alone, helped = (clte.query("Mappe", "de-en", memory=one)["groups"][0] for one in (None, sheets))
    assert "workbook" not in alone["translations"]
    assert (helped["kind"], next(iter(helped["translations"]))) == ("memory", "workbook")
    whole = clte.query("Mappe drucken", "de-en", "lucene", memory=sheets)
    assert '"Print Workbook"' in whole
    texts = ["A folder holds papers.", "A workbook holds sheets.", "Bees make honey."]
    clte.build_index("en", [write_documents(tmp_path / "d.jsonl", texts)], home=tmp_path, vectors=None)
    assert clte.Searcher("en", "de-en", tmp_path, memory=sheets).ranking("Mappe")[0][0] == "d1"


def test_over_http(own_home):
    with TestClient(create_app(Choice("lexical", home=own_home)), base_url="http://localhost") as client:
        body = {"memory": "sheets", "text": "Hide Cell", "langs": "en-de"}
        assert client.post("/memory/search", json=body).json()["matches"][0]["t2"] == "Zeile ausblenden"
        wrong = ({"memory": "other"}, 404), ({"memory": "../sheets"}, 422), ({"langs": "en-fr"}, 422)
        assert all(client.post("/memory/search", json=body | one).status_code == status for one, status in wrong)
        pair = {"t1": "Rename Column", "t2": "Zeile umbenennen", "langs": "en-de", "memory": "sheets"}
        assert client.post("/compare", json=pair).json()["findings"][0]["suggestion"] == "Spalte"
        sent = {"files": [{"name": "de.po", "content": base64.b64encode(SHEETS.read_bytes()).decode()}]}
        (report,) = json_rows(client.post("/report", json=sent).text)[-1]["reports"]
        (finding,) = (one for segment in report["segments"] for one in segment["findings"])
        assert finding["kind"] == "inconsistent" and finding["precedents"][0]["origin"] == "de.po"
        groups = client.post("/query", json={"query": "Mappe", "langs": "de-en", "memory": "sheets"}).json()["groups"]
        assert groups[0]["kind"] == "memory"


def test_the_papers_systems_take_none(sheets):
    with pytest.raises(clte.InputError, match="uses no memory"):
        clte.Comparer("en-de", "celi-3", memory=sheets)
