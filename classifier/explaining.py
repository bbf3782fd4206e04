"""A decision as a verdict, with the evidence on each word."""

from collections.abc import Iterator

from ..matcher.matcher import Match
from ..matcher.scores import WordMatch
from .decision import Decision
from .findings import findings
from .labels import BIDIRECTIONAL, LABELS, NO_ENTAILMENT
from .memory.citing import cited
from .verdict import Verdict, WordEvidence, found_spans


def _similarity(decision: Decision) -> float:
    if not decision.model.words:
        return 1 - sum(decision.match.scores) / 2
    words, texts = decision.batch.profiles, zip(decision.match.spans, decision.lacking)
    lost = [(words.lost[at].sum() + words.weight[at] @ own) / 2 / words.weight[at].sum() for at, own in texts]
    return 1 - float(sum(lost)) / 2


def _contradiction(decision: Decision) -> float | None:
    """It cannot exceed the probability of `no_entailment`. A changed value is one."""
    if decision.contradiction is None:
        return None
    is_changed = any(one.kind in ("number", "date", "unit") for one in decision.failed)
    return round(float(min(1 if is_changed else decision.contradiction, decision.probabilities[NO_ENTAILMENT])), 4)


def _paired(match: Match, side: int) -> Iterator[WordMatch]:
    """The pairing that `lexical` and `hybrid` go by, in the terms of the paper's matcher."""
    own, other, paired = match.passages[side], match.passages[1 - side], match.sides[side]
    for at, (token, word) in enumerate(zip(own.tokens, own.words)):
        kind, partner = paired.kind(at), int(paired.partner[at])
        if kind == "none":
            yield WordMatch(word.idf)
            continue
        if kind != "number":
            kind = "name" if token.is_name else "identical" if token.key == other.tokens[partner].key else kind
        kind = {"group": "compound" if word.parts[1:] else "phrase"}.get(kind, kind)
        yield WordMatch(word.idf, float(paired.strength[at]), kind, (partner,))


def _words(decision: Decision, side: int) -> Iterator[WordEvidence]:
    """A word's cost is its share of the match score."""
    match, other = decision.match, decision.match.passages[1 - side].tokens
    matched = _paired(match, side) if decision.model.words else match.words[side]
    for token, scored, word in zip(match.passages[side].tokens, match.words[side], matched):
        place = (other[word.counterpart[0]].start, other[word.counterpart[-1]].end) if word.counterpart else None
        facts = token.start, token.end, token.text, token.lemma, token.tag, round(word.weight, 4), round(scored.cost, 4)
        text = " ".join(other[at].text for at in word.counterpart) or None
        yield WordEvidence(*facts, word.kind, text, place, word.via, round(word.similarity, 4))


def verdict(decision: Decision, words: bool) -> Verdict:
    match, label, matcher = decision.match, int(decision.probabilities.argmax()), decision.batch.resources.matcher
    found = [] if label == BIDIRECTIONAL else findings(decision)
    found = cited(decision.batch.resources, decision.batch.pairs[decision.row], found, decision.fitted.tolist())
    untranslated = any(one.kind == "untranslated" for one in found)
    return Verdict(
        id=decision.batch.pairs[decision.row].id,
        label=LABELS[label],
        system=decision.model.system.name,
        langs="-".join(matcher.langs),
        probabilities=dict(zip(LABELS, decision.probabilities.round(4).tolist())),
        match_scores={way: round(abs(score), 4) for way, score in zip(("t1_to_t2", "t2_to_t1"), match.scores)},
        similarity=0.0 if untranslated else round(_similarity(decision), 4),
        only_in_t1=found_spans(found, 0),
        only_in_t2=found_spans(found, 1),
        weights=dict(matcher.weights),
        untranslated=untranslated,
        contradiction=_contradiction(decision),
        words={f"t{side + 1}": list(_words(decision, side)) for side in (0, 1)} if words else None,
        warnings=[one.message for one in found if one.kind == "wrong_language"] or None,
        findings=found,
    )
