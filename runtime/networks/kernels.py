"""All that a transformer does between its integer products, in few passes over memory. They leave the GIL free.

Each token is rounded by a step of its own. With one step for all, a few huge activations change a third of the answers.
"""

import numpy as np

from ..compiling import kernel
from .tiles import COLUMNS, ROWS, tile

ZERO = 128
"""The byte that stands for 0."""
F = np.float32
_FAR = 4.5
_NORMAL_SHARE = -0.0013985, 0.0045438, -0.0069668, 0.0103132, -0.0180056, 0.0285434, -0.0403246, 0.0546833, -0.077182
_NORMAL_SHARE += (0.1569051,)
"""Up to `_FAR`, (Φ(x) - 1/2) / x as a polynomial in x², scaled to run from -1 to 1. GELU is then right to 0.0001."""


@kernel
def _round(row: np.ndarray, calming: np.ndarray, out: np.ndarray) -> np.float32:
    """It overwrites the row, and gives the step."""
    bits, most = row.view(np.int32), np.int32(1 << 23)
    for at in range(len(row)):
        row[at] *= calming[at]
    for at in range(len(row)):
        most = max(most, np.int32(bits[at] & 0x7FFFFFFF))  # a float's bits are in the order of its size
    step = max(np.int32(most).view(np.float32), F(1e-12)) / F(127)
    for at in range(len(row)):
        out[at] = np.int32(row[at] * (F(1) / step) + F(ZERO + 0.5))
    return step


@kernel
def rounded(x: np.ndarray, calming: np.ndarray, out: np.ndarray, steps: np.ndarray) -> None:
    row = np.empty(x.shape[1], F)
    for token in range(len(x)):
        for at in range(len(row)):
            row[at] = x[token, at]
        steps[token] = _round(row, calming, out[token])


@kernel
def activated(sums: np.ndarray, scale: np.ndarray, calming: np.ndarray, out: np.ndarray, steps: np.ndarray) -> None:
    """GELU of a product, rounded. `scale` has each output's step and bias."""
    row = np.empty(sums.shape[1], F)
    for token in range(len(sums)):
        step = steps[token]
        for at in range(len(row)):
            x = F(sums[token, at]) * step * scale[0, at] + scale[1, at]
            near = min(max(x, F(-_FAR)), F(_FAR))
            share, square = F(0), near * near * F(2 / _FAR**2) - F(1)
            for factor in _NORMAL_SHARE:
                share = share * square + F(factor)
            row[at] = max(x, F(-_FAR)) * (F(0.5) + near * share)
        steps[token] = _round(row, calming, out[token])


@kernel
def add_and_norm(
    sums: np.ndarray, scale: np.ndarray, steps: np.ndarray, norm: np.ndarray, x: np.ndarray, least: float
) -> None:
    """A product is added to `x`. `norm` has the gains and the biases."""
    for token in range(len(x)):
        row, step, mean, spread = x[token], steps[token], F(0), F(0)
        for at in range(len(row)):
            row[at] += F(sums[token, at]) * step * scale[0, at] + scale[1, at]
            mean += row[at]
        mean /= F(len(row))
        for at in range(len(row)):
            spread += (row[at] - mean) * (row[at] - mean)
        factor = F(1 / np.sqrt(spread / len(row) + least))
        for at in range(len(row)):
            row[at] = (row[at] - mean) * factor * norm[0, at] + norm[1, at]


@kernel
def multiply(a: np.ndarray, b: np.ndarray, c: np.ndarray, depth: int) -> None:
    """`c` is a whole number of tiles."""
    for column in range(0, c.shape[1], COLUMNS):
        for row in range(0, len(c), ROWS):
            tile(a, b, c, row, column, 0, depth)


@kernel
def _bands(buckets: np.ndarray, tall: int) -> np.ndarray:
    """For each `ROWS` queries, and then keys, their least and their greatest distance."""
    found = np.empty((2, tall // ROWS, 2), np.int64)
    for block in range(tall // ROWS if buckets.size else 0):
        for role, own in enumerate((buckets[block * ROWS :][:ROWS, :], buckets[:, block * ROWS :][:, :ROWS])):
            found[role, block, 0], found[role, block, 1] = own.min(), own.max()
    return found


@kernel
def _add_distances(
    roles: np.ndarray, tables: np.ndarray, bands: np.ndarray, buckets: np.ndarray, apart: np.ndarray, scores: np.ndarray
) -> None:
    """Each query against its keys' distances, and each key against its queries'. `apart` is room for those products."""
    first = bands[0, :, 0].min() // COLUMNS * COLUMNS
    for role in range(2):
        rows, table, products = roles[role], tables[role], apart[role]
        for column in range(0, products.shape[1], COLUMNS):
            for block in range(bands.shape[1]):
                if bands[role, block, 0] - COLUMNS < first + column <= bands[role, block, 1]:
                    tile(rows, table, products, block * ROWS, column, first, len(table))
    for query in range(len(buckets)):
        for key in range(len(buckets)):
            at = np.uint64(buckets[query, key] - first)
            scores[query, key] += apart[0, query, at] + apart[1, key, at]


@kernel
def _exponentials(scores: np.ndarray) -> None:
    """Of numbers up to 0, as the 64th power of a short series."""
    for at in range(len(scores)):
        x = max(scores[at], F(-30)) * F(1 / 64)
        y = F(1) + x * (F(1) + x * (F(1 / 2) + x * (F(1 / 6) + x * (F(1 / 24) + x * F(1 / 120)))))
        for _ in range(6):
            y *= y
        scores[at] = y


@kernel
def attend(
    sums: np.ndarray, scale: np.ndarray, steps: np.ndarray, tables: np.ndarray, buckets: np.ndarray, out: np.ndarray
) -> None:
    """Attention within one sequence, from the product that makes its queries, keys and values.

    `tables` have, by head, each distance as a key and as a query. `buckets` has each two tokens' distance, or is empty.
    """
    (size, whole), (heads, _, width, _) = out.shape, tables.shape
    tall, wide = -(-size // ROWS) * ROWS, -(-size // COLUMNS) * COLUMNS
    span = (buckets.max() // COLUMNS - buckets.min() // COLUMNS + 1) * COLUMNS if buckets.size else 0
    roles, keys, mixed = np.zeros((3, tall, width), F), np.zeros((width, wide), F), np.empty((tall, width), F)
    scores, bands = np.empty((tall, wide), F), _bands(buckets, tall)
    apart = np.empty((2, tall, span + COLUMNS // 2), F)  # rows of an even length would crowd one place of the cache
    for head in range(heads):
        for role in range(3):
            start = role * whole + head * width
            by, bias = scale[0, start : start + width], scale[1, start : start + width]
            for token in range(size):
                given, own, step = sums[token, start : start + width], roles[role, token], steps[token]
                for at in range(width):
                    own[at] = F(given[at]) * step * by[at] + bias[at]
        for token in range(size):
            for at in range(width):
                keys[at, token] = roles[1, token, at]
        multiply(roles[0], keys, scores, width)
        if span:
            _add_distances(roles, tables[head], bands, buckets, apart, scores)
        for token in range(size):
            row, most = scores[token], F(-1e30)
            for other in range(size):
                most = max(most, row[other])
            for other in range(wide):
                row[other] = row[other] - most if other < size else F(-30)
        _exponentials(scores.reshape(-1)[: size * wide])
        multiply(scores, roles[2], mixed, size)
        for token in range(size):
            total, own = F(0), out[token, head * width : (head + 1) * width]
            for other in range(wide):
                total += scores[token, other]
            for at in range(width):
                own[at] = mixed[token, at] * (F(1) / total)
