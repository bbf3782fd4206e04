"""Two indexes: the article that a title names in either, and an article's counterpart in the other."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from ...errors import InputError, NotFoundError
from ...files.storage import StrPath
from ...indexer.dumps.formats import WIKIDATA
from ...indexer.fields import FIELDS, field_term
from ...indexer.index import WikiIndex
from ...indexer.reader import Document
from ...indexer.titles import title_key
from ...language.words.tokens import is_word
from ...matcher.matcher import Matcher, current_matcher
from ...matcher.sentences.overlap import Overlap
from ...retrieval.lucene import Searcher

# Chosen on the shared German and English articles, and on the subjects of `tools/counterparts`.
_LEAD, _SOUGHT_BY, _CANDIDATES = 1200, 400, 5  # characters that are compared, and that are sought; articles
_ALIKE, _DOUBT = 0.42, 30  # the least likeness; weight that is added to an opening's
_UNLIKE, _LIKE, _TRANSLATED = -0.09, 0.06, 0.13  # what two titles add to it
_WHOLLY, _SURE = 0.75, 0.3  # the share of like titles; the score of a translation
_MOST_REDIRECTS, _SAME_WORDS = 3, 200


def name_of(document: Document) -> str:
    return document.title or document.id


def _plain(title: str) -> str:
    return " ".join(title.replace("_", " ").split())


def _stored(index: WikiIndex, title: str) -> Iterator[Document]:
    """The articles of exactly this title. The first indexes have no field for it."""
    reader, has_field = index.reader, index.term_df(field_term("title"), FIELDS)
    terms = [field_term("title", title)] if has_field else index.analysis.of(title)
    numbers = reader.top(reader.phrase(terms, *[FIELDS] * bool(has_field)), _SAME_WORDS) if terms else ()
    return (one for one in (reader.document(number) for number, _ in numbers) if one.title == title)


def _by_key(index: WikiIndex, key: str, redirects: int = _MOST_REDIRECTS) -> Iterator[tuple[Document, bool]]:
    """The articles that go by a name, and whether through a redirect."""
    for title, is_redirect in index.titles.articles(key):
        if found := next(_stored(index, title), None):
            yield found, bool(is_redirect)
        elif redirects and (onward := title_key(title, index.lang)) != key:
            yield from ((one, True) for one, _ in _by_key(index, onward, redirects - 1))


def titled(index: WikiIndex, title: str) -> Document:
    """By a title in any letter case, a redirect, or an id."""
    wanted = _plain(title)
    if found := next(_stored(index, title), None):
        return found
    named = list(_by_key(index, title_key(wanted, index.lang)))
    for chosen in (
        [one for one, _ in named if _plain(one.title)[1:] == wanted[1:]],  # a wiki's first letter is always a capital
        [one for one, _ in named if _plain(one.title).casefold() == wanted.casefold()],
        [one for one, is_redirect in named if is_redirect],
        [one for one, _ in named if not wanted.endswith(")")],
    ):
        if len(by_id := {one.id: one for one in chosen}) == 1:
            return chosen[0]
        if by_id:
            options = ", ".join(sorted(repr(one.title) for one in by_id.values()))
            raise InputError(f"{title!r} may be any of {options} in the index {index.name!r}. Name one of them.")
    if (number := index.reader.number(title)) is not None:
        return index.reader.document(number)
    remedy = f"Did you mean {named[0][0].title!r}?" if named else f"`clte search --index {index.name}` finds titles."
    raise NotFoundError(f"The index {index.name!r} has no article {title!r}. {remedy}")


def _shared(matcher: Matcher, text: str, others: Sequence[str], doubt: float) -> list[float]:
    """The share of a text and of each other one that they have in common. The shorter counts most."""
    overlap, found = Overlap(matcher, [[one if is_word(one) else "0" for one in side] for side in ([text], others)]), []
    for _, at in overlap.measured((0, at) for at in range(len(others))):
        sizes = overlap.size(0, range(1)), overlap.size(1, range(at, at + 1))
        size = (2 * min(sizes) + max(sizes)) / 3 + doubt if doubt else max(sizes)
        found.append(is_word(text) * overlap.shared(range(1), range(at, at + 1)) / size)
    return found


def _lead(document: Document) -> str:
    return f"{document.title}\n{document.text[:_LEAD]}"


def _likeness(matcher: Matcher, article: Document, others: Sequence[Document]) -> list[float]:
    """Of the openings, and of the titles where both have one. Half a title is worse than none.

    The openings of "Golf" and "Golf ball" are alike by that word, and are on two subjects.
    """
    found = _shared(matcher, _lead(article), [*map(_lead, others)], _DOUBT)
    if key := title_key(article.title, matcher.langs[0]):
        options = matcher.readers[0].lexicon.translations(key)
        for at, share in enumerate(_shared(matcher, article.title, [one.title for one in others], 0)):
            if other := title_key(others[at].title, matcher.langs[1]):
                is_translated = other == key or options.get(other, 0) >= _SURE
                found[at] += _TRANSLATED if is_translated else _LIKE if share >= _WHOLLY else _UNLIKE * (1 + share)
    return found


class Wikis:
    """`names` are those of two indexes. Threads may share it."""

    def __init__(self, names: str | Sequence[str], home: StrPath | None = None) -> None:
        self.names, self._home = index_pair(names), home
        self.indexes = [WikiIndex(name, home) for name in self.names]
        self.codes = [index.lang for index in self.indexes]
        self.langs = "-".join(self.codes)

    @cached_property
    def _searcher(self) -> Searcher:
        return Searcher(self.names[1], self.langs, self._home)

    @cached_property
    def _reversed(self) -> "Wikis":
        return Wikis(self.names[::-1], self._home)

    def _linked(self, article: Document) -> Iterator[Document]:
        (ours, theirs), title = self.indexes, article.title
        items = ours.titles.links(title, WIKIDATA)
        titles = [other for item in items for other in theirs.titles.linking_to(item, WIKIDATA)]
        yield from (one for other in titles for one in _stored(theirs, other))
        if not titles:
            yield from (one for key in ours.titles.links(title, theirs.lang) for one, _ in _by_key(theirs, key))

    def _linking(self, article: Document) -> Iterator[Document]:
        """Those whose own link names the article, or one of its redirects."""
        (ours, theirs), keys = self.indexes, (key for key, _ in self.indexes[0].titles.names(article.title))
        titles = (other for key in keys for other in theirs.titles.linking_to(key, ours.lang))
        return (one for other in dict.fromkeys(titles) for one in _stored(theirs, other))

    def _sought(self, article: Document) -> Iterator[Document]:
        key, lexicon = title_key(article.title, self.codes[0]), self._searcher.matcher.readers[0].lexicon
        options = lexicon.translations(key) if key else {}
        for name in (key, *sorted(options, key=lambda one: -options[one])[:3]) if key else ():
            yield from (one for one, _ in _by_key(self.indexes[1], name))
        if is_word(query := f"{article.title}\n{article.text}"[:_SOUGHT_BY]):
            yield from self._searcher.documents(query, _CANDIDATES)

    def _likeliest(self, article: Document, found: Iterable[Document]) -> tuple[Document | None, float]:
        others = list({one.id: one for one in found}.values())
        scores = _likeness(current_matcher(self.langs, self._home), article, others) if others else []
        return max(zip(others, scores), key=lambda one: one[1], default=(None, 0))

    def counterpart(self, article: Document) -> tuple[Document, str] | None:
        """In the second index, of an article of the first; and whether a `link` or a `search` found it.

        A link is kept without the qualifier of "Mercury (planet)", so of several that fit, the likest is taken.
        What is found by a search must find the article in turn.
        """
        linked, linking = ({one.id: one for one in way(article)} for way in (self._linked, self._linking))
        is_shared = len(self.indexes[0].titles.articles(title_key(article.title, self.codes[0]))) > 1
        found = [one for name, one in linked.items() if name in linking] or list((linked or linking).values())
        if len(found) == 1 and (linked or not is_shared):
            return found[0], "link"
        best, score = self._likeliest(article, found)
        if best and (linked or score >= _ALIKE):
            return best, "link"
        best, score = self._likeliest(article, self._sought(article))
        if not best or score < _ALIKE:
            return None
        back, _ = self._reversed._likeliest(best, [article, *self._reversed._sought(best)])
        return (best, "search") if back and back.id == article.id else None


def index_pair(names: str | Sequence[str]) -> tuple[str, str]:
    found = [name.strip() for name in (names.split(",") if isinstance(names, str) else names)]
    if len(found) != 2 or found[0] == found[1]:
        raise InputError(f"Name two indexes, as in --indexes es,en, and not {','.join(found)!r}.")
    return found[0], found[1]
