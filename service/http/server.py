"""Run the service."""

import logging
import secrets
import socket
from collections.abc import Collection

import uvicorn

from ...classifier.comparer import Choice
from ...errors import UnavailableError
from ...runtime.workers import core_count
from .app import create_app
from .guards import host_names, is_loopback

_log = logging.getLogger(__name__)


def _listener(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, backlog=2048)
    except OSError as error:
        cause = (error.strerror or "").partition(" (while")[0]
        raise UnavailableError(
            f"Cannot listen on {host} port {port}: {cause}. Choose another --host or --port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms for an ACK
    return listener


def serve(
    host: str, port: int, choice: Choice, token: str | None, queue: int, workers: int | None, allowed: Collection[str]
) -> None:
    """Answer requests until the process is stopped. Port 0 takes any free one.

    On loopback a request must name this machine or an `allowed` host. Beyond it any name does, and there is a token.
    """
    with _listener(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        made = None if token or is_loopback(bound) else secrets.token_hex(16)
        hosts = host_names(allowed if is_loopback(host.strip("[]")) else [*allowed, host])
        app = create_app(
            choice, token or made, queue, workers or min(core_count(), 4), hosts if is_loopback(bound) else None
        )
        _log.info("Serving on http://%s:%d/ (Ctrl-C stops it)", f"[{bound}]" if ":" in bound else bound, port)
        if made:
            _log.warning(
                "Token: %s\nOther machines can connect, so requests need it. CLTE_TOKEN sets a lasting one.", made
            )
        uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False)).run([listener])
