"""The judge's heads: from the encoder's states to each token's class, and to the pair's label.

They treat the two texts alike. The code is written once for NumPy and for torch, which `xp` stands for.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

WORD_CLASSES = COVERED, EXTRA, CONTRADICTED, NEGATED = range(4)
"""The other text says it too; lacks it; says something else in its place; lacks this negation."""
_HIDDEN, _PEAK_SCALE = 1e4, 0.25


class Scores(NamedTuple):
    """Log odds, with a row for each pair."""

    tokens: Any
    labels: Any
    contradiction: Any


def _dense(x: Any, weights: Mapping[str, Any], name: str) -> Any:
    return x @ weights[f"{name}.weight"] + weights[f"{name}.bias"]


def _log_total(x: Any, xp: Any) -> Any:
    most = xp.amax(x, -1)
    return most + xp.log(xp.exp(x - most[..., None]).sum(-1))


def head_scores(weights: Mapping[str, Any], states: Any, sides: Any, xp: Any) -> Scores:
    """`states` are by pair and token, and start with T1's and T2's summaries. `sides` is 1 at each text's tokens."""
    hidden = _dense(states, weights, "token").clip(min=0)
    tokens = _dense(hidden, weights, "classes")
    doubt = (_log_total(tokens[..., 1:], xp) - tokens[..., 0])[:, None, :] + (sides - 1) * _HIDDEN
    peak = _log_total(doubt, xp)[..., None]
    amount = xp.log1p((1 + xp.tanh(doubt / 2)).sum(-1) / 2)[..., None]
    pooled = [xp.exp(doubt - peak) @ hidden, sides @ hidden / (sides.sum(-1)[..., None] + 1), hidden[:, :2]]
    text = xp.concatenate([*pooled, peak * _PEAK_SCALE, amount], -1)
    both = _dense(xp.concatenate([text, text[:, [1, 0]]], -1), weights, "pair").clip(min=0)
    found = _dense(both, weights, "labels")
    more = found[..., 0] + weights["peak"] * peak[..., 0]
    neither = (more + found[..., 1]).sum(-1)
    return Scores(tokens, xp.stack([0 * neither, more[:, 0], more[:, 1], neither], -1), found[..., 2].sum(-1))
