"""Which words deny something: surely, or perhaps."""

import re
from collections.abc import Iterable

from ..analysis import Token, negates
from ..codes import PIVOT
from ..grammar import grammar
from .lemmas import lemma
from .vocabulary import Vocabulary

_NEGATIVE_IN_ENGLISH = re.compile(
    r"""\b(?:not?|\w+n't|never|non\w*|nothing|nobody|neither|nor|without|cannot|nowhere|only|just|un\w{3,}|dis\w{4,}
    |i[nlmr]\w{3,}(?:ble|ct|te|ent|id|al|ive)|\w{3,}less|mis\w{4,}|fail\w*|lack\w*|absen\w+|refus\w+|den(?:y|ie\w+)
    |avoid\w*|prevent\w*|forb[aei]d\w*|prohibit\w*|ban(?:ned)?|stop\w*|few|little|hardly|barely|scarcely|rare\w*|seldom
    |except|instead|rather|despite|regardless|whether|free|wrong|false|empty|zero|still|yet|any\w*|ever|lest|before
    |exclud\w+|ignor\w+|negative|reject\w*|doubt\w*|less|short|hard|difficult)\b""",
    re.VERBOSE,
)
_SHORTEST_VERB = 2


def _has_prefix(token: Token, lang: str, vocabulary: Vocabulary, tags: tuple[str, ...]) -> bool:
    for prefix in grammar(lang).negative_prefixes:
        rest = token.key.removeprefix(prefix)
        if rest != token.key and len(rest) > _SHORTEST_VERB:
            return not tags or vocabulary.describe(rest, lemma(rest, lang))[0] in tags
    return False


def denies(token: Token, lang: str, vocabulary: Vocabulary) -> bool:
    """A word of negation, or a verb with one inside it."""
    forms = grammar(lang).negative_forms
    is_inside = bool(forms and re.search(forms, token.key)) or _has_prefix(token, lang, vocabulary, ("VERB", "AUX"))
    return (negates(token, lang) or is_inside) and token.key not in grammar(lang).not_denying


def may_deny(token: Token, english: Iterable[str], lang: str, vocabulary: Vocabulary) -> bool:
    """Whether a word with these English translations may say what another text says with a negation."""
    meanings = " ".join([token.key] if lang == PIVOT else english)
    forms = grammar(lang).doubtful_forms
    has_affix = _has_prefix(token, lang, vocabulary, ()) or bool(forms and re.search(forms, token.key))
    return has_affix or denies(token, lang, vocabulary) or bool(_NEGATIVE_IN_ENGLISH.search(meanings))
