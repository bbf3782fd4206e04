"""A copy: in one language it says the same, and in two it was left untranslated."""

import re
from collections.abc import Iterator

import regex
from rapidfuzz.distance import Levenshtein

from ...language.analysis import Token
from ...language.codes import PIVOT
from ...language.values.literals import without_literals
from ...language.words.tokens import UNSPACED
from ...matcher.matcher import Match
from ...matcher.passage import Passage
from ..marks import Mark

_WORD = regex.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+")
_STOP = regex.compile(r"(?<!\.)\p{Sentence_Terminal}\s*$")
_NO_LETTER = re.compile(r"[\W_]+")
_COPIED = 0.8  # the share of the words that a copy has in their places
_LONGEST_TERM, _OF_A_CLAUSE = 4, ("DET", "PRON", "AUX", "SCONJ")


def _has_shared_prose(own: Passage, other: Passage) -> bool:
    there = other.text.casefold()
    shared = [t.text for t in _prose(own) if t.text[0].isalpha() and not t.is_name and t.text.casefold() in there]
    return len(shared) > 1 and not all(form[0].isupper() for form in shared)


def _is_identical(match: Match) -> bool:
    """Whether two texts in one language have the same words and marks."""
    first, second = match.passages
    return first.lang == second.lang and [t.key for t in first.everything] == [t.key for t in second.everything]


def _prose(passage: Passage) -> list[Token]:
    """The words outside code, links and placeholders."""
    hidden = passage.literals
    return [t for t in passage.tokens if not any(a <= t.start < b for a, b, *_ in hidden)] if hidden else passage.tokens


def _is_kept(match: Match) -> bool:
    """Whether both texts have no prose but one name or short term, which any language may keep: "Pull request"."""
    both = [_prose(passage) for passage in match.passages]
    if all(both) and len({_NO_LETTER.sub("", own[0].text.casefold())[:1] for own in both} - {""}) > 1:
        return False
    ours, theirs = (_NO_LETTER.sub("", "".join([t.text for t in own]).casefold()) for own in both)
    if ours != theirs or match.passages[0].lang == match.passages[1].lang:
        return False
    english = next((at for at, passage in enumerate(match.passages) if passage.lang == PIVOT), 0)
    words, text = [token for token in both[english] if token.text[0].isalpha()], match.passages[english].text
    is_clause = len(words) > 1 and bool(_STOP.search(text))
    is_clause |= len(words) > 2 and any(token.tag in _OF_A_CLAUSE for token in words)
    return not is_clause and sum(not token.text[0].isupper() for token in words[1:]) < _LONGEST_TERM


def _may_be_copied(first: Passage, second: Passage) -> bool:
    """A quick test: a copy has some of the same runs of characters between its spaces, if it has enough of those."""
    ours, theirs = first.text.casefold().split(), second.text.casefold().split()
    is_plain = len(ours) > _LONGEST_TERM and len(first.tokens) < 2 * len(ours) and not first.literals + second.literals
    return not is_plain or len({*ours}.intersection(theirs)) > _COPIED / 4 * len({*ours})


def is_untranslated(match: Match) -> bool:
    """Whether one text is a copy of the other. A bare name or number is the same in any language, and is not."""
    first, second = match.passages
    if first.lang == second.lang or not _may_be_copied(first, second):
        return False
    # The two languages' rules may cut one text differently, so both are cut alike here.
    ours, theirs = (_WORD.findall(without_literals(one.text, one.literals).casefold()) for one in match.passages)
    if Levenshtein.normalized_similarity(ours, theirs, score_cutoff=_COPIED) == 0:
        return False
    return not _is_kept(match) and _has_shared_prose(first, second) and _has_shared_prose(second, first)


def is_same(match: Match) -> bool:
    """Whether a pair that fails no check says the same for certain."""
    return _is_identical(match) or _is_kept(match)


def untranslated(match: Match) -> Iterator[Mark]:
    if is_untranslated(match):
        first, second = ((0, len(one.text)) for one in match.passages)
        yield Mark("untranslated", first, second, message="one text is a copy of the other")
