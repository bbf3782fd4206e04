from pathlib import Path

from numba import config

from clte.runtime.compiling import kernel


def doubled(number):
    return 2 * number


def test_a_kernel_is_not_kept_beside_its_source(monkeypatch):
    monkeypatch.setattr(config, "CACHE_DIR", "")
    compiled = kernel(doubled)
    assert compiled(21) == 42 and config.CACHE_DIR == ""
    assert not Path(compiled.stats.cache_path).is_relative_to(Path(__file__).parent)
