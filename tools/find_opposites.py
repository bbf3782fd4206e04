"""Make `classifier/data/opposites.txt`: English words that exclude each other, from WordNet.

A couple is left out if nearly all languages have a word for both, or if true translations set its words against each
other.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

from judging.contrasts import WITNESSES, confusions
from judging.english import antonyms, kinds_of
from judging.mixing import samples
from judging.samples import SAME, Sample
from parallel import FITTING
from word_labels import plain_matcher

from clte.classifier.signals.opposites import TABLE, facing_opposites, tabled
from clte.matcher.packs.store import shipped_pack
from clte.runtime.workers import run_jobs

CLASSES = (("chromatic_color", "achromatic_color"), ("cardinal_compass_point",), ("time_of_year",))
"""Nouns of which a thing can be only one kind at a time."""
COMMON, MOST_CONFUSED, MOST_ALARMS = 3.6, 9, 1


def candidates() -> set[tuple[str, str]]:
    """Verbs are left out: "buy" and "sell" tell of one event."""
    pack, witnesses = shipped_pack("en"), list(map(shipped_pack, WITNESSES))
    common = {key for key in pack.keys if key.isalpha() and pack.zipf(key) >= COMMON}
    found = [(word, other) for word in common for tag in ("ADJ", "ADV", "NOUN") for other in antonyms(word, tag)]
    found += [couple for nouns in CLASSES for couple in combinations(set().union(*map(kinds_of, nouns)), 2)]
    return {
        (min(couple), max(couple))
        for couple in found
        if {*couple} <= common and confusions(*couple, witnesses) <= MOST_CONFUSED
    }


def _alarms(job: tuple[list[Sample], dict[str, set[str]]]) -> list[tuple[str, str]]:
    rows, table = job
    matches = plain_matcher(rows[0].langs).match_many(one.texts for one in rows)
    return [(min(one.english), max(one.english)) for match in matches for one in facing_opposites(match, table)]


def alarms(couples: set[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """The couples that are found in the judge's true pairs. Too many of PAWS-X's are not true."""
    by_langs, table = defaultdict(list), tabled(couples)
    for one in samples(FITTING):
        if one.labels == SAME and one.edit == "none" and one.corpus != "paws":
            by_langs[one.langs].append(one)
    jobs = ((by_langs[langs], table) for langs in sorted(by_langs, key=sorted))
    return (couple for found in run_jobs(_alarms, jobs) for couple in found)


if __name__ == "__main__":
    every = candidates()
    counts = Counter(alarms(every))
    TABLE.write_text("".join(f"{a} {b}\n" for a, b in sorted(every) if counts[a, b] <= MOST_ALARMS), "utf-8")
    print(f"{len(every)} couples; in true pairs: {counts.most_common()}")
