"""The projects' true pairs, their seeded edits, and their crossed siblings."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random

from clte.language.codes import PIVOT
from clte.runtime.workers import run_jobs

from ..aligned import Aligned
from ..mixing import some_edit
from ..samples import SAME, Sample
from ..true_pairs import in_part
from .catalogues import PACKAGES, catalogues, string_part
from .siblings import crossed, roles_exchanged
from .sites import in_step, translations

_EDITED, _MOST_EDITS = 0.4, 900  # a share of a language's true pairs on one site, and their number


def _of_a_language(folder: Path, part: int) -> list[Sample]:
    true, rng = list(in_step(folder, part)), Random(folder.name)
    sentences = [one for one in true if len(one.texts[0].split()) > 3]
    chosen = rng.sample(sentences, min(_MOST_EDITS, int(_EDITED * len(sentences))))
    return true + [one._replace(corpus="site-edits") for one in (some_edit(Aligned(one, rng)) for one in chosen) if one]


def from_sites(part: int) -> Iterator[Sample]:
    found, every = list(chain(*run_jobs(partial(_of_a_language, part=part), translations()))), defaultdict(dict)
    for one in (one for one in found if one.corpus == "sites"):
        every[one.langs[1]][one.texts[0]] = one.texts[1]
    return chain(found, crossed("site-siblings", every, bool))


def true_strings(corpus: str, project: str) -> Iterator[Sample]:
    for lang, own in sorted(catalogues(project).items()):
        yield from (Sample(corpus, "none", (PIVOT, lang), pair, SAME) for pair in sorted(own.items()))


def from_godot(part: int) -> Iterator[Sample]:
    yield from (one for one in true_strings("godot", "godot") if string_part(one.texts[0]) == part)
    yield from crossed("godot-siblings", catalogues("godot"), lambda english: string_part(english) == part)


def from_packages(part: int) -> Iterator[Sample]:
    kept_out = {english for own in catalogues("django").values() for english in own}

    def is_taken(english: str) -> bool:
        return english not in kept_out and in_part(english, part)

    for package in PACKAGES:
        true = [one for one in true_strings("packages", package) if is_taken(one.texts[0])]
        yield from true
        yield from (one._replace(corpus="package-roles") for one in map(roles_exchanged, true) if one)
        yield from crossed("package-siblings", catalogues(package), is_taken)


def godot_edits(part: int) -> Iterator[Sample]:
    """Of its longer strings, which seldom have a sibling."""
    true = (one for one in true_strings("godot-edits", "godot") if string_part(one.texts[0]) == part)
    rng, long = Random(part), [one for one in true if len(one.texts[0].split()) > 4]
    return filter(None, (some_edit(Aligned(one, rng)) for one in long if rng.random() < _EDITED))
