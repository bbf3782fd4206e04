"""Make the report on a pair of files, or on a translators' file."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..classifier.systems.models import choose_model
from ..errors import InputError
from ..language.codes import language_pair
from ..matcher.memories.memory import Bitext, Memory
from ..matcher.packs.store import language_codes
from .differ import as_same
from .documents import Document
from .edits.earlier import NO_HISTORY, History
from .edits.past import Past, Then
from .entries import EntryJudge, by_languages, declared
from .formats import LARGEST_MEMORY, MARKUPS, known_markup, read_content, source_of
from .memories.stamps import report_stamp
from .pages import PageJudge
from .project.baseline import Baseline
from .project.cache import Cache, digest
from .project.coverage import LeftOut, accounted
from .project.glossary import Glossary
from .project.options import Options
from .readers.blocks import naming
from .report import Report, Segment
from .whole_pages import is_untranslated

_log = logging.getLogger(__name__)
Files = Sequence[Path | None]


class Checker:
    """It reads the files, and has them judged unless the cache has their report."""

    def __init__(self, options: Options, judge: type[PageJudge] = PageJudge) -> None:
        system = choose_model(options.system, options.model, options.home).system
        system.check_options(None, options.nli_model, isinstance(options.memory, str | Memory))
        self.options, self.system, self._cache, self._piped = options, system.name, Cache(options.cache), {}
        self._baseline = Baseline(options.baseline, options.accept) if options.baseline else None
        self.glossary = Glossary(options.glossary) if options.glossary else None
        terms = self.glossary and self.glossary.concepts
        own = options.threshold, options.also, options.require_translation, options.ignore, options.syntax
        self._settings = digest(*own, terms, judge.__name__)
        self._pages = judge(options, self.glossary, self._cache)
        self.entries, self._unremembered = EntryJudge(self._pages), set[str]()
        self._memories: Mapping[str, Memory] = {}
        self.wants_memory = system.remembers and options.memory in (None, True)
        """Whether it has none that the user named, and may be given the project's."""

    def remember(self, memories: Mapping[str, Memory]) -> None:
        """They are by the paths of the translations that go by them."""
        self._memories = memories

    def _bitext(self, blank: Report) -> Bitext | None:
        """It also sets the memory that this report is judged with."""
        if self.wants_memory:
            self._pages.memory = self._memories.get(blank.files[1] or "")
        found = self._pages.bitext(language_pair(langs := blank.langs))
        if not found and self._pages.memory and not self.wants_memory and langs not in self._unremembered:
            self._unremembered.add(langs)
            _log.warning("Warning: the memory has no pairs in %s, which is judged without it.", langs)
        return found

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
        for one in history.earlier if self._pages.finds_stale or history.only_changes else ():
            with suppress(InputError):
                thens.append(
                    Then(one, read(one.content, 0), None if one.translation is None else read(one.translation, 1))
                )
        return Past(history, thens, self._pages.finds_stale)

    def _without_ignored(self, segment: Segment) -> Segment:
        """For a segment that no decision made, which has one finding."""
        return as_same(segment) if segment.findings and segment.findings[0].kind in self.options.ignore else segment

    def _cached(self, key: bytes, bitext: Bitext | None) -> Report | None:
        found = self._cache.get([key, place := digest(key, "stamp")])
        if key not in found or (bitext and place not in found):
            return None
        report = Report.from_dict(found[key])
        if bitext and (stamp := report_stamp(bitext, report, found[place])) != found[place]:
            if stamp[1:] != found[place][1:]:
                return None
            self._cache.put({place: stamp})
        return report

    def _kept(self, blank: Report, inputs: Sequence[object], make: Callable[[], Report]) -> Report:
        """The report that `make` gives, unless the cache has one for these inputs."""
        judge, bitext = self._pages.digest(language_pair(blank.langs)), self._bitext(blank)
        key = digest(judge, self._settings, bool(bitext), blank.path, blank.files, *inputs)
        if not (report := self._cached(key, bitext)):
            with naming(blank.files[1]):
                report = make()
            stamp = {digest(key, "stamp"): report_stamp(bitext, report)} if bitext and self.options.cache else {}
            self._cache.put({key: report} | stamp)
        report = replace(report, segments=list(map(self._without_ignored, report.segments)))
        return self._baseline.applied(report) if self._baseline else report

    def _compared(self, blank: Report, files: Files, history: History) -> Report:
        codes = language_pair(blank.langs)
        documents, past = list(map(self.read, files, codes)), self._past(history, files, codes)
        if not files[0] or is_untranslated(*documents):
            return self._pages.whole_page(blank, int(not files[0]), documents, past)
        keyed = {MARKUPS[one.markup].is_catalogue for one in documents}
        if len(keyed) > 1 and files[1]:
            raise InputError(f"One of {files[0]} and {files[1]} is a catalogue. Give two catalogues or two documents.")
        if all(keyed):
            return self.entries.catalogues(blank, documents, past)
        return self._pages.in_other_languages(blank, documents) or self._pages.aligned(blank, documents, past)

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
        groups = by_languages(content := read_content(path, LARGEST_MEMORY), path, langs)
        if not groups:
            yield Report(str(path), (str(path), str(path)), langs or "en-en", self.system, skipped={"empty file": 1})
        for pair, messages in groups.items():
            lang = (pair or "").rpartition("-")[2]
            if left_out is not None and lang and len(groups) > 1 and lang not in language_codes(self.options.home):
                left_out["no pack"].append(lang)
                continue
            is_blank = not langs and not messages[0].langs and not any(t.text for m in messages for t in m.targets)
            codes = language_pair(langs or ("en-en" if is_blank else declared(messages, path)))
            blank = Report(
                str(path), (str(path), str(path)), "-".join(codes), self.system, only_changes=history.only_changes
            )
            if history.is_unchanged(content, content):
                yield self._unchanged(blank)
            else:
                make = partial(self.entries.messages, blank, messages, content, history, langs)
                yield self._kept(blank, [content, langs, *history.parts()], make)

    def failed(self, name: str, files: Files, langs: str, error: InputError) -> Report:
        first, second = (str(file) if file else None for file in files)
        return Report(name, (first, second), langs, self.system, error=str(error))

    def run(self, reports: Iterable[Report], left_out: LeftOut) -> Iterator[Report]:
        """All the reports of a run. It ends in an error if it judged nothing."""
        reports = (replace(one, strict=self.options.strict) for one in reports)
        reports = self._baseline.extended(reports) if self._baseline else reports
        return accounted(reports, left_out, self.glossary, self.options.allow_empty)
