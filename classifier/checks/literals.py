"""Links, code, placeholders, versions and identifiers that a translation did not keep."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Indel

from ...language.analysis import CONTENT_TAGS
from ...language.values.literals import Literal, without_literals
from ...language.words.tokens import normalize
from ...matcher.matcher import Match
from ...matcher.pairing import MATCHED
from ...matcher.passage import Passage
from ..marks import Mark, facing

_FINDINGS = {"placeholder": "placeholder", "link": "link", "code": "code", "version": "number", "identifier": "code"}
_MUST_BE_KEPT = ("placeholder", "link", "code")
"""Of the other kinds, one on one side only may have been put in words."""
_PERCENTAGE, _PLURAL = re.compile(r"%\{(\w+)\}|\{(\w+)\}\s?%"), re.compile("_(?:zero|one|two|few|many|other)$")
_ALIKE = 0.5  # two identifiers that are less so may be two names for one thing


def _lacking(match: Match, side: int, kind: str) -> list[Literal]:
    """Code may have lost its backticks and so its case, and a language may repeat what another says once."""
    other = match.passages[1 - side]
    values, text = {one.value for one in other.literals if one.kind == kind}, normalize(other.text)
    found = [one for one in match.passages[side].literals if one.kind == kind and one.value not in values]
    if kind == "link":
        langs = [one.lang for one in match.passages]
        found = [one for one in found if _anywhere(one.value, langs) not in {_anywhere(own, langs) for own in values}]
    if kind == "placeholder":
        found = [one for one in found if _percentage(one, match.passages[side].text) not in _percentages(other)]
    if kind == "identifier":  # a nested key names a form that its own language has
        found = [one for one in found if _PLURAL.sub("", one.value) not in {_PLURAL.sub("", own) for own in values}]
    if kind in ("code", "identifier"):
        found = [one for one in found if not _is_within(one.value, text)]
    if kind == "identifier" and found:
        squeezed = text.replace("-", "").replace(" ", "").casefold()
        found = [one for one in found if not _is_within(one.value.replace("-", "").casefold(), squeezed, "0123456789")]
    if kind == "code" and found:
        prose = normalize(without_literals(other.text, other.literals)).casefold()
        found = [one for one in found if not _is_within(one.value.casefold(), prose)]
    return list({one.value: one for one in found[::-1]}.values())[::-1]


def _percentage(literal: Literal, text: str) -> str | None:
    """The name of a placeholder with a percent sign. Before it, as Turkish has it, the two look like Ruby's."""
    found = _PERCENTAGE.match(text, literal.start)
    return found and (found[1] or found[2])


def _percentages(passage: Passage) -> set[str]:
    return set(filter(None, (_percentage(one, passage.text) for one in passage.literals)))


def _anywhere(address: str, langs: Sequence[str]) -> str:
    """Without a folder that names one of the languages: a translation rightly links to its own version of a page."""
    return re.sub(rf"(?i)(?<!/)/(?:{'|'.join(langs)})(?:[-_][a-z]{{2,4}})?(?=[/?#]|$)", "", address)


def _is_within(value: str, text: str, continuing: str = "abcdefghijklmnopqrstuvwxyz0123456789_") -> bool:
    at = text.find(value)
    while at >= 0 and any(text[n] in continuing for n in (at - 1, at + len(value)) if 0 <= n < len(text)):
        at = text.find(value, at + 1)
    return at >= 0


def _may_be_said(match: Match, side: int, literal: Literal) -> bool:
    """Whether code of one plain word has a word in the other text that may stand for it, as a translation of `list`."""
    if literal.kind != "code" or not literal.value.isalpha():
        return False
    own, pairing = match.passages[side].tokens, match.sides[1 - side]
    return any(
        token.tag in CONTENT_TAGS and (strength < MATCHED or literal.start <= own[partner].start < literal.end)
        for token, partner, strength in zip(match.passages[1 - side].tokens, pairing.partner, pairing.strength)
    )


def changed_literals(match: Match, but: str = "") -> Iterator[Mark]:
    """Of every kind `but` one."""
    for kind in sorted({one.kind for passage in match.passages for one in passage.literals} - {but}):
        ours, theirs = _lacking(match, 0, kind), _lacking(match, 1, kind)
        places = [[(one.start, one.end) for one in side] for side in (ours, theirs)]
        pairs = dict(facing(match, *places))
        for i, j in pairs.items():
            if kind != "identifier" or Indel.normalized_similarity(ours[i].value, theirs[j].value) >= _ALIKE:
                yield Mark(_FINDINGS[kind], places[0][i], places[1][j])
        if kind in _MUST_BE_KEPT:
            for side, (own, faced) in enumerate(((ours, pairs), (theirs, pairs.values()))):
                lone = (one for at, one in enumerate(own) if at not in faced and not _may_be_said(match, side, one))
                yield from (Mark(kind, None, one[:2]) if side else Mark(kind, one[:2], None) for one in lone)
