"""A text as tokens with offsets, lemmas, tags and names."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from .lemmas import lemma
from .table import LANGUAGES, language_code
from .tagger import tagger
from .tokens import fold, is_word, tokenize

CapitalisedShare = Callable[[str], float | None]
"""For a lemma, the share of a corpus's documents that capitalise it inside a sentence, if known."""
CONTENT_TAGS = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "X"})
_CLASSES = ({*CONTENT_TAGS, "INTJ", "SYM"}, {"DET", "PRON", "NUM"}, {"ADP", "SCONJ", "CCONJ", "PART", "ADV"})
_CLASSES += ({"AUX", "VERB"}, {"PRON", "SCONJ"}, {"PUNCT"})
WORD_CLASSES = {tag: sum(1 << n for n, tags in enumerate(_CLASSES) if tag in tags) for tag in set().union(*_CLASSES)}
"""For each tag, its classes as bits. Words that share a class can do the same job."""
_OPENERS = frozenset('.!?:¿¡"“«„')


class Token(NamedTuple):
    """A word or mark. `key` is its folded form; `start` and `end` are offsets in the text as given."""

    start: int
    end: int
    text: str
    key: str
    lemma: str
    tag: str
    is_word: bool
    is_name: bool


def sentence_openers(forms: Iterable[str]) -> list[bool]:
    """For each token, whether its place would explain a capital."""
    opens, found = True, []
    for form in forms:
        found.append(opens and form[0].isupper())
        opens = form in _OPENERS or (opens and not is_word(form))
    return found


@lru_cache(maxsize=100_000)
def _word(form: str, opens: bool, lang: str) -> tuple[str, str, bool, bytes]:
    return fold(form), lemma(form, lang), is_word(form), tagger(lang).scores(form, opens)


def _is_name(form: str, root: str, tag: str, explained: bool, lang: str, share: CapitalisedShare | None) -> bool:
    """For a capitalised word. `explained` says that its place or a headline's style accounts for the capital."""
    language = LANGUAGES[lang]
    if root in language.common_capitals or form in language.months or form.lower() in language.months:
        return False
    if language.capitalises_nouns:
        return tag == "PROPN" or (not explained and tag in ("X", "DET"))
    if not explained:
        return tag != "ADJ" or not language.common_capitals
    seen = share(root) if share and tag in CONTENT_TAGS else None
    if seen is None or 0.1 < seen < 0.8:
        return tag == "PROPN"
    return seen >= 0.8 and tag != "ADJ"


def analyse(text: str, lang: str, share: CapitalisedShare | None = None) -> list[Token]:
    """The tokens of a text. `share` brings an index's statistics to bear on which words are names."""
    lang = lang if lang in LANGUAGES else language_code(lang)
    found = list(tokenize(text, lang))
    if not found:
        return []
    written = [match[0] for match in found]
    forms = [form.lower() for form in written] if text.isupper() and len(written) > 3 else written
    openers = sentence_openers(forms)
    words = [_word(form, opens, lang) for form, opens in zip(forms, openers)]
    tags = tagger(lang).tags([word[3] for word in words])
    headline = len(forms) > 4 and not any(form[0].islower() and tag in CONTENT_TAGS for form, tag in zip(forms, tags))
    return [
        Token(
            *match.span(),
            match[0],
            key,
            root,
            tag,
            wordlike,
            form[0].isupper() and _is_name(form, root, tag, opens or headline, lang, share),
        )
        for match, form, opens, (key, root, wordlike, _), tag in zip(found, forms, openers, words, tags)
    ]
