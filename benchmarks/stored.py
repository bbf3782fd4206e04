"""Models that an earlier release trained on half of the SemEval pairs: their accuracy on the rest, then and now.

Give its checkout, in a folder named `clte`, and the systems. Commit abafa5b needs `text2num`.
"""

import os
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import harness  # noqa: F401

import numpy as np
from corpora import DATA, FOREIGN

import clte

EARLIER = """
import sys, clte
system, train, test, model = sys.argv[1:]
clte.train([train], system).save(model)
print(clte.evaluate([test], model=model)[0].figures["accuracy"])
"""


def halves(path: Path, folder: Path) -> Iterator[Path]:
    header, *rows = path.read_text("utf-8").splitlines(keepends=True)
    group = header.split().index("group")
    for half in (0, 1):
        own = [row for row in rows if zlib.crc32(row.split("\t")[group].encode()) % 2 == half]
        (found := folder / f"{half}.{path.name}").write_text(header + "".join(own), "utf-8")
        yield found


def then_and_now(checkout: Path, system: str, train: Path, test: Path, model: Path) -> tuple[float, float]:
    options = {"env": os.environ | {"PYTHONPATH": str(checkout.parent)}, "cwd": model.parent}
    then = subprocess.check_output([sys.executable, "-c", EARLIER, system, train, test, model], **options)
    return float(then), clte.evaluate(test, model=model)[0].figures["accuracy"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        for system in sys.argv[2:]:
            files = [DATA / f"pairs/clte.{lang}-en.tsv" for lang in (FOREIGN[:1] if system == "hybrid" else FOREIGN)]
            splits = [[*halves(one, Path(name))][::way] for one in files for way in (1, -1)]
            found = [then_and_now(Path(sys.argv[1]).absolute(), system, *two, Path(name, "model")) for two in splits]
            print("{} on the other halves: {:.3f} then, {:.3f} now".format(system, *np.mean(found, axis=0)), flush=True)
