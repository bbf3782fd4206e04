"""TREC runs."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from urllib.parse import quote, unquote

from ..errors import InputError
from ..files.storage import StrPath
from ..files.text import read_lines
from ..runtime.progress import counted
from .engines import Engine
from .lucene import Searcher
from .topics import read_topics

__all__ = ["read_run", "read_topics", "rerank_run", "run_lines", "search_run"]


def read_run(path: StrPath) -> dict[str, list[str]]:
    """Each topic's documents, by descending score."""
    run: dict[str, dict[str, float]] = {}
    for number, line in enumerate(read_lines(path), start=1):
        if line.strip():
            try:
                topic, _, document, _, score, _ = line.split()
                run.setdefault(topic, {}).setdefault(document, float(score))
            except ValueError:
                raise InputError(f"{path}, line {number}: a run's line is `qid Q0 docid rank score tag`.") from None
    if not run:
        raise InputError(f"{path}: the run is empty. Give lines of `qid Q0 docid rank score tag`.")
    return {topic: sorted(scores, key=lambda name: -scores[name]) for topic, scores in run.items()}


def run_lines(topic: str, ranking: Iterable[tuple[str, float]], tag: str) -> Iterator[str]:
    """Scores fall strictly, as float32 too, because evaluators sort by score. A space in an id becomes %20."""
    last = None
    for rank, (name, score) in enumerate(ranking, start=1):
        last = round(score if last is None else min(score, last - 1e-6 - abs(last) * 2**-22), 6)
        written = re.sub(r"\s", lambda space: quote(space[0]), name)
        yield f"{topic} Q0 {written} {rank} {last:.6f} {tag}\n"


def search_run(searcher: Engine, topics: Mapping[str, str], k: int, **options: Any) -> Iterator[str]:
    """The lines of a run. `options` are those of `rankings`."""
    rankings = searcher.rankings(list(topics.values()), k, **options)
    for topic, ranking in zip(counted(topics, "Searching", " topics"), rankings):
        yield from run_lines(topic, ranking, "clte")


def rerank_run(searcher: Searcher, run: Mapping[str, list[str]], topics: Mapping[str, str]) -> Iterator[str]:
    """The lines of the run, reordered."""
    if lacking := next((topic for topic in run if topic not in topics), None):
        raise InputError(f"The run has the topic {lacking}, which the topics lack. Give the run's own topics.")
    for topic, names in counted(run.items(), "Reranking", " topics"):
        ids = [unquote(name) if "%" in name and searcher.reader.number(name) is None else name for name in names]
        yield from run_lines(topic, searcher.rerank(topics[topic], ids), "clte-rerank")
