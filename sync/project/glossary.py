"""Required terms, and words that are never translated."""

import io
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rapidfuzz.distance import Prefix

from ...classifier.checks.registry import Check
from ...classifier.marks import Mark
from ...classifier.verdict import KINDS
from ...errors import InputError
from ...files.storage import StrPath
from ...files.tables import read_rows, split_cells
from ...files.text import decoded_lines, plain_suffix, xml_elements
from ...language.analysis import Token
from ...language.grammar import grammar
from ...language.values.literals import literals
from ...language.words.tokens import fold, is_unspaced, is_word
from ...matcher.matcher import Matcher
from ...matcher.passage import PassageReader
from ..formats import LARGEST_MEMORY, read_content
from ..readers.catalogues.messages import declared_code

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_NO = ("no", "false", "0", "never")
_SIDES = ("source", "target")
_SHORTEST_STEM, _LONGEST_ENDING = 4, 2


class Concept(NamedTuple):
    """`terms` are by language, or under `source` and `target` for any. `is_kept` says that it is never translated."""

    terms: Mapping[str, Sequence[str]]
    is_kept: bool

    def sides(self, langs: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
        first, second = (self.terms.get(own) or self.terms.get(any_lang, ()) for own, any_lang in zip(langs, _SIDES))
        return first, second


def _table(path: StrPath) -> Iterator[Concept]:
    every = decoded_lines(io.BytesIO(read_content(path)), path)
    lines = ((number, line) for number, line in enumerate(every, start=1) if line.strip(" \t\n,;"))
    for _, line in lines:
        delimiter = max("\t;,", key=line.count)
        header = [declared_code(cell.strip().lower()) for cell in split_cells(line, delimiter) or ()]
        if any(name == "source" or re.fullmatch("[a-z]{2}", name) for name in header):
            break
    else:
        raise InputError(f"{path}: the header names no language. Name the columns as in en,es,de or source,target.")
    for number, cells in read_rows(lines, delimiter, len(header)):
        if cells is None or "".join(cells[len(header) :]).strip():
            raise InputError(
                f"{path}, line {number}: the row has more cells than the header, or an open quotation mark."
            )
        row = {name: cell.strip() for name, cell in zip(header, cells) if cell.strip()}
        named = {name: cell for name, cell in row.items() if name in _SIDES or len(name) in (2, 3)}
        terms = {name: [one.strip() for one in cell.split("|") if is_word(one)] for name, cell in named.items()}
        yield Concept(terms, row.get("translate", "").lower() in _NO or ("translate" not in header and len(terms) == 1))


def _note(element: Any, *kinds: str) -> str:
    return " ".join(one.text or "" for one in element.iter("{*}*") if one.get("type") in kinds).lower().strip()


def _tbx(path: StrPath) -> Iterator[Concept]:
    """Of TBX 2 and 3. A deprecated term is not one of the allowed."""
    with io.BytesIO(read_content(path, LARGEST_MEMORY)) as file:
        for entry in xml_elements(file, path, "termEntry", "conceptEntry"):
            terms: dict[str, list[str]] = {}
            for section in entry.iter("{*}langSet", "{*}langSec"):
                for term in section.iter("{*}term"):
                    status = _note(term.getparent(), "administrativeStatus", "normativeAuthorization", "usageStatus")
                    if is_word(text := "".join(term.itertext()).strip()) and not re.search("deprec|supers", status):
                        terms.setdefault(declared_code(section.get(_XML_LANG, "")), []).append(text)
            is_kept = _note(entry, "translatable", "Translation needed") in _NO
            yield Concept(terms, is_kept or "read-only" in entry.get("weblate-flags", ""))


def _is_form(token: Token, word: Token, lang: str, is_loose: bool) -> bool:
    """Loosely, a word also counts with another ending, and as part of a compound."""
    if token.key == word.key or token.lemma == word.lemma:
        return True
    stem = Prefix.similarity(token.key, word.key)
    is_inflected = stem >= max(_SHORTEST_STEM, len(word.key) - _LONGEST_ENDING) or (
        stem == len(word.key) and not word.key.isascii()
    )
    is_part = bool(grammar(lang).compound_links) and len(word.key) >= _SHORTEST_STEM and word.key in token.key
    return is_loose and (is_inflected or is_part)


class _Text:
    """A text in which terms are sought."""

    def __init__(self, text: str, reader: PassageReader, is_loose: bool) -> None:
        self.text, self._lang, self._is_loose = text, reader.lang, is_loose
        hidden = [] if is_loose else list(literals(text))
        self._tokens = [
            t for t in reader.tokens(text) if t.is_word and not any(a <= t.start < b for a, b, *_ in hidden)
        ]

    def find(self, term: str, words: Sequence[Token], is_exact: bool) -> Iterator[tuple[int, int]]:
        """`is_exact` is for a word that is kept, whose capitals tell it from an ordinary one."""
        if is_exact or is_unspaced(term[0]):
            end = r"(?![A-RT-Za-rt-z\d])" if term[-1].isascii() and not self._is_loose else ""
            pattern = (r"(?<![A-Za-z\d])" if term[0].isascii() else "") + re.escape(term) + end
            yield from (found.span() for found in re.finditer(pattern, self.text, re.I if term.islower() else 0))
            return
        for at in range(len(self._tokens) - len(words) + 1):
            run = self._tokens[at : at + len(words)]
            if all(_is_form(*both, self._lang, self._is_loose) for both in zip(run, words)):
                yield run[0].start, run[-1].end
        if self._is_loose and len(term) >= _SHORTEST_STEM and fold(term, self._lang) in fold(self.text, self._lang):
            yield 0, len(self.text)


class Terms:
    """A glossary for one pair of languages."""

    def __init__(self, concepts: Sequence[Concept], matcher: Matcher) -> None:
        self._readers, self._required = matcher.readers, {}
        for concept in concepts:
            sources, targets = concept.sides(matcher.langs)
            for source in sources:
                self._required.setdefault(source, []).extend([source] if concept.is_kept else targets)
        both = ((0, self._required), (1, {one for targets in self._required.values() for one in targets}))
        self._words = [{one: [t for t in self._readers[s].tokens(one) if t.is_word] for one in own} for s, own in both]
        self.check = Check("term", KINDS["term"], lambda match: self.marks(*(one.text for one in match.passages)))

    def marks(self, t1: str, t2: str) -> list[Mark]:
        """Where terms overlap, the longest holds."""
        first, second, found, taken = _Text(t1, self._readers[0], False), None, [], []
        for source in sorted(self._required, key=len, reverse=True):
            targets = self._required[source]
            places = first.find(source, self._words[0][source], source in targets)
            places = [(a, b) for a, b in places if not any(a < end and start < b for start, end in taken)]
            taken += places
            if places and targets:
                second = second or _Text(t2, self._readers[1], True)
                if not any(any(second.find(one, self._words[1][one], one == source)) for one in targets):
                    wanted = " or ".join(f'"{one}"' for one in dict.fromkeys(targets))
                    message = (
                        f'"{source}" must stay as it is' if {*targets} == {source} else f'"{source}" must be {wanted}'
                    )
                    found.append(Mark("term", places[0], None, message=message))
        return found


class Glossary:
    """The terms of a CSV, TSV or TBX file."""

    def __init__(self, path: StrPath) -> None:
        self.path, self.concepts = path, list(_tbx(path) if plain_suffix(path) in (".tbx", ".xml") else _table(path))
        if not any(concept.terms for concept in self.concepts):
            raise InputError(f"{path}: the glossary holds no term.")

    def lacks(self, langs: Sequence[str]) -> bool:
        """Whether it translates terms, but none between these languages."""
        translated = [one for one in self.concepts if not one.is_kept]
        return bool(translated) and not any(all(one.sides(langs)) for one in translated)

    def check_languages(self, pairs: Collection[Sequence[str]]) -> None:
        """Refuse a run in which it would check no translation of a term."""
        if all(map(self.lacks, pairs)):
            names = ", ".join(sorted(map("-".join, pairs)))
            raise InputError(f"{self.path} translates no term for {names}. Add the languages, or give no glossary.")

    def for_matcher(self, matcher: Matcher) -> Terms:
        if not any({matcher.langs[0], "source"} & concept.terms.keys() for concept in self.concepts):
            raise InputError(f"{self.path} has no term in the source's language, {matcher.langs[0]}. Add its column.")
        return Terms(self.concepts, matcher)
