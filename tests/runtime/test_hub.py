import pytest
from conftest import write_files

import clte
from clte.runtime.hub import model_folder

FILES = ["config.json", "tokenizer.json", "model.safetensors.index.json"]
FILES += ["model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"]


def test_a_folder_may_have_an_at_sign(tmp_path):
    write_files(folder := tmp_path / "me@home" / "model", dict.fromkeys(FILES, ""))
    assert model_folder(str(folder), None, "") == folder
    with pytest.raises(clte.UnavailableError, match=r"me@away.*no such folder"):
        model_folder(str(tmp_path / "me@away"), None, "")


@pytest.mark.parametrize("absent", FILES)
def test_a_folder_that_lacks_a_file_is_refused(tmp_path, absent):
    write_files(tmp_path, {name: "" for name in FILES if name != absent})
    with pytest.raises(clte.UnavailableError, match=f"lacks.*{absent.partition('.')[0]}"):
        clte.compare("Hace frío.", "It is cold.", "es-en", nli_model=str(tmp_path))
