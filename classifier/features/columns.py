"""Features by name. A stored model lists the names that it was fitted on, so a name keeps its meaning."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

import numpy as np

from ...errors import StorageError

Value = TypeVar("Value")
Columns = dict[str, float]
Table = dict[str, np.ndarray]
"""Columns with a value for each of many rows."""


def stacked(rows: Sequence[Columns]) -> Table:
    return dict(zip(rows[0], np.array([[*row.values()] for row in rows], float).T))


def chosen(found: Mapping[str, Value], names: Sequence[str]) -> list[Value]:
    """The values of a model's columns, in its order."""
    try:
        return [found[name] for name in names]
    except KeyError as error:
        raise StorageError(f"The model needs the column {error}, which this clte lacks. Upgrade clte.") from None


def by_side(block: str, first: Mapping[str, Value], second: Mapping[str, Value]) -> dict[str, Value]:
    """T1's columns and then T2's. They are alike, so that swapping the texts swaps the halves."""
    sides = (f"{block}.t1.", first), (f"{block}.t2.", second)
    return {prefix + name: value for prefix, columns in sides for name, value in columns.items()}
