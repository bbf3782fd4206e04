"""The judge's training pairs: true ones, seeded edits of them, and real errors. They are kept in the cache."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, pairwise
from random import Random

from corpora import CACHE
from parallel import FITTING

from clte.classifier.neural.heads import EXTRA
from clte.files.storage import replacing
from clte.language.words.tokens import text_fault
from clte.runtime.workers import run_jobs

from . import contrasts, families, negations, omissions, real_errors, replacements, voices
from .aligned import Aligned
from .held_out import TUNING, UNSEEN_LANGUAGES
from .samples import DIFFERENT, MORE, NEITHER, NOT_COVERED, SAME, UNKNOWN, Sample
from .true_pairs import in_part, true_pairs

TRUE_PAIRS = {"tatoeba": 27000, "ntrex": 7000, "pud": 3500, "tico19": 3000, "interface": 6000, "documentation": 3000}
TRUE_PAIRS |= {"biomqm": 2200, "ted": 2000, "paws": 2500, "demetr": 500, "paraphrases": 3000, "crossed": 2000}
TRUE_PAIRS |= {"crossed-news": 1200}
FOR_TUNING = {corpus: size // 25 for corpus, size in TRUE_PAIRS.items()} | {"ntrex": 600, "tatoeba": 400, "pud": 240}
"""How many of each corpus are edited."""
EDITS: dict[Callable[[Aligned], Sample | None], float] = {
    omissions.phrase_dropped: 13,
    omissions.word_dropped: 9,
    omissions.word_added: 7,
    omissions.each_drops: 5,
    omissions.both_drop: 3,
    omissions.both_add: 1.5,
    omissions.harmless: 1.5,
    negations.negation_dropped: 40,
    negations.negation_added: 9,
    negations.negation_reworded: 40,
    replacements.both_replace: 2.5,
    replacements.swapped: 14,
    replacements.tense: 4,
    replacements.number: 3,
    **{
        partial(replacements.replaced, relation=relation): share
        for relation, share in {"opposite": 11, "sibling": 5, "hypernym": 3, "synonym": 4, "name": 5}.items()
    },
    **{
        partial(replacements.function_word, relation=relation): share
        for relation, share in {"opposite": 9, "modal": 12, "quantifier": 14, "pronoun": 2}.items()
    },
}
"""How readily each is tried. One that seldom applies has a high share."""
_AS_IT_IS, _JOINED, _LONGEST = 0.55, 0.05, 1000  # shares of the true pairs; characters of a text


def some_edit(pair: Aligned) -> Sample | None:
    order = sorted(EDITS, key=lambda edit: pair.rng.expovariate(EDITS[edit]))
    return next(filter(None, (edit(pair) for edit in order)), None)


def _joined(first: Sample, second: Sample, rng: Random) -> Sample:
    """Two true pairs as one passage, of which a side may lack a sentence; or one's text beside the other's."""
    way, side = rng.random(), rng.randrange(2)
    if way < 0.3:
        texts = first.texts[0], second.texts[1]
        marks = tuple([(0, len(text), NOT_COVERED if rng.random() < 0.5 else UNKNOWN)] for text in texts)
        return first._replace(edit="unrelated", texts=texts, labels=NEITHER, contradicts=None, marks=marks)
    texts = [f"{a} {b}" for a, b in zip(first.texts, second.texts)]
    if way < 0.5:
        return first._replace(edit="passage", texts=tuple(texts))
    kept, marks, size = rng.randrange(2), ([], []), len(first.texts[side])
    texts[1 - side] = (first, second)[kept].texts[1 - side]
    marks[side].append((0, size, EXTRA) if kept else (size, len(texts[side]), EXTRA))
    return first._replace(edit="sentence_dropped", texts=tuple(texts), labels=MORE[side], marks=marks)


def _edits(samples: list[Sample]) -> list[Sample]:
    """The samples have the same languages."""
    rng, found = Random(repr(samples[0])), []
    for sample, following in pairwise([*samples, samples[0]]):
        found += [sample] if rng.random() < _AS_IT_IS else []
        found += filter(None, [some_edit(Aligned(sample, rng))])
        if rng.random() < _JOINED and following.corpus == sample.corpus and following.texts[1] != sample.texts[1]:
            found.append(_joined(sample, following, rng))
    return found


def is_usable(sample: Sample, part: int) -> bool:
    is_unseen = part == FITTING and set(sample.langs) & set(UNSEEN_LANGUAGES)
    return not is_unseen and not any(text_fault(text) or len(text) > _LONGEST for text in sample.texts)


def _job(job: list[Sample] | Callable[[], Iterator[Sample]]) -> list[Sample]:
    return _edits(job) if isinstance(job, list) else list(job())


def _made(part: int) -> Iterator[Sample]:
    rng, by_langs = Random(part), defaultdict(list)
    for corpus, found in true_pairs(part).items():
        found = [sample for sample in found if is_usable(sample, part)]
        for sample in rng.sample(found, min(len(found), (FOR_TUNING if part == TUNING else TRUE_PAIRS)[corpus])):
            by_langs[sample.langs].append(sample)
    real = [partial(source, part) for source in (real_errors.from_demetr, real_errors.from_biomqm)]
    real += [partial(source, part) for source in (real_errors.from_paws, real_errors.from_refresd)]
    real += [real_errors.from_talks, real_errors.from_pages] if part == FITTING else []
    jobs = [*real, *(by_langs[langs] for langs in sorted(by_langs, key=sorted))]
    for sample in chain.from_iterable(run_jobs(_job, jobs)):
        is_edit_lost = sample.labels in (DIFFERENT, NEITHER, *MORE) and sample.texts[0] == sample.texts[1]
        if is_usable(sample, part) and not is_edit_lost and (sample.labels != SAME or len(set(sample.texts)) > 1):
            yield sample


def _contrasted(part: int) -> Iterator[Sample]:
    return chain.from_iterable(
        run_jobs(_job, [partial(contrasts.contrasted, rows) for rows in contrasts.sentences(part).values()])
    )


def kept(name: object, make: Callable[[], Iterator[Sample]]) -> list[Sample]:
    path = CACHE / f"judge-pairs-{name}.jsonl"
    if not path.exists():
        rows = [json.dumps(sample, ensure_ascii=False) + "\n" for sample in make()]
        with replacing(path) as draft:
            draft.write_text("".join(rows), "utf-8")
    with path.open(encoding="utf-8") as file:
        return [Sample(a, b, tuple(c), tuple(d), tuple(e), *rest) for a, b, c, d, e, *rest in map(json.loads, file)]


def samples(part: int) -> list[Sample]:
    """The pairs for fitting or for tuning, in a fixed order."""
    return kept(part, partial(_made, part))


def contrast_samples() -> list[Sample]:
    """More pairs for fitting, with the words and the roles that are hardest to tell apart."""
    return kept("contrasts", partial(_contrasted, FITTING)) + kept("voices", voices.voiced)


def _denied_and_dropped() -> Iterator[Sample]:
    """A negation in one sentence, and another sentence that a side lacks."""
    rng, every = Random(0), samples(TUNING)
    true = {one.langs: one for one in every if one.edit == "none" and one.labels == SAME}
    for one in (one for one in every if one.edit == "negation" and one.langs in true):
        side, texts = rng.randrange(2), list(one.texts)
        texts[side] += f" {true[one.langs].texts[side]}"
        marks = [*one.marks[side], (len(one.texts[side]), len(texts[side]), EXTRA)]
        yield one._replace(texts=tuple(texts), marks=(one.marks[0], marks) if side else (marks, one.marks[1]))


def rare_samples() -> list[Sample]:
    """Pairs for tuning, of kinds that random edits seldom make: opposites, and a negation beside an omission."""
    kinds = {"contrasts": kept("contrasts-tuning", partial(_contrasted, TUNING)), "two-faults": _denied_and_dropped()}
    return [one._replace(corpus=name) for name, found in kinds.items() for one in found]


def _written(part: int) -> Iterator[Sample]:
    chosen = (family for family in families.families() if in_part("".join(family[1][0].parts), part))
    return (one for one in families.pairs(chosen) if is_usable(one, part))


def long_families(part: int) -> Iterator[Sample]:
    """Long sentences that were each written on their own, with small details."""
    chosen = (one for one in families.families(families.FOLDER / "long") if in_part("".join(one[1][0].parts), part))
    return (one._replace(corpus="long-families") for one in families.pairs(chosen, 2))


def family_samples(part: int) -> list[Sample]:
    """Free wordings of one thing, with and without a small difference."""
    return kept(f"families-{part}", partial(_written, part))
