"""Imports point down the table of ARCHITECTURE.md."""

import ast

import pytest
from conftest import ROOT

LAYERS = ["__init__ cli", "service", "views", "sync", "retrieval", "classifier", "matcher", "indexer", "language"]
LAYERS += ["runtime", "files", "errors"]
LEVELS = {place: level for level, places in enumerate(LAYERS) for place in places.split()}
FOLDERS = [path.parent for path in ROOT.glob("*/__init__.py")]
MODULES = [*ROOT.glob("*.py"), *(path for folder in FOLDERS for path in folder.rglob("*.py"))]


def wrong_imports(parts, source):
    """`parts` are the module's folders and name."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name.partition(".")[0] == "clte")
        elif isinstance(node, ast.ImportFrom) and not node.level:
            if node.module.partition(".")[0] == "clte":
                yield node.module
        elif isinstance(node, ast.ImportFrom) and node.level >= len(parts):
            places = [node.module.partition(".")[0]] if node.module else [alias.name for alias in node.names]
            yield from (place for place in places if LEVELS[place] < LEVELS[parts[0]])


def test_imports_are_relative_and_point_down():
    found = {
        path.relative_to(ROOT).as_posix(): list(
            wrong_imports(path.relative_to(ROOT).with_suffix("").parts, path.read_text("utf-8"))
        )
        for path in MODULES
    }
    assert len(found) > 100 and not {name: wrong for name, wrong in found.items() if wrong}


@pytest.mark.parametrize(
    "source", ["from ...classifier.labels import X", "def f():\n from ... import sync", "import clte.files"]
)
def test_the_check_finds_a_wrong_import(source):
    assert list(wrong_imports(("matcher", "packs", "pack"), source))


def test_every_folder_has_its_place_and_few_modules():
    table = (ROOT / "ARCHITECTURE.md").read_text("utf-8")
    places = sorted((folder.name for folder in FOLDERS), key=LEVELS.__getitem__)
    assert places == sorted(places, key=lambda place: table.index(f"| `{place}/`"))
    assert max(len(list(path.parent.glob("[a-z]*.py"))) for path in MODULES) <= 13
