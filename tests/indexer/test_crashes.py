"""However a build is run or interrupted, it gives the same index, and the old one stays readable."""

import errno
import os
import random
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
from conftest import DUMP, PAIRS, json_rows, write_documents

import clte
from clte.files.storage import locked
from clte.indexer import build

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")]
SHARD_BYTES = 6000
SCRIPT = f"""import signal, sys, clte
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job starts with it ignored
clte.build_index('es', sys.argv[1:2], home=sys.argv[2], workers=2, shard_bytes={SHARD_BYTES})"""


def contents(home):
    index = clte.WikiIndex("es", home)
    ids = list(index.reader.stored(range(index.documents), "id"))
    return ids, {word: index.term_df(word) for word in index.vectors.words}, index.vectors.matrix


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    home, rng = tmp_path_factory.mktemp("reference"), random.Random(0)
    words = ["".join(rng.choices("bcdfglmnprst", k=5)) for _ in range(400)]
    source = write_documents(home / "in.jsonl", [" ".join(rng.choices(words, k=60)) for _ in range(900)])
    clte.build_index("es", [source], home=home, workers=1, shard_bytes=SHARD_BYTES)
    return source, contents(home)


def assert_same(home, reference):
    *counts, matrix = contents(home)
    assert counts == list(reference[1][:2])
    np.testing.assert_allclose(matrix, reference[1][2], atol=1e-4)


def wait_for_shards(home):
    deadline = time.monotonic() + 120
    while len(list(home.glob("indexes/es/work-*/shard-*"))) < 3:
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_two_workers_and_little_memory(tmp_path, reference):
    clte.build_index("es", [reference[0]], home=tmp_path, workers=2, memory_mb=8)
    assert_same(tmp_path, reference)


@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_a_stopped_build_resumes(tmp_path, reference, name):
    clte.build_index("es", [DUMP], home=tmp_path)
    before = clte.WikiIndex("es", tmp_path)
    command = [sys.executable, "-c", SCRIPT, reference[0], tmp_path]
    with subprocess.Popen(command, start_new_session=True, stderr=subprocess.DEVNULL) as process:
        wait_for_shards(tmp_path)
        os.killpg(process.pid, getattr(signal, name))
    assert clte.WikiIndex("es", tmp_path).documents == 4
    kept = {path.name: path.stat().st_mtime_ns for path in tmp_path.glob("indexes/es/work-*/shard-*")}
    seen, merge = {}, build._merge

    def watch(folder, shards, **others):
        seen.update({shard.name: shard.stat().st_mtime_ns for shard in shards})
        merge(folder, shards, **others)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(build, "_merge", watch)
        clte.build_index("es", [reference[0]], home=tmp_path, workers=1, shard_bytes=SHARD_BYTES)
    assert kept.items() < seen.items()
    assert_same(tmp_path, reference)
    assert before.df("agua") == 4
    assert len(list(tmp_path.glob("indexes/es/*/"))) == 1


def test_a_full_disk_keeps_the_old_index_and_the_shards(tmp_path, reference, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    clte.build_index("es", [DUMP], home=tmp_path, vectors=None)
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(build, "write_titles", full)
        clte.build_index("es", [reference[0]], home=tmp_path, workers=1)
    assert clte.WikiIndex("es", tmp_path).documents == 4
    monkeypatch.setattr(build, "write_index", full)
    clte.build_index("es", [reference[0]], home=tmp_path, workers=1)
    assert_same(tmp_path, reference)


def test_a_second_build_is_refused(tmp_path, run):
    with locked(tmp_path / "indexes/es/.lock", "the index"):
        assert "already writing" in run("index", "build", "es", DUMP, "--home", tmp_path, status=2).stderr


def test_dask_with_a_worker_killed(tmp_path, reference, run):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**options) as cluster:
        victim, killed = next(iter(cluster.workers.values())).pid, []

        def kill():
            wait_for_shards(tmp_path)
            os.kill(victim, signal.SIGKILL)
            killed.append(victim)

        threading.Thread(target=kill, daemon=True).start()
        address = cluster.scheduler_address
        clte.build_index("es", [reference[0]], home=tmp_path, scheduler=address, shard_bytes=SHARD_BYTES)
        assert killed
        command = ("classify", PAIRS, "--system", "lexical", "--format", "jsonl", "--home", tmp_path)
        assert json_rows(run(*command, "--scheduler", address).stdout) == json_rows(run(*command).stdout)
    assert_same(tmp_path, reference)
