"""Make the report on a pair of files, or on a translators' file."""

import io
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from ..classifier.comparer import Choice
from ..classifier.systems.models import choose_model
from ..errors import InputError, LanguageError
from ..files.text import plain_suffix
from ..language.codes import language_pair
from ..language.detect import detect_pair
from ..matcher.packs.store import language_codes
from .catalogues.flaws import Flaw, comparable, flaws
from .catalogues.pairing import Couple, Paired, pair_entries, pair_messages
from .differ import Differ, as_same
from .documents import Document, with_lines
from .edits.earlier import NO_HISTORY, Earlier, History
from .edits.entries import Entered, Entries, entry_texts
from .edits.fuzzy import as_it_was, counted_fuzzy, fuzzy_segments, has_previous, still_right
from .edits.passages import Texts, every_text
from .edits.past import Past, Then
from .edits.review import EditJudge, Review, Version
from .formats import LARGEST_MEMORY, MARKUPS, known_markup, read_content, source_of, translations_source
from .project.baseline import Baseline
from .project.cache import Cache, digest, judge_digest
from .project.coverage import LeftOut, accounted
from .project.glossary import Glossary
from .project.options import Options
from .readers.blocks import Block, naming
from .readers.catalogues.messages import Message
from .readers.translations import read_messages
from .report import Report, Segment
from .rows import Row, aligned_rows, keyed_rows, switched_on, unexcused, without_own_glosses
from .verbatim.code import code_segments
from .verbatim.lines import ALSO, verbatim_segments
from .whole_pages import entry_segment, flaw_segment, is_untranslated, language_segment, page_segment, wrong_languages

Files = Sequence[Path | None]
Versions = Callable[[Sequence[Document], Sequence[Row], EditJudge], Iterable[Version]]


def _declared(messages: Sequence[Message], path: Path) -> str:
    """The messages' languages, as their file has them or else as they are detected."""
    try:
        if messages[0].langs:
            return "-".join(language_pair(messages[0].langs))
        first, second = (" ".join(t.text for m in messages for t in (m.sources, m.targets)[side]) for side in (0, 1))
        return "-".join(detect_pair(first, second, ("its source", "its translation")))
    except LanguageError as error:
        raise LanguageError(f"{path}: {error}") from error


def _by_languages(content: bytes, path: Path, langs: str | None) -> dict[str | None, list[Message]]:
    groups = dict[str | None, list[Message]]()
    for message in read_messages(io.BytesIO(content), str(path), plain_suffix(path), langs):
        groups.setdefault(langs or message.langs, []).append(message)
    return groups


def _named_and_others(messages: Sequence[Message]) -> tuple[list[list[Block]], list[Message]]:
    """The two sides' blocks of those whose forms go by name, and the rest."""
    named = [one.blocks for one in messages if one.blocks and not one.skipped]
    others = [one for one in messages if not one.skipped and (one.is_fuzzy or not one.blocks)]
    return [[block for both in named for block in both[side]] for side in (0, 1)], others


def _extended(
    report: Report, segments: Iterable[Segment], documents: Sequence[Document], skipped: Mapping[str, int] | None = None
) -> Report:
    every = [*report.segments, *(with_lines(one, documents) for one in segments)]
    return replace(report, segments=every, skipped=dict(Counter(report.skipped) + Counter(skipped)))


def _with_flaws(report: Report, sources: Sequence[str], found: Sequence[Flaw]) -> Report:
    if not found:
        return report
    couples = [Couple(one.block.name, *((None, one.block) if one.side else (one.block, None))) for one in found]
    documents, rows = keyed_rows(couples, sources, language_pair(report.langs))
    placed = [(one, documents[one.side].excerpt(*row.places[one.side] or (0, 0), 1.0)) for one, row in zip(found, rows)]
    segments = [
        flaw_segment(one, whole) for one, whole in placed if not documents[one.side].is_off(whole.start, whole.end)
    ]
    return _extended(report, segments, documents, {"switched off": len(found) - len(segments)})


def _passed_over(document: Document, has_links: bool) -> Counter[str]:
    found = Counter(block.name for block in document.unread if not document.is_off(block.start, block.end))
    found["link target"] = 0 if has_links else sum(len(block.links) for block in document.blocks)
    return found


class Checker:
    """A language and a model are loaded only when something has to be judged."""

    def __init__(self, options: Options) -> None:
        system = choose_model(options.system, options.model, options.home).system
        system.check_options(None, options.nli_model)
        self.options, self.system, self._cache, self._piped = options, system.name, Cache(options.cache), {}
        self._choice = Choice(options.system, options.model, options.home, nli_model=options.nli_model)
        self._baseline = Baseline(options.baseline, options.accept) if options.baseline else None
        self.glossary = Glossary(options.glossary) if options.glossary else None
        terms = self.glossary and self.glossary.concepts
        own = options.threshold, options.also, options.require_translation, options.ignore, options.syntax
        self._settings = digest(*own, terms)
        self._judge, self._differ = cache(partial(judge_digest, self._choice)), cache(self._new_differ)
        self._edit_judge = cache(self._new_edit_judge)
        self._finds_stale = "stale" not in options.ignore and options.threshold != 1

    def _new_differ(self, codes: tuple[str, str]) -> Differ:
        comparer = self._choice.comparer("-".join(codes))
        return Differ(
            comparer, self.options.threshold, self.glossary, self._cache, self._judge(codes), self.options.ignore
        )

    def _new_edit_judge(self, codes: tuple[str, str]) -> EditJudge:
        own = codes[0], codes[0]
        within = Differ(self._choice.comparer("-".join(own)), None, None, self._cache, self._judge(own))
        return EditJudge(self._differ(codes), within, self.options.threshold if self._finds_stale else 1)

    def _content(self, path: Path) -> bytes:
        content = self._piped[path] if path in self._piped else read_content(path)
        if not path.is_file():  # a pipe can be read only once
            self._piped[path] = content
        return content

    def _markup(self, path: Path) -> str:
        return self.options.markup or known_markup(path)

    def read(self, path: Path | None, lang: str) -> Document:
        with naming(path):
            markup = self._markup(path) if path else "text"
            return Document(source_of(self._content(path), markup, path) if path else "", markup, lang)

    def earlier(self, path: Path, files: Files) -> bytes:
        """The content of a source's earlier version, whatever its name. It must be one that can be read."""
        content, markup = self._content(path), self._markup(files[0] or files[1] or path)
        if content and not (files[0] and content == self._content(files[0])):
            with naming(path):
                Document(source_of(content, markup, path), markup)
        return content

    def _past(self, history: History, files: Files, codes: Sequence[str]) -> Past:
        """A version that cannot be read says nothing. Where only changes are judged, everything is one."""

        def read(content: bytes, side: int) -> Document:
            markup = self._markup(path := files[side] or files[1 - side] or Path())
            try:
                if content:
                    with naming(path):
                        return Document(source_of(content, markup, path), markup, codes[side])
            except InputError:
                if not history.judges_changes:
                    raise
            return Document("", markup, codes[side], [])

        thens = []
        for one in history.earlier if self._finds_stale or history.only_changes else ():
            with suppress(InputError):
                thens.append(
                    Then(one, read(one.content, 0), None if one.translation is None else read(one.translation, 1))
                )
        return Past(history, thens, self._finds_stale)

    def _without_ignored(self, segment: Segment) -> Segment:
        """For a segment that no decision made, which has one finding."""
        return as_same(segment) if segment.findings and segment.findings[0].kind in self.options.ignore else segment

    def _kept(self, blank: Report, inputs: Sequence[object], make: Callable[[], Report]) -> Report:
        """The report that `make` gives, unless the cache has one for these inputs."""
        key = digest(self._judge(language_pair(blank.langs)), self._settings, blank.path, blank.files, *inputs)
        if found := self._cache.get([key]):
            report = Report.from_dict(found[key])
        else:
            with naming(blank.files[1]):
                self._cache.put({key: (report := make())})
        report = replace(report, segments=list(map(self._without_ignored, report.segments)))
        return self._baseline.applied(report) if self._baseline else report

    def _judged(
        self, blank: Report, documents: Sequence[Document], rows: Sequence[Row], history: History, versions: Versions
    ) -> Report:
        """The report, with these rows added."""
        shown, codes = switched_on(rows, documents), language_pair(blank.langs)
        if history.earlier:
            review = Review(judge := self._edit_judge(codes), documents, shown)
            segments, (first, second) = review.judged_rows(history, list(versions(documents, shown, judge)))
        else:
            segments, (first, second) = self._differ(codes).judged_rows(documents, shown)
        report = _extended(blank, segments, documents, {"switched off": len(rows) - len(shown)})
        return replace(report, only_in_t1=blank.only_in_t1 + first, only_in_t2=blank.only_in_t2 + second)

    def _in_other_languages(self, blank: Report, documents: Sequence[Document]) -> Report | None:
        if "wrong_language" in self.options.ignore or not (found := wrong_languages(documents, blank.files)):
            return None
        segments = (language_segment(side, documents[side], blank.path, line) for side, line in found.items())
        return replace(_extended(blank, segments, documents), warnings=list(found.values()))

    def _waiting(self, blank: Report, sources: Sequence[str], paired: Paired, past: Entered) -> Report:
        """The report, with the fuzzy and the empty entries: as findings, if translations are required."""
        if not self.options.require_translation:
            return _extended(blank, [], [], Counter(one.lacking for one in paired.waiting))
        documents, rows = keyed_rows(paired.waiting, sources, language_pair(blank.langs))
        shown, segments = switched_on(rows, documents), []
        for row in past.counting(every_text(documents, shown), shown):
            first, second = (one.excerpt(*place or (0, 0), 1.0) for one, place in zip(documents, row.places))
            segments.append(entry_segment(row.key, first, second, row.lacking))
        counts = Counter(row.lacking for row in shown) | Counter({"switched off": len(rows) - len(shown)})
        return _extended(blank, segments, documents, counts)

    def _keyed(self, blank: Report, sources: Sequence[str], paired: Paired, past: Entered) -> Report:
        """A message that stands whole has its syntax's English keywords, which say nothing of its language."""
        documents, rows = keyed_rows(paired.couples, sources, codes := language_pair(blank.langs))
        prose = [one for one in paired.couples if not one.lacking and (not one.reading or one.reading.is_judged)]
        read = documents if len(prose) == len(rows) else keyed_rows(prose, sources, codes)[0]
        report = self._in_other_languages(blank, read)
        report = report or self._judged(blank, documents, rows, past.history, past.versions)
        return self._waiting(report, sources, paired, past)

    def _paired(self, blocks: Sequence[Sequence[Block]], source: str, lang: str, markup: str = "") -> Paired:
        return pair_entries(*comparable(*blocks), source, lang, markup, self.options.syntax)

    def _entries(
        self, blank: Report, sources: Sequence[str], blocks: Sequence[Sequence[Block]], past: Entered, markup: str = ""
    ) -> Report:
        paired = self._paired(blocks, sources[1], language_pair(blank.langs)[1], markup)
        return _with_flaws(self._keyed(blank, sources, paired, past), sources, past.counting_flaws(flaws(*blocks)))

    def _catalogues(self, blank: Report, documents: Sequence[Document], past: Past) -> Report:
        def texts(first: Document, second: Document) -> list[Texts]:
            paired = self._paired((first.blocks, second.blocks), second.source, second.lang, first.markup)
            return entry_texts([paired], (first.source, second.source), (first.lang, second.lang))

        today = documents[1]
        entries = [
            Entries(one, texts(old, today), own and texts(old, own), list(flaws(old.blocks, (own or today).blocks)))
            for one, old, own in past.thens
        ]
        sources, blocks = [one.source for one in documents], [one.blocks for one in documents]
        return self._entries(blank, sources, blocks, Entered(past.history, entries), documents[0].markup)

    def _verbatim(self, documents: Sequence[Document]) -> Iterator[Segment]:
        also = self.options.also
        yield from verbatim_segments(documents, also)
        if "code" not in (*also, *self.options.ignore) and self.options.threshold != 1:
            yield from code_segments(documents)

    def _aligned(self, blank: Report, documents: Sequence[Document], past: Past) -> Report:
        """The running text, what stands beside it, and then what is no prose."""
        matcher, asides = self._differ(language_pair(blank.langs)).comparer.matcher, [one.asides for one in documents]
        report = prose = self._judged(blank, documents, aligned_rows(documents, matcher), past.history, past.versions)
        if any(one.blocks for one in asides):
            rows = without_own_glosses(every := aligned_rows(asides, matcher), asides[1])
            report = self._judged(prose, asides, rows, past.history, past.asides.versions)
            report = _extended(report, [], [], {"own gloss": len(every) - len(rows)})
        kinds = [kind for kind in ALSO if kind not in self.options.ignore]
        others = [
            replace(one, is_prose=False) for one in past.verbatim(documents, kinds, prose.segments, self._verbatim)
        ]
        first, second = (
            _passed_over(one, "link" in self.options.also or past.history.only_changes) for one in documents
        )
        return _extended(report, unexcused(others, prose.segments, documents), documents, first | second)

    def _whole_page(self, blank: Report, side: int, documents: Sequence[Document], past: Past) -> Report:
        """For one that only this side has."""
        own, found = documents[side], None
        if side or any("translation" not in block.may_lack for block in own.blocks):
            is_plain = (side or self.options.require_translation) and past.counts_whole(documents[1])
            found = past.page(side, own, blank.path) or (page_segment(side, own, blank.path) if is_plain else None)
        return replace(_extended(blank, [found] if found and own.blocks else [], documents), untranslated=not side)

    def _compared(self, blank: Report, files: Files, history: History) -> Report:
        codes = language_pair(blank.langs)
        documents, past = list(map(self.read, files, codes)), self._past(history, files, codes)
        if not files[0] or is_untranslated(*documents):
            return self._whole_page(blank, int(not files[0]), documents, past)
        keyed = {MARKUPS[one.markup].is_catalogue for one in documents}
        if len(keyed) > 1 and files[1]:
            raise InputError(f"One of {files[0]} and {files[1]} is a catalogue. Give two catalogues or two documents.")
        if all(keyed):
            return self._catalogues(blank, documents, past)
        return self._in_other_languages(blank, documents) or self._aligned(blank, documents, past)

    def _unchanged(self, blank: Report) -> Report:
        report = replace(blank, skipped={"unchanged": 1})
        return self._baseline.applied(report) if self._baseline else report

    def pages(self, name: str, files: Files, codes: Sequence[str], history: History = NO_HISTORY) -> Report:
        """For a source and its translation, either of which may be absent."""
        first, second = (str(file) if file else None for file in files)
        blank = Report(name, (first, second), "-".join(codes), self.system, only_changes=history.only_changes)
        markups, contents = [self._markup(f) for f in files if f], [self._content(f) if f else b"" for f in files]
        if history.is_unchanged(*contents):
            return self._unchanged(blank)
        inputs = [*markups, *contents, *history.parts()]
        return self._kept(blank, inputs, partial(self._compared, blank, files, history))

    def translations(
        self, path: Path, langs: str | None, left_out: LeftOut | None = None, history: History = NO_HISTORY
    ) -> Iterator[Report]:
        """For a translators' file: one for each pair of languages. Among several, one without a pack is `left_out`."""
        groups = _by_languages(content := read_content(path, LARGEST_MEMORY), path, langs)
        if not groups:
            yield Report(str(path), (str(path), str(path)), langs or "en-en", self.system, skipped={"empty file": 1})
        for pair, messages in groups.items():
            lang = (pair or "").rpartition("-")[2]
            if left_out is not None and lang and len(groups) > 1 and lang not in language_codes(self.options.home):
                left_out["no pack"].append(lang)
                continue
            is_blank = not langs and not messages[0].langs and not any(t.text for m in messages for t in m.targets)
            codes = language_pair(langs or ("en-en" if is_blank else _declared(messages, path)))
            blank = Report(str(path), (str(path),) * 2, "-".join(codes), self.system, only_changes=history.only_changes)
            if history.is_unchanged(content, content):
                yield self._unchanged(blank)
            else:
                make = partial(self._messages, blank, messages, content, history, langs)
                yield self._kept(blank, [content, langs, *history.parts()], make)

    def _earlier_messages(self, blank: Report, earlier: Earlier, pair: str | None, langs: str | None) -> Entries:
        """A version that cannot be read has none."""
        with suppress(InputError), naming(blank.path):
            messages = _by_languages(earlier.content, Path(blank.path), langs).get(pair, [])
            source, codes = translations_source(earlier.content, blank.path), language_pair(blank.langs)
            blocks, others = _named_and_others(messages)
            paired = (
                self._paired(blocks, source, codes[1]),
                pair_messages(others, source, codes[1], self.options.syntax),
            )
            texts = entry_texts(paired, (source, source), codes)
            return Entries(earlier, texts, texts, list(flaws(*blocks)))
        return Entries(earlier, [], [], [])

    def _fuzzy(self, messages: Sequence[Message], source: str, codes: tuple[str, str]) -> list[Segment]:
        """A segment for each form of the entries, which have their earlier source."""
        today = [one._replace(is_fuzzy=False) for one in messages]
        new, old = (
            keyed_rows(pair_messages(own, source, codes[1], self.options.syntax).couples, (source, source), codes)
            for own in (today, list(map(as_it_was, messages)))
        )
        documents, rows = new[0], switched_on(new[1], new[0])
        return [with_lines(one, documents) for one in fuzzy_segments(self._edit_judge(codes), documents, rows, *old)]

    def _messages(
        self, blank: Report, messages: Sequence[Message], content: bytes, history: History, langs: str | None
    ) -> Report:
        source, codes = translations_source(content, blank.path), language_pair(blank.langs)
        report = _extended(blank, [], [], Counter(one.skipped for one in messages if one.skipped))
        entries = [self._earlier_messages(blank, one, langs or messages[0].langs, langs) for one in history.earlier]
        past, (blocks, others) = Entered(history, entries), _named_and_others(messages)
        if any(blocks):
            report = self._entries(report, [source, source], blocks, past)
        fuzzy = [one for one in others if has_previous(one) and self._finds_stale and not past.had(one)]
        if judged := self._fuzzy(fuzzy, source, codes) if fuzzy else []:
            is_required, settled = self.options.require_translation, {one.id for one in fuzzy}
            settled -= {one.id for one in still_right(fuzzy, judged) if is_required}
            report = replace(report, segments=[*report.segments, *counted_fuzzy(judged, is_required)])
            others = [one for one in others if one.id not in settled]
        paired = pair_messages(others, source, codes[1], self.options.syntax)
        return self._keyed(report, [source, source], paired, past) if others else report

    def still_right(self, path: Path, content: bytes, langs: str | None) -> tuple[list[Message], int]:
        """The fuzzy entries of a PO file that need no change, and the number of all its fuzzy ones."""
        messages = [one for own in _by_languages(content, path, langs).values() for one in own]
        fuzzy, count = list(filter(has_previous, messages)), sum(one.is_fuzzy for one in messages)
        if not fuzzy:
            return [], count
        codes = language_pair(langs or _declared(messages, path))
        with naming(path):
            return still_right(fuzzy, self._fuzzy(fuzzy, translations_source(content, path), codes)), count

    def failed(self, name: str, files: Files, langs: str, error: InputError) -> Report:
        first, second = (str(file) if file else None for file in files)
        return Report(name, (first, second), langs, self.system, error=str(error))

    def run(self, reports: Iterable[Report], left_out: LeftOut) -> Iterator[Report]:
        """All the reports of a run. It ends in an error if it judged nothing."""
        reports = (replace(one, strict=self.options.strict) for one in reports)
        reports = self._baseline.extended(reports) if self._baseline else reports
        return accounted(reports, left_out, self.glossary, self.options.allow_empty)
