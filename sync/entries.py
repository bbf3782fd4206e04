"""Judge the entries of two catalogues, or the messages of a translators' file."""

import io
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..errors import InputError, LanguageError
from ..files.text import plain_suffix
from ..language.codes import language_pair
from ..language.detect import detect_pair
from .catalogues.flaws import Flaw, comparable, flaws
from .catalogues.pairing import Couple, Paired, pair_entries, pair_messages
from .documents import Document, with_lines
from .edits.earlier import Earlier, History
from .edits.entries import Entered, Entries, entry_texts
from .edits.fuzzy import as_it_was, counted_fuzzy, fuzzy_segments, has_previous, still_right
from .edits.passages import Texts, every_text
from .edits.past import Past
from .formats import translations_source
from .pages import PageJudge, extended
from .readers.blocks import Block, naming
from .readers.catalogues.messages import Message
from .readers.translations import read_messages
from .report import Report, Segment
from .rows import keyed_rows, switched_on
from .whole_pages import entry_segment, flaw_segment


def declared(messages: Sequence[Message], path: Path) -> str:
    """The messages' languages, as their file has them or else as they are detected."""
    try:
        if messages[0].langs:
            return "-".join(language_pair(messages[0].langs))
        first, second = (" ".join(t.text for m in messages for t in (m.sources, m.targets)[side]) for side in (0, 1))
        return "-".join(detect_pair(first, second, ("its source", "its translation")))
    except LanguageError as error:
        raise LanguageError(f"{path}: {error}") from error


def by_languages(content: bytes, path: Path, langs: str | None) -> dict[str | None, list[Message]]:
    groups = dict[str | None, list[Message]]()
    for message in read_messages(io.BytesIO(content), str(path), plain_suffix(path), langs):
        groups.setdefault(langs or message.langs, []).append(message)
    return groups


def _named_and_others(messages: Sequence[Message]) -> tuple[list[list[Block]], list[Message]]:
    """The two sides' blocks of those whose forms go by name, and the rest."""
    named = [one.blocks for one in messages if one.blocks and not one.skipped]
    others = [one for one in messages if not one.skipped and (one.is_fuzzy or not one.blocks)]
    return [[block for both in named for block in both[side]] for side in (0, 1)], others


def _with_flaws(report: Report, sources: Sequence[str], found: Sequence[Flaw]) -> Report:
    if not found:
        return report
    couples = [Couple(one.block.name, *((None, one.block) if one.side else (one.block, None))) for one in found]
    documents, rows = keyed_rows(couples, sources, language_pair(report.langs))
    placed = [(one, documents[one.side].excerpt(*row.places[one.side] or (0, 0), 1.0)) for one, row in zip(found, rows)]
    segments = [
        flaw_segment(one, whole) for one, whole in placed if not documents[one.side].is_off(whole.start, whole.end)
    ]
    return extended(report, segments, documents, {"switched off": len(found) - len(segments)})


def _start(segment: Segment) -> int:
    return min(one.start for one in (segment.t1, segment.t2) if one)


class EntryJudge:
    """It pairs them, and has `pages` judge the rows that they make."""

    def __init__(self, pages: PageJudge) -> None:
        self._pages, self.options = pages, pages.options

    def _waiting(self, blank: Report, sources: Sequence[str], paired: Paired, past: Entered) -> Report:
        """The report, with the fuzzy and the empty entries: as findings, if translations are required."""
        if not self.options.require_translation:
            return extended(blank, [], [], Counter(one.lacking for one in paired.waiting))
        documents, rows = keyed_rows(paired.waiting, sources, language_pair(blank.langs))
        shown, segments = switched_on(rows, documents), []
        for row in past.counting(every_text(documents, shown), shown):
            first, second = (one.excerpt(*place or (0, 0), 1.0) for one, place in zip(documents, row.places))
            segments.append(entry_segment(row.key, first, second, row.lacking))
        counts = Counter(row.lacking for row in shown) | Counter({"switched off": len(rows) - len(shown)})
        return extended(blank, segments, documents, counts)

    def _keyed(self, blank: Report, sources: Sequence[str], paired: Paired, past: Entered) -> Report:
        """A message that stands whole has its syntax's English keywords, which say nothing of its language."""
        documents, rows = keyed_rows(paired.couples, sources, codes := language_pair(blank.langs))
        prose = [one for one in paired.couples if not one.lacking and (not one.reading or one.reading.is_judged)]
        read = documents if len(prose) == len(rows) else keyed_rows(prose, sources, codes)[0]
        report = self._pages.in_other_languages(blank, read)
        report = report or self._pages.judged(blank, documents, rows, past.history, past.versions)
        return self._waiting(report, sources, paired, past)

    def _paired(self, blocks: Sequence[Sequence[Block]], source: str, lang: str, markup: str = "") -> Paired:
        return pair_entries(*comparable(*blocks), source, lang, markup, self.options.syntax)

    def _entries(
        self, blank: Report, sources: Sequence[str], blocks: Sequence[Sequence[Block]], past: Entered, markup: str = ""
    ) -> Report:
        paired = self._paired(blocks, sources[1], language_pair(blank.langs)[1], markup)
        return _with_flaws(self._keyed(blank, sources, paired, past), sources, past.counting_flaws(flaws(*blocks)))

    def catalogues(self, blank: Report, documents: Sequence[Document], past: Past) -> Report:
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

    def _earlier_messages(self, blank: Report, earlier: Earlier, pair: str | None, langs: str | None) -> Entries:
        """A version that cannot be read has none."""
        with suppress(InputError), naming(blank.path):
            messages = by_languages(earlier.content, Path(blank.path), langs).get(pair, [])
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
        return [
            with_lines(one, documents) for one in fuzzy_segments(self._pages.edit_judge(codes), documents, rows, *old)
        ]

    def messages(
        self, blank: Report, messages: Sequence[Message], content: bytes, history: History, langs: str | None
    ) -> Report:
        source, codes = translations_source(content, blank.path), language_pair(blank.langs)
        report = extended(blank, [], [], Counter(one.skipped for one in messages if one.skipped))
        entries = [self._earlier_messages(blank, one, langs or messages[0].langs, langs) for one in history.earlier]
        past, (blocks, others) = Entered(history, entries), _named_and_others(messages)
        if any(blocks):
            report = self._entries(report, [source, source], blocks, past)
        fuzzy = [one for one in others if has_previous(one) and self._pages.finds_stale and not past.had(one)]
        if judged := self._fuzzy(fuzzy, source, codes) if fuzzy else []:
            is_required, settled = self.options.require_translation, {one.id for one in fuzzy}
            settled -= {one.id for one in still_right(fuzzy, judged) if is_required}
            report = replace(report, segments=[*report.segments, *counted_fuzzy(judged, is_required)])
            others = [one for one in others if one.id not in settled]
        paired = pair_messages(others, source, codes[1], self.options.syntax)
        report = self._keyed(report, [source, source], paired, past) if others else report
        return replace(report, segments=sorted(report.segments, key=_start)) if judged else report

    def still_right(self, path: Path, content: bytes, langs: str | None) -> tuple[list[Message], int]:
        """The fuzzy entries of a PO file that need no change, and the number of all its fuzzy ones."""
        messages = [one for own in by_languages(content, path, langs).values() for one in own]
        fuzzy, count = list(filter(has_previous, messages)), sum(one.is_fuzzy for one in messages)
        if not fuzzy:
            return [], count
        codes = language_pair(langs or declared(messages, path))
        with naming(path):
            return still_right(fuzzy, self._fuzzy(fuzzy, translations_source(content, path), codes)), count
