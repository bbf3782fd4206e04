"""Against a loopback server that is laid out as Wikimedia's."""

import bz2
import gzip
import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from conftest import DUMP

import clte
from clte.indexer.dumps import download, transfer
from clte.indexer.dumps.choice import downloaded_dump

ARTICLES = bz2.compress(DUMP.read_bytes())
LINKS = gzip.compress(b"CREATE TABLE `langlinks` ();\nINSERT INTO `langlinks` VALUES (1,'fr','Aix-la-Chapelle');\n")
NAME = "eswiki-20260101-pages-articles-multistream.xml.bz2"
PATH = f"/eswiki/20260101/{NAME}"


def status(state, name=NAME):
    def job(files):
        listed = {name: {"size": len(data), "sha1": hashlib.sha1(data).hexdigest()} for name, data in files.items()}
        return {"status": state, "files": listed}

    articles = job({name: ARTICLES, "eswiki-20260101-pages-articles-multistream-index.txt.bz2": b""})
    return json.dumps({"jobs": {"articlesmultistreamdump": articles, "langlinkstable": job({"links.sql.gz": LINKS})}})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.requests.append((self.path, self.headers))
        body, trouble = site.files.get(self.path), site.troubles.pop(0) if self.path == PATH and site.troubles else ""
        start = 0 if trouble == "no ranges" else int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.send_response(404 if body is None else {"busy": 429, "forbidden": 403}.get(trouble, 206 if start else 200))
        body = (body.encode() if isinstance(body, str) else body or b"")[start:]
        self.send_header("Retry-After", "7")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[:300] if trouble == "drop" else body)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.requests, server.troubles, server.waits = (
            f"http://127.0.0.1:{server.server_port}",
            [],
            [],
            [],
        )
        server.files = {
            "/eswiki/": '<a href="20260101/">a</a> <a href="20260120/">b</a> <a href="latest/">c</a>',
            "/eswiki/20260120/dumpstatus.json": status("in-progress"),
            "/eswiki/20260101/dumpstatus.json": status("done"),
            "/eswiki/20260101/links.sql.gz": LINKS,
            PATH: ARTICLES,
        }
        monkeypatch.setattr(transfer, "time", SimpleNamespace(sleep=server.waits.append))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_from_nothing_to_an_index(site, run, tmp_path):
    assert "clte index download es" in run("index", "build", "es", "--home", tmp_path, status=2).stderr
    run("index", "download", "es", "--mirror", site.url, "--contact", "me@example.org", "--home", tmp_path)
    assert "4 documents" in run("index", "build", "es", "--no-vectors", "--home", tmp_path).stdout
    assert all("clte/" in sent["User-Agent"] and "me@example.org" in sent["User-Agent"] for _, sent in site.requests)
    assert clte.Lexicon("es-fr", tmp_path).lookup("Aquisgrán")[0].text == "aix la chapelle"


@pytest.mark.parametrize("last", ["", "no ranges"])
def test_waits_when_told_and_resumes(site, tmp_path, last):
    site.troubles = ["busy", "drop", last]
    assert (clte.download_dump("es", home=tmp_path, mirror=site.url) / NAME).read_bytes() == ARTICLES
    assert site.waits[0] == 7
    assert [sent["Range"] for path, sent in site.requests if path == PATH] == [None, None, "bytes=300-"]
    clte.download_dump("es", home=tmp_path, mirror=site.url)
    assert sum(path == PATH for path, _ in site.requests) == 3


def test_a_wrong_checksum_leaves_no_dump(site, tmp_path):
    site.files[PATH] = ARTICLES[::-1]
    with pytest.raises(clte.UnavailableError, match="wrong checksum"):
        clte.download_dump("es", home=tmp_path, mirror=site.url)
    assert not list(tmp_path.glob("dumps/*/*"))


def add_sharded(site):
    base = "/other/mediawiki_content_current/eswiki/"
    site.files |= {
        base: '<a href="2026-02-01/">a</a> <a href="2026-03-01/">unfinished</a>',
        f"{base}2026-02-01/xml/bzip2/SHA256SUMS": f"{hashlib.sha256(ARTICLES).hexdigest()}  eswiki-p1p6.xml.bz2\n",
        f"{base}2026-02-01/xml/bzip2/eswiki-p1p6.xml.bz2": ARTICLES,
    }


def test_the_newer_family_is_taken_at_first_and_then_the_chosen_one(site, tmp_path):
    add_sharded(site)
    assert (clte.download_dump("es", home=tmp_path, mirror=site.url) / "eswiki-p1p6.xml.bz2").read_bytes() == ARTICLES
    older = clte.download_dump("es", home=tmp_path, mirror=site.url, family="multistream")
    assert (older / NAME).exists() and downloaded_dump("es", tmp_path) == older
    assert clte.download_dump("es", home=tmp_path, mirror=site.url) == older
    del site.files["/eswiki/"]
    assert clte.download_dump("es", home=tmp_path, mirror=site.url).name == "eswiki-20260201-sharded"


def test_an_unfinished_dump_is_finished_though_a_newer_has_come(site, tmp_path):
    site.troubles = ["drop", "forbidden"]
    with pytest.raises(clte.UnavailableError, match=r"status 403.*--contact"):
        clte.download_dump("es", home=tmp_path, mirror=site.url)
    with pytest.raises(clte.NotFoundError, match="unfinished"):
        downloaded_dump("es", tmp_path)
    add_sharded(site)
    site.files["/eswiki/20260120/dumpstatus.json"] = status("done")
    assert clte.download_dump("es", home=tmp_path, mirror=site.url).name == "eswiki-20260101-multistream"


def test_free_disk_is_checked_first(site, tmp_path, monkeypatch):
    monkeypatch.setattr(download.shutil, "disk_usage", lambda _: SimpleNamespace(free=10))
    with pytest.raises(clte.StorageError, match="Free some space"):
        clte.download_dump("es", home=tmp_path, mirror=site.url)
    assert PATH not in dict(site.requests)


def test_a_listed_name_cannot_leave_the_folder(site, tmp_path):
    site.files["/eswiki/20260101/dumpstatus.json"] = status("done", "../../escape")
    with pytest.raises(clte.UnavailableError, match="no file name"):
        clte.download_dump("es", home=tmp_path, mirror=site.url)


@pytest.mark.parametrize(
    ("lang", "wiki"), [("it", "it"), ("hy", "hy"), ("nb", "no"), ("zh-min-nan", "zh_min_nan"), ("simple", "simple")]
)
def test_a_wiki_without_a_dump(site, tmp_path, lang, wiki):
    with pytest.raises(clte.NotFoundError, match=f"no complete dump of {wiki}wiki"):
        clte.download_dump(lang, home=tmp_path, mirror=site.url)
    assert f"/{wiki}wiki/" in dict(site.requests)
