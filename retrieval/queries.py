"""A query in one language as weighted groups of words in another."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rapidfuzz.distance import Indel

from ..errors import InputError
from ..language.analysis import CONTENT_TAGS, Token, asks
from ..language.codes import BUILT_IN
from ..language.locales import locale
from ..language.words.frequency import zipf
from ..language.words.lemmas import lemma
from ..language.words.spelling import skeleton
from ..language.words.tagger import has_tagger
from ..language.words.tokens import fold, is_unspaced, text_fault, unaccent
from ..matcher.lexicons.lexicon import TRUSTED
from ..matcher.matcher import Matcher
from ..matcher.memories.memory import Bitext
from ..matcher.packs.slurs import slurs
from ..matcher.packs.store import shipped_pack
from ..matcher.passage import Passage
from .remembered import Rendered, earlier_translations, renderings
from .typed import codes_in, with_accents

# Chosen on the fitting half of the questions in benchmarks/retrieval.py.
_OPTIONS, _FLATTENING = 16, 0.5  # a translation's share is this power of its score against the best
_AS_WRITTEN, _BY_NEIGHBOUR = 0.5, 0.5
_SURE_PHRASE, _WHOLE_OVER_PARTS = 0.3, 0.7
_SURE_WORD, _FEWEST_CONSONANTS, _HEARD, _AS_HEARD = 0.5, 3, 3, 0.8
_COMMON = 5.8  # Zipf frequency from which a word of a phrase says nothing alone
_RARE = 2  # the idf from which a function word is sought
_PHRASE_WEIGHT, _PART_WEIGHT, _FUNCTION_WEIGHT = 0.5, 0.7, 0.3
_BY_TAG = dict.fromkeys(CONTENT_TAGS, 1.0) | {"VERB": 0.7, "ADV": 0.7}  # these are translated more freely
_TOO_COMMON, _NO_SYLLABLE, _SURE_BY_SOUND = 5.0, 6.2, 0.6  # two Zipf frequencies; the share for a word that is known
_UNUSUAL = 4.0  # the Zipf frequency under which a known word may be a part of a name
_BEFORE_AN_ENDING = re.compile(r"(?<=\w\w)['’]\w+$")  # as Turkish sets one off from a name
_MYRIAD = 10_000  # the least word of scale that prose writes after digits
_AT_APOSTROPHE = re.compile(r"(?<=\w') (?=\w)| (?='\w)")


@dataclass(frozen=True)
class Group:
    """What one word of a query may be in the documents' language, each with a share from 0 to 1.

    `kind` is translation, name, number, code, phrase, compound, memory, precedent, neighbour or unknown.
    """

    word: str
    kind: str
    weight: float
    translations: dict[str, float]
    by_sound: float = 0
    """The share of a word of the documents that sounds like it, for an engine that can look for one."""

    @property
    def is_verbatim(self) -> bool:
        """Whether `word` is sought as it stands, with its parts in their order."""
        return self.kind in ("code", "precedent")


def informative(phrase: str, lang: str) -> list[str]:
    """The words by which a translation is looked for. The syllables of one word all count, however common each is."""
    words = phrase.split()
    if len(words) == 1 or (lang in BUILT_IN and shipped_pack(lang).joins_syllables):
        return words
    return [word for word in words if zipf(word, lang) < _COMMON]


def as_prose(key: str) -> str:
    """A lexicon has "cours d' eau" and "john 's wort", which other programs would not cut as they cut the documents."""
    return _AT_APOSTROPHE.sub("", key)


def sought_text(phrase: str, lang: str) -> str:
    """A run of words that every text with the translation holds: common words go from its ends, and only there."""
    words, wanted = phrase.split(), informative(phrase, lang)
    places = [at for at, word in enumerate(words) if word in wanted]
    if not places:
        return ""
    first = places[0] - 1 if places[0] and words[places[0] - 1].endswith("'") else places[0]
    last = places[-1] + 1 if words[places[-1] + 1 : places[-1] + 2] == ["'s"] else places[-1]
    return as_prose(" ".join(words[first : last + 1]))


def _shares(scores: dict[str, float]) -> dict[str, float]:
    best = sorted(scores, key=lambda word: (-scores[word], word))[:_OPTIONS]
    return {word: round((scores[word] / scores[best[0]]) ** _FLATTENING, 3) for word in best}


def _numerals(value: float, lang: str) -> list[str]:
    """A value as the language writes it: with and without marks between the thousands, and before "million"."""
    marks = str.maketrans(",.", ",." if locale(lang).decimal_mark == "." else ".,")
    counts = (abs(value) / scale for scale in sorted(set(locale(lang).scales.values())) if scale >= _MYRIAD)
    values = [abs(value), *(count for count in counts if 1 <= count < _MYRIAD and round(count, 3) == count)]
    return [f"{one:{grouping}.12g}".translate(marks) for one in values for grouping in ("", ",")]


def _numbers(passage: Passage, target: str) -> dict[int, dict[str, float]]:
    """By the number of a quantity's first word, its value in the target's digits."""
    found: dict[int, dict[str, float]] = {}
    for quantity in passage.quantities:
        if quantity.kind in ("digits", "words"):
            forms = (form for v in quantity.values if not isinstance(v, str) for form in _numerals(v, target))
            found.setdefault(quantity.first, {}).update(dict.fromkeys(forms, 1.0))
    return found


def _sounding_alike(matcher: Matcher, passage: Passage, at: int) -> list[str]:
    """A name or a borrowed word in another script: the documents' language's words with the same consonants."""
    token, word = passage.tokens[at], passage.words[at]
    is_sure = word.confidence >= _SURE_WORD and len(word.parts) != 1 and not token.is_name
    if word.is_latin or is_sure or passage.lang == matcher.langs[1]:
        return []
    known = matcher.readers[1].pack.by_consonants
    sounds = (word.consonants, word.consonants[1:])  # an article or a preposition may be written on to it
    found = next((known[one] for one in sounds if len(one) >= _FEWEST_CONSONANTS and one in known), [])
    return sorted(found, key=lambda other: Indel.normalized_distance(word.spelling, skeleton(other)))[:_HEARD]


def _translations(matcher: Matcher, passage: Passage, at: int) -> dict[str, float]:
    """A verb's form may be another word too. Where it has nothing in common with its lemma, the tagger settles that."""
    token, lexicon = passage.tokens[at], matcher.readers[0].lexicon
    if token.tag == "VERB" and has_tagger(passage.lang):
        both = lexicon.translations(token.key), lexicon.translations(token.lemma)
        of_form, of_lemma = ({lemma(word, lexicon.target) for word in found} for found in both)
        if max(both[1].values(), default=0) >= _SURE_WORD and of_form.isdisjoint(of_lemma):
            return both[1]
    return passage.words[at].translations


def _by_sound(passage: Passage, at: int) -> float:
    token, word = passage.tokens[at], passage.words[at]
    if token.tag not in CONTENT_TAGS or word.zipf >= _TOO_COMMON or not token.key[0].isalpha():
        return 0
    return (
        1 if token.is_name or not word.zipf or word.confidence < _SURE_PHRASE else _SURE_BY_SOUND * (not word.is_latin)
    )


def _spelt_names(passage: Passage) -> Iterator[Group]:
    """A script without spaces writes a foreign name syllable by syllable, and each of those is a word."""
    runs: list[list[Token]] = [[]]
    for token, word in zip(passage.tokens, passage.words):
        is_piece = token.is_name or len(token.key) == 1 or word.confidence < _SURE_PHRASE or word.zipf < _UNUSUAL
        if is_piece and is_unspaced(token.key[0]) and word.zipf < _NO_SYLLABLE:
            runs += [] if runs[-1] and runs[-1][-1].end == token.start else [[]]
            runs[-1].append(token)
    for run in (run for run in runs if len(run) > 1):
        yield Group(passage.text[run[0].start : run[-1].end], "name", 1.0, {}, 1)


def _word_groups(matcher: Matcher, passage: Passage, at: int, number: dict[str, float]) -> Iterator[Group]:
    token, word, lexicon = passage.tokens[at], passage.words[at], matcher.readers[0].lexicon
    weight = 1.0 if token.is_name else _BY_TAG.get(token.tag, _FUNCTION_WEIGHT)
    translations = _shares(_translations(matcher, passage, at))
    translations |= {w: _AS_HEARD for w in _sounding_alike(matcher, passage, at) if translations.get(w, 0) < _AS_HEARD}
    bare = _BEFORE_AN_ENDING.sub("", token.text) if token.text[0].isupper() else token.text
    written = dict.fromkeys((token.key, unaccent(token.key), fold(bare, lexicon.target)), 1.0)
    by_sound = _by_sound(passage, at) * (passage.lang != lexicon.target)
    if number:
        yield Group(token.text, "number", 1.0, number | ({} if token.key[0].isdigit() else translations))
    elif token.is_name:
        yield Group(token.text, "name", weight, translations | written, by_sound)
    elif word.confidence >= TRUSTED or word.parts:
        as_written = {text: _AS_WRITTEN for text in written if text not in translations}
        yield Group(token.text, "translation", weight, translations | as_written, by_sound)
    elif near := matcher.semantic[0].through_neighbours(word.term):
        cosines = {
            other: _BY_NEIGHBOUR * near[other][0] for other in _shares({w: found[0] for w, found in near.items()})
        }
        yield Group(token.text, "neighbour", weight, cosines | translations | written, by_sound)
    else:
        yield Group(token.text, "unknown", weight, translations | written, by_sound)
    for part in word.parts if len(word.parts) > 1 else ():
        share = _PART_WEIGHT * (1 - _WHOLE_OVER_PARTS * word.confidence)
        yield Group(part, "compound", round(share, 3), {part: _AS_WRITTEN} | _shares(lexicon.translations(part)))


def read_query(matcher: Matcher, query: str) -> Passage:
    """A query in the matcher's first language, with the accents that were left out."""
    if cause := text_fault(query):
        raise InputError(f"The query {cause}")
    return matcher.readers[0].read(with_accents(query, matcher.readers[0].pack))


def sought_words(query: Passage) -> list[int]:
    """The numbers of the words that say what is sought: no question words or articles, unless they are all."""
    return [
        at
        for at, (token, word) in enumerate(zip(query.tokens, query.words))
        if not asks(token, query.lang) and (token.tag in CONTENT_TAGS or token.is_name or word.weight > _RARE)
    ] or list(range(len(query.tokens)))


def _polite(group: Group, lang: str) -> Group:
    """A word as it is written, or one that sounds like it, may be a slur in the documents' language: "negro"."""
    kept = {text: share for text, share in group.translations.items() if slurs(lang).isdisjoint(text.split())}
    kind = "translation" if not group.is_verbatim and group.word.lower() in slurs(lang) else group.kind
    return replace(group, kind=kind, translations=kept)


def _remembered(groups: Sequence[Group], found: Sequence[Rendered]) -> list[Group]:
    """A word keeps its group. One that has none, or that is not cut as the pack cuts it, gets its own."""
    by_word, merged = {one.word: one for one in found}, []
    for group in groups:
        if (own := by_word.get(group.word)) and group.kind not in ("code", "number"):
            general = {text: round(share * (1 - own.trust), 3) for text, share in group.translations.items()}
            shares = {text: max(general.get(text, 0), own.shares.get(text, 0)) for text in own.shares | general}
            kind = "name" if group.kind == "name" else "memory"
            group = Group(group.word, kind, group.weight, dict(sorted(shares.items(), key=lambda one: -one[1])))
        merged.append(group)
    others = (one for one in by_word.values() if one.is_term and all(one.word != group.word for group in groups))
    return merged + [Group(one.word, "memory", round(one.trust, 3), one.shares) for one in others]


def translate_query(matcher: Matcher, query: str, bitext: Bitext | None = None) -> list[Group]:
    """The groups of a query in the matcher's first language. A memory's translations go ahead of the pack's."""
    passage = read_query(matcher, query)
    numbers, codes = _numbers(passage, matcher.langs[1]), codes_in(passage.text)
    wanted = [at for at in sought_words(passage) if not any(a <= passage.tokens[at].start < b for a, b in codes)]
    groups = [Group(code, "code", 1.0, {code: 1.0}) for code in (passage.text[a:b].strip("`") for a, b in codes)]
    groups += [group for at in wanted for group in _word_groups(matcher, passage, at, numbers.get(at, {}))]
    groups += _spelt_names(passage) if passage.lang != matcher.langs[1] else ()
    for key, lookups in passage.lookups.items():
        scores = matcher.readers[0].lexicon.translations(key)
        if (
            len(lookups[0].words) > 1
            and max(scores.values(), default=0) >= _SURE_PHRASE
            and {*lookups[0].words} & {*wanted}
        ):
            groups.append(Group(key, "phrase", _PHRASE_WEIGHT, _shares(scores)))
    if bitext:
        groups = _remembered(groups, renderings(bitext, passage, codes))
        groups += [Group(text, "precedent", 1.0, {text: 1.0}) for text in earlier_translations(bitext, passage.text)]
    return groups if matcher.langs[0] == matcher.langs[1] else [_polite(one, matcher.langs[1]) for one in groups]
