"""What protects the service: a bearer token, the names that it answers to, and a limit on a request's size."""

import hmac
from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...errors import InputError
from .refusals import Refusal

LARGEST_REQUEST = 10_000_000
_MOST_BYTES_HELD = 20 * LARGEST_REQUEST
_OPEN_PATHS = frozenset({"/", "/health", "/docs", "/openapi.json"})


def _host_of(address: str) -> str:
    """Without the port, which a tunnel or a container may map to any other. Empty if there is none."""
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        return "" if "@" in parts.netloc else (parts.hostname or "").removesuffix(".")
    except ValueError:
        return ""


def host_names(given: Collection[str]) -> set[str]:
    """Of names and addresses as users write them."""
    names = {one: _host_of(f"[{one}]" if one.count(":") > 1 else "") or _host_of(one) for one in given}
    if wrong := [one for one, name in names.items() if not name or "*" in name]:
        raise InputError(f"--allow-host takes names such as clte.example.org, not {wrong[0]!r}.")
    return set(names.values())


def is_loopback(host: str) -> bool:
    """Whether a name or address can only mean this machine, whatever a name server says."""
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def _refuse_foreign(headers: dict[bytes, bytes], hosts: Collection[str], is_open: bool) -> None:
    """A web page can have its own name lead to this machine, or call it outright. A browser's headers show both."""
    host, origin, site = (headers.get(name, b"").decode("latin-1") for name in (b"host", b"origin", b"sec-fetch-site"))
    remedy = "If it is yours, start the service with --allow-host and that name."
    if host and not (is_loopback(_host_of(host)) or _host_of(host) in hosts):
        raise Refusal(403, f"This service does not answer to the name {host[:100]!r}. {remedy}", "Host")
    if origin and origin.partition("://")[2].lower() != host.lower() and _host_of(origin) not in hosts:
        raise Refusal(403, f"A page at {origin[:100]!r} may not use this service. {remedy}", "Origin")
    if not origin and not is_open and site in ("cross-site", "same-site"):  # as an image's address, say
        raise Refusal(403, "Another site's page may not use this service.", "Sec-Fetch-Site")


class Door:
    """Checks the sender, the token and the size before a request's body is read whole.

    `hosts` are the names that it answers to beside this machine's. With None it answers to any.
    """

    def __init__(self, app: ASGIApp, token: str | None, hosts: Collection[str] | None) -> None:
        self._app, self._token, self._hosts, self._held = app, token, hosts, 0

    def _admit(self, scope: Scope) -> None:
        headers, path = dict(scope["headers"]), scope["path"]
        is_open = path in _OPEN_PATHS or path.startswith(("/static/", "/docs/"))
        if self._hosts is not None:
            _refuse_foreign(headers, self._hosts, is_open)
        if self._token and not is_open:
            scheme, _, given = headers.get(b"authorization", b"").partition(b" ")
            if scheme.lower() != b"bearer" or not hmac.compare_digest(given.strip(), self._token.encode()):
                raise Refusal(401, "Send this service's token as `Bearer TOKEN`.", "Authorization")
        self._check(int(headers.get(b"content-length", 0)))

    def _check(self, size: int) -> None:
        if size > LARGEST_REQUEST:
            raise Refusal(413, f"A request may have {LARGEST_REQUEST // 10**6} MB at most. Send several.", "body")
        if size and self._held > _MOST_BYTES_HELD:
            raise Refusal(429, "Too many large requests are waiting. Try again shortly.")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        messages: list[Message] = []
        size = 0

        async def replay() -> Message:
            return messages.pop(0) if messages else await receive()

        try:
            self._admit(scope)
            while not messages or messages[-1].get("more_body"):
                messages.append(await receive())
                size += (more := len(messages[-1].get("body", b"")))
                self._held += more
                self._check(size)
            await self._app(scope, replay, send)
        except Refusal as refusal:
            await refusal.response(scope, receive, send)
        finally:
            self._held -= size
