"""A real OpenSearch on loopback, for the tests and the benchmarks. CLTE_TEST_OPENSEARCH names its conda prefix."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx

PREFIX = os.environ.get("CLTE_TEST_OPENSEARCH")
_NOBODY, _WAIT = 65534, 180


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _wait(url: str, process: subprocess.Popen, log: Path) -> None:
    for _ in range(_WAIT):
        try:
            httpx.get(f"{url}/_cluster/health?wait_for_status=yellow", trust_env=False, timeout=30).raise_for_status()
            return
        except httpx.HTTPError:
            if process.poll() is not None:
                break
            time.sleep(1)
    raise RuntimeError(f"OpenSearch did not start:\n{log.read_text()[-3000:]}")


@contextmanager
def opensearch() -> Iterator[str]:
    """Its address. It refuses root, so root starts it as another user."""
    home, port = Path(PREFIX, "libexec", "opensearch"), free_port()
    (home / "plugins").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        folder, user = Path(name), {"user": _NOBODY, "group": _NOBODY} if os.geteuid() == 0 else {}
        options = shutil.copytree(home / "config", folder / "config") / "jvm.options"
        options.write_text(options.read_text().replace("logs/", f"{folder}/"))
        for path in (folder, *folder.rglob("*")) if user else ():
            os.chown(path, _NOBODY, _NOBODY)
        settings = {"discovery.type": "single-node", "network.host": "127.0.0.1", "http.port": port}
        settings |= {"transport.port": free_port(), "path.data": folder / "data", "path.logs": folder / "logs"}
        settings |= {"cluster.routing.allocation.disk.threshold_enabled": "false"}
        environment = {"OPENSEARCH_JAVA_HOME": f"{PREFIX}/lib/jvm", "OPENSEARCH_PATH_CONF": f"{folder}/config"}
        environment |= {"OPENSEARCH_TMPDIR": name, "OPENSEARCH_JAVA_OPTS": "-Xms512m -Xmx512m", "PATH": os.defpath}
        command = [home / "bin" / "opensearch", *(f"-E{key}={value}" for key, value in settings.items())]
        with (folder / "output").open("w") as log:
            process = subprocess.Popen(command, env=environment, cwd=folder, stdout=log, stderr=log, **user)
        try:
            _wait(url := f"http://127.0.0.1:{port}", process, folder / "output")
            yield url
        finally:
            process.kill()
            process.wait()
