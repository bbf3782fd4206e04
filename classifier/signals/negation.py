"""A negation that one text has and the other lacks, by the lexicon."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...language.analysis import negates
from ...language.words.negation import may_deny
from ...matcher.matcher import Match
from ...matcher.passage import Passage
from ..marks import Mark
from ..systems.models import Model
from .contract import PairBatch, Signal

SYSTEMS = ("lexical", "hybrid")
# Chosen on the true pairs that the judge is trained on, of which about one in 250 gets a sure mark.
_ANSWERED, _LIKELY = 0.4, 0.1  # the strength of a word's counterpart; the score of a translation that counts
_REACH, _MOST_LOST = 2, 0.35  # words on each side of the negation; the share of content words without a counterpart
_APART = 3  # the most words between the parts of one negation, as in "ne … pas"
_ALONE = 0.001  # the strength of one that the other text may well say in other words
_QUESTIONS = ("?", "？", "؟")
_DENIED = ("VERB", "ADJ", "NOUN", "AUX", "ADV")


def _may_deny(passage: Passage, at: int) -> bool:
    token, pack = passage.tokens[at], passage.pack
    options = pack.to_english.get(token.lemma) | pack.to_english.get(token.key)
    return may_deny(token, (word for word, score in options.items() if score >= _LIKELY), passage.lang, pack)


def _sentence(passage: Passage, word: int) -> list[int]:
    """The words of a word's sentence."""
    start, end = next(span for span in passage.sentences if span[1] > passage.tokens[word].start)
    return [at for at, token in enumerate(passage.tokens) if start <= token.start < end]


def _denied_word(match: Match, side: int, negation: int) -> int | None:
    """The word of the other text that answers the verb, or else another word, beside a negation."""
    tokens, paired = match.passages[side].tokens, match.sides[side]
    if paired.strength[negation] < _ANSWERED and not negates(tokens[negation], match.passages[side].lang):
        # The negation is inside a verb, which that hides from the lexicon.
        others = zip(match.passages[1 - side].tokens, match.sides[1 - side].strength)
        free = [at for at, (token, strength) in enumerate(others) if token.tag == "VERB" and strength < _ANSWERED]
        if len(free) == 1:
            return free[0]
    near = [negation + step * way for step in range(_REACH + 1) for way in (1, -1)]
    near = [
        at for at in near if 0 <= at < len(tokens) and tokens[at].tag in _DENIED and paired.strength[at] >= _ANSWERED
    ]
    return int(paired.partner[min(near, key=lambda at: _DENIED.index(tokens[at].tag))]) if near else None


def _is_unanswered(match: Match, side: int, negation: int) -> bool:
    """Nothing in the other sentence may express it, and that sentence is otherwise the same."""
    own, other, denied = match.passages[side], match.passages[1 - side], _denied_word(match, side, negation)
    token = own.tokens[negation]
    is_code = any(one.start <= token.start < one.end for one in own.literals)
    if denied is None or is_code or match.sides[side].kind(negation) == "group":  # as in "sin embargo"
        return False
    ours, theirs, strengths = _sentence(own, negation), _sentence(other, denied), match.sides[1 - side].strength
    if any(other.uses[at].denies for at in theirs):
        return False
    is_free = [
        match.sides[side].strength[at] < _ANSWERED
        for at in ours
        if own.tokens[at].tag in _DENIED[:3] and at != negation
    ]
    lost = [strengths[at] < _ANSWERED for at in theirs if other.tokens[at].tag in _DENIED[:3] and at != denied]
    for at in theirs:
        is_its_own = strengths[at] >= _ANSWERED and abs(match.sides[1 - side].partner[at] - negation) > 1
        if not is_its_own and _may_deny(other, at):
            return False
    return all(sum(flags) <= _MOST_LOST * len(flags) for flags in (is_free, lost))


def negation_marks(match: Match, strengths: Sequence[np.ndarray]) -> list[Mark]:
    """For the words of T1 and of T2 that have a strength. A clitic ("n't") is marked with its word."""
    found = []
    for side, (passage, own) in enumerate(zip(match.passages, strengths)):
        tokens, words = passage.tokens, np.flatnonzero(own)
        for run in np.split(words, np.flatnonzero(np.diff(words) > _APART) + 1) if len(words) else ():
            sure = [at for at in run if passage.uses[at].denies]  # without the "do" of "do not"
            run = [at for at in run if not sure or at >= sure[0] or tokens[at].tag != "AUX"]
            first = run[0]
            if first and tokens[first - 1].end == tokens[first].start and "'" in tokens[first].key:
                first -= 1
            place = tokens[first].start, tokens[run[-1]].end
            found.append(Mark.on_side(side, "negation", place, float(own[run].max())))
    return found


def _strengths(match: Match, denying: Sequence[list[int]]) -> Iterator[np.ndarray]:
    """A question asks the same with a negation as without."""
    for side, own in enumerate(match.passages):
        found, is_question = np.zeros(len(own.tokens)), own.text.rstrip().endswith(_QUESTIONS)
        for at in denying[side]:
            is_sure = not is_question and _is_unanswered(match, side, at)
            found[at] = 1 if is_sure else 0 if denying[1 - side] else _ALONE
        yield found


def marks(match: Match) -> list[Mark]:
    denying = [[at for at, use in enumerate(own.uses) if use.denies] for own in match.passages]
    return negation_marks(match, list(_strengths(match, denying))) if any(denying) else []


def signal(batch: PairBatch, model: Model) -> Signal:
    return Signal(marks=list(map(marks, batch.matches)))
