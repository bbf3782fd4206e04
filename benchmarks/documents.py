"""`clte diff` on SwissGov-RSD, on news with sentences removed, merged and moved, and on long documents.

Nothing was fitted or tuned on these halves of the pages and of the news. `--tuning` takes the news that `hybrid` is
tuned on instead.
"""

import random
import re
import sys
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path

from harness import CLTE, measured

import numpy as np
from corpora import FOREIGN, table
from judging.held_out import TUNING, news_part
from neural_cache import remembering
from parallel import MEASURING
from scipy.stats import spearmanr
from training_pairs import news_documents
from word_labels import pages, plain_matcher

from clte import Comparer
from clte.classifier.systems.models import Model
from clte.sync.differ import Differ
from clte.sync.documents import Document

Line = tuple[str, set[int]]
"""A line of the edited document, and the lines of the other that it translates."""


def news(part: int) -> list[list[dict[str, str]]]:
    return [rows for name, rows in news_documents().items() if news_part(name) == part]


def differ(langs: tuple[str, str], model: Model) -> Differ:
    return Differ(Comparer("-".join(langs), model=model, matcher=plain_matcher(langs)))


def token_scores(model: Model) -> None:
    """Each white-space token gets the score of the reported span that holds it, or 0."""
    figures = {}
    for lang in ("de", "fr", "it"):
        judge, rows = differ(("en", lang), model), []
        for page in pages(lang, 1):
            texts = page["text_a"], page["text_b"]
            _, doubts = judge.segments([Document(text, lang=code) for text, code in zip(texts, ("en", lang))])
            for text, spans, labels in zip(texts, doubts, (page["labels_a"], page["labels_b"])):
                scores = np.zeros(len(text))
                for span in spans:
                    scores[span.start : span.end] = span.score
                tokens = re.finditer(r"\S+", text)
                rows += [
                    (label, scores[slice(*token.span())].max()) for token, label in zip(tokens, labels) if label >= 0
                ]
        figures[lang] = round(float(spearmanr(rows)[0]), 3)
    print(f"{model.system.name}: Spearman {figures}, mean {np.mean(list(figures.values())):.3f}", flush=True)


def edited(sentences: list[str], rng: random.Random) -> list[Line]:
    """One sentence in ten is removed, one in ten merged with the one before it, and one in twenty moved."""
    lines: list[Line] = []
    for number, sentence in enumerate(sentences, start=1):
        draw = rng.random()
        if 0.1 <= draw < 0.2 and lines and number - 1 in lines[-1][1]:
            lines[-1] = f"{lines[-1][0].rstrip('.')}; {sentence[0].lower()}{sentence[1:]}", lines[-1][1] | {number}
        elif draw >= 0.1:
            lines.append((sentence, {number}))
    for _ in range(sum(rng.random() < 0.05 for _ in lines)):
        lines.insert(rng.randrange(len(lines)), lines.pop(rng.randrange(len(lines))))
    return lines


def alignment(model: Model, part: int) -> None:
    """F1 is over links between lines. The neural system gets each document in one language, the other in all four."""
    rng, counts = random.Random(0), Counter()
    for (at, rows), lang in product(enumerate(news(part)), FOREIGN):
        lines = edited([row[lang] for row in rows], rng)
        if model.system.is_neural and lang != FOREIGN[at % 4]:
            continue
        texts = "\n\n".join(row["en"] for row in rows), "\n\n".join(text for text, _ in lines)
        segments, _ = differ(("en", lang), model).segments([Document(texts[0]), Document(texts[1], lang=lang)])
        gold = {(source, number) for number, (_, sources) in enumerate(lines, start=1) for source in sources}
        found, flagged, lacking = set(), set(), set()
        for segment in segments:
            a, b = (range((s.line + 1) // 2, (s.end_line + 1) // 2 + 1) if s else () for s in (segment.t1, segment.t2))
            found |= set(product(a, b))
            flagged |= set(a) if segment.status != "same" else set()
            lacking |= {(span.line + 1) // 2 for span in segment.only_in_t1}
        removed = set(range(1, len(rows) + 1)) - {source for source, _ in gold}
        untouched = {min(sources) for _, sources in lines if len(sources) == 1}
        counts.update(right=len(gold & found), links=len(gold) + len(found), removed=len(removed))
        counts.update(reported=len(removed & lacking), untouched=len(untouched), flagged=len(untouched & flagged))
    print(
        f"{model.system.name}: alignment F1 {2 * counts['right'] / counts['links']:.3f}; "
        f"{counts['reported'] / counts['removed']:.3f} of {counts['removed']} removed sentences reported; "
        f"{counts['flagged'] / counts['untouched']:.3f} of {counts['untouched']} untouched ones flagged",
        flush=True,
    )


def paragraphs(model: Model, part: int) -> None:
    """`compare` on four sentences, of which one text lacks one. Its findings must be that sentence, to the letter."""
    rng, right = random.Random(0), []
    for rows in (page[at : at + 4] for page in news(part) for at in range(0, min(len(page), 12) - 3, 4)):
        langs, lacking = tuple(rng.sample(("en", rng.choice(FOREIGN)), 2)), rng.choice(rows)
        texts = (" ".join(row[lang] for row in rows if lang == langs[0] or row is not lacking) for lang in langs)
        found = differ(langs, model).comparer.compare(*texts).findings
        right.append([one.t1 and one.t1.text for one in found] == [lacking[langs[0]]])
    print(
        f"{model.system.name}: the missing sentence and nothing else in {sum(right)} of {len(right)} paragraphs",
        flush=True,
    )


def speed() -> None:
    """The whole command, on the news once and on the news ten times over."""
    with tempfile.TemporaryDirectory() as folder:
        for times in (1, 10):
            files = [Path(folder) / f"{lang}.txt" for lang in ("es", "en")]
            for file in files:
                file.write_text("".join(row[file.stem] + "\n" for row in table("parallel/ntrex.tsv")) * times)
            options = ("--langs", "es-en", "--system", "lexical", "--allow", 10**6, "--home", folder)
            print(
                "{:,} sentences: {:.1f} s, {:.0f} MB".format(1000 * times, *measured([CLTE, "diff", *files, *options]))
            )


if __name__ == "__main__":
    for shipped in map(remembering, ("lexical", "hybrid")):
        for measure in (alignment, paragraphs):
            measure(shipped, TUNING if "--tuning" in sys.argv else MEASURING)
        if "--tuning" not in sys.argv:
            token_scores(shipped)
    speed()
