"""A query in one language as weighted groups of words in another."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..errors import InputError
from ..language.analysis import CONTENT_TAGS
from ..language.numbers import quantities
from ..language.table import LANGUAGES
from ..language.tokens import text_fault, unaccent
from ..matcher.matcher import Matcher
from ..matcher.neighbours import TRUSTED
from ..matcher.passage import Passage

_OPTIONS = 8
_PHRASE_WEIGHT, _PART_WEIGHT, _FUNCTION_WEIGHT = 0.5, 0.7, 0.3


@dataclass(frozen=True)
class Group:
    """What one word of a query may be in the documents' language, each with a share from 0 to 1.

    `kind` is translation, name, number, phrase, compound, neighbour or unknown.
    """

    word: str
    kind: str
    weight: float
    translations: dict[str, float]


def _shares(scores: dict[str, float]) -> dict[str, float]:
    best = sorted(scores, key=lambda word: (-scores[word], word))[:_OPTIONS]
    return {word: round((scores[word] / scores[best[0]]) ** 0.5, 3) for word in best}


def _numerals(value: float, lang: str) -> list[str]:
    """A value as the language writes it, with and without marks between the thousands."""
    marks = str.maketrans(",.", ",." if LANGUAGES[lang].decimal_mark == "." else ".,")
    return [f"{abs(value):{grouping}.12g}".translate(marks) for grouping in ("", ",")]


def _numbers(passage: Passage, target: str) -> dict[int, dict[str, float]]:
    """By the offset of a quantity's first word, its value in the target's digits."""
    found: dict[int, dict[str, float]] = {}
    for quantity in quantities(passage.text, passage.everything, passage.lang):
        if quantity.kind in ("digits", "words"):
            forms = (form for v in quantity.values if not isinstance(v, str) for form in _numerals(v, target))
            found.setdefault(passage.everything[quantity.first].start, {}).update(dict.fromkeys(forms, 1.0))
    return found


def _word_groups(matcher: Matcher, passage: Passage, at: int, number: dict[str, float]) -> Iterator[Group]:
    token, word, lexicon = passage.tokens[at], passage.words[at], matcher.readers[0].lexicon
    weight = 1.0 if token.tag in CONTENT_TAGS or token.is_name else _FUNCTION_WEIGHT
    translations = _shares(word.translations)
    written = dict.fromkeys((token.key, unaccent(token.key)), 1.0)
    if number:
        yield Group(token.text, "number", 1.0, number | ({} if token.key[0].isdigit() else translations))
    elif token.is_name:
        yield Group(token.text, "name", weight, translations | written)
    elif word.confidence >= TRUSTED or word.parts:
        if translations:
            yield Group(
                token.text, "translation", weight, translations | {w: 0.5 for w in written if w not in translations}
            )
    elif near := matcher.semantic[0].through_neighbours(token.lemma):
        cosines = {other: 0.5 * near[other][0] for other in _shares({w: found[0] for w, found in near.items()})}
        yield Group(token.text, "neighbour", weight, cosines | translations | written)
    else:
        yield Group(token.text, "unknown", weight, translations | written)
    for part in word.parts:
        share = _PART_WEIGHT * (1 - 0.7 * word.confidence)
        yield Group(part, "compound", round(share, 3), {part: 0.5} | _shares(lexicon.translations(part)))


def translate_query(matcher: Matcher, query: str) -> list[Group]:
    """The groups of a query in the matcher's first language. Question words and articles make none."""
    if cause := text_fault(query):
        raise InputError(f"The query {cause}")
    reader = matcher.readers[0]
    passage, questions = reader.read(query), LANGUAGES[reader.lang].questions
    numbers, tokens = _numbers(passage, matcher.langs[1]), passage.tokens
    wanted = [
        at
        for at, (token, word) in enumerate(zip(tokens, passage.words))
        if token.key not in questions and (token.tag in CONTENT_TAGS or token.is_name or word.weight > 2)
    ]
    groups = [
        group
        for at in wanted or range(len(tokens))
        for group in _word_groups(matcher, passage, at, numbers.get(tokens[at].start, {}))
    ]
    for key, units in passage.units.items():
        scores = reader.lexicon.translations(key)
        if len(units[0].words) > 1 and max(scores.values(), default=0) >= 0.3 and {*units[0].words} & {*wanted}:
            groups.append(Group(key, "phrase", _PHRASE_WEIGHT, _shares(scores)))
    return groups
