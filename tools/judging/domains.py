"""The pairs that the judge has not seen and that what stands on it is fitted on, by their kind of text."""

from typing import NamedTuple

from .held_out import TUNING, sample
from .pool import corpora
from .samples import SAME, Sample


class Domain(NamedTuple):
    """It gives so many `true` and `false` pairs, if it has them. Its true and its false pairs weigh alike."""

    corpora: tuple[str, ...]
    true: int
    false: int
    weight: float


DOMAINS = {
    "news": Domain(("ntrex", "pud", "tico19"), 600, 500, 16),
    "everyday": Domain(("tatoeba", "paraphrases"), 250, 250, 5),
    "contrasts": Domain(("contrasts",), 200, 300, 3),
    "two-faults": Domain(("two-faults",), 0, 100, 1),
    "demetr": Domain(("demetr",), 200, 400, 10),
    "biomqm": Domain(("biomqm",), 150, 150, 4),
    "paws": Domain(("paws",), 200, 200, 5),
    "refresd": Domain(("refresd",), 100, 100, 5),
    "families": Domain(("families",), 200, 200, 6),
    "long-families": Domain(("long-families",), 300, 350, 10),
    "slips": Domain(("slips-senses", "slips-neighbours", "slips-prose"), 500, 400, 8),
    "documentation": Domain(("sites", "site-edits", "site-siblings"), 1200, 500, 14),
    "history": Domain(("history",), 100, 100, 2),
    "strings": Domain(("godot", "godot-siblings", "godot-edits"), 900, 700, 10),
    "packages": Domain(("packages", "package-siblings", "package-roles"), 600, 500, 6),
    "rewrites": Domain(("rewrites",), 200, 110, 2),
}
DOMAIN_OF = {corpus: name for name, domain in DOMAINS.items() for corpus in domain.corpora}


def tuning_samples() -> list[Sample]:
    found = []
    for domain in DOMAINS.values():
        rows = [one for corpus in domain.corpora for one in corpora(TUNING)[corpus]]
        found += sample([one for one in rows if one.labels == SAME], domain.true)
        found += sample([one for one in rows if one.labels != SAME], domain.false)
    return found
