"""Pairs a second, and the time of a command from the shell. With a commit's name, `hybrid` beside that commit's."""

import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path

from harness import CLTE, checked_out, measured, seconds

from corpora import DATA, FOREIGN, table

import clte
from clte.classifier.neural.base import DEFAULT_MODEL
from clte.classifier.neural.entailment import entailment_model

PAIRS = {lang: table(f"pairs/clte.{lang}-en.tsv") for lang in FOREIGN}


def rate(system: str, home: str) -> float:
    """The second pass over the pairs of all four languages."""
    comparers = {lang: clte.Comparer(f"{lang}-en", system, home=home) for lang in FOREIGN}

    def work() -> None:
        for lang, rows in PAIRS.items():
            list(comparers[lang].compare_many((row["t1"], row["t2"]) for row in rows))

    work()
    return sum(map(len, PAIRS.values())) / seconds(work)


def rate_with_workers(system: str, home: str) -> float:
    """One stream of the Spanish pairs forty times over, from the moment when a quarter of it is done."""
    pairs = [(row["t1"], row["t2"]) for row in PAIRS["es"]] * 40
    verdicts = clte.Comparer("es-en", system, home=home).compare_many(pairs, workers=2)
    list(islice(verdicts, len(pairs) // 4))
    return 0.75 * len(pairs) / seconds(lambda: list(verdicts))


def against_transformers(home: str) -> None:
    """On the Spanish pairs. The peer is float32, in both directions, in batches of 8 of similar length."""
    comparer, pairs = clte.Comparer("es-en", home=home), [(row["t1"], row["t2"]) for row in PAIRS["es"]]
    plain, matches = entailment_model(DEFAULT_MODEL), list(comparer.matcher.match_many(pairs))
    plain.both_ways(matches[:4])
    list(comparer.compare_many(pairs[:8]))
    theirs = len(pairs) / seconds(lambda: plain.both_ways(matches))
    ours = len(pairs) / seconds(lambda: list(comparer.compare_many(pairs)))
    print(f"hybrid: {ours:.2f} pairs/s; transformers: {theirs:.2f}; {ours / theirs:.2f} times as fast")
    command = [CLTE, "classify", DATA / "pairs/clte.es-en.tsv", "--home", home]
    print("`clte classify` of these pairs: {:.0f} s, peak {:.0f} MB".format(*measured(command)), flush=True)


def against_commit(commit: str) -> None:
    """On the Spanish pairs, in turns. Each process has loaded its model and judged a few other pairs."""
    script = """import sys, time, clte, resource
pairs, comparer = [*clte.read_pairs(sys.argv[1], "es-en").pairs], clte.Comparer("es-en", home=sys.argv[2])
list(comparer.compare_many((one.t2, one.t2 + " Sí.") for one in pairs[:24]))
start = time.perf_counter()
list(comparer.compare_many(pairs))
print(len(pairs) / (time.perf_counter() - start), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)"""
    with tempfile.TemporaryDirectory() as folder:
        checked_out(commit, folder)
        command = [sys.executable, "-c", script, DATA / "pairs/clte.es-en.tsv", folder]
        for name, place in ((commit, folder), ("now", Path(folder, "clte", "docs"))) * 2:
            found = subprocess.run(command, cwd=place, capture_output=True, check=True).stdout.split()
            print("{}: {:.1f} pairs/s in {:.0f} MB".format(name, *map(float, found)), flush=True)


if __name__ == "__main__" and sys.argv[1:]:
    against_commit(sys.argv[1])
elif __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name in ("celi-3", "buap-1", "buap-5", "lexical"):
            print(
                f"{name}: {rate(name, folder):.0f} pairs/s, {rate_with_workers(name, folder):.0f} with two workers",
                flush=True,
            )
        for name in ("lexical", "hybrid"):
            texts = "Mozart nació en Salzburgo el 27 de enero de 1756.", "Mozart was born in Salzburg."
            runs = [measured([CLTE, "compare", *texts, "--system", name, "--home", folder]) for _ in range(2)]
            print("a second `clte compare` with {}: {:.1f} s, {:.0f} MB".format(name, *runs[1]), flush=True)
        against_transformers(folder)
