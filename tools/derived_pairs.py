"""Training pairs in any language, derived from parallel text with no parser. Every choice is seeded."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from corpora import FOREIGN
from parallel import FITTING, Line, lines, news
from training_pairs import Example, Place, with_changed_number

from clte.classifier.labels import LABELS
from clte.language.codes import BUILT_IN, PIVOT
from clte.language.words.tokens import is_unspaced, is_word, text_fault, tokenize

FURTHER = tuple(lang for lang in BUILT_IN if lang not in (PIVOT, *FOREIGN))
"""The languages that `training_pairs.py` lacks."""
LINES = {"ntrex": 130, "tico19": 30, "tatoeba": 50}
"""For each language."""
WITHOUT_ENGLISH, IN_ONE_LANGUAGE = 0.15, 25


def _words(text: str, lang: str) -> list[Place]:
    return [(start, end) for start, end in tokenize(text, lang) if is_word(text[start:end])]


def shortened(text: str, lang: str, start: float, share: float) -> str:
    """The text without that share of its words, from that share of the way in. Its last mark stays."""
    words = _words(text, lang)
    first = min(round(start * len(words)), len(words) - 1)
    end = min(len(words), first + max(1, round(share * len(words))))
    if end == len(words):
        return text[: words[first - 1][1]] + text[words[-1][1] :][-1:] if first else ""
    return text[: words[first][0]] + text[words[end][0] :]


def with_phrase(text: str, donor: str, lang: str, rng: random.Random) -> tuple[str, Place]:
    """The text with a few of the donor's words after one of its own, and their span."""
    theirs, at = _words(donor, lang), rng.choice(_words(text, lang))[1]
    first = rng.randrange(min(1, len(theirs) - 1), len(theirs))
    phrase = donor[theirs[first][0] : theirs[min(len(theirs) - 1, first + rng.randrange(1, 6))][1]]
    phrase = phrase if is_unspaced(phrase[0]) else f" {phrase}"
    return text[:at] + phrase + text[at:], (at, at + len(phrase))


def _negated(english: str) -> str | None:
    """The text without its one "not"; or if it has no negation, with one after its first auxiliary."""
    if len(re.findall(r"\bnot\b|n't|\bno\b|never", english)) == 1 and " not " in english:
        return english.replace(" not ", " ")
    changed = re.sub(r"\b(is|are|was|were|will|can|should|must) ", r"\1 not ", english, count=1)
    return changed if changed != english and not re.search(r"\bnot?\b|n['’]t|never", english) else None


def sampled_lines(lang: str, rng: random.Random) -> Iterator[tuple[tuple[str, str], Line, Line]]:
    """Languages, a line, and the one after it. A line's `english` is in the second language."""
    other = rng.choice([one for one in BUILT_IN if one not in (lang, PIVOT)])
    for corpus, count in LINES.items():
        found = list(pairwise(lines(lang, FITTING, corpus)))
        for line, following in rng.sample(found, min(count, len(found))):
            if corpus == "ntrex" and rng.random() < WITHOUT_ENGLISH:
                rows = {row[PIVOT]: row[other] for rows in news(FITTING) for row in rows}
                yield (lang, other), *(one._replace(english=rows[one.english]) for one in (line, following))
            else:
                yield (lang, PIVOT), line, following


def _edits(langs: tuple[str, str], line: Line, following: Line, rng: random.Random) -> Iterator[Example]:
    side, texts = rng.randrange(2), (line.text, line.english)
    langs, (a, b) = langs[:: 1 - 2 * side], texts[:: 1 - 2 * side]
    donors = (following.text, following.english)[:: 1 - 2 * side]
    share = rng.uniform(0.15, 0.5)
    made = {"same": (a, b, 0), "other": (a, donors[1], 3), "number": (with_changed_number(a, rng), b, 3)}
    if len(_words(b, langs[1])) >= 6:
        made["cut"] = a, shortened(b, langs[1], rng.choice((1 - share, rng.uniform(0, 1 - share))), share), 1
    if rng.random() < 0.3:
        made["added"] = with_phrase(a, donors[0], langs[0], rng)[0], b, 1
    elif rng.random() < 0.3:
        made["both"] = *(with_phrase(*three, rng)[0] for three in zip((a, b), donors, langs)), 3
    elif rng.random() < 0.15 and line.corpus != "tatoeba":
        whole = rng.randrange(2)
        made["passage"] = f"{a} {donors[0]}", f"{b} {donors[1]}" if whole else b, 1 - whole
    if PIVOT in langs and line.corpus != "tico19":
        english = langs.index(PIVOT)
        made["negated"] = *(_negated(text) if at == english else text for at, text in enumerate((a, b))), 3
    if rng.random() < 0.25 and len(_words(a, langs[0])) >= 8:
        made["both"] = with_phrase(shortened(a, langs[0], rng.uniform(0, 0.8), 0.2), donors[0], langs[0], rng)[0], b, 3
    for kind, (first, second, label) in made.items():
        if first and second and (kind != "other" or rng.random() < 0.5):
            yield Example(
                f"{'one' if langs[0] == langs[1] else 'wide'}-{kind}", line.group, langs, (first, second), LABELS[label]
            )


def _in_one_language(lang: str, rng: random.Random) -> Iterator[Example]:
    """Edits of a sentence against itself, and Tatoeba's different translations of one sentence."""
    source = FOREIGN[0] if lang == PIVOT else lang
    found = [
        line._replace(text=line.english) if lang == PIVOT else line._replace(english=line.text)
        for line in lines(source, FITTING, "ntrex")
    ]
    for line, following in rng.sample(list(pairwise(found)), IN_ONE_LANGUAGE * (8 if lang == PIVOT else 1)):
        yield from (one for one in _edits((lang, lang), line, following, rng) if one.source != "one-same")
    versions = defaultdict(set)
    for line in (line for other in (FURTHER if lang == PIVOT else [lang]) for line in lines(other, FITTING, "tatoeba")):
        versions[line.text if lang == PIVOT else line.english].add(line.english if lang == PIVOT else line.text)
    several = sorted((name, sorted(texts)) for name, texts in versions.items() if len(texts) > 1)
    for name, texts in rng.sample(several, min(len(several), IN_ONE_LANGUAGE * (8 if lang == PIVOT else 1))):
        yield Example("one-same", name, (lang, lang), (texts[0], texts[-1]), LABELS[0])


def further_examples(langs: tuple[str, ...] = BUILT_IN) -> list[Example]:
    """The examples whose languages are all among these."""
    found = []
    for lang in BUILT_IN:
        rng = random.Random(lang)
        found += [one for three in sampled_lines(lang, rng) for one in _edits(*three, rng)] if lang != PIVOT else []
        found += _in_one_language(lang, rng)
    return [one for one in found if {*one.langs} <= {*langs} and not any(map(text_fault, one.texts))]
