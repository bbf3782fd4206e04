import pytest

import clte
from clte.classifier.labels import BACKWARD, FORWARD
from clte.sync import differ

SOURCE, SHORTER = "The old museum opens early on market days.", "El museo abre temprano."


@pytest.mark.parametrize(("ending", "form", "in_catalogue"), [("md", "{}", False), ("json", '{{"a": "{}"}}', True)])
@pytest.mark.parametrize(("way", "label"), [(1, FORWARD), (-1, BACKWARD)])
def test_the_default_goes_by_the_label_and_the_kind_of_file(
    tmp_path, monkeypatch, ending, form, in_catalogue, way, label
):
    files = [tmp_path / f"{lang}.{ending}" for lang in ("en", "es")]
    for file, text in zip(files, (SOURCE, SHORTER)):
        file.write_text(form.format(text))
    monkeypatch.setattr(differ, "default_threshold", lambda _, *case: float(case != (label, in_catalogue)))
    options = {"langs": "-".join(("en", "es")[::way]), "system": "lexical", "cache": False}
    assert [len(one.differences) for one in clte.diff(*files[::way], **options)] == [1]
    assert [len(one.differences) for one in clte.diff(*files[::way], threshold=1, **options)] == [0]
