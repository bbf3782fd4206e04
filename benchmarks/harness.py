"""What the benchmarks share. Importing it makes the modules of `tools/` importable."""

import contextlib
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tools"))
CLTE = str(Path(sys.executable).with_name("clte"))


def seconds(work: Callable[[], object]) -> float:
    """The wall time of one call."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def checked_out(commit: str, folder: str) -> Path:
    """The folder, from which that commit's `clte` can now be imported."""
    command = ["git", "archive", "--prefix=clte/", commit]
    archive = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, check=True)
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    return Path(folder)


def memory_mb(pid: int, mapped: bool = True) -> float:
    """The resident memory of a process and all its children, with or without the files that they have mapped."""
    total = 0
    with contextlib.suppress(psutil.NoSuchProcess):
        root = psutil.Process(pid)
        for process in (root, *root.children(recursive=True)):
            total += (info := process.memory_info()).rss - (0 if mapped else info.shared)
    return total / 2**20


def measured(command: Sequence[object]) -> tuple[float, float]:
    """A command's wall time in seconds, and the peak memory of all its processes together in MB."""
    start, peak = time.perf_counter(), 0.0
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, memory_mb(process.pid))
            time.sleep(0.1)
    if process.returncode:
        raise SystemExit(f"{command} failed")
    return time.perf_counter() - start, peak
