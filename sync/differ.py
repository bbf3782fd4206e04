"""Judge the rows of two documents, and place what is found in their files."""

import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial

from ..classifier.checks.registry import CHECKS, for_messages
from ..classifier.comparer import Comparer
from ..classifier.findings import Differences
from ..classifier.labels import BIDIRECTIONAL, EXTRA
from ..classifier.marks import Mark
from ..classifier.memory.citing import cited
from ..classifier.pairs import Pair, batches
from ..classifier.verdict import Finding, Span, Words, described, found_spans
from ..language.codes import language_name
from ..language.words.tokens import LONGEST_TEXT, is_word
from ..runtime.progress import counted
from .catalogues.reading import Reading
from .documents import Document, Place
from .ignoring import restored, without_ignored
from .memories.stamps import DOUBTED, pair_stamps
from .project.cache import Cache, digest
from .project.glossary import Glossary
from .readers.blocks import Malformed
from .report import Excerpt, Segment
from .rows import Row, aligned_rows

_BY_LABEL = ("same", "a_says_more", "b_says_more", "differ")
_SAVED_EVERY = 48  # pairs, so that a run that is stopped has lost little
_AGREEING = 0.3  # a score
Excerpts = tuple[list[Excerpt], list[Excerpt]]


def _placed(finding: Finding, documents: Sequence[Document], places: Sequence[Place]) -> Finding:
    """A pair's finding with the offsets of the files."""

    def moved(words: Words | None, document: Document, place: Place) -> Words | None:
        found = words and document.excerpt(place[0] + words.start, place[0] + words.end, 0)
        return found and Words(found.start, found.end, found.text)

    t1, t2 = map(moved, (finding.t1, finding.t2), documents, places)
    return replace(finding, t1=t1, t2=t2)


def lone_segment(side: int, whole: Excerpt, kind: str = "missing") -> Segment:
    """For what only one document has."""
    words, marked = Words(whole.start, whole.end, whole.text), [(0, len(whole.text))]
    if side:
        return Segment(
            "only_in_b", 1.0, None, whole, [], [whole], ([], marked), False, [described(kind, 1, None, words)]
        )
    return Segment("only_in_a", 1.0, whole, None, [whole], [], (marked, []), False, [described(kind, 1, words, None)])


def as_same(segment: Segment) -> Segment:
    return replace(segment, status="same", only_in_t1=[], only_in_t2=[], marks=([], []), findings=[])


def _pair(documents: Sequence[Document], places: Sequence[Place]) -> Pair:
    first, second = (one.prose[slice(*place)] for one, place in zip(documents, places))
    if max(len(first), len(second)) > LONGEST_TEXT:
        line = documents[1].line(documents[1].place(places[1][0]))
        raise Malformed(line, f"this text or its source is over the limit of {LONGEST_TEXT:,} characters. Split it.")
    return Pair(first, second)


def _wordless(pair: Pair) -> Differences:
    """The judge takes only words. A tick against a cross differs, and so does a word against none."""
    texts = pair.t1, pair.t2
    first, second = ({one for one in text if one.isalnum() or unicodedata.category(one) == "So"} for text in texts)
    if first == second:
        return Differences(0, (0, 0), BIDIRECTIONAL, [], ([], []))
    t1, t2 = (Words(0, len(text), text) if own else None for text, own in zip(texts, (first, second)))
    found = [described("mistranslation" if t1 and t2 else "omission" if t1 else "addition", 1, t1, t2)]
    label = Mark("", t1 and (0, t1.end), t2 and (0, t2.end)).label
    return Differences(1.0, EXTRA[label].tolist(), label, found, [found_spans(found, side) for side in (0, 1)])


def _as_error(found: Differences) -> Differences:
    return replace(found, findings=[replace(found.findings[0], severity="error"), *found.findings[1:]])


class Differ:
    """A segment is a difference when its score is over `threshold`. `judge` names the comparer in the `cache`."""

    def __init__(
        self,
        comparer: Comparer,
        threshold: float | None = None,
        glossary: Glossary | None = None,
        cache: Cache | None = None,
        judge: bytes = b"",
        ignore: Collection[str] = (),
    ) -> None:
        self.comparer, self._ignore, self._bitext = comparer, ignore, comparer.resources.bitext
        self.threshold = comparer.model.tuning.threshold if threshold is None else threshold
        self._terms = glossary.for_matcher(comparer.matcher) if glossary and "term" not in ignore else None
        self._checks = [one for one in (*CHECKS, self._terms and self._terms.check) if one and one.id not in ignore]
        self._cache, self._judge = cache or Cache(False), digest(judge, [one.id for one in CHECKS if one.id in ignore])

    def _places(self, keys: Sequence[bytes], pairs: Sequence[Pair]) -> dict[bytes, Sequence[bytes]]:
        """Where the cache has each pair if its score is under `DOUBTED`, and if it is not."""
        if not self._bitext:
            return {key: (key, key) for key in keys}
        return {key: [digest(key, one) for one in own] for key, own in zip(keys, pair_stamps(self._bitext, pairs))}

    def differences(self, pairs: Sequence[Pair], are_messages: bool = False) -> list[Differences]:
        """A glossary changes the cached answer only on the pairs that break it."""
        judge, checks = digest(self._judge, are_messages), for_messages(self._checks) if are_messages else self._checks
        terms = (self._terms.marks(p.t1, p.t2) if self._terms else [] for p in pairs)
        keys = [digest(judge, p.t1, p.t2, marks, self._bitext and p.written) for p, marks in zip(pairs, terms)]
        places = self._places(keys, pairs)
        rows = self._cache.get({place for own in places.values() for place in own})
        known = {key: Differences.from_dict(rows[at]) for key, own in places.items() for at in own if at in rows}
        known |= {key: _wordless(pair) for key, pair in zip(keys, pairs) if not (is_word(pair.t1) and is_word(pair.t2))}
        new = {key: pair for key, pair in zip(keys, pairs) if key not in known}
        made = dict(zip(new, map(Differences.of, self.comparer.decide(new.values(), checks))))
        self._cache.put({places[key][one.score >= DOUBTED]: one for key, one in made.items()})
        return list(map((known | made).__getitem__, keys))

    def _counts(self, found: Differences) -> bool:
        return found.score > self.threshold

    def _named(self, pair: Pair, found: Differences) -> Differences:
        """Precedents are cited after the cache, which so holds no text of a memory's."""
        if not self._counts(found):
            return replace(found, label=BIDIRECTIONAL, findings=[])
        own = cited(self.comparer.resources, pair, found.findings, found.fitted, "inconsistent" not in self._ignore)
        return replace(found, findings=own)

    def _judged(self, pairs: Sequence[Pair], are_messages: bool = False) -> Iterator[Differences]:
        """A pair that is under the threshold has no findings."""
        for batch in batches(pairs, _SAVED_EVERY):
            judge = partial(self.differences, are_messages=are_messages)
            found = without_ignored(batch, self._ignore, judge, self._counts)
            yield from map(self._named, batch, found)

    def findings_in(self, first: str, second: str) -> Sequence[Finding]:
        return next(self._judged([Pair(first, second)])).findings

    def _read(self, pairs: Sequence[Pair], readings: Sequence[Reading]) -> Iterator[Differences]:
        """Of messages, whose placeholders their syntax has checked."""
        texts = [reading.for_judge(pair) for pair, reading in zip(pairs, readings)]
        shown = [pair.reworded(own[0].text, own[1].text) if own else pair for pair, own in zip(pairs, texts)]
        for pair, reading, own, found in zip(pairs, readings, texts, self._judged(shown, True)):
            found = restored(found, pair, own) if own else found
            yield found if self.threshold == 1 else reading.added_to(found, pair, self._ignore)

    def _with_swaps(self, pairs: Sequence[Pair], judged: Iterator[Differences]) -> Iterator[Differences]:
        """Two neighbours that differ as they stand, and agree crosswise, have changed places. That is an error."""
        held = None
        for at, found in enumerate(judged):
            both = [held, found] if held and held.findings and found.findings else []
            if any(one.findings[0].severity == "warning" for one in both):
                crossed = [pairs[a].reworded(pairs[a].t1, pairs[b].t2) for a, b in ((at - 1, at), (at, at - 1))]
                if all(one.score < _AGREEING for one in self.differences(crossed, True)):
                    held, found = map(_as_error, both)
            yield from [held] if held else ()
            held = found
        yield from [held] if held else ()

    def _segment(
        self, documents: Sequence[Document], places: Sequence[Place], found: Differences
    ) -> tuple[Segment, Excerpts]:
        def excerpts(spans: Sequence[Sequence[Span]]) -> Excerpts:
            first, second = (
                [one.excerpt(start + s.start, start + s.end, s.score) for s in own]
                for one, (start, _), own in zip(documents, places, spans)
            )
            return first, second

        t1, t2 = (one.excerpt(*place, score) for one, place, score in zip(documents, places, found.says_more))
        status = "untranslated" if any(one.kind == "untranslated" for one in found.findings) else _BY_LABEL[found.label]
        spans = [found_spans(found.findings, side) for side in (0, 1)]
        first, second = ([(s.start, s.end) for s in own] for own in spans)
        findings = [_placed(one, documents, places) for one in found.findings]
        segment = Segment(status, found.score, t1, t2, *excerpts(spans), (first, second), False, findings)
        return segment, excerpts(found.doubts)

    def _lone(self, documents: Sequence[Document], row: Row) -> tuple[Segment, Excerpts]:
        side = int(row.places[0] is None)
        segment = lone_segment(side, documents[side].excerpt(*row.places[side] or (0, 0), 1.0))
        if row.lacking and row.places[1]:
            message = f"{language_name(documents[1].lang)} needs the plural form {row.lacking}"
            t2, found = documents[1].excerpt(*row.places[1], 0), replace(segment.findings[0], message=message)
            segment = replace(segment, t2=t2, marks=([], []), findings=[found])
        return as_same(segment) if self.threshold == 1 else segment, (segment.only_in_t1, segment.only_in_t2)

    def judged_rows(self, documents: Sequence[Document], rows: Sequence[Row]) -> tuple[list[Segment], Excerpts]:
        """A segment for each row, and every doubtful run of words."""
        places = [[] if row.lacking else list(filter(None, row.places)) for row in rows]
        pairs = [_pair(documents, both) for both in places if len(both) == 2]
        readings = [row.reading for row in rows if row.reading is not None]
        judged = self._with_swaps(pairs, self._read(pairs, readings)) if readings else self._judged(pairs)
        segments, doubts = [], ([], [])
        for row, both in zip(counted(rows, "Judging", " segments"), places):
            segment, more = (
                self._segment(documents, both, next(judged)) if len(both) == 2 else self._lone(documents, row)
            )
            segments.append(replace(segment, moved=row.moved, key=row.key))
            for own, new in zip(doubts, more):
                own += new
        return segments, (doubts[0], sorted(doubts[1], key=lambda excerpt: excerpt.start))

    def segments(self, documents: Sequence[Document]) -> tuple[list[Segment], Excerpts]:
        """Every sentence of both documents is in one segment."""
        return self.judged_rows(documents, aligned_rows(documents, self.comparer.matcher))
