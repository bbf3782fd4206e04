"""A text as tokens with offsets, lemmas, tags and names."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from .codes import PIVOT, language_code
from .grammar import grammar
from .locales import locale
from .words.joining import known_words
from .words.lemmas import lemma
from .words.tagger import tagger
from .words.tokens import fold, is_word, lower_case, tokenize
from .words.vocabulary import Vocabulary

CapitalisedShare = Callable[[str], float | None]
"""For a word, the share of a corpus's documents that capitalise it inside a sentence, if known."""
CONTENT_TAGS = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "X"})
_TAGS = "PROPN NUM NOUN X ADJ VERB ADV INTJ SYM PRON ADP SCONJ CCONJ PART AUX DET PUNCT".split()
TAG_NUMBERS = {tag: number for number, tag in enumerate(_TAGS)}
"""Stored word models have these as a column."""
_CLASSES = ({*CONTENT_TAGS, "INTJ", "SYM"}, {"DET", "PRON", "NUM"}, {"ADP", "SCONJ", "CCONJ", "PART", "ADV"})
_CLASSES += ({"AUX", "VERB"}, {"PRON", "SCONJ"}, {"PUNCT"})
WORD_CLASSES = {tag: sum(1 << n for n, tags in enumerate(_CLASSES) if tag in tags) for tag in set().union(*_CLASSES)}
"""For each tag, its classes as bits. Words that share a class can do the same job."""
_OPENERS = frozenset('.!?:¿¡"“«„։')
_SELDOM_CAPITAL, _MOSTLY_CAPITAL = 0.1, 0.8
_SHORTEST_SHOUT, _SHORTEST_HEADLINE = 4, 5  # tokens


class Token(NamedTuple):
    """A word or mark. `key` is its folded form; `start` and `end` are offsets in the text as given.

    In a language without a tagger, `gloss` is the word in English where that is sure. It is else empty.
    """

    start: int
    end: int
    text: str
    key: str
    lemma: str
    tag: str
    is_word: bool
    is_name: bool
    gloss: str = ""


def negates(token: Token, lang: str) -> bool:
    return token.key in grammar(lang).negations or token.gloss in grammar(PIVOT).negations


def asks(token: Token, lang: str) -> bool:
    """Whether it is a question word."""
    return token.key in grammar(lang).questions or token.gloss in grammar(PIVOT).questions


def sentence_openers(forms: Iterable[str]) -> list[bool]:
    """For each token, whether its place would explain a capital."""
    opens, found = True, []
    for form in forms:
        found.append(opens and form[0].isupper())
        opens = form in _OPENERS or (opens and not is_word(form))
    return found


class _Word(NamedTuple):
    key: str
    lemma: str
    is_word: bool
    scores: bytes
    """The tagger's, if the language has one."""
    tag: str
    """If it has none, the pack's."""
    gloss: str


@lru_cache(maxsize=100_000)
def _word(form: str, opens: bool, lang: str, vocabulary: Vocabulary | None) -> _Word:
    key, model = fold(form, lang), tagger(lang)
    if model:
        return _Word(key, lemma(form, lang), is_word(form), model.scores(form, opens), "", "")
    if not is_word(form) or key[0].isdigit():
        return _Word(key, key, is_word(form), b"", "NUM" if is_word(form) else "PUNCT", "")
    root = lemma(lower_case(form, lang) or form if opens else form, lang)
    tag, gloss = vocabulary.describe(key, root) if vocabulary else (None, "")
    is_name = form[0].isupper() and (tag is None or (not opens and tag in CONTENT_TAGS))
    return _Word(key, root, True, b"", "PROPN" if is_name else tag or "NOUN", gloss)


def _is_name(form: str, word: _Word, tag: str, explained: bool, lang: str, share: CapitalisedShare | None) -> bool:
    """`explained` says that the word's place or a headline's style accounts for a capital."""
    if not form[0].isupper():
        return tag == "PROPN" and not form[0].islower() and not word.scores  # a script without capitals
    rules = grammar(lang)
    if word.lemma in rules.common_capitals or word.key in locale(lang).months:
        return False
    if rules.capitalises_nouns:
        return tag == "PROPN" or (not explained and tag in ("X", "DET"))
    if not explained:
        return tag != "ADJ" or not rules.common_capitals
    seen = share(form) if share and tag in CONTENT_TAGS else None
    if seen is None or _SELDOM_CAPITAL < seen < _MOSTLY_CAPITAL:
        return tag == "PROPN"
    return seen >= _MOSTLY_CAPITAL and tag != "ADJ"


def _is_headline(forms: Sequence[str], tags: Sequence[str]) -> bool:
    lower = (form[0].islower() and tag in CONTENT_TAGS for form, tag in zip(forms, tags))
    return len(forms) >= _SHORTEST_HEADLINE and not any(lower)


def analyse(
    text: str, lang: str, share: CapitalisedShare | None = None, vocabulary: Vocabulary | None = None
) -> list[Token]:
    """The tokens of a text. `share` brings an index's statistics to bear on which words are names."""
    lang = language_code(lang)
    spans = tokenize(text, lang)
    if not spans:
        return []
    spans = known_words(text, spans, lang, vocabulary) if vocabulary else spans
    forms = written = [text[start:end] for start, end in spans]
    if text.isupper() and sum(map(str.isupper, written)) * 2 >= len(written) >= _SHORTEST_SHOUT:
        forms = [lower_case(form, lang) or form for form in written]
    openers, model = sentence_openers(forms), tagger(lang)
    words = [_word(form, opens, lang, vocabulary) for form, opens in zip(forms, openers)]
    tags = model.tags([word.scores for word in words]) if model else [word.tag for word in words]
    headline = _is_headline(forms, tags)
    new = tuple.__new__  # a third of the time of Token's own
    return [
        new(Token, (start, end, shown, word.key, word.lemma, tag, word.is_word, is_name, word.gloss))
        for (start, end), shown, form, opens, word, tag in zip(spans, written, forms, openers, words, tags)
        for is_name in [not form[0].islower() and _is_name(form, word, tag, opens or headline, lang, share)]
    ]
