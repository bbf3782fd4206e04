"""What every later release must keep: stored formats, public names, and a whole wheel."""

import json
import shutil
import subprocess
import sys
import zipfile

import pytest
from conftest import ROOT

import clte
from clte.classifier.systems.registry import SYSTEMS

STORED = ROOT / "tests" / "format-1"


def test_a_stored_index_opens_whole():
    index = clte.WikiIndex("es", STORED)
    assert (index.documents, index.df("ríos"), len(index.windows("agua"))) == (4, 2, 5)
    assert len(index.neighbours("río", 3)) == 3
    assert clte.Searcher("es", "en-es", STORED).search("stone bridges").hits[0].title == "Puente"
    assert clte.Lexicon("es-en", STORED).lookup("Aquisgrana")[0].text == "aachen"


def test_a_stored_lexicon_opens_whole():
    assert clte.Lexicon("en-es", STORED).lookup("boarding pass")[0].text == "tarjeta de embarque"


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_stored_model_opens_whole(system, request):
    if system == "hybrid":
        request.getfixturevalue("neural")
    comparer = clte.Comparer("es-en", model=STORED / "models" / system)
    texts = "El río, que nace en las altas montañas del norte, cruza la ciudad.", "The river crosses the city."
    assert comparer.system == system and comparer.compare(*texts).label == "forward"


def test_an_unknown_format_is_refused_by_name(tmp_path):
    manifest = shutil.copytree(STORED, tmp_path / "home") / "indexes" / "es" / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format_version": 99}))
    with pytest.raises(clte.StorageError, match="format version 99"):
        clte.WikiIndex("es", tmp_path / "home")


def test_the_public_names():
    assert all(getattr(clte, name).__name__ == name for name in clte.__all__)


def test_the_wheel_holds_every_module_and_resource(tmp_path):
    pytest.importorskip("build")
    source = shutil.copytree(
        ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__")
    )
    subprocess.run([sys.executable, "-m", "build", "-w", "-n", "-o", tmp_path, source], check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        held = {name.removeprefix("clte/") for name in wheel.namelist() if name.startswith("clte/")}
    packages = [path.parent for path in source.glob("*/__init__.py")]
    files = [*source.glob("*.py"), source / "py.typed", *(path for one in packages for path in one.rglob("*.*"))]
    assert held == {path.relative_to(source).as_posix() for path in files}
    assert sum(path.stat().st_size for path in (source / "matcher" / "data").iterdir()) < 15e6
