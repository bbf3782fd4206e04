"""The space of meanings that all packs share, and the small models that read it. `tools/fit_space.py` fits them."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from ...files.archives import Arrays, load_archive, part

SPACE = Path(__file__).parents[1] / "data" / "space.npz"
SPACE_VERSION = 1
"""Recorded in each pack. Its codes mean nothing in another space, so a new one must keep this one's centres."""
TAGS = "NOUN PROPN VERB ADJ ADV NUM PRON DET ADP CCONJ SCONJ PART AUX".split()
_COMMON, _COMMONEST = 4.5, 7  # the Zipf frequencies between which a word's own says something of its tag


def unit(rows: np.ndarray) -> np.ndarray:
    """Each row at length 1, unless it is all zeros."""
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), np.float32(1e-6))


def _network(layers: Arrays, rows: np.ndarray) -> np.ndarray:
    hidden = np.maximum(rows @ layers["inner"].astype(np.float32) + layers["inner_bias"], 0)
    return hidden @ layers["outer"].astype(np.float32) + layers["outer_bias"]


def tag_features(meanings: np.ndarray, zipfs: np.ndarray) -> np.ndarray:
    return np.column_stack([meanings, (zipfs.clip(_COMMON, _COMMONEST) - _COMMON) / 4]).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Space:
    arrays: Arrays

    @cached_property
    def _centres(self) -> np.ndarray:
        return self.arrays["centres"].astype(np.float32)

    def project(self, encoded: np.ndarray, centre: np.ndarray) -> np.ndarray:
        """The meanings of the encoder's vectors. `centre` is their language's mean, which says nothing of a word."""
        rows, layers = unit(encoded.astype(np.float32) - centre), part(self.arrays, "projection")
        return unit(rows @ layers["straight"].astype(np.float32) + _network(layers, rows))

    def codes(self, meanings: np.ndarray) -> np.ndarray:
        """For each slice of the dimensions, the number of the nearest of its 256 centres."""
        slices = zip(np.split(meanings, len(self._centres), axis=1), self._centres)
        found = [(rows @ centres.T - (centres**2).sum(axis=1) / 2).argmax(axis=1) for rows, centres in slices]
        return np.column_stack(found).astype(np.uint8)

    def decode(self, codes: np.ndarray) -> np.ndarray:
        """The inverse of `codes`, nearly."""
        slices, _, width = self._centres.shape
        return self._centres[np.arange(slices), codes].reshape(len(codes), slices * width)

    def tags(self, meanings: np.ndarray, zipfs: np.ndarray) -> np.ndarray:
        """Each word's usual part of speech, as its number in `TAGS`."""
        return _network(part(self.arrays, "tags"), tag_features(meanings, zipfs)).argmax(axis=1).astype(np.uint8)


@cache
def shared_space() -> Space:
    return Space(load_archive(SPACE, "space")[1])
