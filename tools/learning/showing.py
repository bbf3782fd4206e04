"""Which pairs a round of training shows, and which it is validated on."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice
from random import Random

from judging.held_out import TUNING, sample
from judging.pool import corpora
from judging.samples import SAME, Sample
from parallel import FITTING

from .recipe import Recipe


def _endless(rows: list[Sample], seed: int) -> Iterator[Sample]:
    for turn in count(seed) if rows else ():
        yield from Random(turn).sample(rows, len(rows))


def shown(recipe: Recipe, number: int) -> list[Sample]:
    found = []
    for name, corpus in recipe.corpora.items():
        for is_true, sizes in ((True, corpus.true), (False, corpus.false)):
            rows = [one for one in corpora(FITTING)[name] if (one.labels == SAME) == is_true]
            found += islice(_endless(rows, recipe.schedule.seed), sum(sizes[:number]), sum(sizes[: number + 1]))
    return Random(number).sample(found, len(found))


def for_validation(recipe: Recipe) -> list[Sample]:
    found = defaultdict(list)
    for name, corpus in recipe.corpora.items():
        for one in corpora(TUNING)[name]:
            found[corpus.domain, one.labels == SAME].append(one)
    return [one for rows in found.values() for one in sample(rows, recipe.schedule.validated_on // 2)]
