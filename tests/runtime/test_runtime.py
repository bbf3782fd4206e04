import logging

import numpy as np
from boosting import booster, exported

from clte.runtime import progress
from clte.runtime.trees import boosted_scores


def test_exported_trees_equal_scikit_learns():
    rows = np.random.default_rng(0).normal(size=(700, 5)).astype(np.float32)
    model = booster(20, 4).fit(rows, rows[:, 0] * rows[:, 1] > 0.2)
    np.testing.assert_allclose(boosted_scores(exported(model), rows), model.decision_function(rows), atol=1e-4)


def test_progress_in_a_log_file_and_on_a_terminal(monkeypatch, caplog, capsys):
    token = progress.shown.set(True)
    try:
        monkeypatch.setattr(progress, "_SECONDS_BETWEEN_LINES", -1)
        with caplog.at_level(logging.INFO, "clte"):
            assert list(progress.counted("ab", "Reading", " pages")) == ["a", "b"]
        assert caplog.messages == ["Reading: 1 of 2 pages", "Reading: 2 of 2 pages"]
        monkeypatch.setenv("FORCE_COLOR", "1")
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.setattr(progress.sys.stderr, "isatty", lambda: True)
        with progress.progress("[red]Fetching", 5_000_000) as advance:
            advance(2_000_000)
    finally:
        progress.shown.reset(token)
    shown = capsys.readouterr()
    assert "[red]Fetching" in shown.err and "2 of 5 MB" in shown.err and shown.out == ""
