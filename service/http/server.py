"""Run the service."""

import ipaddress
import logging
import socket

import uvicorn

from ...classifier.comparer import Choice
from ...errors import UnavailableError
from ...runtime.workers import core_count
from .app import create_app

_log = logging.getLogger(__name__)


def serve(host: str, port: int, choice: Choice, token: str | None, queue: int, workers: int | None = None) -> None:
    """Answer requests until the process is stopped. Port 0 takes any free one."""
    app = create_app(choice, token, queue, workers or min(core_count(), 4))
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, backlog=2048)
    except OSError as error:
        cause = (error.strerror or "").partition(" (while")[0]
        raise UnavailableError(
            f"Cannot listen on {host} port {port}: {cause}. Choose another --host or --port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms for an ACK
    bound, port = listener.getsockname()[:2]
    if not token and not ipaddress.ip_address(bound).is_loopback:
        _log.warning("Warning: anyone who can reach %s can use this service. Set --token or CLTE_TOKEN.", host)
    _log.info("Serving on http://%s:%d/ (Ctrl-C stops it)", f"[{bound}]" if ":" in bound else bound, port)
    uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False)).run([listener])
