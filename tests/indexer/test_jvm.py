import pytest
from conftest import DOCUMENTS, python


@pytest.mark.parametrize("first", ["prepare_java", "start_java"])
def test_pyserini_can_be_imported_later_and_java_home_is_left_alone(first, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", "theirs")
    code = f"""import os, clte
clte.{first}()
before = os.environ["JAVA_HOME"]
from pyserini.pyclass import autoclass
print(before, os.environ["JAVA_HOME"], autoclass("io.anserini.index.Constants").ID)"""
    assert python(code) == "theirs theirs id\n"


def test_a_home_that_is_not_ascii_in_the_c_locale(run, tmp_path):
    environment = {"LC_ALL": "C", "CLTE_HOME": str(tmp_path / "José 文書")}
    run("index", "build", "en", DOCUMENTS, "--no-vectors", **environment)
    assert "bees" in run("search", "miel", "--index", "en", "--langs", "es-en", **environment).stdout
