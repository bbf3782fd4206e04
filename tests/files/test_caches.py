from clte.files.caches import cached_file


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
