"""Pairs a second, the time of a command from the shell, and memory while streaming."""

import random
import tempfile
from pathlib import Path

from harness import CLTE, measured, seconds

import numpy as np
import torch
from corpora import FOREIGN, table
from transformers import AutoModelForSequenceClassification, AutoTokenizer

import clte
from clte.classifier.entailment import DEFAULT_MODEL, DEFAULT_REVISION
from clte.classifier.labels import LABELS

PAIRS = {lang: table(f"pairs/clte.{lang}-en.tsv") for lang in FOREIGN}


def rate(system: str, home: str) -> float:
    """The second pass over the pairs of all four languages."""
    comparers = {lang: clte.Comparer(f"{lang}-en", system, home=home) for lang in FOREIGN}

    def work() -> None:
        for lang, rows in PAIRS.items():
            list(comparers[lang].compare_many((row["t1"], row["t2"]) for row in rows))

    work()
    return sum(map(len, PAIRS.values())) / seconds(work)


def against_transformers(home: str) -> None:
    """The Spanish pairs. The peer is float32 in batches of 16 of similar length, in both directions.

    Its answers then replace those of our runtime inside `hybrid`, with no pair left to the lexical part alone.
    """
    comparer, pairs = clte.Comparer("es-en", home=home), [clte.Pair(row["t1"], row["t2"]) for row in PAIRS["es"]]
    tokenizer = AutoTokenizer.from_pretrained(DEFAULT_MODEL, revision=DEFAULT_REVISION)
    model = AutoModelForSequenceClassification.from_pretrained(DEFAULT_MODEL, revision=DEFAULT_REVISION).float()
    questions = [texts for pair in pairs for texts in ((pair.t1, pair.t2), (pair.t2, pair.t1))]
    order, answers = np.argsort([len(a + b) for a, b in questions]), np.zeros((len(questions), 3))

    def plain(rows: np.ndarray) -> None:
        for batch in np.array_split(rows, len(rows) // 16):
            inputs = tokenizer(*map(list, zip(*(questions[row] for row in batch))), padding=True, return_tensors="pt")
            with torch.inference_mode():
                answers[batch] = model(**inputs).logits.log_softmax(dim=1).clamp(min=np.log(1e-4)).numpy()

    plain(order[:16])
    list(comparer.compare_many(pairs[:16]))
    labels: list[str] = []
    theirs = len(pairs) / seconds(lambda: plain(order))
    ours = len(pairs) / seconds(lambda: labels.extend(verdict.label for verdict in comparer.compare_many(pairs)))
    evidence = comparer.analyser.evidence(pairs)
    evidence.entailment = answers.reshape(len(pairs), 2, 3)
    agreed = np.mean(np.take(LABELS, comparer.probabilities(evidence).argmax(axis=1)) == labels)
    print(f"hybrid: {ours:.2f} pairs/s; transformers: {theirs:.2f}; {ours / theirs:.2f} times as fast")
    print(f"hybrid gives the same label with float32's answers on {agreed:.3f} of {len(pairs)} pairs")


def streaming(home: str) -> None:
    rng, news = random.Random(0), table("parallel/ntrex.tsv")
    for count in (10_000, 100_000):
        rows = (f"{row['es']} {rng.randrange(10**6)}\t{row['en']}\n" for row in rng.choices(news, k=count))
        (path := Path(home) / "pairs.tsv").write_text("t1\tt2\n" + "".join(rows))
        command = [CLTE, "classify", path, "--langs", "es-en", "--system", "lexical", "--home", home]
        print("{:,} streamed pairs: {:.0f} s, peak {:.0f} MB".format(count, *measured(command)), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name in ("celi-3", "buap-1", "buap-5", "lexical"):
            print(f"{name}: {rate(name, folder):.0f} pairs/s", flush=True)
        for name in ("lexical", "hybrid"):
            texts = "Mozart nació en Salzburgo el 27 de enero de 1756.", "Mozart was born in Salzburg."
            runs = [measured([CLTE, "compare", *texts, "--system", name, "--home", folder]) for _ in range(2)]
            print("a second `clte compare` with {}: {:.1f} s, {:.0f} MB".format(name, *runs[1]), flush=True)
        against_transformers(folder)
        streaming(folder)
