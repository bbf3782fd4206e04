"""A string with the translation of its sibling, whose English differs in one word. It is fluent and wrong."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import combinations
from random import Random

from rapidfuzz.distance import Prefix

from clte.classifier.neural.heads import CONTRADICTED, EXTRA, NEGATED
from clte.language.codes import PIVOT

from ..changes import changed_words
from ..english import related
from ..samples import DIFFERENT, MORE, NEITHER, NOT_COVERED, UNKNOWN, Sample
from .catalogues import Catalogues

_WORD = re.compile(r"%\(\w+\)\w|%[\d$.]*\w|\{[^}]*\}|[\w']+")
_SLIGHT = """a an the this that these those of to in on at for by with from as is are be been was were has have it its
    please your successfully any into s one"""
_NEGATIONS = ("not", "no", "never", "don't", "can't", "cannot", "doesn't", "isn't", "without", "non")
_ALIKE = 0.15  # of two words' translations: if more are equal, the words mean the same
_NAMED = re.compile(r"%\(\w+\)\w|\{\w+\}")


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.lower()))


def _groups(strings: Iterable[str]) -> list[dict[str, str]]:
    """Strings that are the same but for one place, by their word there. One that lacks the place has none."""
    found, whole = defaultdict(dict), {_words(text): text for text in strings}
    for words, text in whole.items():
        for at, word in enumerate(words):
            if word.replace("'", "").isalpha() and word not in _SLIGHT.split() and len(words) > 1:
                found[words[:at], words[at + 1 :]][word] = text
    for (before, after), group in found.items():
        group |= {"": whole[before + after]} if before + after in whole else {}
    return [group for group in found.values() if len(group) > 1]


def _are_related(first: str, second: str) -> bool:
    stem = Prefix.similarity(first, second)
    tags = ("NOUN", "VERB", "ADJ")
    return (stem >= 3 and stem >= min(len(first), len(second)) - 1) or any(
        b in related(a, tag, "synonym") for a, b in ((first, second), (second, first)) for tag in tags
    )


def _synonyms(groups: Iterable[dict[str, str]], every: Catalogues) -> set[frozenset[str]]:
    """The words that translators render alike, or of which they drop one."""
    equal = defaultdict(list)
    for group in groups:
        for (a, first), (b, second) in combinations(list(group.items())[:40], 2):
            both = (own for own in every.values() if first in own and second in own)
            equal[frozenset((a, b))] += [_words(own[first]) == _words(own[second]) for own in both]
    return {words for words, found in equal.items() if sum(found) > _ALIKE * len(found)}


def _cross(corpus: str, lang: str, own: Mapping[str, str], ours: tuple[str, str], theirs: tuple[str, str]) -> Sample:
    """Each of `ours` and `theirs` is a word and its string."""
    texts, denies = (ours[1], own[theirs[1]]), (ours[0] in _NEGATIONS) != (theirs[0] in _NEGATIONS)
    is_replaced = denies or all((ours[0], theirs[0]))
    mark = CONTRADICTED if is_replaced else EXTRA
    first = [(*place, NEGATED if ours[0] in _NEGATIONS else mark) for place in changed_words(ours[1], theirs[1])]
    places = changed_words(texts[1], own[ours[1]])
    is_sure = len(places) <= 2 and theirs[0]
    second = [(*place, (NOT_COVERED if denies else mark) if is_sure else UNKNOWN) for place in places]
    labels, edit = (NEITHER, "sibling") if is_replaced else (MORE[not ours[0]], "longer_sibling")
    return Sample(corpus, edit, (PIVOT, lang), texts, labels, None if is_replaced else False, (first, second))


def crossed(corpus: str, every: Catalogues, is_taken: Callable[[str], bool]) -> Iterator[Sample]:
    """At most one for each string in each language. A sibling from a small group is likelier, as it is nearer."""
    strings = sorted({english for own in every.values() for english in own})
    synonyms, by_string = _synonyms(_groups(strings), every), defaultdict(list)
    for group in _groups(filter(is_taken, strings)):
        for word, english in group.items():
            by_string[english].append((word, group))
    for lang, own in sorted(every.items()):
        rng = Random(lang)
        for english in sorted(own.keys() & by_string.keys()):
            word, group = rng.choices(by_string[english], [1 / len(one) for _, one in by_string[english]])[0]
            for other, sibling in rng.sample(sorted(group.items()), min(len(group), 4)):
                is_apart = other != word and frozenset((word, other)) not in synonyms and not _are_related(word, other)
                if is_apart and sibling in own and set(_words(own[sibling])) != set(_words(own[english])):
                    yield _cross(corpus, lang, own, (word, english), (other, sibling))
                    break


def roles_exchanged(true: Sample) -> Sample | None:
    """Two named placeholders of the translation change places. Those in a list have no roles."""
    found = list(_NAMED.finditer(true.texts[1]))
    if len(found) != 2 or found[0][0] == found[1][0] or len(_words(true.texts[0])) < 3 or " and " in true.texts[0]:
        return None
    (a, b), text = found, true.texts[1]
    texts = true.texts[0], text[: a.start()] + b[0] + text[a.end() : b.start()] + a[0] + text[b.end() :]
    marks = tuple([(*one.span(), CONTRADICTED) for one in _NAMED.finditer(own)] for own in texts)
    return true._replace(edit="roles", texts=texts, labels=DIFFERENT, contradicts=None, marks=marks)
