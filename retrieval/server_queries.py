"""A query's groups for a search server: OpenSearch's and Elasticsearch's query DSL, or Lucene's syntax."""

import logging
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import regex

from ..errors import InputError
from ..language.words.lemmas import lemma
from ..language.words.spelling import romanised
from ..language.words.tokens import UNSPACED
from .queries import Group, sought_text

_log = logging.getLogger(__name__)
DEFAULT_FIELDS = ("contents",)
MOST_CLAUSES = 900
"""A server allows 1,024 by default. The rest is for filters, and for an analyzer that makes more terms of a word."""
_LONGEST_STRING = 32_000  # characters: the default of OpenSearch's search.query.max_query_string_length
_AROUND_A_CLAUSE = len(" OR ()^1000.0000")
# Chosen on the fitting half of the questions in benchmarks/retrieval.py.
_SHORTEST_MISSPELT, _BY_SPELLING, _SPELLINGS = 5, 0.6, 3
_FLAT_SHARPNESS = 1.5  # the power of a share where translations add up: a rare, unlikely word has a high idf
_TERM = regex.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+")
_FIELD = re.compile(r"([^*?^\s]+)(?:\^(\d+(?:\.\d+)?))?")


class _Option(NamedTuple):
    text: str
    share: float
    way: str
    """`words`, `phrase` or `fuzzy`."""

    @property
    def clauses(self) -> int:
        return len(_TERM.findall(self.text)) * (_SPELLINGS if self.way == "fuzzy" else 1)


Sought = list[tuple[float, list[_Option]]]
"""For each word of the query, its weight and what it may be."""


def field_boosts(fields: Sequence[str]) -> dict[str, float]:
    """For names such as `title^2`."""
    found = [_FIELD.fullmatch(one) for one in ([fields] if isinstance(fields, str) else fields or DEFAULT_FIELDS)]
    if not all(found):
        raise InputError("A field is a name without wildcards or spaces, and may have a boost: title^2.")
    return {one[1]: float(one[2] or 1) for one in found if one}


def _options(group: Group, lang: str) -> list[_Option]:
    if group.is_verbatim:
        return [_Option(group.word, 1, "phrase")]
    found = [_Option(sought_text(text, lang), share, "words") for text, share in group.translations.items()]
    if group.kind in ("name", "unknown"):
        forms = dict.fromkeys((group.word.lower(), re.sub("['`]", "", romanised(group.word.lower()))))
        found += [
            _Option(one, _BY_SPELLING, "fuzzy") for one in forms if len(one) >= _SHORTEST_MISSPELT and one.isalpha()
        ]
    best = {(one.text, one.way): one for one in sorted(found, key=lambda one: one.share) if one.clauses}
    return sorted(best.values(), key=lambda one: -one.share)


def _sought(groups: Sequence[Group], lang: str, cost: Callable[[_Option], float]) -> Sought:
    """A repeated word weighs more. Past `MOST_CLAUSES` the unlikely translations go, and then the last words."""
    budget: float = MOST_CLAUSES
    weights: dict[tuple[_Option, ...], float] = {}
    for group in groups:
        options = tuple(_options(group, lang))
        weights[options] = weights.get(options, 0) + group.weight
    kept: Sought = [(weight, []) for weight in weights.values()]
    every = ((rank > 0, -one.share, at, one) for at, own in enumerate(weights) for rank, one in enumerate(own))
    for _, _, at, option in sorted(every):
        if cost(option) <= budget:
            budget -= cost(option)
            kept[at][1].append(option)
    if lost := sum(bool(own) and not options for own, (_, options) in zip(weights, kept)):
        _log.warning("Warning: %d words are left out of the query, to keep it within the server's limit.", lost)
    return [one for one in kept if one[1]]


def _match(option: _Option, field: str, boost: float) -> dict[str, Any]:
    settings = {"query": option.text, "boost": round(boost * option.share, 4)}
    if option.way == "fuzzy":
        settings |= {"fuzziness": "AUTO", "prefix_length": 1, "max_expansions": _SPELLINGS}
    if option.way == "phrase":
        return {"match_phrase": {field: settings}}
    return {"match": {field: settings | ({"operator": "and"} if " " in option.text else {})}}


def opensearch_query(groups: Sequence[Group], lang: str, fields: Sequence[str] = ()) -> dict[str, Any]:
    """A word counts by its best translation in its best field. The server's analyzer reads each as text."""
    boosts = field_boosts(fields)
    should = [
        {
            "dis_max": {
                "boost": round(weight, 4),
                "queries": [_match(one, *field) for one in own for field in boosts.items()],
            }
        }
        for weight, own in _sought(groups, lang, lambda one: one.clauses * len(boosts))
    ]
    return {"bool": {"should": should, "minimum_should_match": 1}} if should else {"match_none": {}}


def _escaped(text: str) -> str:
    return re.sub(r'[-+&|!(){}\[\]^"~*?:\\/=<>]', r"\\\g<0>", text)


def _clause(option: _Option, field: str, boost: float) -> str:
    quoted = '"{}"'.format(re.sub(r'["\\]', r"\\\g<0>", option.text))
    text = f"{option.text}~1" if option.way == "fuzzy" else quoted  # a fuzzy word has only small letters
    return f"{_escaped(field)}:{text}^{boost * option.share:.4f}"


def _to_add_up(options: list[_Option], lang: str) -> list[_Option]:
    """The forms of one word share the best one's boost, since a stemmer makes each match wherever one does."""
    roots, boosts = [lemma(one.text, lang) for one in options], [one.share**_FLAT_SHARPNESS for one in options]
    forms = {root: [boost for other, boost in zip(roots, boosts) if other == root] for root in roots}
    return [
        one._replace(share=boost * max(forms[root]) / sum(forms[root]))
        for one, root, boost in zip(options, roots, boosts)
    ]


def lucene_query(groups: Sequence[Group], lang: str, fields: Sequence[str] = ()) -> str:
    """For Solr's standard parser. It has no way to take a word's best translation, so they add up."""
    boosts = field_boosts(fields)

    def cost(option: _Option) -> float:
        letters = sum(len(_clause(option, *field)) + _AROUND_A_CLAUSE for field in boosts.items())
        return max(option.clauses * len(boosts), MOST_CLAUSES * letters / _LONGEST_STRING)

    words = [
        (" OR ".join(_clause(one, *field) for one in _to_add_up(own, lang) for field in boosts.items()), weight)
        for weight, own in _sought(groups, lang, cost)
    ]
    return " OR ".join(f"({clauses})^{weight:.4f}" for clauses, weight in words) or "(*:* AND NOT *:*)"
