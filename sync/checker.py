"""Make the report on a pair of files, or on a translators' file."""

import io
import logging
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from ..classifier.comparer import Choice
from ..classifier.systems.models import choose_model
from ..errors import InputError, LanguageError
from ..files.text import plain_suffix
from ..language.codes import language_pair
from ..language.detect import detect_pair, language_warning
from .catalogues.pairing import Paired, pair_entries, pair_messages
from .differ import Differ, as_same
from .documents import Document
from .formats import LARGEST_MEMORY, MARKUPS, known_markup, read_content, source_of, translations_source
from .project.baseline import Baseline
from .project.cache import Cache, digest, judge_digest
from .project.glossary import Glossary
from .project.options import Options
from .readers.blocks import Malformed
from .readers.catalogues.messages import Message
from .readers.translations import read_messages
from .report import Report, Segment
from .rows import Row, aligned_rows, keyed_rows, switched_on
from .verbatim import verbatim_segments
from .whole_pages import is_untranslated, page_segment

_log = logging.getLogger(__name__)
Files = Sequence[Path | None]


def _declared(messages: Sequence[Message], path: Path) -> str:
    """The messages' languages, as their file has them or else as they are detected."""
    try:
        if messages[0].langs:
            return "-".join(language_pair(messages[0].langs))
        first, second = (" ".join(t.text for m in messages for t in (m.sources, m.targets)[side]) for side in (0, 1))
        return "-".join(detect_pair(first, second, ("its source", "its translation")))
    except LanguageError as error:
        raise LanguageError(f"{path}: {error}") from error


class Checker:
    """A language and a model are loaded only when something has to be judged."""

    def __init__(self, options: Options) -> None:
        system = choose_model(options.system, options.model).system
        system.check_options(None, options.nli_model)
        self.options, self.system, self._cache, self._piped = options, system.name, Cache(options.cache), {}
        self._choice = Choice(options.system, options.model, options.home, nli_model=options.nli_model)
        self._baseline = Baseline(options.baseline) if options.baseline else None
        self._glossary = Glossary(options.glossary) if options.glossary else None
        terms = self._glossary and self._glossary.concepts
        self._settings = digest(options.threshold, options.also, options.require_translation, terms)
        self._judge, self._differ = cache(partial(judge_digest, self._choice)), cache(self._new_differ)

    def _new_differ(self, codes: tuple[str, str]) -> Differ:
        comparer = self._choice.comparer("-".join(codes))
        return Differ(comparer, self.options.threshold, self._glossary, self._cache, self._judge(codes))

    def _content(self, path: Path) -> bytes:
        content = self._piped[path] if path in self._piped else read_content(path)
        if not path.is_file():  # a pipe can be read only once
            self._piped[path] = content
        return content

    def _markup(self, path: Path) -> str:
        return self.options.markup or known_markup(path)

    def read(self, path: Path | None, lang: str) -> Document:
        try:
            markup = self._markup(path) if path else "text"
            return Document(source_of(self._content(path), markup, path) if path else "", markup, lang)
        except Malformed as error:
            raise error.named(path) from error
        except RecursionError as error:
            raise InputError(f"{path} is nested too deeply to be read. Flatten it.") from error

    def _without_ignored(self, segment: Segment) -> Segment:
        kept = [one for one in segment.findings if one.kind not in self.options.ignore]
        return segment if kept == segment.findings else replace(segment, findings=kept) if kept else as_same(segment)

    def _kept(self, blank: Report, inputs: Sequence[object], make: Callable[[], Report]) -> Report:
        """The report that `make` gives, unless the cache has one for these inputs."""
        key = digest(self._judge(language_pair(blank.langs)), self._settings, blank.path, blank.files, *inputs)
        if found := self._cache.get([key]):
            report = Report.from_dict(found[key])
        else:
            self._cache.put({key: (report := make())})
        for warning in report.warnings:
            _log.warning("Warning: %s", warning)
        report = replace(report, segments=list(map(self._without_ignored, report.segments)))
        return self._baseline.applied(report) if self._baseline else report

    def _judged(
        self, blank: Report, documents: Sequence[Document], rows: Sequence[Row], skipped: Counter[str] | None = None
    ) -> Report:
        """Only a catalogue has `skipped` entries to count."""
        shown, differ = switched_on(rows, documents), self._differ(language_pair(blank.langs))
        try:
            segments, (first, second) = differ.judged_rows(documents, shown, in_catalogue=skipped is not None)
        except Malformed as error:
            raise error.named(blank.files[1]) from error
        counts = dict(Counter(skipped) + Counter({"switched off": len(rows) - len(shown)}))
        return replace(blank, segments=segments, only_in_t1=first, only_in_t2=second, skipped=counts)

    def _keyed(self, blank: Report, sources: Sequence[str], paired: Paired) -> Report:
        return self._judged(blank, *keyed_rows(paired.couples, sources, language_pair(blank.langs)), paired.skipped)

    def _compared(self, blank: Report, files: Files) -> Report:
        codes = language_pair(blank.langs)
        first, second = documents = list(map(self.read, files, codes))
        if not files[0]:
            return replace(blank, segments=[page_segment(1, second, blank.path)] * bool(second.blocks))
        if is_untranslated(first, second):
            wanted = [page_segment(0, first, blank.path)] * self.options.require_translation
            return replace(blank, segments=wanted, untranslated=True)
        warnings = (language_warning(one.prose, one.lang, str(file)) for one, file in zip(documents, files))
        blank = replace(blank, warnings=list(filter(None, warnings)))
        keyed = {MARKUPS[one.markup].is_catalogue for one in documents}
        if len(keyed) > 1 and files[1]:
            raise InputError(f"One of {files[0]} and {files[1]} is a catalogue. Give two catalogues or two documents.")
        if all(keyed):
            paired = pair_entries(first.blocks, second.blocks, codes[1])
            return self._keyed(blank, [first.source, second.source], paired)
        report = self._judged(blank, documents, aligned_rows(documents, self._differ(codes).comparer.matcher))
        return replace(report, segments=[*report.segments, *verbatim_segments(documents, self.options.also)])

    def pages(self, name: str, files: Files, codes: Sequence[str]) -> Report:
        """For a source and its translation, either of which may be absent."""
        first, second = (str(file) if file else None for file in files)
        blank = Report(name, (first, second), "-".join(codes), self.system)
        inputs = [part for file in files if file for part in (self._markup(file), self._content(file))]
        return self._kept(blank, inputs, partial(self._compared, blank, files))

    def translations(self, path: Path, langs: str | None) -> Iterator[Report]:
        """For a PO, XLIFF or TMX file: one for each pair of languages in it."""
        content, groups = read_content(path, LARGEST_MEMORY), dict[str | None, list[Message]]()
        for message in read_messages(io.BytesIO(content), str(path), plain_suffix(path), langs):
            groups.setdefault(langs or message.langs, []).append(message)
        if not groups:
            _log.warning("Warning: %s has no entry to check.", path)
        for messages in groups.values():
            is_blank = not langs and not messages[0].langs and not any(t.text for m in messages for t in m.targets)
            codes = language_pair(langs or ("en-en" if is_blank else _declared(messages, path)))
            blank = Report(str(path), (str(path), str(path)), "-".join(codes), self.system)
            yield self._kept(blank, [content, langs], partial(self._messages, blank, messages, content))

    def _messages(self, blank: Report, messages: Sequence[Message], content: bytes) -> Report:
        source = translations_source(content, blank.path)
        return self._keyed(blank, [source, source], pair_messages(messages, source, language_pair(blank.langs)[1]))

    def failed(self, name: str, files: Files, langs: str, error: InputError) -> Report:
        first, second = (str(file) if file else None for file in files)
        return Report(name, (first, second), langs, self.system, error=str(error))
