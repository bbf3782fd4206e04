"""Fetch files over HTTP as Wikimedia asks: one at a time, named, and waiting when told to."""

import hashlib
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

import httpx

from ...errors import UnavailableError

Result = TypeVar("Result")
_log = logging.getLogger(__name__)
_ATTEMPTS = 6
_LONGEST_WAIT = 900  # seconds; a server that asks for more is left alone
_BUSY = (429, 500, 502, 503, 504)


@dataclass(frozen=True)
class RemoteFile:
    """A file and the checksum that its site publishes, under a name that `hashlib` knows."""

    url: str
    name: str
    size: int
    algorithm: str
    checksum: str

    def is_at(self, path: Path) -> bool:
        """Whether a local file has the right content."""
        with path.open("rb") as file:
            return hashlib.file_digest(file, self.algorithm).hexdigest() == self.checksum.lower()


def _retry_after(header: str) -> float | None:
    try:
        return int(header) if header.isdigit() else (parsedate_to_datetime(header) - datetime.now(UTC)).total_seconds()
    except (ValueError, TypeError):
        return None


class Site:
    """A connection to a dump site. `contact` is an address by which its operators can reach the user."""

    def __init__(self, contact: str | None = None) -> None:
        agent = f"clte/{version('clte')} ({contact or 'Wikipedia indexer, run by its user'}) httpx/{httpx.__version__}"
        headers = {"User-Agent": agent.encode("ascii", "replace").decode(), "Accept-Encoding": "identity"}
        self.client = httpx.Client(headers=headers, timeout=60, follow_redirects=True)
        self._on_refusal = "Wikimedia asks for a contact in the User-Agent. " + (
            f"Check that {contact!r} is one, or name a --mirror."
            if contact
            else "Give your e-mail or site with --contact or CLTE_CONTACT."
        )

    def _patiently(self, url: str, request: Callable[[], Result], done: Callable[[], int] = int) -> Result:
        """Repeat a request while the site is busy or the line drops. Attempts that add to `done()` are free."""
        failures = 0
        while True:
            before, wait = done(), None
            try:
                return request()
            except httpx.HTTPStatusError as error:
                if error.response.status_code == 403:
                    raise UnavailableError(f"{url} is refused (status 403). {self._on_refusal}") from error
                cause, wait = (f"status {error.response.status_code}", error.response.headers.get("Retry-After"))
                wait = _retry_after(wait.strip()) if wait else None
                hopeless = error.response.status_code not in _BUSY or (wait or 0) > _LONGEST_WAIT
                cause += f", and a request to wait {wait:.0f} s" if wait else ""
            except (httpx.RequestError, httpx.InvalidURL) as error:
                cause = str(error).rstrip(".") or type(error).__name__
                unreachable = isinstance(error, httpx.ConnectError) and not before
                hopeless = unreachable or isinstance(error, httpx.UnsupportedProtocol | httpx.InvalidURL)
            failures = 1 if done() > before else failures + 1
            if hopeless or failures == _ATTEMPTS:
                raise UnavailableError(f"{url} cannot be had ({cause}). Run the command again, or name a --mirror.")
            wait = 2 ** (failures - 1) if wait is None else max(0, wait)
            _log.warning("%s: %s. Trying again in %.0f s.", url, cause, wait)
            time.sleep(wait)

    def text(self, url: str) -> str | None:
        """A small page; None if there is no such page."""

        def request() -> str | None:
            response = self.client.get(url)
            return None if response.status_code == 404 else response.raise_for_status().text

        return self._patiently(url, request)

    def size(self, url: str) -> int:
        """A file's length."""
        response = self._patiently(url, lambda: self.client.head(url).raise_for_status())
        return int(response.headers.get("Content-Length", 0))

    def _append(self, url: str, draft: Path, advance: Callable[[int], object]) -> None:
        have = draft.stat().st_size
        with self.client.stream("GET", url, headers={"Range": f"bytes={have}-"} if have else {}) as response:
            if response.status_code == 416:  # nothing is left to send
                return
            resumed = response.raise_for_status().status_code == 206
            advance(0 if resumed else -have)
            with draft.open("ab" if resumed else "wb") as file:
                for chunk in response.iter_raw():
                    advance(file.write(chunk))

    def fetch(self, remote: RemoteFile, path: Path, advance: Callable[[int], object]) -> None:
        """Download to `path`, going on from `path.part`. The name is given only to a verified file."""
        draft = path.with_name(f"{path.name}.part")
        draft.touch()
        self._patiently(remote.url, lambda: self._append(remote.url, draft, advance), lambda: draft.stat().st_size)
        if not remote.is_at(draft):
            draft.unlink()
            raise UnavailableError(
                f"{remote.url} arrived with a wrong checksum, and was removed. Run the command again."
            )
        draft.replace(path)
