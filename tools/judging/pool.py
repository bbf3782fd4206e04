"""Every pair that the judge may learn from or be tuned on, by its corpus."""

from collections import defaultdict
from functools import cache, partial

from parallel import FITTING

from .mixing import contrast_samples, family_samples, is_usable, kept, long_families, rare_samples, samples
from .neighbours import from_neighbours
from .passages import among_others, from_rte
from .projects.history import from_history, source_edits
from .projects.mixing import from_godot, from_packages, from_sites, godot_edits
from .projects.rewrites import from_rewrites
from .samples import Sample
from .slips import from_slips

_MAKERS = {"godot": from_godot, "godot-edits": godot_edits, "packages": from_packages, "rewrites": from_rewrites}
_MAKERS |= {"sites": from_sites, "history": from_history, "slips": from_slips, "long-families": long_families}
_MAKERS |= {"source-edits": source_edits, "rte": from_rte, "neighbours": from_neighbours}


@cache
def corpora(part: int) -> dict[str, list[Sample]]:
    """For fitting, or for tuning."""
    every = [*samples(part), *family_samples(part)]
    every += [one._replace(corpus="contrasts") for one in contrast_samples()] if part == FITTING else rare_samples()
    for name, make in _MAKERS.items():
        every += [one for one in kept(f"{name}-{part}", partial(make, part)) if is_usable(one, part)]
    found = defaultdict(list)
    for one in [*every, *(among_others(every) if part == FITTING else ())]:
        found[one.corpus].append(one)
    return found
