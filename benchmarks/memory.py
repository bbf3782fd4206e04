"""What a memory adds, each time with it and without it in one run.

The catalogues are Godot's in four languages on which the memory's weights were not fitted. Name the parts to run, or
else all are: siblings, published, terms, search, filtering, size. Name a system to run only that one. `--tuning` takes
the site on which the settings of search were chosen.
"""

import json
import random
import re
import sys
import tarfile
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from harness import CLTE, measured, seconds

import numpy as np
from corpora import CACHE, DATA
from judging.held_out import sample
from judging.projects.catalogues import catalogues, string_part
from judging.projects.remembered import KEPT_OUT, apart, by_language, memory_of, planted
from judging.projects.siblings import crossed
from judging.projects.sites import site
from judging.samples import SAME, Sample
from neural_cache import remembering
from parallel import MEASURING
from sklearn.metrics import roc_auc_score

import clte
from clte.classifier.sieve import DEFAULT_THRESHOLD
from clte.language.codes import language_code
from clte.sync.documents import Document

SYSTEMS = [name for name in ("lexical", "hybrid") if name in sys.argv] or ["lexical", "hybrid"]
CROSSED, TRUE, HIGHEST, TERMS = 200, 800, 50, 100
SEARCHED = {"fastapi": ("de", "ja", "ru", "zh"), "opentelemetry": ("es", "zh")}
SEARCHED = {"astro": ("es", "ja", "ru")} if "--tuning" in sys.argv else SEARCHED
HEADING = re.compile(r"^#{2,3} (.+?)(?:\s*\{.*\})?$", re.MULTILINE)


def _scores(system: str, lang: str, samples: Sequence[Sample], memory: clte.Memory | None) -> list[float]:
    comparer = clte.Comparer(f"en-{lang}", model=remembering(system), home=__file__, memory=memory)
    return [one.difference for one in comparer.decide(clte.Pair(*own.texts) for own in samples)]


def _strings() -> dict[str, list[Sample]]:
    every, found = catalogues("godot"), {}
    false = by_language(crossed("godot-siblings", every, lambda english: string_part(english) == MEASURING))
    for lang in KEPT_OUT:
        true = [Sample("godot", "none", ("en", lang), pair, SAME) for pair in sorted(every[lang].items())]
        true = sample([one for one in true if string_part(one.texts[0]) == MEASURING], 2 * TRUE)
        found[lang] = apart(sample(false[lang], CROSSED) + true)[: CROSSED + TRUE]
    return found


def siblings() -> None:
    """The crossed strings stand in the catalogue. So does each one's sibling, or else it is taken out."""
    chosen, every = _strings(), {lang: sorted(own.items()) for lang, own in catalogues("godot").items()}
    differs = np.array([one.labels != SAME for own in chosen.values() for one in own])
    kept, gone = ({lang: list(planted(every[lang], own, share)) for lang, own in chosen.items()} for share in (1, 0))
    whole = memory_of("all", every | kept)
    memories = {"no memory": dict.fromkeys(chosen), "all 14 languages": dict.fromkeys(chosen, whole)}
    for name, texts in (("its own", kept), ("without the siblings", gone)):
        memories[name] = {lang: memory_of(f"{name}-{lang}", {lang: own}) for lang, own in texts.items()}
    for system in SYSTEMS:
        threshold, plain = remembering(system).tuning.threshold, None
        for name, own in memories.items():
            scores = np.concatenate([_scores(system, lang, chosen[lang], own[lang]) for lang in chosen])
            plain = plain or (scores[differs] > threshold).mean()
            alarms = [(scores[~differs] >= np.quantile(scores[differs], 1 - one)).mean() for one in (plain, 0.7, 0.85)]
            print(
                f"{system}, {name}: AUC {roc_auc_score(differs, scores):.3f}; as it comes it catches",
                f"{(scores[differs] > threshold).mean():.3f} and flags {(scores[~differs] > threshold).mean():.4f};",
                "false alarms at a catch of {:.2f}, 0.70 and 0.85: {:.4f}, {:.4f}, {:.4f}".format(plain, *alarms),
                flush=True,
            )


def _unpacked(folder: str) -> list[Path]:
    with tarfile.open(DATA / "catalogues/godot.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return [path for path in sorted(Path(folder).rglob("*.po")) if language_code(path.stem) in KEPT_OUT]


def published() -> None:
    """It prints the highest findings of `clte check`, to be read. Pairs that the model was fitted on are left out."""
    model = remembering(SYSTEMS[-1])
    with tempfile.TemporaryDirectory() as folder:
        for path, memory in ((path, memory) for path in _unpacked(folder)[:3] for memory in (False, True)):
            report = next(clte.check(path, model=model, memory=memory, cache=False))
            pairs = ((one, clte.Pair(one.t1.text, one.t2.text)) for one in report.differences if one.t1 and one.t2)
            found = [one for one, pair in pairs if pair.fingerprint() not in model.fingerprints]
            counts = f"{len(report.differences)} findings, {len(report.errors)} errors in {len(report.segments)}"
            print(f"== {path.name}, {'with' if memory else 'without'} the memory: {counts}", flush=True)
            for at, one in enumerate(sorted(found, key=lambda one: -one.score)[:HIGHEST], start=1):
                first = one.findings[0]
                print(f"{at} {one.score:.3f} {first.severity[0]} {one.t1.text} | {one.t2.text} | {first}")


def terms() -> None:
    """It prints the first terms, to be read, in languages on which no rule was chosen."""
    for lang in ("es", "id", "zh"):
        found = memory_of(f"terms-{lang}", {lang: sorted(catalogues("godot")[lang].items())}).terms()
        print(f"== {lang}: {len(found)} terms")
        print("; ".join(f"{one.term} = {'|'.join(one.translations)}" for one in found[:TERMS]), flush=True)


def _site_index(name: str, home: Path) -> None:
    root = site(name) / "en"
    texts = ((one, Document(one.read_text("utf-8"), "markdown").prose) for one in sorted(root.rglob("*.md*")))
    rows = ({"id": path.relative_to(root).as_posix(), "contents": text} for path, text in texts if text)
    (path := home / "pages.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    clte.build_index("en", [path], name=name, home=home, vectors=None, workers=1)


def halves(name: str, folder: str, home: Path) -> Iterator[tuple[list[tuple[str, str]], clte.Memory]]:
    """Each half's headings with their pages, and a memory of the other half, so that no query is in it.

    A heading that several pages have, or that is not translated, is no query.
    """
    root, lang = site(name), language_code(folder)
    pages = sorted(one.relative_to(root / folder) for one in (root / folder).rglob("*.md*"))
    pages = [page for page in pages if (root / "en" / page).exists()]
    found = {page: HEADING.findall((root / folder / page).read_text("utf-8")) for page in pages}
    uses = Counter(one for own in found.values() for one in set(own))
    for half in (0, 1):
        files, queries = [root / side / page for page in pages[1 - half :: 2] for side in ("en", folder)], []
        for page in pages[half::2]:
            source = (root / "en" / page).read_text("utf-8")
            headings = (Document(one, "markdown", lang).prose for one in found[page] if uses[one] == 1)
            queries += [(one, page.as_posix()) for one in headings if any(map(str.isalpha, one)) and one not in source]
        yield queries, clte.build_memory(f"{name}-{lang}-{half}", files, f"en-{lang}", home=home)


def ranks(searcher: clte.Searcher, queries: Sequence[tuple[str, str]]) -> list[float]:
    found = ([one for one, _ in own] for own in searcher.rankings([text for text, _ in queries]))
    return [1 / (own.index(page) + 1) if page in own else 0 for own, (_, page) in zip(found, queries)]


def search() -> None:
    """A site's English pages, sought by the headings of their translations."""
    (home := CACHE / "memory-search").mkdir(exist_ok=True)
    means = []
    for name, folders in SEARCHED.items():
        _site_index(name, home)
        for folder in folders:
            langs, found = f"{language_code(folder)}-en", ([], [])
            for queries, memory in halves(name, folder, home):
                for own, used in zip(found, (None, memory)):
                    own += ranks(clte.Searcher(name, langs, home, memory=used), queries)
            means.append(np.mean(found, axis=1))
            print(f"{name}, {folder}, {len(found[0])} headings: MRR@10 {means[-1].round(3)}", flush=True)
    print("Mean: {:.3f}, and with the memory {:.3f}".format(*np.mean(means, axis=0)))


def filtering() -> None:
    """`lexical` on each catalogue as a corpus in which a tenth of the rows have another row's translation."""
    rates = []
    for lang in KEPT_OUT:
        rows, rng = sorted(catalogues("godot")[lang].items()), random.Random(0)
        noisy = [(row[0], rng.choice(rows)[1]) if rng.random() < 0.1 else row for row in rows]
        chosen = [(Sample("", "", ("en", lang), own, SAME), own != row) for own, row in zip(noisy, rows)]
        samples, is_noise = zip(*(one for one in chosen if string_part(one[0].texts[0]) == MEASURING))
        for memory in (None, memory_of(f"noisy-{lang}", {lang: noisy})):
            rejected = 1 - np.array(_scores("lexical", lang, samples, memory)) < DEFAULT_THRESHOLD
            rates.append([rejected[np.array(is_noise) == kind].mean() for kind in (True, False)])
    print(
        "Rejected, of noise and of true rows: {:.3f}, {:.3f}; with --learn {:.3f}, {:.3f}".format(
            *np.reshape(rates, (-1, 4)).mean(0)
        )
    )


def _corpus(size: int) -> Iterator[tuple[str, str]]:
    """Two of Godot's strings in each row, and a made-up name, of which there are more as the corpus grows."""
    rows, rng = sorted(catalogues("godot")["de"].items()), random.Random(0)
    for _ in range(size):
        name = "".join(random.Random(int(rng.paretovariate(0.15)) % 10**9).choices("abcdefghiklmnoprstu", k=8))
        first, second = (f"{a} {name} {b}" for a, b in zip(*rng.sample(rows, 2)))
        yield first, second


def size() -> None:
    with tempfile.TemporaryDirectory() as home:
        for count in (100_000, 1_000_000):
            with Path(home, "corpus.tsv").open("w", encoding="utf-8") as file:
                file.writelines(f"{first}\t{second}\n" for first, second in _corpus(count))
            built = measured([CLTE, "memory", "build", f"m{count}", file.name, "--langs", "en-de", "--home", home])
            memory, texts = clte.Memory(f"m{count}", home), [text for text, _ in _corpus(1500)]
            times = [seconds(lambda: memory.search(f"{text} now")) for text in texts][500:]  # noqa: B023
            disk = sum(one.stat().st_size for one in memory.folder.rglob("*")) / 2**20
            print("{:,} pairs: {:.0f} s, {:.0f} MB, {:.0f} MB on disk;".format(count, *built, disk), end=" ")
            print(f"a search takes {1000 * np.mean(times):.1f} ms", flush=True)


if __name__ == "__main__":
    parts = (siblings, published, terms, search, filtering, size)
    for part in [one for one in parts if one.__name__ in sys.argv] or parts:
        part()
