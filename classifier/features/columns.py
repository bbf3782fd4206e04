"""Features by name. A stored model lists the names that it was fitted on, so a name keeps its meaning."""

from collections.abc import Mapping, Sequence

import numpy as np

from ...errors import StorageError

REFIT = "Upgrade clte, or train the model again."
Columns = dict[str, float]
Table = dict[str, np.ndarray]
"""Columns with a value for each of many rows."""


def stacked(rows: Sequence[Columns]) -> Table:
    return dict(zip(rows[0], np.array([[*row.values()] for row in rows], float).T))


def chosen(found: Mapping[str, np.ndarray], names: Sequence[str], kind: type = float) -> np.ndarray:
    """A row for each row of the table, with a model's columns in its order."""
    try:
        return np.array([found[name] for name in names], kind).T
    except KeyError as error:
        raise StorageError(f"The model needs the column {error}, which this clte lacks. {REFIT}") from None
