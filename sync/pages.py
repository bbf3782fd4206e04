"""Judge two documents that have been read."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

from ..classifier.comparer import Choice
from ..language.codes import language_pair
from ..matcher.matcher import current_matcher, home_version
from ..matcher.memories.memory import Bitext, Memory, current_memory
from .differ import Differ
from .documents import Document, with_lines
from .edits.earlier import History
from .edits.past import Past
from .edits.review import EditJudge, Review, Version
from .project.cache import Cache, digest, installation, judge_digest
from .project.glossary import Glossary
from .project.options import Options
from .report import Report, Segment
from .rows import Row, aligned_rows, switched_on, unexcused, without_own_glosses
from .verbatim.code import code_segments
from .verbatim.lines import ALSO, verbatim_segments
from .whole_pages import language_segment, page_segment, wrong_languages

Versions = Callable[[Sequence[Document], Sequence[Row], EditJudge], Iterable[Version]]


def extended(
    report: Report, segments: Iterable[Segment], documents: Sequence[Document], skipped: Mapping[str, int] | None = None
) -> Report:
    every = [*report.segments, *(with_lines(one, documents) for one in segments)]
    return replace(report, segments=every, skipped=dict(Counter(report.skipped) + Counter(skipped)))


def _passed_over(document: Document, has_links: bool) -> Counter[str]:
    found = Counter(block.name for block in document.unread if not document.is_off(block.start, block.end))
    found["link target"] = 0 if has_links else sum(len(block.links) for block in document.blocks)
    return found


class PageJudge:
    """A language and a model are loaded only when something has to be judged."""

    def __init__(self, options: Options, glossary: Glossary | None, verdicts: Cache) -> None:
        self.options, self.glossary, self._cache = options, glossary, verdicts
        self._choice = Choice(options.system, options.model, options.home, nli_model=options.nli_model)
        self.digest, self._differ = cache(partial(judge_digest, self._choice)), cache(self._new_differ)
        self._within = cache(self._new_within)
        self.memory = current_memory(options.memory, options.home) if isinstance(options.memory, str | Memory) else None
        """It may be set anew for each report."""
        self.finds_stale = "stale" not in options.ignore and options.threshold != 1

    def bitext(self, codes: Sequence[str]) -> Bitext | None:
        return self.memory.between("-".join(codes)) if self.memory and self.memory.has(codes) else None

    def _new_differ(self, codes: tuple[str, str], memory: Memory | None) -> Differ:
        comparer = replace(self._choice, memory=memory).comparer("-".join(codes))
        return Differ(
            comparer, self.options.threshold, self.glossary, self._cache, self.digest(codes), self.options.ignore
        )

    def _plain(self, codes: tuple[str, str]) -> Differ:
        return self._differ(codes, self.memory if self.bitext(codes) else None)

    def _new_within(self, lang: str) -> Differ:
        return Differ(self._choice.comparer(f"{lang}-{lang}"), None, None, self._cache, self.digest((lang, lang)))

    def edit_judge(self, codes: tuple[str, str]) -> EditJudge:
        threshold = self.options.threshold if self.finds_stale else 1
        return EditJudge(self._differ(codes, None), self._within(codes[0]), self._plain(codes), threshold)

    def _rows(self, documents: Sequence[Document]) -> list[Row]:
        """They are kept, because a page is aligned for the memory, and again whenever that changes its report."""
        codes = documents[0].lang, documents[1].lang
        texts = (part for one in documents for part in (one.markup, one.source, one.prose))
        key = digest(installation(), codes, home_version(codes, self.options.home), *texts)
        if found := self._cache.get([key]):
            return [Row([place and tuple(place) for place in places], moved) for places, moved, *_ in found[key]]
        self._cache.put({key: (rows := aligned_rows(documents, current_matcher("-".join(codes), self.options.home)))})
        return rows

    def judged(
        self, blank: Report, documents: Sequence[Document], rows: Sequence[Row], history: History, versions: Versions
    ) -> Report:
        """The report, with these rows added."""
        shown, codes = switched_on(rows, documents), language_pair(blank.langs)
        if history.earlier:
            review = Review(judge := self.edit_judge(codes), documents, shown)
            segments, (first, second) = review.judged_rows(history, list(versions(documents, shown, judge)))
        else:
            segments, (first, second) = self._plain(codes).judged_rows(documents, shown)
        report = extended(blank, segments, documents, {"switched off": len(rows) - len(shown)})
        return replace(report, only_in_t1=blank.only_in_t1 + first, only_in_t2=blank.only_in_t2 + second)

    def in_other_languages(self, blank: Report, documents: Sequence[Document]) -> Report | None:
        if "wrong_language" in self.options.ignore or not (found := wrong_languages(documents, blank.files)):
            return None
        segments = (language_segment(side, documents[side], blank.path, line) for side, line in found.items())
        return replace(extended(blank, segments, documents), warnings=list(found.values()))

    def verbatim(self, documents: Sequence[Document]) -> Iterator[Segment]:
        also = self.options.also
        yield from verbatim_segments(documents, also)
        if "code" not in (*also, *self.options.ignore) and self.options.threshold != 1:
            yield from code_segments(documents)

    def aligned(self, blank: Report, documents: Sequence[Document], past: Past) -> Report:
        """The running text, what stands beside it, and then what is no prose."""
        asides = [one.asides for one in documents]
        report = prose = self.judged(blank, documents, self._rows(documents), past.history, past.versions)
        if any(one.blocks for one in asides):
            rows = without_own_glosses(every := self._rows(asides), asides[1])
            report = self.judged(prose, asides, rows, past.history, past.asides.versions)
            report = extended(report, [], [], {"own gloss": len(every) - len(rows)})
        kinds = [kind for kind in ALSO if kind not in self.options.ignore]
        others = [
            replace(one, is_prose=False) for one in past.verbatim(documents, kinds, prose.segments, self.verbatim)
        ]
        first, second = (
            _passed_over(one, "link" in self.options.also or past.history.only_changes) for one in documents
        )
        return extended(report, unexcused(others, prose.segments, documents), documents, first | second)

    def whole_page(self, blank: Report, side: int, documents: Sequence[Document], past: Past) -> Report:
        """For one that only this side has."""
        own, found = documents[side], None
        if side or any("translation" not in block.may_lack for block in own.blocks):
            is_required = side or self.options.require_translation
            found = past.page(side, own, blank.path, "error" if is_required else "warning")
            if not found and is_required and past.counts_whole(documents[1]):
                found = page_segment(side, own, blank.path)
        return replace(extended(blank, [found] if found and own.blocks else [], documents), untranslated=not side)
