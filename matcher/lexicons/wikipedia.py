"""Wikipedia as a dictionary: titles that inter-language links, Wikidata items and redirects join."""

from collections.abc import Iterator

from ...indexer.dumps.formats import WIKIDATA
from ...indexer.titles import Titles, title_key

_THROUGH_REDIRECT = 0.5  # a redirect is often a near synonym or a part of the subject


class TitleDictionary:
    """Names and terms from the titles of either language's index, or of both."""

    name = "wikipedia"

    def __init__(self, source: str, target: str, ours: Titles | None, theirs: Titles | None) -> None:
        self._source, self._target, self._ours, self._theirs = source, target, ours, theirs

    def get(self, key: str) -> dict[str, float]:
        articles = self._ours.articles(key) if self._ours else []
        routes = [(None, key, 0), *((title, title_key(title, self._source), r) for title, r in articles)]
        found: dict[str, float] = {}
        for title, name, redirects in routes:
            for other, more in self._counterparts(title, name):
                found[other] = max(found.get(other, 0), _THROUGH_REDIRECT ** (redirects + more))
        return found

    def _counterparts(self, title: str | None, name: str) -> Iterator[tuple[str, int]]:
        linked = self._ours.links(title, self._target) if self._ours and title else []
        yield from ((other, 0) for other in linked)
        if self._theirs:
            items = self._ours.links(title, WIKIDATA) if self._ours and title else []
            titles = self._theirs.linking_to(name, self._source)
            titles += [other for item in items for other in self._theirs.linking_to(item, WIKIDATA)]
            titles += [other for key in linked for other, redirect in self._theirs.articles(key) if not redirect]
            yield from (alias for other in titles for alias in self._theirs.names(other))

    def continues(self, words: str) -> bool:
        ours = self._ours is not None and self._ours.continues(words)
        return ours or (self._theirs is not None and self._theirs.link_continues(words, self._source))
