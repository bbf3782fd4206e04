"""Random indexing: a word's vector is the weighted sum of the sparse signatures of its contexts.

The contexts are read from the Lucene index and kept on disk as word numbers. Words are then summed a
block at a time, so memory depends on a setting and not on the corpus.
"""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import numpy as np
from scipy import sparse

from ..runtime.progress import progress
from .reader import CONTENTS, LuceneReader
from .vectors import VectorSettings, write_vectors

_OTHER, _BOUNDARY = -1, -2  # in the stream: a word outside the vocabulary; the edge of a document
_CHUNK = 500_000  # words of the stream held at once
_CONTEXT_WORDS = 100_000
_AXES_FROM = 20_000  # the commonest words, whose sums give the principal axes
_BLOCK_WORDS = 5000  # more would take memory and save little time
_BYTES_PER_COUNT = 48  # at the peak, while two tables of counts are added
# Chosen on the English figure of benchmarks/vectors.py.
_SMOOTHING = 0.75  # the power of a context's count, or rare contexts would dominate
_WHITENING = -0.25  # the power of an axis's spread, or the first few axes would decide every cosine
_COMMON = 1e-4  # the share of the corpus from which a word is thinned out
_SHIFT = 1.4  # the log of how much likelier than chance a context must be to count


def signatures(names: Iterable[str], settings: VectorSettings) -> sparse.csr_array:
    """For each name a row with a few elements of +1 or -1, which depend on the name alone."""
    digests = b"".join(hashlib.shake_128(name.encode()).digest(4 * settings.nonzeros) for name in names)
    draws = np.frombuffer(digests, "<u4")
    signs = np.where(draws & 1, np.float32(1), np.float32(-1))
    starts = np.arange(0, len(draws) + 1, settings.nonzeros)
    columns = ((draws >> 1) % settings.signature_size).astype(np.int32)
    return sparse.csr_array((signs, columns, starts), shape=(len(starts) - 1, settings.signature_size))


def _documents(reader: LuceneReader, task: str) -> Iterator[list[str]]:
    with progress(task, reader.size, " documents") as advance:
        for text in reader.stored(range(reader.size), CONTENTS):
            yield text.split()
            advance(1)


def _vocabulary(reader: LuceneReader, settings: VectorSettings) -> tuple[list[str], np.ndarray]:
    """The commonest words and their counts. The rarest are forgotten whenever too many have been seen."""
    counts: Counter[str] = Counter()
    for words in _documents(reader, "Counting words"):
        counts.update(words)
        if len(counts) > 4 * settings.vocabulary + 100_000:
            counts = Counter(dict(counts.most_common(2 * settings.vocabulary)))
    least = 5 if counts.total() > 1_000_000 else 2
    kept = sorted((-count, word) for word, count in counts.items() if count >= least and word[0].isalpha())
    kept = kept[: settings.vocabulary]
    return [word for _, word in kept], np.array([-count for count, _ in kept], np.float64)


@dataclass(frozen=True)
class _Stream:
    """The corpus as word numbers. Very common words are thinned out, as in word2vec, with a fixed seed."""

    file: IO[bytes]
    counts: np.ndarray
    sizes: list[int]

    @classmethod
    def write(cls, file: IO[bytes], reader: LuceneReader, words: list[str], counts: np.ndarray, gap: int) -> "_Stream":
        numbers = {word: number for number, word in enumerate(words)}
        chance = np.minimum(1, np.sqrt(max(500, counts.sum() * _COMMON) / counts))
        random, edge = np.random.default_rng(0), np.full(gap, _BOUNDARY, np.int32)
        sizes, size = [], file.write(edge.tobytes())
        for document in _documents(reader, "Reading contexts"):
            if size > 4 * _CHUNK:
                sizes.append(size)
                size = file.write(edge.tobytes())
            found = np.fromiter(map(numbers.get, document, repeat(_OTHER)), np.int32, len(document))
            found = found[(found < 0) | (random.random(len(found)) < chance[found])]
            size += file.write(found.tobytes() + edge.tobytes())
        return cls(file, counts * chance, [*sizes, size])

    def chunks(self) -> Iterator[np.ndarray]:
        """Runs of whole documents, with a boundary before the first and after each."""
        self.file.seek(0)
        return (np.frombuffer(self.file.read(size), np.int32) for size in self.sizes)


def _window_counts(chunk: np.ndarray, block: range, width: int, window: int) -> sparse.csr_array:
    """How often each context word stands near each word of the block; the nearer, the more it counts."""
    places = np.flatnonzero((chunk >= block.start) & (chunk < block.stop))
    rows, keys = (chunk[places].astype(np.int64) - block.start) * width, []
    for offset in (*range(-window, 0), *range(1, window + 1)):
        near = chunk[places + offset]
        keys.append(((rows + near) << 8 | window + 1 - abs(offset))[(near >= 0) & (near < width)])
    ordered = np.sort(np.concatenate(keys))  # one sort of packed keys is several times faster than SciPy's
    cells = ordered >> 8
    firsts = np.flatnonzero(np.diff(cells, prepend=-1))
    weights = np.add.reduceat((ordered & 255).astype(np.float32), firsts) if len(firsts) else np.zeros(0, np.float32)
    starts = np.searchsorted(cells[firsts], np.arange(len(block) + 1) * width).astype(np.int32)
    return sparse.csr_array((weights, (cells[firsts] % width).astype(np.int32), starts), shape=(len(block), width))


def _window_sums(stream: _Stream, words: list[str], settings: VectorSettings) -> Callable[[range], np.ndarray]:
    """Signatures of nearby words, weighted by positive pointwise mutual information."""
    marks = signatures(words[:_CONTEXT_WORDS], settings)
    expected = stream.counts[:_CONTEXT_WORDS] ** _SMOOTHING
    expected = (expected / expected.sum()).astype(np.float32)
    shift = _SHIFT * min(1, len(words) / 5000)  # in a tiny vocabulary no context can be much likelier than chance

    def sums(block: range) -> np.ndarray:
        counts = sparse.csr_array((len(block), len(expected)), dtype=np.float32)
        for chunk in stream.chunks():
            counts += _window_counts(chunk, block, len(expected), settings.window)
        totals = np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
        counts.data = np.maximum(0, np.log(counts.data / totals / expected[counts.indices]) - shift)
        counts.eliminate_zeros()
        return sparse.csr_array(counts @ marks).toarray()

    return sums


def _document_sums(stream: _Stream, reader: LuceneReader, settings: VectorSettings) -> Callable[[range], np.ndarray]:
    """Signatures of the documents that hold the word, weighted by log(1 + its count there)."""
    marks = signatures(reader.stored(range(reader.size), "id"), settings)

    def sums(block: range) -> np.ndarray:
        total, first = np.zeros((len(block), settings.signature_size), np.float32), 0
        for chunk in stream.chunks():
            documents = np.cumsum(chunk == _BOUNDARY) // settings.window - 1
            inside = (chunk >= block.start) & (chunk < block.stop)
            cells = (chunk[inside] - block.start, documents[inside])
            counts = sparse.csr_array((np.ones(inside.sum(), np.float32), cells), shape=(len(block), documents[-1]))
            counts.data = np.log1p(counts.data)
            total += (counts @ marks[first : first + documents[-1]]).toarray()
            first += documents[-1]
        return total

    return sums


def _blocks(counts: np.ndarray, settings: VectorSettings, memory: int) -> Iterator[range]:
    """Runs of words whose counts and sums fit in `memory` bytes."""
    contexts = np.minimum(counts * 2 * settings.window, min(len(counts), _CONTEXT_WORDS))
    needs = np.cumsum(np.maximum(contexts * _BYTES_PER_COUNT + settings.signature_size * 16, memory / _BLOCK_WORDS))
    edges = np.flatnonzero(np.diff(needs // memory, prepend=-1)).tolist()
    return map(range, edges, [*edges[1:], len(counts)])


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-6)


def _projected(sums: IO[bytes], size: int, settings: VectorSettings) -> Iterator[np.ndarray]:
    """The sums on their principal axes, which drops the signatures' noise and most of their size."""
    from scipy.linalg import eigh

    width = settings.signature_size

    def batches(stop: int) -> Iterator[np.ndarray]:
        sums.seek(0)
        for start in range(0, stop, 4000):
            data = sums.read(min(4000, stop - start) * width * 4)
            yield np.frombuffer(data, np.float32).reshape(-1, width)

    sample = min(size, _AXES_FROM)
    mean = sum((rows.sum(axis=0) for rows in batches(sample)), np.zeros(width, np.float32)) / sample
    scatter = sum((rows.T @ rows for rows in batches(sample)), np.zeros((width, width), np.float32))
    spread, axes = eigh(
        scatter / sample - np.outer(mean, mean), subset_by_index=(width - settings.dimensions, width - 1)
    )
    axes *= np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(settings.dimensions)])
    axes *= np.maximum(spread, 1e-4) ** _WHITENING
    return (_unit((rows - mean) @ axes) * rows.any(axis=1, keepdims=True) for rows in batches(size))


def build_vectors(reader: LuceneReader, folder: Path, settings: VectorSettings, memory_mb: int) -> int:
    """Write the vectors of an index's words into `folder`, and return their number."""
    words, counts = _vocabulary(reader, settings)
    if not words:
        return 0
    with TemporaryFile(dir=folder) as stream_file, TemporaryFile(dir=folder) as sums_file:
        stream = _Stream.write(stream_file, reader, words, counts, settings.window)
        if settings.contexts == "windows":
            sums = _window_sums(stream, words, settings)
        else:
            sums = _document_sums(stream, reader, settings)
        with progress("Summing signatures", len(words), " words") as advance:
            for block in _blocks(stream.counts, settings, memory_mb * 2**20 // 2):
                sums_file.write(_unit(sums(block)).astype(np.float32).tobytes())
                advance(len(block))
        write_vectors(folder, words, _projected(sums_file, len(words), settings), settings.dimensions)
    return len(words)
