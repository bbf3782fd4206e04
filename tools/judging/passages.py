"""A sentence beside a passage that says much else, as `clte gaps` shows them to the judge."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from random import Random

from corpora import DATA
from lxml import etree
from parallel import FITTING

from clte.classifier.labels import FORWARD, SWAPPED
from clte.classifier.neural.heads import EXTRA

from .samples import MORE, NEITHER, UNKNOWN, Sample

_CORPORA = "ntrex", "pud", "tico19", "families", "long-families", "refresd", "swissgov"
_LONGEST = 520  # characters of a passage with its sentence
_RTE = "de", "fr"


def _swapped(one: Sample) -> Sample:
    labels = tuple(sorted(SWAPPED[list(one.labels)].tolist()))
    return one._replace(langs=one.langs[::-1], texts=one.texts[::-1], labels=labels, marks=one.marks[::-1])


def among_others(samples: Iterable[Sample]) -> Iterator[Sample]:
    """T1 of a pair gets another sentence before or after it. What T2 has that T1 lacks is still that."""
    rng, by_lang = Random(0), defaultdict(list)
    chosen = [_swapped(one) if rng.random() < 0.5 else one for one in samples if one.corpus in _CORPORA]
    for one in chosen:
        by_lang[one.corpus, one.langs[0]].append(one.texts[0])
    for one in chosen:
        text, other = one.texts[0], rng.choice(by_lang[one.corpus, one.langs[0]])
        if other[:15] == text[:15] or other[-15:] == text[-15:] or len(other) + len("".join(one.texts)) > _LONGEST:
            continue
        shift = rng.randrange(2) * (len(other) + 1)
        marks = [(start + shift, end + shift, mark) for start, end, mark in one.marks[0]]
        marks.append((0, shift, EXTRA) if shift else (len(text), len(text) + 1 + len(other), EXTRA))
        texts = f"{other} {text}" if shift else f"{text} {other}", one.texts[1]
        labels = tuple(sorted({label | FORWARD for label in one.labels}))
        yield one._replace(corpus="passages", texts=texts, labels=labels, marks=(marks, one.marks[1]))


def from_rte(part: int) -> Iterator[Sample]:
    """RTE-3, as people labelled it, is all for fitting. Only its German and French have the same ids and a licence."""
    parser = etree.XMLParser(resolve_entities=False)
    files = {lang: etree.parse(DATA / f"pairs/rte3/{lang}.dev.xml", parser) for lang in _RTE}
    pairs = {lang: {one.get("id"): one for one in tree.iter("pair")} for lang, tree in files.items()}
    for langs in (_RTE, _RTE[::-1]) if part == FITTING else ():
        for name, one in pairs[langs[0]].items():
            answers = {pairs[lang][name].get("entailment") == "YES" for lang in langs}
            texts = " ".join(one.findtext("t").split()), " ".join(pairs[langs[1]][name].findtext("h").split())
            first, second = ([(0, len(text), UNKNOWN)] for text in texts)
            if answers == {True}:
                yield Sample("rte", "judged", langs, texts, MORE[0], False, (first, []))
            elif answers == {False}:
                yield Sample("rte", "judged", langs, texts, NEITHER, None, (first, second))
