"""An index keeps up with a collection."""

import json
import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import DUMP, ROOT

import clte
from clte.indexer import revising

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


def remains(home, name):
    """All that can be read from the index's folder: its bytes, and what Lucene has compressed, deleted or not."""
    reader = clte.WikiIndex(name, home).reader
    stored = [text for field in ("id", "raw", "contents") for text in reader.stored(range(reader.numbers), field)]
    files = [
        path.read_bytes().decode(errors="ignore") for path in (home / "indexes" / name).rglob("*") if path.is_file()
    ]
    return " ".join([*stored, *files]).lower()


SMALL = clte.VectorSettings(dimensions=2, signature_size=32)
AACHEN = ("aquisgr", "aachen", "catedral")


@pytest.mark.parametrize(("stored", "is_replaced"), [(None, False), (None, True), ("format-1", False)])
def test_nothing_of_a_removed_document_stays(written, tmp_path, stored, is_replaced):
    home = tmp_path / "home"
    shutil.copytree(ROOT / "tests" / stored, home) if stored else clte.build_index(
        "es", [DUMP], home=home, vectors=SMALL
    )
    before = clte.WikiIndex("es", home)
    matrix = before.vectors.matrix.copy()
    assert all(word in remains(home, "es") for word in AACHEN) and "romano" in before.vectors.words
    if is_replaced:
        clte.add_documents("es", written([{"id": "1", "title": "Sal", "contents": "La sal."}]), home=home)
    else:
        clte.delete_documents("es", "1", home=home)
    after = clte.WikiIndex("es", home)
    assert not [word for word in AACHEN if word in remains(home, "es")] and not after.reader.occurrences("catedral")
    assert "romano" not in after.vectors.words and after.info["vectors"]["words"] == len(after.vectors.words)
    assert after.titles.links("Río", "en") == ["river"] and after.titles.link_count() == 3
    assert (before.vectors.matrix == matrix).all() and before.titles.articles("aquisgrana")


def test_a_small_index_gets_the_vectors_of_a_new_build(written, tmp_path):
    secret = {"id": "s", "contents": "Bees zorbify honey, and the sea zorbify bees."}
    clte.build_index("en", [written([secret, *ROWS])], name="changed", home=tmp_path, vectors=SMALL)
    clte.build_index("en", [written(ROWS)], name="new", home=tmp_path, vectors=SMALL)
    clte.delete_documents("changed", "s", home=tmp_path)
    changed, new = (clte.WikiIndex(name, tmp_path).vectors for name in ("changed", "new"))
    assert changed.words == new.words and changed.matrix == pytest.approx(new.matrix, abs=1e-5)
    clte.delete_documents("changed", ["a", "b", "c"], home=tmp_path)
    assert not clte.WikiIndex("changed", tmp_path).vectors and "honey" not in remains(tmp_path, "changed")


def test_a_large_index_drops_the_words_that_the_document_made(written, tmp_path, monkeypatch):
    monkeypatch.setattr(revising, "_MOST_REMADE", 0)
    rows = written([*ROWS, {"id": "s", "contents": "Zorbify the sea, zorbify the sea with honey."}])
    clte.build_index("en", [rows], name="mine", home=tmp_path, vectors=SMALL)
    before = clte.WikiIndex("mine", tmp_path).vectors
    clte.add_documents("mine", rows, home=tmp_path)
    assert clte.WikiIndex("mine", tmp_path).vectors.words == before.words and {"zorbify", "sea"} < set(before.words)
    clte.delete_documents("mine", "s", home=tmp_path)
    after = clte.WikiIndex("mine", tmp_path).vectors
    assert after.words == ["honey"] and (after.get("honey") == before.get("honey")).all()
    assert "zorbif" not in remains(tmp_path, "mine")


def test_a_title_keeps_its_redirects_and_links_while_a_document_has_it(written, tmp_path):
    clte.build_index("es", [DUMP], home=tmp_path, vectors=None)
    for rows in ([{"id": "1", "title": "Aquisgrán", "contents": "Otra."}], None):
        clte.add_documents("es", written(rows) if rows else DUMP, home=tmp_path)
        titles = clte.WikiIndex("es", tmp_path).titles
        assert titles.links("Aquisgrán", "en") == ["aachen"] and ("aquisgrana", 1) in titles.names("Aquisgrán")


@pytest.mark.parametrize("later", [{"title": "Second"}, {}])
def test_a_repeated_id_leaves_no_earlier_title(written, tmp_path, later):
    rows = written([{"id": "a", "title": "Zorbify", "contents": "One."}, {"id": "a", "contents": "Two."} | later])
    clte.add_documents("mine", rows, home=tmp_path)
    clte.build_index("en", [rows], name="new", home=tmp_path, vectors=None)
    assert "zorbif" not in remains(tmp_path, "mine") + remains(tmp_path, "new")


def test_a_second_try_removes_the_generation_that_a_killed_change_left(written, tmp_path):
    old = clte.WikiIndex("mine", tmp_path).path.parent
    shutil.copytree(old, tmp_path / "copy")
    clte.delete_documents("mine", "a", home=tmp_path)
    (tmp_path / "copy").rename(old)
    with pytest.raises(clte.NotFoundError):
        clte.delete_documents("mine", "a", home=tmp_path)
    assert "hives" not in remains(tmp_path, "mine")
