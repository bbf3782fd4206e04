"""Against a real OpenSearch. Its plain distribution has no TLS and no users, so a proxy of ours adds those."""

import base64
import json
import socket
import ssl
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from conftest import DOCUMENTS, EXAMPLES, json_rows
from opensearch_server import PREFIX, free_port, opensearch
from opensearchpy import OpenSearch
from test_engines import ODD_QUERIES, PHRASES

import clte

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not PREFIX, reason="CLTE_TEST_OPENSEARCH is not set")]
HONEY = "¿Cómo hacen miel las abejas?"
ODD = '+miel -abeja (flor)^9 "* ~ [ AND OR contents:x \\ / {!dismax} && || E-1042 C++'


@pytest.fixture(scope="module")
def url():
    with opensearch() as url:
        client, text = OpenSearch(url), {"type": "text", "analyzer": "english"}
        properties = {"title": text, "contents": text, "year": {"type": "integer"}}
        client.indices.create(index="mine", body={"mappings": {"properties": properties}})
        for year, row in enumerate(json_rows(DOCUMENTS.read_text()), start=2020):
            client.index(
                index="mine", id=row.pop("id"), body=row | {"year": year, "by": {"team": "Blue Team"}}, refresh=True
            )
        yield url


def test_hits_are_like_our_own(url, home):
    theirs, ours = (
        clte.OpenSearchSearcher(url, "mine", "es-en", ["title^2", "contents"]),
        clte.Searcher("mine", "es-en", home),
    )
    first, second = (one.search(HONEY, full_text=True).hits[0] for one in (theirs, ours))
    assert (first.id, first.title, first.snippet, first.text) == (second.id, second.title, second.snippet, second.text)
    assert first.id == "bees" and first.fields["by"] == {"team": "Blue Team"}


def test_filters_pages_and_reranking(url):
    searcher, query = clte.OpenSearchSearcher(url, "mine", "es-en"), "agua, miel, puente y volcán"
    every = searcher.search(query).hits
    assert len(every) > 2 and searcher.search(query, 2, offset=1).hits == every[1:3]
    found = searcher.ranking(query, filters={"year": [every[1].fields["year"], 1999], "by.team": "Blue Team"})
    assert [name for name, _ in found] == [every[1].id]
    assert not searcher.ranking(query, filters={"by.team": "Blue"})
    assert searcher.ranking(HONEY, 1, rerank="lexical")[0][1] > searcher.ranking(HONEY, 1)[0][1]


def test_a_run_from_the_command_line(url, run):
    lines = run(
        "search", "--opensearch", url, "--index", "mine", "--topics", EXAMPLES / "topics.es.tsv", "--langs", "en"
    ).stdout
    assert [row[2] for row in map(str.split, lines.splitlines()) if row[3] == "1"] == ["bees", "tides", "cards"]


def test_a_pyterrier_stage(url):
    pytest.importorskip("pyterrier")
    from clte.service.pyterrier import OpenSearchRetriever

    assert list((OpenSearchRetriever(url, "mine", "es-en") % 1).search(HONEY).docno) == ["bees"]


@pytest.mark.parametrize("fields", [["contents"], ["title^2", "contents", "by.team"]])
@pytest.mark.parametrize("kind", ["opensearch", "lucene"])
def test_the_server_takes_odd_and_long_queries(url, kind, fields):
    words = [word for word in clte.Matcher("es-en").readers[0].pack.keys[3000:6000] if word.isalpha()]
    for query, is_first in ((HONEY, True), (ODD, True), ("miel " + " ".join(words[:1500]), False)):
        body = clte.query(query, "es-en", kind, fields)
        body = body if kind == "opensearch" else {"query": {"query_string": {"query": body}}}
        found = [hit["_id"] for hit in OpenSearch(url).search(index="mine", body=body)["hits"]["hits"]]
        assert "bees" in found[: 1 if is_first else None]


def test_each_failure_is_named(url):
    for arguments, message in [
        ((f"127.0.0.1:{free_port()}", "mine"), "does not answer"),
        ((url, "other"), "has no index 'other'"),
        ((url, "oth*"), "has no index"),
        ((url.replace("http", "https"), "mine"), "TLS"),
    ]:
        with pytest.raises(clte.ClteError, match=message):
            clte.OpenSearchSearcher(*arguments, "es-en")
    with pytest.raises(clte.NotFoundError, match=r"no text field 'body'.*contents"):
        clte.OpenSearchSearcher(url, "mine", "es-en", ["body"])
    searcher = clte.OpenSearchSearcher(url, "mine", "es-en")
    for options, message in [({"filters": {"yaer": 1}}, "no field 'yaer'"), ({"k": 20_000}, "window is too large")]:
        with pytest.raises(clte.ClteError, match=message):
            searcher.ranking(HONEY, **options)


def test_a_partial_answer_is_refused(url):
    OpenSearch(url).index(index="numbers", body={"contents": 7}, refresh=True)
    with pytest.raises(clte.UnavailableError, match="only part of the hits: 1 of 2 shards"):
        clte.OpenSearchSearcher(url, "mine,numbers", "es-en").ranking(HONEY)


def test_a_skipped_cluster_is_refused(url):
    client = OpenSearch(url)
    with socket.socket() as closed:  # ours, and it takes no connection
        closed.bind(("127.0.0.1", 0))
        remote = {"seeds": [f"127.0.0.1:{closed.getsockname()[1]}"], "skip_unavailable": True}
        client.cluster.put_settings(body={"transient": {"cluster.remote.far": remote}})
        try:
            with pytest.raises(clte.UnavailableError, match="only part of the hits: 1 of 2 clusters"):
                clte.OpenSearchSearcher(url, "mine,far:mine", "es-en").ranking(HONEY)
        finally:
            client.cluster.put_settings(body={"transient": {"cluster.remote.far": dict.fromkeys(remote)}})


def test_a_search_that_stopped_early_is_refused(url):
    class Stopping(OpenSearch):
        def msearch(self, *, body, index):
            return super().msearch(body=[one and one | {"terminate_after": 1} for one in body], index=index)

    with pytest.raises(clte.UnavailableError, match="stopped early"):
        clte.OpenSearchSearcher(Stopping(url), "mine", "es-en").ranking("agua, miel, puente y volcán")


def ids_found(url, index, query, langs, kind, field):
    body = clte.query(query, langs, kind, [field])
    body = body if kind == "opensearch" else {"query": {"query_string": {"query": body}}}
    return [hit["_id"] for hit in OpenSearch(url).search(index=index, body=body)["hits"]["hits"]]


@pytest.mark.parametrize("kind", ["opensearch", "lucene"])
def test_a_translation_is_found_in_prose(url, kind):
    client, own = OpenSearch(url), {"en": "english", "fr": "french", "es": "spanish", "vi": "standard"}
    for at, (query, langs, text) in enumerate(PHRASES):
        field = {"type": "text", "fields": {"own": {"type": "text", "analyzer": own[langs[3:]]}}}
        client.indices.create(index=f"{kind}{at}", body={"mappings": {"properties": {"text": field}}})
        client.index(index=f"{kind}{at}", id="it", body={"text": text}, refresh=True)
        for name in ("text", "text.own"):
            assert ids_found(url, f"{kind}{at}", query, langs, kind, name) == ["it"], (query, name)


@pytest.mark.parametrize("kind", ["opensearch", "lucene"])
def test_no_word_of_a_query_is_an_operator(url, kind):
    for query in ODD_QUERIES:
        assert "bees" in ids_found(url, "mine", query, "es-en", kind, "contents"), query


@pytest.fixture
def guarded(url, tmp_path):
    class Proxy(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, content = 401, b"Unauthorized"
            if self.headers.get("Authorization") == f"Basic {base64.b64encode(b'ann:p@ss').decode()}":
                time.sleep(2 * ("slow" in self.path))
                headers = {"Content-Type": "application/json"}
                answer = httpx.request(self.command, url + self.path, content=body, headers=headers, trust_env=False)
                status, content = answer.status_code, answer.content
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(content)

        do_GET = do_POST

    command = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out ca.pem -subj /CN=a -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "ca.pem", tmp_path / "key.pem")
    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


def test_tls_a_password_and_a_time_out(guarded, run):
    def search(address, *flags, index="mine", **options):
        return run(
            "search", HONEY, "--opensearch", address, "--index", index, "--langs", "es-en", "--json", *flags, **options
        )

    user, trusted = {"CLTE_OPENSEARCH_USER": "ann", "CLTE_OPENSEARCH_PASSWORD": "p@ss"}, ("--ca-certs", "ca.pem")
    for done in (search(f"https://{guarded}", *trusted, **user), search(f"https://ann:p%40ss@{guarded}", "--insecure")):
        assert json.loads(done.stdout)["hits"][0]["id"] == "bees" and not done.stderr
    assert "--ca-certs" in search(f"https://{guarded}", status=2, **user).stderr
    refused = search(f"https://ann:wrong@{guarded}", *trusted, status=2).stderr
    assert "status 401" in refused and "wrong" not in refused
    assert (
        "no answer in 0.5 s"
        in search(f"https://{guarded}", *trusted, "--timeout", 0.5, index="slow", status=2, **user).stderr
    )
