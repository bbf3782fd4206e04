"""An index keeps up with a collection."""

import json
import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import ROOT

import clte

ROWS = [
    {"id": "a", "title": "Hives", "contents": "Bees make honey.", "tags": ["farm", "sweet food"], "by": {"year": 2020}},
    {"id": "b", "contents": "Honey is sweet, and honey keeps.", "tags": ["sweet food"], "namespace": "docs"},
    {"id": "c", "contents": "The sea rises."},
]


@pytest.fixture
def written(tmp_path):
    def written(rows):
        (path := tmp_path / "in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    clte.build_index("en", [written(ROWS)], name="mine", home=tmp_path, vectors=None)
    return written


def found(home, query="miel", **options):
    return [name for name, _ in clte.Searcher("mine", "es-en", home).ranking(query, **options)]


def test_other_fields_are_kept_and_filter(written, tmp_path):
    (hit,) = clte.Searcher("mine", "es-en", tmp_path).search("miel", 1, offset=1, full_text=True).hits
    assert (hit.id, hit.text, hit.fields) == (
        "a",
        "Bees make honey.",
        {"tags": ["farm", "sweet food"], "by": {"year": 2020}},
    )
    assert found(tmp_path, filters={"tags": "sweet food"}) == ["b", "a"] == found(tmp_path, filters={"id": ["a", "b"]})
    assert found(tmp_path, filters={"tags": ["x", "sweet food"], "by.year": "2020"}) == ["a"]
    assert found(tmp_path, filters={"tags": "sweet"}) == []
    with pytest.raises(clte.InputError, match="has the field 'tag'"):
        found(tmp_path, filters={"tag": "farm"})


def test_the_commands(written, tmp_path, run):
    before, home = clte.Searcher("mine", "es-en", tmp_path), ("--home", tmp_path)
    new = written([{"id": "a", "contents": "Wasps sting."}, {"id": "d", "contents": "Honey.", "shop": 1}])
    assert run("index", "add", "mine", new, *home).stdout == "Index mine: 1 added, 1 replaced; 4 documents.\n"
    assert "no document 'x'" in run("index", "delete", "mine", "b", "x", *home).stderr
    run("index", "delete", "mine", "b", *home, status=2)
    hits = json.loads(run("search", "miel", "--index", "mine", "--filter", "shop=1", "--json", *home).stdout)["hits"]
    index = clte.WikiIndex("mine", tmp_path)
    assert ([hit["id"] for hit in hits], index.term_df("honey"), index.info["documents"]) == (["d"], 1, 3)
    assert not index.titles.articles("hives") and [name for name, _ in before.ranking("miel")] == ["b", "a"]


def test_a_bad_line_changes_nothing(written, tmp_path):
    with pytest.raises(clte.InputError, match="line 2"):
        clte.add_documents("mine", written([{"id": "a", "contents": "Wasps."}, {"id": "e"}]), home=tmp_path)
    assert found(tmp_path) == ["b", "a"]


@pytest.mark.parametrize("shard_bytes", [60, 10**6])
def test_the_last_document_with_an_id_is_kept(written, tmp_path, caplog, shard_bytes):
    rows = written([*ROWS, {"id": "a", "contents": "Wasps sting bees."}])
    built = clte.build_index("en", [rows], name="mine", home=tmp_path, workers=1, shard_bytes=shard_bytes)
    reader = clte.WikiIndex("mine", tmp_path).reader
    assert (built["documents"], reader.numbers, found(tmp_path)) == (
        3,
        3,
        ["b"],
    ) and "repeats the id 'a'" in caplog.text


def test_searches_see_whole_changes(written, tmp_path):
    """Each change moves the honey from one document to another."""
    clte.delete_documents("mine", ["a", "b"], home=tmp_path)

    def change():
        for at in random.Random(0).choices(range(3), k=8):
            rows = [{"id": str(n), "contents": "Honey." if n == at else "Salt."} for n in range(3)]
            clte.add_documents("mine", written(rows), home=tmp_path)

    change()
    with ThreadPoolExecutor(1) as pool:
        changing, sizes = pool.submit(change), []
        while not changing.done():
            sizes.append(len(found(tmp_path)))
    assert changing.result() is None and set(sizes) == {1}


def test_an_index_of_the_first_release_takes_changes(written, tmp_path):
    home = shutil.copytree(ROOT / "tests" / "format-1", tmp_path / "old")
    home = next(home.rglob("indexes")).parent
    size = clte.WikiIndex("es", home).documents
    assert (
        clte.add_documents("es", written([{"id": "n", "contents": "Una jirafa."}]), home=home)["documents"] == size + 1
    )
    assert clte.Searcher("es", "en-es", home).ranking("jirafa")[0][0] == "n" and clte.WikiIndex("es", home).vectors
