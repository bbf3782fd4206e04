"""Topics: lines of an id and a query, or as TREC and BEIR write them."""

import html
import json
import re
from collections.abc import Iterator

from ..errors import InputError
from ..files.storage import StrPath
from ..files.tables import split_cells
from ..files.text import read_lines
from ..language.words.tokens import text_fault

Rows = Iterator[tuple[int, str, str | None]]
"""Each topic's line, id and query."""
_ID = re.compile(r"(q|query|topic)?[ _]?id|topic|num|number", re.IGNORECASE)
_FORMS = {"<": "a <top> with a <num> and a <title>", "{": 'an object with "_id" and "text"'}
_QUERY = re.compile(r"query|text|title|question", re.IGNORECASE)


def _trec_rows(text: str) -> Rows:
    """The query is the title, or else the description. The older files close no tag but <top>."""
    for topic in re.finditer(r"<(top|topic)\b([^<>]*)>(.*?)</\1>", text, re.DOTALL | re.IGNORECASE):
        tags = re.findall(r"<(?:[A-Za-z]{2}-)?(\w+)[^<>]*>\s*(?:(?:Number|Topic|Description):)?([^<]*)", topic[3])
        parts = {tag.lower(): " ".join(html.unescape(value).split()) for tag, value in reversed(tags)}
        named = re.search(r"""\b(?:number|id)=["']([^"']*)""", topic[2])
        name = named[1] if named else parts.get("num") or parts.get("identifier", "")
        query = next(filter(None, map(parts.get, ("title", "query", "desc", "description"))), "")
        yield text.count("\n", 0, topic.start()) + 1, str(int(name)) if name.isdecimal() else name, query


def _json_rows(lines: list[tuple[int, str]]) -> Rows:
    for number, line in lines:
        try:
            row = json.loads(line)
            name = next(row[key] for key in ("_id", "id", "qid", "query_id") if key in row)
            yield number, str(name), next(row[key] for key in ("text", "query", "title") if key in row)
        except (ValueError, TypeError, StopIteration):
            yield number, "", None


def _table_rows(lines: list[tuple[int, str]]) -> Rows:
    """A header, which may have a title above it, tells the columns."""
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
    """Queries by id."""
    topics, text = dict[str, str](), "".join(read_lines(path))
    lines = [(number, line) for number, line in enumerate(text.split("\n"), start=1) if line.strip(" \t,;")]
    form = text.lstrip()[:1]
    for number, name, query in _trec_rows(text) if form == "<" else (_json_rows if form == "{" else _table_rows)(lines):
        if number == 1 and not query and " " in name:
            continue  # a title
        cause = None
        if query is None or not name or len(name.split()) > 1:
            cause = f"a topic is {_FORMS.get(form, 'an id without spaces, a tab and a query')}. Mend the line."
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
