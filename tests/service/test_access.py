"""Who gets in. `serve` binds its socket and makes its app, which is then asked in this process."""

import re
import socket

import pytest
import uvicorn
from fastapi.testclient import TestClient

from clte import InputError, cli


@pytest.fixture
def served(monkeypatch, caplog):
    apps = []
    monkeypatch.setattr(uvicorn.Server, "run", lambda self, _: apps.append(self.config.app))

    def served(*flags):
        """A function from a request's headers to its status, and the token that was printed."""
        caplog.clear()
        cli.invoke(["serve", "--port", "0", "--system", "lexical", *flags])
        client, printed = TestClient(apps[-1]), re.search(r"Token: (\S+)", caplog.text)

        def status(host="localhost:8000", path="/term?index=none&word=a", **headers):
            named = {name.replace("_", "-"): value for name, value in headers.items()}
            return client.get(path, headers={"host": host, **named}).status_code

        return status, printed and printed[1]

    return served


IN = 404  # the route looked for the index


@pytest.mark.parametrize("address", ["127.0.0.1", "localhost", "::1", "[::1]"])
def test_loopback_answers_to_this_machines_names_alone(served, address):
    if ":" in address:
        try:
            socket.create_server(("::1", 0), family=socket.AF_INET6).close()
        except OSError:
            pytest.skip("there is no IPv6")
    status, token = served("--host", address)
    ours = ["localhost", "LOCALHOST.:1", "a.localhost", "127.0.0.1:9000", "127.1.2.3", "[::1]:80", "[::ffff:7f00:1]"]
    others = ["example.org:8000", "localhost.example.org", "127.0.0.1.example.org", "a@localhost", "0.0.0.0", "[::1"]
    assert not token and {status(host) for host in ours} == {IN}
    assert {status(host, path) for host in others for path in ("/", "/health", "/term")} == {403}


def test_loopback_refuses_another_sites_page(served):
    status, _ = served()
    for host in ("localhost:8000", "[::1]:8000"):
        assert status(host, origin=f"http://{host}", sec_fetch_site="same-origin") == IN
    others = ["https://example.org", "http://localhost:3000", "http://127.0.0.1:3000", "null", "http://["]
    assert {status(origin=origin) for origin in others} == {403}
    assert [status(sec_fetch_site=site) for site in ("cross-site", "same-site", "none")] == [403, 403, IN]
    assert status(path="/", sec_fetch_site="cross-site") == 200  # a link to the page


def test_a_proxy_may_pass_its_name_on_or_not(served):
    status, _ = served("--allow-host", "https://CLTE.example.org/", "host.docker.internal:80", "2001:db8::1")
    for host in ("clte.example.org", "127.0.0.1:8000"):
        assert status(host, origin="https://clte.example.org:8443") == IN
    assert (status("host.docker.internal:8000"), status("[2001:db8::1]")) == (IN, IN)
    assert (status("example.org"), status("clte.example.org", origin="https://example.org")) == (403, 403)
    with pytest.raises(InputError, match="--allow-host"):
        served("--allow-host", "*")


@pytest.mark.parametrize("flags", [(), ("--token", "")])
def test_beyond_loopback_there_is_always_a_token(served, flags):
    (status, token), (_, other) = (served("--host", "0.0.0.0", *flags) for _ in range(2))
    assert len(token) >= 32 and (status(), status(authorization=f"Bearer {other}")) == (401, 401)
    assert status("box.example.org:8080", authorization=f"Bearer {token}") == IN


def test_a_given_token_is_kept_and_not_printed(served, caplog):
    status, _ = served("--host", "0.0.0.0", "--token", "-mine")
    assert (status(), status(authorization="Bearer -mine")) == (401, IN) and "mine" not in caplog.text
