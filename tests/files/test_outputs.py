"""Outputs take their places together, and as the files that they replace were."""

import os
import stat
from pathlib import Path

import pytest
from conftest import write_files

from clte.files import storage
from clte.files.outputs import output_file
from clte.views import console


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def write_all(paths):
    with console.destinations(paths) as files:
        for file in files:
            file.write(b"new")


@pytest.mark.parametrize("replacing", [output_file, storage.replacing])
@pytest.mark.parametrize("bits", [0o600, 0o640, 0o664, 0o755])
def test_a_replaced_file_keeps_its_mode(tmp_path, replacing, bits):
    (target := tmp_path / "out").touch()
    target.chmod(bits)
    os.utime(target, (0, 0))
    with replacing(target) as draft:
        draft.write_text("new")
        assert not mode(draft) & ~bits
    assert (mode(target), contents(tmp_path)) == (bits, {"out": "new"}) and target.stat().st_mtime > 0


def test_a_new_file_has_the_usual_mode(tmp_path):
    (tmp_path / "usual").touch()
    write_all([tmp_path / "new" / ("n" * 250)])
    assert mode(tmp_path / "new" / ("n" * 250)) == mode(tmp_path / "usual")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root gives files away")
def test_a_replaced_file_keeps_its_owner(tmp_path):
    (target := tmp_path / "out").touch()
    os.chown(target, 1234, 4321)
    write_all([target])
    assert (target.stat().st_uid, target.stat().st_gid) == (1234, 4321)


@pytest.mark.parametrize("is_there", [True, False])
def test_a_link_is_written_through(tmp_path, is_there):
    write_files(tmp_path, {"real": "old"} if is_there else {})
    (tmp_path / "link").symlink_to("real")
    write_all([tmp_path / "link"])
    assert (tmp_path / "link").is_symlink() and contents(tmp_path) == {"link": "new", "real": "new"}


def test_a_pipe_stays_one(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_all([pipe, tmp_path / "file"])
    assert os.read(reader, 9) == b"new" and pipe.is_fifo()
    os.close(reader)


@pytest.mark.parametrize("has_links", [True, False])
@pytest.mark.parametrize("step", ["flush", "rename"])
@pytest.mark.parametrize("failing", "abc")
def test_if_one_output_fails_none_appears(tmp_path, monkeypatch, failing, step, has_links):
    def fail(*_):
        raise OSError("failed")

    owner, name = (storage, "flush") if step == "flush" else (Path, "replace")
    real = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda path, *to: (fail if path.match(f".{failing}.*.part") else real)(path, *to))
    if not has_links:
        monkeypatch.setattr(os, "link", fail)
    write_files(tmp_path, {"a": "old a", "c": "old c"})
    with pytest.raises(OSError, match="failed"):
        write_all([tmp_path / name for name in "abc"])
    assert contents(tmp_path) == {"a": "old a", "c": "old c"}
    monkeypatch.setattr(owner, name, real)
    write_all([tmp_path / name for name in "abc"])
    assert contents(tmp_path) == dict.fromkeys("abc", "new")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no device that is always full")
@pytest.mark.parametrize("at", range(3))
def test_if_one_output_cannot_be_closed_none_appears(tmp_path, at):
    write_files(tmp_path, {"a": "old"})
    paths = [tmp_path / "a", tmp_path / "b"]
    with pytest.raises(OSError, match="No space"):
        write_all([*paths[:at], Path("/dev/full"), *paths[at:]])
    assert contents(tmp_path) == {"a": "old"}
