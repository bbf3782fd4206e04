"""Random indexing: a word's vector is the weighted sum of the sparse signatures of its contexts.

The contexts are read from the Lucene index and kept on disk as word numbers. Those of a block of words are then
gathered and summed, so memory depends on a setting and not on the corpus.
"""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, repeat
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
_BATCH, _AT_ONCE = 4000, 400_000  # the words, and their occurrences, that are summed together
_BYTES_PER_CONTEXT = 10  # at the peak, while a block's are put in order
_ENOUGH = 30_000  # occurrences of a word that are summed, so that a larger corpus needs no more blocks
_GOLDEN = (5**0.5 - 1) / 2  # its multiples spread evenly, so they draw a sample that needs no state
Summing = Callable[[np.ndarray, np.ndarray, int], np.ndarray]
"""From occurrences of so many words, by their rows and with their contexts, to the words' sums."""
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


def _gathered(stream: _Stream, block: range, settings: VectorSettings) -> tuple[np.ndarray, np.ndarray]:
    """The occurrences of a block's words. Each has a row of the words around it, or of its document's number."""
    offsets = np.array([*range(-settings.window, 0), *range(1, settings.window + 1)])
    shares, words, contexts, before = _ENOUGH / stream.counts, [], [], 0
    for chunk in stream.chunks():
        places = np.flatnonzero((chunk >= block.start) & (chunk < block.stop))
        places = places[(places + before) * _GOLDEN % 1 < shares[chunk[places]]]
        edges = np.flatnonzero(chunk == _BOUNDARY)
        words.append(chunk[places])
        if settings.contexts == "windows":
            contexts.append(chunk[places[:, None] + offsets])
        else:
            contexts.append((before + edges.searchsorted(places) // settings.window - 1).astype(np.int32)[:, None])
        before += len(edges) // settings.window - 1
    return np.concatenate(words), np.concatenate(contexts)


def _counted(rows: np.ndarray, contexts: np.ndarray, weights: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    """Each context's weight beside each word. One sort of packed keys is several times faster than SciPy's."""
    keys = ((rows.astype(np.int64)[:, None] * shape[1] + contexts) << 8 | weights)[
        (contexts >= 0) & (contexts < shape[1])
    ]
    keys.sort()
    cells = keys >> 8
    firsts = np.flatnonzero(np.diff(cells, prepend=-1))
    sums = np.add.reduceat((keys & 255).astype(np.float32), firsts) if len(firsts) else np.zeros(0, np.float32)
    starts = np.searchsorted(cells[firsts], np.arange(shape[0] + 1) * shape[1]).astype(np.int32)
    return sparse.csr_array((sums, (cells[firsts] % shape[1]).astype(np.int32), starts), shape=shape)


def _window_sums(stream: _Stream, words: list[str], settings: VectorSettings) -> Summing:
    """Signatures of nearby words, the nearer the more, weighted by positive pointwise mutual information."""
    marks = signatures(words[:_CONTEXT_WORDS], settings)
    expected = stream.counts[:_CONTEXT_WORDS] ** _SMOOTHING
    expected = (expected / expected.sum()).astype(np.float32)
    shift = _SHIFT * min(1, len(words) / 5000)  # in a tiny vocabulary no context can be much likelier than chance
    nearness = np.array([*range(1, settings.window + 1), *range(settings.window, 0, -1)])

    def sums(rows: np.ndarray, contexts: np.ndarray, size: int) -> np.ndarray:
        counts = _counted(rows, contexts, nearness, (size, len(expected)))
        totals = np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
        counts.data = np.maximum(0, np.log(counts.data / totals / expected[counts.indices]) - shift)
        counts.eliminate_zeros()
        return sparse.csr_array(counts @ marks).toarray()

    return sums


def _document_sums(reader: LuceneReader, settings: VectorSettings) -> Summing:
    """Signatures of the documents that hold the word, weighted by log(1 + its count there)."""
    marks = signatures(reader.stored(range(reader.size), "id"), settings)

    def sums(rows: np.ndarray, contexts: np.ndarray, size: int) -> np.ndarray:
        counts = _counted(rows, contexts, np.ones(1, int), (size, reader.size))
        counts.data = np.log1p(counts.data)
        return sparse.csr_array(counts @ marks).toarray()

    return sums


def _runs(needs: np.ndarray, most: float, first: int = 0) -> Iterator[range]:
    """Runs of words, from this one on, whose needs come to about so much."""
    edges = (first + np.flatnonzero(np.diff(np.cumsum(needs) // most, prepend=-1))).tolist()
    return map(range, edges, [*edges[1:], first + len(needs)])


def _summed(stream: _Stream, sums: Summing, settings: VectorSettings, memory: int) -> Iterator[np.ndarray]:
    """Each word's unit sum, in order. A block's contexts fit in `memory` bytes."""
    counts, width = np.minimum(stream.counts, _ENOUGH), 2 * settings.window if settings.contexts == "windows" else 1
    with progress("Summing signatures", len(counts), " words") as advance:
        for block in _runs(counts * (width + 2) * _BYTES_PER_CONTEXT, memory):
            words, contexts = _gathered(stream, block, settings)
            order, starts = np.argsort(words), np.cumsum(np.bincount(words + 1, minlength=block.stop + 1))
            for run in _runs(np.maximum(counts[block], _AT_ONCE / _BATCH), _AT_ONCE, block.start):
                own = order[starts[run.start] : starts[run.stop]]
                yield from _unit(sums(words[own] - run.start, contexts[own], len(run))).astype(np.float32)
                advance(len(run))
            del words, contexts, order


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-6)


def _projected(sums: Iterator[np.ndarray], settings: VectorSettings) -> Iterator[np.ndarray]:
    """The sums on their principal axes, which drops the signatures' noise and most of their size."""
    from scipy.linalg import eigh

    width, batches = settings.signature_size, map(np.array, iter(lambda: list(islice(sums, _BATCH)), []))
    first = list(islice(batches, _AXES_FROM // _BATCH))
    sample = sum(map(len, first))
    mean = sum((rows.sum(axis=0) for rows in first), np.zeros(width, np.float32)) / sample
    scatter = sum((rows.T @ rows for rows in first), np.zeros((width, width), np.float32))
    spread, axes = eigh(
        scatter / sample - np.outer(mean, mean), subset_by_index=(width - settings.dimensions, width - 1)
    )
    axes *= np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(settings.dimensions)])
    axes *= np.maximum(spread, 1e-4) ** _WHITENING
    return (_unit((rows - mean) @ axes) * rows.any(axis=1, keepdims=True) for rows in chain(first, batches))


def build_vectors(reader: LuceneReader, folder: Path, settings: VectorSettings, memory_mb: int) -> int:
    """Write the vectors of an index's words into `folder`, and return their number."""
    words, counts = _vocabulary(reader, settings)
    if not words:
        return 0
    with TemporaryFile(dir=folder) as file:
        stream = _Stream.write(file, reader, words, counts, settings.window)
        sums = (
            _window_sums(stream, words, settings)
            if settings.contexts == "windows"
            else _document_sums(reader, settings)
        )
        rows = _projected(_summed(stream, sums, settings, memory_mb * 2**20 // 2), settings)
        write_vectors(folder, words, rows, settings.dimensions)
    return len(words)
