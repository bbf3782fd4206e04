"""Edits that give one text a negation which the other lacks, and those that do the same to both."""

from clte.classifier.neural.heads import COVERED, NEGATED
from clte.language.analysis import negates

from .aligned import Aligned
from .english import inflected, related
from .samples import NEITHER, SAME, UNKNOWN, Change, Sample, edited

_POSITIVE = {"never": "always", "without": "with", "no": "a", "cannot": "can", "nothing": "something"}
_POSITIVE |= {"nobody": "somebody", "none": "some"}
_WHOLE = {"ca": "can", "wo": "will"}
_BEFORE_THE_VERB = {"es": "no", "it": "non", "pt": "não", "ca": "no", "ro": "nu", "ru": "не", "pl": "nie", "el": "δεν"}
_BEFORE_THE_VERB |= {
    "he": "לא",
    "zh": "不",
    "vi": "không",
    "id": "tidak",
    "hu": "nem",
    "mk": "не",
    "hr": "ne",
    "ar": "لا",
}
_BEFORE_THE_VERB |= {"hi": "नहीं", "ur": "نہیں", "sl": "ne"}
_AFTER_THE_VERB = {"de": "nicht", "nl": "niet", "sv": "inte", "nb": "ikke", "is": "ekki", "fr": "pas", "bn": "না"}


def _negations(pair: Aligned, side: int) -> list[int]:
    return [at for at, token in enumerate(pair.tokens[side]) if negates(token, pair.langs[side])]


def _affirmed(pair: Aligned, side: int, at: int) -> list[Change] | None:
    """English without this negation."""
    tokens = pair.tokens[side]
    token, before = tokens[at], tokens[at - 1]
    if token.key in _POSITIVE:
        is_bare = token.key == "no" and (at + 1 == len(tokens) or tokens[at + 1].tag not in ("NOUN", "ADJ"))
        return None if is_bare else [pair.word(side, at, _POSITIVE[token.key], UNKNOWN)]
    if token.key not in ("not", "n't") or not 0 < at < len(tokens) - 1 or tokens[at + 1].key == "only":
        return None
    if before.lemma == "do" and tokens[at + 1].tag in ("VERB", "AUX"):
        verb = inflected(tokens[at + 1].key, {"did": "ed", "does": "s"}.get(before.key, ""))
        return [Change(side, before.start, tokens[at + 1].end, verb)]
    return [Change(side, before.start, token.end, _WHOLE.get(before.key, before.text))]


def _denied(pair: Aligned, mark: int) -> list[tuple[int, list[Change]]]:
    """Each verb that English can negate, and the changes that do it."""
    side, found = pair.lead, []
    tokens, short = pair.tokens[side], pair.rng.random() < 0.3
    for at, token in enumerate(tokens[:-1]):
        before = tokens[at - 1] if at else None
        if token.tag == "AUX" and before and before.tag not in ("AUX", "PART") and token.key not in ("being", "been"):
            word = "n't" if short and token.key in ("is", "are", "was", "were", "has", "should", "could") else " not"
            found.append((at, [Change(side, token.end, token.end, word, mark)]))
        elif token.tag == "VERB" and not token.key.endswith("ing"):
            is_finite = before and before.tag in ("PRON", "PROPN", "NOUN") and (at < 2 or tokens[at - 2].tag != "AUX")
            if (is_finite and tokens[at + 1].key != "by") or (not before and token.key == token.lemma):
                helper = "do" if token.key == token.lemma else "does" if token.key.endswith("s") else "did"
                word = "n't" if short else " not"
                parts = [(helper, COVERED), (word, mark)] if pair.rng.random() < 0.9 else [("never", mark)]
                verb = token.lemma if len(parts) > 1 else token.key
                changes = [Change(side, token.start, token.start, *part) for part in parts]
                found.append((at, [*changes, Change(side, token.start, token.end, f" {verb}")]))
    return found


def _denied_abroad(pair: Aligned, verb: int, mark: int) -> list[Change] | None:
    side, at = 1 - pair.lead, pair.partner(pair.lead, verb, 0.45)
    lang, tokens = pair.langs[side], pair.tokens[side]
    if at is None or tokens[at].tag not in ("VERB", "AUX"):
        return None
    if lang in _AFTER_THE_VERB:
        after = [Change(side, tokens[at].end, tokens[at].end, f" {_AFTER_THE_VERB[lang]}", mark)]
        return pair.before(side, at, "ne", mark) + after if lang == "fr" else after
    while at and tokens[at - 1].tag == "AUX":
        at -= 1
    return pair.before(side, at, _BEFORE_THE_VERB[lang], mark) if lang in _BEFORE_THE_VERB else None


def _unplaced(pair: Aligned, side: int) -> list[Change]:
    """The negation is inside a word: it may be in any verb, or any word without a partner."""
    tokens = enumerate(pair.tokens[side])
    loose = (at for at, token in tokens if token.tag in ("VERB", "AUX", "ADJ") or pair.partner(side, at) is None)
    return [pair.word(side, at, None, UNKNOWN) for at in loose]


def negation_dropped(pair: Aligned) -> Sample | None:
    lead, other = pair.lead, 1 - pair.lead
    ours, theirs = _negations(pair, lead), _negations(pair, other)
    if not pair.has_english or len(ours) != 1 or not (english := _affirmed(pair, lead, ours[0])):
        return None
    lang, key = pair.langs[other], pair.tokens[lead][ours[0]].key
    is_a_word = lang in _BEFORE_THE_VERB or lang in _AFTER_THE_VERB
    can_go = is_a_word and key in ("not", "n't") and len(theirs) == 1 + (lang == "fr") < len(pair.tokens[other]) - 1
    way = pair.rng.random() if can_go and (lang != "fr" or theirs[1] - theirs[0] > 1) else 1
    removals = [pair.removal(other, range(at, at + 1)) for at in theirs]
    if way < 0.2:
        return edited(pair.sample, "both_affirm", english + removals, SAME, False)
    if way < 0.7:
        return edited(pair.sample, "negation", [*removals, pair.word(lead, ours[0], None, NEGATED)], NEITHER, True)
    marks = [pair.word(other, at, None, NEGATED) for at in theirs] or _unplaced(pair, other)
    return edited(pair.sample, "negation", english + marks, NEITHER, True)


def negation_added(pair: Aligned) -> Sample | None:
    way = pair.rng.random()
    mark = COVERED if way < 0.2 else NEGATED
    options = _denied(pair, mark) if pair.has_english else []
    negated = _negations(pair, pair.lead)
    options = [one for one in options if all(abs(one[0] - at) > 5 for at in negated)]
    if not options or pair.sample.texts[pair.lead].endswith("?"):
        return None
    verb, english = pair.rng.choice(options)
    foreign = _denied_abroad(pair, verb, mark)
    if way < 0.2:
        return foreign and edited(pair.sample, "both_deny", english + foreign, SAME, False)
    return edited(pair.sample, "negation", foreign if foreign and way < 0.65 else english, NEITHER, True)


def negation_reworded(pair: Aligned) -> Sample | None:
    """ "Unable" is "not able", and "not easy" is "difficult"."""
    side, tokens = pair.lead, pair.tokens[pair.lead]
    for at, token in enumerate(tokens if pair.has_english else ()):
        opposites = related(token.key, "ADJ", "opposite") if token.tag == "ADJ" and at else []
        within = [word for word in opposites if token.key.endswith(word)]
        if within and tokens[at - 1].tag == "AUX":
            return edited(pair.sample, "reworded", [pair.word(side, at, f"not {within[0]}")], SAME, False)
        prefixed = [word for word in opposites if word.endswith(token.key)]
        if prefixed and tokens[at - 1].key in ("not", "n't") and at > 1 and tokens[at - 2].lemma == "be":
            change = Change(side, tokens[at - 2].end, token.end, f" {prefixed[0]}")
            return edited(pair.sample, "reworded", [change], SAME, False)
    return None
