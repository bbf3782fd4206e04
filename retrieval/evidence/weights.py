"""What `tools/fit_gaps.py` fitted: linear models over named columns."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np

from ...classifier.odds import expit

WEIGHTS = Path(__file__).with_name("data") / "weights.json"


@cache
def _stored() -> dict[str, dict[str, float]]:
    return json.loads(WEIGHTS.read_bytes())


def weighed(what: Literal["values", "lexical", "hybrid"], columns: Mapping[str, Any]) -> np.ndarray:
    """The probability that two values are in conflict; or by a system's columns, that each word is new."""
    weights = _stored()[what]
    return expit(weights["constant"] + np.sum([weights[name] * value for name, value in columns.items()], axis=0))
