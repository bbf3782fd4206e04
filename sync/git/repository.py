"""The one place that runs git. A run starts a few processes, however many files it asks about, and writes nothing."""

import os
import re
import subprocess
import weakref
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from ...errors import InputError

DEEPEN = "Run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`."
_RAW = "--raw", "-z", "--no-abbrev", "--find-renames", "-l0"
_OF_A_HOOK = "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX"
_ENVIRONMENT = {"LC_ALL": "C", "GIT_LITERAL_PATHSPECS": "1", "GIT_OPTIONAL_LOCKS": "0", "GIT_TERMINAL_PROMPT": "0"}
_NO_NAME = re.compile(r"^$|^:|[\0\r\n]")  # `:/text` would search the commits' messages


class NoRepository(InputError):
    """The folder is in no checkout, or git is not installed."""


class Blob(NamedTuple):
    """A file's version: its path from the repository's root, and git's id of its content."""

    path: str
    id: str


class Change(NamedTuple):
    """A file that a commit left as `new`. `old` has what each parent had of it, and so is empty for a new file."""

    commit: str
    new: Blob
    old: tuple[Blob, ...]
    is_removal: bool


def _environment() -> dict[str, str]:
    own = {name: value for name, value in os.environ.items() if not name.endswith("_PATHSPECS")}
    return {name: value for name, value in own.items() if name not in _OF_A_HOOK} | _ENVIRONMENT


def _refusal(folder: Path, said: str) -> InputError:
    if "not a git repository (or any" in said or "must be run in a work tree" in said:
        return NoRepository(f"{folder.absolute()} is in no git checkout.")
    if found := re.search(r"git config --global --add safe\.directory .*", said):
        return InputError(f"git does not trust this checkout, as another user owns it. If you do, run `{found[0]}`.")
    return InputError(f"git failed: {said.strip().splitlines()[-1] if said.strip() else 'it gave no reason'}")


def _git(folder: Path, *words: str, given: str = "", may_fail: bool = False) -> str:
    try:
        done = subprocess.run(
            ["git", *words], input=os.fsencode(given), capture_output=True, cwd=folder, env=_environment()
        )
    except FileNotFoundError as error:
        raise NoRepository("git is not installed.") from error
    if done.returncode and not may_fail:
        raise _refusal(folder, os.fsdecode(done.stderr))
    return os.fsdecode(done.stdout)


def _changes(raw: str) -> Iterator[Change]:
    """Of git's raw format. A record has a colon for each parent, their modes and ids, and then the paths."""
    fields, commit = iter(raw.split("\0")), ""
    for field in fields:
        if not field.startswith(":"):
            commit = field or commit
            continue
        parents, (*values, status) = field.count(":"), field.split()
        *old, new = values[parents + 1 :]
        paths = [next(fields) for _ in range(parents + 1 if parents > 1 or status[0] in "RC" else 1)]
        before = tuple(Blob(path, one) for path, one in zip(paths, old) if one.strip("0"))
        yield Change(commit, Blob(paths[-1], new), before, not values[parents].strip("0"))


class Repository:
    """The checkout that a folder is in. Users' names of commits go to git's input, and so are never options."""

    def __init__(self, folder: Path) -> None:
        answer = _git(folder, "rev-parse", "--is-shallow-repository", "--show-toplevel")
        shallow, _, root = answer.removesuffix("\n").partition("\n")
        self.root, self.is_shallow = Path(os.path.realpath(root)), shallow == "true"
        self._folder, self._names = cache(self._path_of), cache(self._name)

    def _path_of(self, path: str) -> str | None:
        real = Path(os.path.realpath(path))
        return real.relative_to(self.root).as_posix() if real.is_relative_to(self.root) else None

    def name(self, path: str | Path) -> str | None:
        """A file's path as git spells it, with links followed. One outside the checkout has none."""
        return self._names(str(path))

    def _name(self, path: str) -> str | None:
        folder, own = os.path.split(path)
        if os.path.islink(path) or own in ("", ".", ".."):
            return self._path_of(path)
        return (found := self._folder(folder)) and f"{found}/{own}".removeprefix("./")

    @cached_property
    def _reader(self) -> subprocess.Popen[bytes]:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen(["git", "cat-file", "--batch"], cwd=self.root, env=_environment(), **pipes)  # pyright: ignore
        weakref.finalize(self, process.communicate)
        return process

    def _object(self, name: str, kind: bytes) -> tuple[str, bytes] | None:
        """Its id and its content."""
        if _NO_NAME.search(name):
            return None
        asked, answers = self._reader.stdin, self._reader.stdout
        assert asked and answers
        asked.write(os.fsencode(name) + b"\n")
        asked.flush()
        if not (header := answers.readline().split()):  # git has ended, as on `@{upstream}` where there is none
            del self._reader
        if not header or not header[-1].isdigit():
            return None
        content = answers.read(int(header[-1]) + 1)[:-1]
        return (header[0].decode(), content) if header[1] == kind else None

    def commit(self, name: str) -> str | None:
        """The id of the commit that a branch, a tag or the start of an id names."""
        return (found := self._object(name and f"{name}^{{commit}}", b"commit")) and found[0]

    def content(self, blob: Blob) -> bytes:
        if not (found := self._object(blob.id, b"blob")):
            raise InputError(f"git cannot read an earlier version of {blob.path}. Run `git fetch`, or `git fsck`.")
        return found[1]

    def blob_at(self, commit: str, path: str) -> Blob | None:
        return (found := self._object(f"{commit}:{path}", b"blob")) and Blob(path, found[0])

    def fork_point(self, commit: str) -> str | None:
        """The last commit that both it and the checkout descend from."""
        return _git(self.root, "merge-base", commit, "HEAD", may_fail=True).strip() or None

    def files(self, commit: str, folders: Sequence[str]) -> dict[str, Blob]:
        rows = _git(self.root, "ls-tree", "-r", "-z", commit, "--", *folders).split("\0")[:-1]
        return {path: Blob(path, about.split()[2]) for about, _, path in (row.partition("\t") for row in rows)}

    def tracked(self) -> list[str]:
        return _git(self.root, "ls-files", "-z").split("\0")[:-1]

    def untracked(self) -> list[str]:
        """Without the files that git ignores."""
        return _git(self.root, "ls-files", "-z", "--others", "--exclude-standard").split("\0")[:-1]

    def changed_since(self, commit: str) -> list[Change]:
        """The tracked files that are not as they were then, whether that is committed, staged or neither."""
        words = "-c", "diff.autoRefreshIndex=true", "diff", *_RAW, "--no-ext-diff", "--ignore-submodules"
        return list(_changes(_git(self.root, *words, commit, "--")))

    def log(self, folders: Sequence[str], since: str | None) -> list[Change]:
        """All the changes of the commits that touched these folders. None comes after an ancestor's."""
        commits = _git(self.root, "rev-list", "--topo-order", f"{since}..HEAD" if since else "HEAD", "--", *folders)
        words = "diff-tree", "--stdin", "-r", "--root", "-c", "--combined-all-paths", *_RAW
        return list(_changes(_git(self.root, *words, given=commits)))

    def boundary(self) -> set[str]:
        """The commits at which a shallow clone's history is cut off."""
        return set(_git(self.root, "rev-list", "--max-parents=0", "HEAD").split()) if self.is_shallow else set()
