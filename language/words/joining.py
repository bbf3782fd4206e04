"""Where spaces do not show the words, bring ICU's breaks into line with the words that a pack knows.

ICU cuts 開ける in two and joins 有三; it leaves a Vietnamese word in syllables. The likeliest words win.
"""

from collections.abc import Iterator
from itertools import pairwise

import regex

from .tokens import Place, fold, is_unspaced, plain_copy
from .vocabulary import Vocabulary

# Costs are in powers of ten, and were chosen on the fitting half of benchmarks/languages.py.
_PER_WORD, _UNKNOWN_ZIPF = 9, 0.5
_AGAINST_ICU = 1.5  # what a break costs where ICU has none
_LONGEST = 8  # characters or syllables of a word
_KATAKANA = regex.compile(r"[\p{Katakana}ー]{2,}")


def _runs(text: str, spans: list[Place], syllables: bool) -> Iterator[list[Place]]:
    run: list[Place] = []
    for start, end in spans:
        if run:
            last, gap = text[run[-1][1] - 1], text[run[-1][1] : start]
            spaced = syllables and gap == " " and text[slice(*run[-1])].isalpha() and text[start].isalpha()
            if not spaced and (gap or not is_unspaced(last) or not is_unspaced(text[start])):
                yield run
                run = []
        run.append((start, end))
    if run:
        yield run


def _likeliest(text: str, run: list[Place], lang: str, vocabulary: Vocabulary) -> list[Place]:
    unspaced, ends = is_unspaced(text[run[0][0]]), {end for _, end in run}
    units = [(at, at + 1) for at in range(run[0][0], run[-1][1])] if unspaced else run
    # A word that is not known may be one of ICU's, a character, or a foreign name in katakana.
    allowed = {*run, *units, *(name.span() for name in _KATAKANA.finditer(text, run[0][0], run[-1][1]))}
    firsts = {start: number for number, (start, _) in enumerate(units)}
    long = {end: firsts[start] for start, end in allowed if end - start > _LONGEST}
    best = [(0.0, 0)]
    for last, (_, end) in enumerate(units):
        options = []
        for first in {*range(max(0, last + 1 - _LONGEST), last + 1), long.get(end, last)}:
            known = vocabulary.zipf(fold(text[units[first][0] : end], lang))
            if known or (units[first][0], end) in allowed:
                options.append((best[first][0] + _PER_WORD - (known or _UNKNOWN_ZIPF), first))
        cost, first = min(options)
        best.append((cost + (0 if end in ends else _AGAINST_ICU), first))
    cuts = [len(units)]
    while cuts[-1]:
        cuts.append(best[cuts[-1]][1])
    return [(units[first][0], units[end - 1][1]) for first, end in pairwise(cuts[::-1])]


def known_words(text: str, spans: list[Place], lang: str, vocabulary: Vocabulary) -> list[Place]:
    """The tokens, joined or split."""
    if not vocabulary.joins_syllables and (text.isascii() or not any(is_unspaced(text[at]) for at, _ in spans)):
        return spans
    text, found = plain_copy(text, lang), []
    for run in _runs(text, spans, vocabulary.joins_syllables):
        is_whole = len(run) == 1 and not is_unspaced(text[run[0][0]])
        found += run if is_whole else _likeliest(text, run, lang, vocabulary)
    return found
