"""`clte filter` on seeded noise, beside LaBSE's cosine and OpusFilter's rules; its speed, and its memory.

Name the parts to run, or else all are: noise, peers, speed, memory. `--tuning` takes the news to choose settings on.
`peers` needs the package `opusfilter`, and `speed` uses it if it is there.
"""

import random
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

from harness import CLTE, checked_out, measured, seconds

import numpy as np
from judging.held_out import TUNING, news_part
from languages import without_last_third
from parallel import FITTING, MEASURING, lines, news
from sklearn.metrics import roc_auc_score

from clte import Comparer, Pair
from clte.classifier.comparer import Choice
from clte.classifier.formats.corpora import Row
from clte.classifier.sieve import DEFAULT_THRESHOLD, sift
from clte.language.words.tokens import is_word
from clte.matcher.packs.encoder import Encoder

LANGS = {"es": "pt", "de": "nl", "ru": "uk", "zh": "ja"}
"""Each with the language that stands in its place by mistake."""
PART, ROWS = TUNING if "--tuning" in sys.argv else MEASURING, 200
BEFORE = "ce83dad"
"""The last commit at which `lexical` judged every row."""
ROWS_TIMED = 60_000
SCRIPTS = {"ru": "Cyrillic", "zh": "Han"}
Texts = Sequence[tuple[str, str]]


@cache
def noisy(lang: str) -> dict[str, Texts]:
    """True pairs of the news, and each kind of noise made of other lines of it. The English is T2."""
    rows = [
        row for page in news(MEASURING) for row in page if news_part(row["document"]) == PART and is_word(row[lang])
    ]
    rng = random.Random(lang)
    found = {
        "true": [(row[lang], row["en"]) for row in rows],
        "misaligned": [(row[lang], following["en"]) for row, following in pairwise(rows)],
        "cut short": [(without_last_third(row[lang], lang), row["en"]) for row in rows],
        "copied": [(row["en"], row["en"]) for row in rows],
        "wrong language": [(row[LANGS[lang]], row["en"]) for row in rows if is_word(row[LANGS[lang]])],
        "changed number": [
            (row[lang], re.sub(r"\d+", lambda number: str(int(number[0]) + 3), row["en"], count=1))
            for row in rows
            if re.search(r"\d", row["en"])
        ],
    }
    return {kind: rng.sample(texts, min(len(texts), ROWS * (1 + (kind == "true")))) for kind, texts in found.items()}


def by_lexical(lang: str, texts: Texts) -> list[float]:
    return [1 - one.difference for one in Comparer(f"{lang}-en", "lexical").decide(Pair(*pair) for pair in texts)]


def by_filter(lang: str, texts: Texts) -> list[float]:
    rows = (Row((), Pair(*pair)) for pair in texts)
    return [one.score for one in sift(rows, f"{lang}-en", Choice("lexical"), DEFAULT_THRESHOLD, 1, None)]


def by_cosine(encoder: Encoder, _lang: str, texts: Texts) -> list[float]:
    first, second = (encoder.encode(list(side)).astype(np.float32) for side in zip(*texts))
    return (np.vecdot(first, second) / np.linalg.norm(first, axis=1) / np.linalg.norm(second, axis=1)).tolist()


def by_rules(lang: str, texts: Texts) -> list[float]:
    """The share of OpusFilter's rules that accept a pair. They have their default thresholds."""
    from opusfilter import filters, lid

    rules = [
        filters.LengthRatioFilter(unit="char"),
        filters.CharacterScoreFilter([SCRIPTS.get(lang, "Latin"), "Latin"]),
        filters.TerminalPunctuationFilter(),
        filters.NonZeroNumeralsFilter(),
        filters.LongestCommonSubstringFilter(),
        lid.LinguaFilter([lang, "en"]),
    ]
    return np.mean([list(rule.decisions(texts)) for rule in rules], axis=0).tolist()


def report(name: str, scorer: Callable[[str, Texts], list[float]], threshold: float | None = None) -> None:
    """AUCs are means over the languages. The speed is that of one process, after loading."""
    for lang in LANGS:
        scorer(lang, noisy(lang)["wrong language"][:2])
    start = time.perf_counter()
    scores = [{kind: np.array(scorer(lang, texts)) for kind, texts in noisy(lang).items()} for lang in LANGS]
    print(
        f"{name}: {sum(len(one) for own in scores for one in own.values()) / (time.perf_counter() - start):.0f} pairs/s"
    )
    for kind in scores[0]:
        both = ((own["true"], own[kind]) for own in scores)
        aucs = [roc_auc_score([1] * len(true) + [0] * len(false), [*true, *false]) for true, false in both]
        rejected = f"; rejects {np.mean([np.mean(own[kind] < threshold) for own in scores]):.3f}" if threshold else ""
        print(f"  {kind}: AUC {np.mean(aucs):.3f}, lowest {min(aucs):.3f}{rejected}", flush=True)


def noise() -> None:
    report("filter", by_filter, DEFAULT_THRESHOLD)
    report("lexical alone", by_lexical, DEFAULT_THRESHOLD)


def peers() -> None:
    encoder = Encoder()
    encoder.tokenizer.enable_truncation(256)
    report("LaBSE", partial(by_cosine, encoder))
    report("OpusFilter", by_rules, 1)


def corpus(count: int, with_new_word: float) -> Iterator[str]:
    """All our Spanish pairs in a seeded order, over and over. One in ten is misaligned."""
    rng, every = random.Random(0), [line for part in (FITTING, MEASURING) for line in lines("es", part)]
    yield "t1\tt2\n"
    for line in rng.choices(every, k=count):
        new = f" X{''.join(rng.choices('aeioklmnrst', k=7))}" if rng.random() < with_new_word else ""
        yield f"{line.text}{new}\t{(rng.choice(every) if rng.random() < 0.1 else line).english}{new}\n"


def timed(name: str, command: Sequence[object], count: int, with_new_word: float = 0.1) -> None:
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "pairs.tsv")).open("w") as file:
            file.writelines(corpus(count, with_new_word))
        spent, memory = measured([*command, path, "--langs", "es-en", "--system", "lexical", "--home", folder])
    print(f"{name}, {count:,} rows: {count / spent:.0f} a second, peak {memory:.0f} MB", flush=True)


def speed() -> None:
    """Whole commands, each after a short run that fills the cache folder."""
    with tempfile.TemporaryDirectory() as folder:
        script = f"import sys; sys.path.insert(0, {str(checked_out(BEFORE, folder))!r}); import clte.cli as c; c.main()"
        commands = {f"filter at {BEFORE}": [sys.executable, "-c", script, "filter"], "filter": [CLTE, "filter"]}
        for name, command in commands.items():
            timed(name, command, 100)
            timed(name, command, ROWS_TIMED)
    timed("filter", [CLTE, "filter"], 10 * ROWS_TIMED)
    timed("classify", [CLTE, "classify"], ROWS_TIMED // 4)
    if find_spec("opusfilter"):
        texts = [tuple(line.rstrip("\n").split("\t")) for line in corpus(ROWS_TIMED // 10, 0.1)][1:]
        by_rules("es", texts[:2])
        print(f"OpusFilter's rules, in one process: {len(texts) / seconds(lambda: by_rules('es', texts)):.0f} a second")


def memory() -> None:
    """A new word in every row fills the workers' caches of words within the shorter run."""
    for count in (500_000, 1_500_000):
        timed("filter", [CLTE, "filter"], count, 1)


if __name__ == "__main__":
    parts = noise, peers, speed, memory
    for part in [one for one in parts if one.__name__ in sys.argv] or parts:
        part()
