"""`clte verify`: the passages of a collection that support or contradict a statement in another language."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple

from ...classifier.comparer import Comparer
from ...classifier.systems.models import Model
from ...classifier.verdict import Span, Words, quoted
from ...errors import InputError
from ...files.storage import StrPath
from ...indexer.reader import Document
from ...language.detect import language_warning
from ...language.sentences import cut
from ...language.words.tokens import Place, is_word, text_fault
from ..lucene import Searcher, search_langs
from ..translating import query_langs
from .answers import Answer, answers
from .choosing import Chooser
from .hearing import Question, questions

Verdict = Literal["supported", "contradicted", "none"]
LONGEST_STATEMENT, _LONGEST_SENTENCE = 2000, 1500
# Chosen with `benchmarks/gaps.py --tuning`.
_SOUGHT, _JUDGED, _OF_THE_BEST = 10, 4, 0.6  # documents; and the least of the best one's share that is worth judging
_IN_PART = 0.4  # the least share of the statement that a passage says


@dataclass(frozen=True)
class Disagreement:
    """`statement` has offsets in the statement, and `passage` in the document's text."""

    kind: str
    message: str
    statement: Words
    passage: Words


@dataclass(frozen=True)
class Passage:
    """The sentences of the document `id` that bear on the statement. `score` is the share of it that they say."""

    id: str
    title: str
    text: str
    stance: Literal["supports", "contradicts", "partly"]
    score: float
    sentences: list[Words]
    new: list[Span]
    """The words of the statement that they do not say."""
    conflicts: list[Disagreement]


@dataclass(frozen=True)
class Verification:
    """The best passage comes first, and gives the verdict. One that says only a part of the statement gives `none`."""

    statement: str
    langs: str
    system: str
    verdict: Verdict
    passages: list[Passage]
    warnings: list[str]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


class _Read(NamedTuple):
    document: Document
    places: list[Place]
    asked: list[Question]

    @property
    def share(self) -> float:
        return sum(one.grounds.share for one in self.asked)


def _sentences(text: str, lang: str) -> list[Place]:
    found, start = [], 0
    for line in text.split("\n"):
        spans = cut(line, lang, lambda one: len(one) <= _LONGEST_SENTENCE)
        found += [(start + a, start + b) for a, b in spans if is_word(line[a:b])]
        start += len(line) + 1
    return found


def _words(text: str, sentence: Place, place: Place) -> Words:
    return Words(start := sentence[0] + place[0], end := sentence[0] + place[1], text[start:end])


def _passage(statement: str, own: Sequence[Place], read: _Read, found: Sequence[Answer]) -> Passage | None:
    text, places, conflicts = read.document.text, read.places, []
    for sentence, answer in zip(own, found):
        for one in answer.conflicts:
            both = _words(statement, sentence, one.own), _words(text, places[one.passage], one.other)
            conflicts.append(Disagreement(one.kind, " against ".join(quoted(w.text, one.kind) for w in both), *both))
    sizes = [end - start for start, end in own]
    score = sum(size * answer.covered for size, answer in zip(sizes, found)) / sum(sizes)
    numbers = sorted({number for answer in found for number in answer.passages})
    if not numbers or (score < _IN_PART and not conflicts):
        return None
    new = [
        Span(**vars(_words(statement, sentence, place)), score=round(sure, 4))
        for sentence, answer in zip(own, found)
        for place, sure in answer.new
    ]
    is_whole = all(one.status == "covered" or (one.status == "partly" and one.is_slight) for one in found)
    stance = "contradicts" if conflicts else "supports" if is_whole else "partly"
    sentences = [Words(*places[at], text[slice(*places[at])]) for at in numbers]
    shown = " ".join(f"{'… ' * (n > 0 and at - 1 not in numbers)}{sentences[n].text}" for n, at in enumerate(numbers))
    return Passage(read.document.id, read.document.title, shown, stance, round(score, 4), sentences, new, conflicts)


class Verifier:
    """For many statements in one language. Threads may share it."""

    def __init__(self, searcher: Searcher, comparer: Comparer) -> None:
        self._searcher, self._comparer, self._langs = searcher, comparer, searcher.matcher.langs

    def _read(self, sentences: Sequence[str], document: Document) -> _Read:
        places = _sentences(document.text, self._langs[1])
        chooser = Chooser(self._comparer.matcher, [sentences, [document.text[a:b] for a, b in places]])
        return _Read(document, places, questions(chooser, 0) if places else [])

    def verify(self, statement: str) -> Verification:
        check_statement(statement)
        own = _sentences(statement, self._langs[0])
        sentences = [statement[a:b] for a, b in own]
        hits = [self._read(sentences, one) for one in self._searcher.documents(statement, _SOUGHT)]
        best = sorted(hits, key=lambda one: -one.share)[:_JUDGED]
        best = [one for one in best if one.share and one.share >= _OF_THE_BEST * best[0].share]
        found = iter(answers(self._comparer, [question for one in best for question in one.asked]))
        passages = filter(None, (_passage(statement, own, one, [next(found) for _ in own]) for one in best))
        ranked = sorted(passages, key=lambda one: (one.stance == "partly", one.stance != "supports", -one.score))
        verdicts: dict[str, Verdict] = {"supports": "supported", "contradicts": "contradicted"}
        verdict = verdicts.get(ranked[0].stance, "none") if ranked else "none"
        warnings = list(filter(None, [language_warning(statement, self._langs[0], "The statement")]))
        return Verification(statement, self._comparer.langs, self._comparer.system, verdict, ranked, warnings)


def check_statement(statement: str) -> None:
    if isinstance(statement, str) and len(statement) > LONGEST_STATEMENT:
        limit = f"over the limit of {LONGEST_STATEMENT:,}"
        raise InputError(f"The statement has {len(statement):,} characters, {limit}. Use `clte gaps` for a whole text.")
    if cause := text_fault(statement):
        raise InputError(f"The statement {cause}")


def verify(
    statement: str,
    index: StrPath,
    langs: str | None = None,
    system: str | None = None,
    *,
    model: StrPath | Model | None = None,
    home: StrPath | None = None,
    nli_model: str | None = None,
) -> Verification:
    """`index` is the name of one of ours, or the folder of a Pyserini index that stores its texts.

    `langs` is the statement's language, then the documents'. Without it the first is detected.
    """
    check_statement(statement)
    langs = query_langs([statement], langs, home=home) if langs else search_langs([statement], index, home)
    searcher = Searcher(index, langs, home)
    return Verifier(searcher, Comparer(langs, system, model=model, home=home, nli_model=nli_model)).verify(statement)
