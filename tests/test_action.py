"""The GitHub action's script, around a program that prints its arguments."""

import json
import os
import subprocess
import sys

import pytest
import yaml
from conftest import ROOT
from repositories import Site, new_site

STEPS = yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))["runs"]["steps"]


def run_step(folder, arguments):
    program = folder / "the program"
    program.write_text(f"#!{sys.executable}\nimport json, sys\nprint(json.dumps(sys.argv[1:]))\nsys.exit(1)")
    program.chmod(0o755)
    given = {"ARGUMENTS": arguments, "GITHUB_STEP_SUMMARY": "summary", "CLTE": str(program), "PYTHON": sys.executable}
    (step,) = (one for one in STEPS if one.get("id") == "check")
    assert {"ARGUMENTS", "CLTE", "PYTHON"} <= step["env"].keys() and "${{" not in step["run"]
    command = ["bash", "-eo", "pipefail", "-c", step["run"]]
    return subprocess.run(command, cwd=folder, env=os.environ | given, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", []),
        ("a.po\r\nb.po \\\n  --allow 1\n\n", ["a.po", "b.po", "--allow", "1"]),
        ("\"my docs/l'eau.po\" 'b c.po' C#.po", ["my docs/l'eau.po", "b c.po", "C#.po"]),
        ("* ~ $HOME '$(touch x)' `id` ; >x", ["*", "~", "$HOME", "$(touch x)", "`id`", ";", ">x"]),
    ],
)
def test_arguments_are_split_and_not_evaluated(tmp_path, arguments, words):
    done = run_step(tmp_path, arguments)
    assert (done.returncode, json.loads(done.stdout)) == (1, ["check", *words, "--format", "github"])
    assert json.loads((tmp_path / "summary").read_text()) == ["check", *words, "--format", "markdown"]


def test_an_open_quotation_fails_the_step(tmp_path):
    done = run_step(tmp_path, "l'eau.po")
    assert (done.returncode, done.stdout) == (2, "") and "No closing quotation" in done.stderr


def test_the_cache_is_saved_after_a_failed_check():
    restore, save = (one for one in STEPS if one.get("uses", "").startswith("actions/cache"))
    assert save is STEPS[-1] and save["uses"].startswith("actions/cache/save@") and save["if"].startswith("always()")
    assert save["with"]["path"] == restore["with"]["path"] and f"steps.{restore['id']}.outputs" in save["with"]["key"]


def test_a_pull_requests_shallow_checkout_gets_its_history_and_its_base(tmp_path):
    site = new_site(tmp_path / "site")
    site.git("switch", "--detach")
    site.git("update-ref", "refs/pull/1/merge", site.commit())
    (tmp_path / "runner").mkdir()
    runner, (step,) = Site(tmp_path / "runner"), (one for one in STEPS if one.get("id") == "history")
    runner.git("init")
    runner.git("remote", "add", "origin", site.folder.as_uri())
    runner.git("fetch", "--depth=1", "origin", "refs/pull/1/merge")
    runner.git("checkout", "FETCH_HEAD")
    for folder in (runner.folder, runner.folder, tmp_path):  # shallow, whole, and no checkout
        done = subprocess.run(["bash", "-eo", "pipefail", "-c", step["run"]], cwd=folder, capture_output=True)
        assert (done.returncode, done.stdout) == (0, b"")
    assert runner.git("rev-parse", "HEAD~", "origin/main").split() == [site.git("rev-parse", "main")] * 2
