"""The manual's `sh` and `python` blocks run as written."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from conftest import EXAMPLES, ROOT


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", ["comparing", "languages", "indexes", "search", "diff", "checking", "stale", "memory", "gaps"]
)
def test_a_page(page, run, tmp_path, request):
    if page in ("comparing", "diff", "checking", "stale", "memory", "gaps"):
        request.getfixturevalue("neural")
    if page == "search":
        pytest.importorskip("pyterrier")
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    text, home = (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8"), {"CLTE_HOME": str(tmp_path / "home")}
    blocks = re.findall(r"^```(sh|python)\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    assert blocks
    for kind, code in blocks:
        if kind == "python":
            subprocess.run([sys.executable, "-c", code], env=os.environ | home, check=True, capture_output=True)
        for line in code.splitlines() if kind == "sh" else ():
            run(*shlex.split(line)[1:], **home)
