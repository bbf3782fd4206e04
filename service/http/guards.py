"""What protects the service: a bearer token, and a limit on a request's size."""

import hmac

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .refusals import Refusal

LARGEST_REQUEST = 10_000_000
_MOST_BYTES_HELD = 20 * LARGEST_REQUEST
_OPEN_PATHS = frozenset({"/", "/health", "/docs", "/openapi.json"})


class Door:
    """Checks the token and the size before a request's body is read whole."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token, self._held = app, token, 0

    def _admit(self, scope: Scope) -> None:
        headers, path = dict(scope["headers"]), scope["path"]
        if self._token and path not in _OPEN_PATHS and not path.startswith(("/static/", "/docs/")):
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
