import base64
import json
import socket
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from conftest import SENTENCES, json_rows, write_documents
from fastapi.testclient import TestClient
from lxml import html

import clte
from clte.classifier.comparer import Choice
from clte.service.http.app import create_app
from clte.service.http.operations import Operations

PAIR = {"t1": "Mozart nació en Salzburgo el 27 de enero de 1756.", "t2": "Mozart was born in Salzburg."}


@pytest.fixture
def client(url):
    with httpx.Client(base_url=url, headers={"Authorization": "Bearer secret"}, timeout=60) as client:
        yield client


def test_compare(client, home):
    assert client.post("/compare", json=PAIR).json() == clte.compare(**PAIR, system="lexical", home=home).to_dict()
    many = client.post("/compare", json={"pairs": [PAIR | {"id": 7}, PAIR], "system": "celi-3"}).json()["verdicts"]
    assert [(one["id"], one["system"]) for one in many] == [("7", "celi-3"), (None, "celi-3")]


def test_other_languages(client):
    assert client.get("/health").json()["languages"]["ja"] == "Japanese"
    verdict = client.post("/compare", json={"t1": SENTENCES["ja"][0], "t2": SENTENCES["pt"][0]}).json()
    assert (verdict["langs"], verdict["label"]) == ("ja-pt", "bidirectional")
    wrong = client.post("/compare", json={"t1": SENTENCES["ru"][0], "t2": PAIR["t2"], "langs": "es-en"}).json()
    assert "T1 seems to be in Russian" in wrong["warnings"][0]
    for model, query in (("clte-zh-Hant-en", "蜂蜜"), ("pt_BR-en", "mel"), ("en-en", "honey")):
        ranked = client.post("/v2/rerank", json={"query": query, "documents": ["The sea.", "Honey."], "model": model})
        assert ranked.json()["results"][0]["index"] == 1


def test_search_term_and_description(client):
    assert (
        client.post("/search", json={"query": "la miel de las abejas", "index": "mine"}).json()["hits"][0]["id"]
        == "bees"
    )
    assert client.get("/term", params={"index": "es", "word": "agua"}).json()["df"] == 4
    assert set(client.get("/openapi.json").json()["paths"]) == {
        "/health",
        "/compare",
        "/report",
        "/gaps",
        "/verify",
        "/search",
        "/query",
        "/term",
        "/memory/search",
        "/v1/rerank",
        "/v2/rerank",
    }


def test_queries(client):
    def answer(route="/query", **body):
        return client.post(route, json=body).json()

    assert answer(query="miel", langs="es-en", format="opensearch") == clte.query("miel", "es-en", "opensearch")
    assert 'title:"honey"' in answer(query="miel", langs="es-en", format="lucene", fields=["title"])["query"]
    assert answer(query="burro", langs="en", query_langs=["it", "de"])["langs"] == "it-en"
    assert [answer("/search", query=one, index="mine")["hits"][0]["id"] for one in ("abejas", "honey")] == ["bees"] * 2
    assert answer("/v1/rerank", query="honey", documents=["The sea is deep.", "Bees make honey."])["results"][0][
        "index"
    ]


def test_every_example_of_the_description_is_answered(client):
    described = client.get("/openapi.json").json()
    for route, post in ((route, one["post"]) for route, one in described["paths"].items() if "post" in one):
        name = post["requestBody"]["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
        body = described["components"]["schemas"][name]["examples"][0]
        assert (
            post["security"]
            and client.post(route, json=body | {"index": "mine"} if "index" in body else body).is_success
        )


def report(client, files, **options):
    files = [{"name": name, "content": base64.b64encode(text.encode()).decode()} for name, text in files]
    return json_rows(client.post("/report", json={"files": files, **options}).text)


@pytest.mark.parametrize(
    ("t1", "t2", "langs", "found"),
    [
        ("Hotel", "The hotel is closed.", "es-auto", "es-en"),
        ("The hotel is closed.", "Hotel", "AUTO-pt-BR", "en-pt"),
        (*PAIR.values(), "auto-auto", "es-en"),
    ],
)
def test_one_side_is_detected(client, t1, t2, langs, found):
    assert client.post("/compare", json={"t1": t1, "t2": t2, "langs": langs}).json()["langs"] == found
    assert report(client, [("a.txt", t1), ("b.txt", t2)], langs=langs)[-1]["reports"][0]["langs"] == found


def test_one_side_of_a_translators_file_is_declared_or_detected(client):
    texts = {"en": "The hotel is closed.", "es": "El hotel está cerrado.", "de": "Das Hotel ist geschlossen."}
    variants = "".join(f'<tuv xml:lang="{lang}"><seg>{text}</seg></tuv>' for lang, text in texts.items())
    memory = "a.tmx", f'<tmx><header srclang="en"/><body><tu>{variants}</tu></body></tmx>'
    catalogue = "a.po", f'msgid "{texts["en"]}"\nmsgstr "{texts["es"]}"'
    for file, langs, found in (
        (memory, "auto-es", ["en-es"]),
        (memory, "en-auto", ["en-de", "en-es"]),
        (catalogue, "en-auto", ["en-es"]),
    ):
        assert [one["langs"] for one in report(client, [file], langs=langs)[-1]["reports"]] == found


@pytest.mark.parametrize("langs", ["auto", "auto-xx9", "xx9-auto", ""])
def test_languages_that_are_no_pair(client, langs):
    assert client.post("/compare", json=PAIR | {"langs": langs}).json()["field"] == "langs"


def test_a_report_names_no_folder_of_the_server(client):
    english, german = " ".join(SENTENCES["en"]), " ".join(SENTENCES["de"])
    for files in ([("a.md", english), ("b.md", german)], [("a.po", f'msgid "{english}"\nmsgstr "{german}"')]):
        last = report(client, files, langs="en-es")[-1]
        assert "seems to be in German" in last["html"] and tempfile.gettempdir() not in json.dumps(last)


def test_a_report_takes_the_earlier_source(client):
    files = [("a.md", "Wait 5 hours.\n\nBring 2 bags."), ("b.md", "Espere 3 horas.\n\nTraiga 4 bolsas.")]
    was = {"name": "old.md", "content": base64.b64encode(b"Wait 3 hours.\n\nBring 2 bags.").decode()}
    last = report(client, files, langs="en-es", was=was)[-1]
    assert [one["was"] for own in last["reports"][0]["segments"] for one in own["findings"]] == ["Wait 3 hours."]
    assert "Wait 3 hours." in html.fromstring(last["html"]).text_content()
    assert report(client, files[:1], was=was)[-1]["message"].startswith("An earlier version goes with")


def test_a_report_comes_after_its_progress(client):
    *steps, last = report(
        client, [("a.md", "Wait 3 hours.\n\nIt is cold."), ("a.md", "Espere 5 horas.\n\nHace frío.")], langs="en-es"
    )
    assert steps == [{"done": 0, "total": 2}, {"done": 1, "total": 2}]
    assert "3 hours against 5 horas" in html.fromstring(last["html"]).text_content()
    assert [(one["files"], one["differences"], one["errors"]) for one in last["reports"]] == [(["a.md", "a.md"], 1, 1)]
    assert last["summary"].endswith("1 error, 0 warnings.")
    finding = client.get("/openapi.json").json()["components"]["schemas"]["Finding"]
    assert finding["properties"]["severity"]["enum"] == ["error", "warning"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ([("a.md", "Hello.")], "a.md is no PO, XLIFF, TMX, Qt or .xcstrings file"),
        ([("a.po", 'msgid "a')], "a.po, line 1"),
        ([("../a.po", "")], "A file's name"),
        ([("a.md", "Hotel"), ("b.md", "Hotel")], "The language of a.md is not clear. Choose the two languages."),
    ],
)
def test_files_that_cannot_be_checked(client, files, message):
    assert report(client, files)[-1]["message"].startswith(message)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"t1": "1", "t2": "2"}, "The language of text 1 is not clear. Choose the two languages."),
        (PAIR | {"t2": "?"}, "Text 2 is empty: it holds no word. Give some text."),
        (
            PAIR | {"t1": "x" * 20_001},
            "Text 1 has 20,001 characters, over the limit of 20,000. Shorten it, or give it as a document.",
        ),
    ],
)
def test_messages_for_people(client, body, message):
    assert client.post("/compare", json=body).json()["message"] == message


@pytest.mark.parametrize("model", ["es-en", "rerank-v3.5"])
def test_coheres_client(url, model):
    cohere = pytest.importorskip("cohere")
    documents = ["The bank charges interest.", "Bees make honey from the nectar of flowers."]
    answer = cohere.ClientV2("secret", base_url=url).rerank(
        model=model, query="¿Cómo hacen miel las abejas?", documents=documents, top_n=1, max_tokens_per_doc=99
    )
    assert [result.index for result in answer.results] == [1]


@pytest.mark.parametrize(
    ("route", "body", "status", "field"),
    [
        ("/compare", {"t1": "hola"}, 422, "t2"),
        ("/compare", PAIR | {"t2": "x" * 20_001}, 422, "t2"),
        ("/compare", PAIR | {"langs": "sw-en"}, 422, "langs"),
        ("/compare", PAIR | {"system": "/etc"}, 422, "system"),
        ("/compare", PAIR | {"model": "some/model"}, 422, "model"),
        ("/compare", {"t1": "1", "t2": "2"}, 422, "langs"),
        ("/compare", {"pairs": [PAIR, PAIR | {"t1": " "}]}, 422, "pairs.1.t1"),
        ("/compare", {"pairs": [PAIR] * 501}, 422, "pairs"),
        ("/compare", [], 422, "body"),
        ("/search", {"query": "agua", "index": "../x"}, 422, "index"),
        ("/search", {"query": "agua", "index": "tests", "langs": "es-en"}, 404, "index"),
        ("/search", {"query": "agua", "index": "mine", "langs": "es-fr"}, 422, "langs"),
        ("/query", {"query": "agua", "langs": "es-en", "fields": ["*"]}, 422, "fields"),
        ("/v2/rerank", {"query": "agua", "documents": ["a"] * 1001}, 422, "documents"),
        ("/v2/rerank", {"query": "agua", "documents": ["a"], "model": "sw-en"}, 422, "model"),
    ],
)
def test_a_bad_request_names_its_field(client, route, body, status, field):
    answer = client.post(route, json=body)
    assert (answer.status_code, answer.json()["field"]) == (status, field)


def test_half_a_surrogate_pair_is_no_server_error(client):
    for body in (b'{"t1": "a\\ud800", "t2": "b"}', b'{"\\ud800": 1}', b"\xff"):
        assert (
            400 <= client.post("/compare", content=body, headers={"Content-Type": "application/json"}).status_code < 500
        )


def test_the_token(url):
    assert httpx.post(f"{url}/compare", json=PAIR, headers={"Authorization": "Bearer wrong"}).status_code == 401
    assert httpx.get(f"{url}/health").json()["status"] == "ok"


def test_a_large_request_is_refused_before_it_is_read(url, client):
    with socket.create_connection(("127.0.0.1", httpx.URL(url).port), timeout=20) as line:
        line.sendall(
            b"POST /compare HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer secret\r\nContent-Length: 10000001\r\n\r\n"
        )
        assert line.recv(100).startswith(b"HTTP/1.1 413")
    assert client.post("/compare", content=(b" " * 10**6 for _ in range(11))).status_code == 413


def test_a_slow_system_holds_up_nothing_and_its_queue_is_bounded(monkeypatch):
    started, release, compare = threading.Event(), threading.Event(), Operations.compare

    def slow(self, body):
        return {"waited": started.set() or release.wait(60)} if body.system == "hybrid" else compare(self, body)

    monkeypatch.setattr(Operations, "compare", slow)
    with TestClient(create_app(Choice("lexical"), queue=8)) as client, ThreadPoolExecutor() as pool:
        waiting = pool.submit(client.post, "/compare", json=PAIR | {"system": "hybrid"})
        started.wait(60)
        statuses = [client.post("/compare", json=PAIR | {"system": name}).status_code for name in ("lexical", "hybrid")]
        statuses.append(client.get("/health").status_code)
        release.set()
        assert statuses == [200, 429, 200] and waiting.result().json() == {"waited": True}


def test_an_index_rebuilt_while_serving(tmp_path):
    with TestClient(create_app(Choice("lexical", home=tmp_path))) as client:
        for texts in (["honey", "sea"], ["sea", "sea", "honey"]):
            clte.build_index("en", [write_documents(tmp_path / "in", texts)], home=tmp_path, vectors=None)
            hits = client.post("/search", json={"query": "miel", "index": "en", "langs": "es-en"}).json()["hits"]
            assert [hit["id"] for hit in hits] == [f"d{texts.index('honey')}"]
