"""From a system's probabilities and the evidence behind them to a verdict."""

import numpy as np

from ..matcher.matcher import Match
from .features.celi import is_untranslated
from .features.extra_words import Coverage
from .labels import EXTRA, LABELS
from .spans import extra_spans
from .verdict import Verdict, WordEvidence


def extra_words(match: Match, coverage: Coverage | None) -> tuple[np.ndarray, np.ndarray]:
    """For each word, how far the other text lacks it. The papers' systems have the match alone to go by."""
    if coverage:
        return coverage.extra
    first, second = (np.array([1 - word.similarity for word in words]) for words in match.words)
    return first, second


def _similarity(match: Match, coverage: Coverage | None) -> float:
    if coverage is None:
        return 1 - sum(match.scores) / 2
    texts = zip(coverage.profiles, coverage.extra)
    lacking = [(profile.lost.sum() + profile.weight @ extra) / 2 / profile.weight.sum() for profile, extra in texts]
    return 1 - float(sum(lacking)) / 2


def _words(match: Match, coverage: Coverage | None, side: int) -> list[WordEvidence]:
    """Weight and cost are the paper's. Counterpart and kind are the alignment's where the system has one."""
    own, other, found = match.passages[side], match.passages[1 - side], []
    for at, (token, word) in enumerate(zip(own.tokens, match.words[side])):
        kind, counterpart, via, similarity = word.kind, word.counterpart, word.via, word.similarity
        if coverage:
            aligned = coverage.profiles[side].side
            if aligned.kind(at) == "none":
                kind, counterpart, via, similarity = "none", (), None, 0.0
            elif aligned.partner[at] not in counterpart or aligned.kind(at) == "number":
                kind, counterpart, via = aligned.kind(at), (int(aligned.partner[at]),), None
                similarity = float(aligned.strength[at])
        place = (other.tokens[counterpart[0]].start, other.tokens[counterpart[-1]].end) if counterpart else None
        facts = token.start, token.end, token.text, token.lemma, token.tag, round(word.weight, 4)
        text = " ".join(other.tokens[n].text for n in counterpart) or None
        found.append(WordEvidence(*facts, round(word.cost, 4), kind, text, place, via, round(similarity, 4)))
    return found


def explain(
    match: Match, coverage: Coverage | None, probabilities: np.ndarray, words: bool, **facts: object
) -> Verdict:
    """`facts` are the verdict's fields that do not follow from these arguments."""
    label, untranslated = int(probabilities.argmax()), is_untranslated(match)
    sides = zip(match.passages, extra_words(match, coverage), EXTRA[label])
    first, second = (extra_spans(passage, extra) if says_more else [] for passage, extra, says_more in sides)
    return Verdict(
        label=LABELS[label],
        langs="-".join(passage.lang for passage in match.passages),
        probabilities=dict(zip(LABELS, probabilities.round(4).tolist())),
        match_scores={name: round(abs(score), 4) for name, score in zip(("t1_to_t2", "t2_to_t1"), match.scores)},
        similarity=0.0 if untranslated else round(_similarity(match, coverage), 4),
        only_in_t1=first,
        only_in_t2=second,
        untranslated=untranslated,
        words={f"t{side + 1}": _words(match, coverage, side) for side in (0, 1)} if words else None,
        **facts,  # pyright: ignore[reportArgumentType]
    )
