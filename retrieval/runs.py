"""Topics and TREC runs."""

import re
from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import quote, unquote

from ..errors import InputError
from ..files.storage import StrPath
from ..files.tables import split_cells
from ..files.text import read_lines
from ..language.words.tokens import text_fault
from ..runtime.progress import counted
from .lucene import Searcher

_ID = re.compile(r"(q|query|topic)?[ _]?id|topic|num|number", re.IGNORECASE)
_QUERY = re.compile(r"query|text|title|question", re.IGNORECASE)


def _topic_rows(path: StrPath) -> Iterator[tuple[int, str, str | None]]:
    """Each line's number, id and query. A header, which may have a title above it, tells their columns."""
    lines = [(number, line) for number, line in enumerate(read_lines(path), start=1) if line.strip(" \t\n,;")]
    marks = [found[0] for _, line in lines if (found := re.search("\t", line) or re.search("[;,]", line))]
    delimiter = max(dict.fromkeys(marks), key=marks.count, default="\t")
    rows = [
        (n, [cell.strip() for cell in split_cells(line, delimiter, 2) or line.split(delimiter)]) for n, line in lines
    ]
    name, query = 0, 1
    for at, (_, cells) in enumerate(rows[:3]):
        if any(map(_ID.fullmatch, cells)) and len(cells) > 1 and not any(cell.isdigit() for cell in cells):
            name = next(column for column, cell in enumerate(cells) if _ID.fullmatch(cell))
            query = next((column for column, cell in enumerate(cells) if _QUERY.fullmatch(cell)), int(not name))
            rows, delimiter = rows[at + 1 :], delimiter if len(cells) == 2 and not name else "\t"
            break
    for number, cells in rows:
        if max(name, query) >= len(cells):
            yield number, cells[0], None
        else:  # a comma or a semicolon in the last column is part of the query
            yield (
                number,
                cells[name],
                cells[query] if delimiter == "\t" else f"{delimiter} ".join(filter(None, cells[1:])),
            )


def read_topics(path: StrPath) -> dict[str, str]:
    """Queries by id, from lines of an id and a query with a tab, semicolon or comma between them."""
    topics: dict[str, str] = {}
    for number, name, query in _topic_rows(path):
        if number == 1 and not query and " " in name:
            continue  # a title
        cause = None
        if query is None or not name or len(name.split()) > 1:
            cause = "a topic is an id without spaces, a tab and a query. Mend the line."
        elif name in topics:
            cause = f"the id {name} is used twice. Give each topic its own."
        elif fault := text_fault(query):
            cause = f"the query {fault}"
        if cause:
            raise InputError(f"{path}, line {number}: {cause}")
        topics[name] = query or ""
    if not topics:
        raise InputError(f"{path}: the file holds no topics. Write an id, a tab and a query on each line.")
    return topics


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
    """Scores fall strictly, because evaluators sort by score and not by rank. A space in an id becomes %20."""
    ceiling = float("inf")
    for rank, (name, score) in enumerate(ranking, start=1):
        ceiling = min(round(score, 6), ceiling - 1e-6)
        written = re.sub(r"\s", lambda space: quote(space[0]), name)
        yield f"{topic} Q0 {written} {rank} {ceiling:.6f} {tag}\n"


def search_run(searcher: Searcher, topics: Mapping[str, str], k: int) -> Iterator[str]:
    """The lines of a run."""
    for topic, query in counted(topics.items(), "Searching", " topics"):
        yield from run_lines(topic, searcher.ranking(query, k), "clte")


def rerank_run(searcher: Searcher, run: Mapping[str, list[str]], topics: Mapping[str, str]) -> Iterator[str]:
    """The lines of the run, reordered."""
    if lacking := next((topic for topic in run if topic not in topics), None):
        raise InputError(f"The run has the topic {lacking}, which the topics lack. Give the run's own topics.")
    for topic, names in counted(run.items(), "Reranking", " topics"):
        ids = [unquote(name) if "%" in name and searcher.reader.number(name) is None else name for name in names]
        yield from run_lines(topic, searcher.rerank(topics[topic], ids), "clte-rerank")
