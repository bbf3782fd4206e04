"""Each row of the shared cases' `files.tsv`, as a command in its folder."""

import csv
import shlex
import shutil

import pytest
from conftest import CASES


def rows():
    if not CASES.is_dir():
        return [pytest.param(None, marks=pytest.mark.skip("the shared cases are not here"))]
    with open(CASES / "files.tsv", encoding="utf-8") as file:
        found = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [pytest.param(row, id=row["folder"], marks=pytest.mark.slow if needs_judge(row) else ()) for row in found]


def needs_judge(row):
    return "--system" not in row["arguments"] and not row["arguments"].startswith("index")


@pytest.mark.parametrize("row", rows())
def test_the_shared_cases(row, run, tmp_path, request):
    if needs_judge(row):
        request.getfixturevalue("neural")
    shutil.copytree(CASES / row["folder"], tmp_path, dirs_exist_ok=True, copy_function=shutil.copyfile)
    *before, last = map(shlex.split, row["arguments"].split(" && "))
    for arguments in before:
        run(*arguments, CLTE_HOME=str(tmp_path / "home"))
    done = run(*last, status=int(row["status"]), CLTE_HOME=str(tmp_path / "home"))
    assert (row["output_holds"] or "") in done.stdout + done.stderr
