"""What `tools/fit_gaps.py` fitted: for each system, two linear models over named columns."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np

from ...classifier.decision import Decision
from ...classifier.odds import expit

WEIGHTS = Path(__file__).with_name("data") / "weights.json"


@cache
def _stored() -> dict[str, dict[str, dict[str, float]]]:
    return json.loads(WEIGHTS.read_bytes())


def weighed(what: Literal["words", "values"], decision: Decision, columns: Mapping[str, Any]) -> np.ndarray:
    """Probabilities. A system without a judge has the weights of `lexical`."""
    weights = _stored()["hybrid" if decision.model.system.is_neural else "lexical"][what]
    return expit(weights["constant"] + np.sum([weights[name] * value for name, value in columns.items()], axis=0))
