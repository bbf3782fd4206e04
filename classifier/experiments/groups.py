"""Which pairs must stay in one fold."""

from collections.abc import Iterable, Sequence


def linked_groups(rows: Sequence[Iterable[str]]) -> list[str]:
    """A group's name for each row of texts. Rows that share a text, even through other rows, get the same."""
    leaders: dict[str, str] = {}

    def leader(text: str) -> str:
        while leaders.setdefault(text, text) != text:
            leaders[text] = leaders[leaders[text]]
            text = leaders[text]
        return text

    texts = [list(row) for row in rows]
    for row in texts:
        found = sorted(map(leader, row))
        leaders.update(dict.fromkeys(found, found[0]))
    return [leader(row[0]) for row in texts]
