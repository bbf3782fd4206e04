from clte.files.caches import cached_file
from clte.language.words import frequency, lemmas


def test_a_cache_is_made_once_and_again_when_it_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setenv("CLTE_CACHE", str(tmp_path))
    made = []

    def read():
        return cached_file("a/b", lambda: made.append(1) or b"content", bytes.decode)

    assert read() == read() == "content" and len(made) == 1
    for damage in (lambda data: data[:-1], lambda data: data.replace(b"con", b"CON"), lambda data: b""):
        (tmp_path / "a/b").write_bytes(damage((tmp_path / "a/b").read_bytes()))
        assert read() == "content"
    assert len(made) == 4


def test_a_languages_first_run_makes_no_tries_and_gives_the_same_answers(tmp_path, monkeypatch):
    def answers():
        forms, bands = lemmas._Dictionary("id"), frequency._table.__wrapped__("id")
        found = [(forms.get(word), word in forms, bands.get(word)) for word in ("membaca", "buku", "xqz", "")]
        return found, len(bands), sorted(path.suffix for path in tmp_path.glob("*/*") if path.suffix != ".needed")

    monkeypatch.setenv("CLTE_CACHE", str(tmp_path))
    first, second = answers(), answers()
    assert first[:2] == second[:2] and first[0][0][:2] == ("baca", True)
    assert (first[2], second[2]) == ([], [".lemmas", ".words"])
