"""`clte gaps` and `clte verify` on X-PARADE, on which nothing was fitted or chosen.

Name the parts and systems to run, or else all are: words, conflicts, articles, statements, counterparts, speed.
`--tuning` takes the texts to choose settings on, and `--show` prints some wrong answers.
"""

import json
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, islice
from pathlib import Path
from random import Random

from harness import CLTE, measured

import numpy as np
from comparable import Couple, asked, for_tuning, hidden, planted, shared_numbers, x_parade
from corpora import table
from counterparts import is_conflict, with_new_words
from judging.held_out import sample
from neural_cache import remembering
from planting import of_articles, sentences
from word_labels import plain_matcher

import clte
from clte.language.sentences import sentence_spans
from clte.language.words.tokens import Place
from clte.retrieval.evidence.answers import Answer, answers
from clte.retrieval.evidence.conflicts import of_values
from clte.retrieval.evidence.verifying import Verifier
from clte.sync.gaps.report import ERROR
from clte.sync.gaps.wikis import Wikis

COUPLES = for_tuning() if "--tuning" in sys.argv else x_parade()
STATEMENTS, FEWEST_TOKENS, SENTENCES = 40, 8, 200  # the first for each pair of languages
model_of = cache(remembering)


def comparer(langs: tuple[str, str], system: str) -> clte.Comparer:
    return clte.Comparer("-".join(langs), model=model_of(system), matcher=plain_matcher(langs))


def answered(couples: Sequence[Couple], system: str) -> Iterator[tuple[Couple, list[tuple[Place, Answer]]]]:
    for langs, own in groupby(sorted(couples, key=lambda one: one.langs), lambda one: one.langs):
        while batch := list(islice(own, 30)):
            every = list(map(asked, batch))
            found = iter(answers(comparer(langs, system), [question for one in every for _, question in one]))
            yield from ((couple, [(place, next(found)) for place, _ in one]) for couple, one in zip(batch, every))


def _f1(counts: Counter) -> str:
    right, said, new = counts[1, 1], counts[1, 1] + counts[0, 1], counts[1, 1] + counts[1, 0]
    parts = f"precision {right / said:.3f}, recall {right / new:.3f}"
    return f"F1 {2 * right / (said + new):.3f} ({parts}; with every token new {2 * new / (new + counts.total()):.3f})"


def words(system: str, couples: Sequence[Couple] = ()) -> None:
    """A token is said to be new if it overlaps a span. The texts are as they were published, real conflicts and all."""
    counts, statuses = defaultdict(Counter), Counter()
    for couple, found in answered(couples or [hidden(one, COUPLES) for one in COUPLES], system):
        said = np.zeros(len(couple.t2), bool)
        for (start, end), answer in found:
            statuses[answer.status] += 1
            for (a, b), _ in answer.new:
                said[start + a : start + b] = True
            for one in answer.conflicts if "--show" in sys.argv else ():
                print(f"  {one.kind} {one.score:.2f} {couple.t2[start:][slice(*one.own)]}: {couple.t2[start:end]}")
        for name in (couple.source, "all"):
            counts[name].update((new, int(said[start:end].any())) for start, end, new in couple.tokens)
    for name, own in sorted(counts.items()):
        print(f"{system}, new words, {name}: {_f1(own)}", flush=True)
    print(f"{system}: {statuses['conflict'] / statuses.total():.3f} of the sentences are in conflict; {statuses}")


def conflicts(system: str) -> None:
    """One number that both paragraphs have is changed."""
    rng, places, found = Random(0), {}, []
    for one in (one for one in COUPLES if shared_numbers(one)):
        changed = hidden(planted(one, place := rng.choice(shared_numbers(one)), rng), COUPLES)
        places |= {changed[:4]: place[0]} if changed.t2 != one.t2 else {}
    for couple, own in answered([Couple(*one) for one in places], system):
        at = places[couple[:4]]
        (start, end), answer = next(one for one in own if at < one[0][1])
        found.append((answer.status == "conflict", any(a <= at - start < b for _, _, (a, b), *_ in answer.conflicts)))
        if "--show" in sys.argv and not found[-1][0]:
            print(f"  {answer.status} {couple.t2[at : at + 6]}: {couple.t2[start:end]}")
    status, value = np.mean(found, axis=0)
    print(
        f"{system}: of {len(found)} planted values, {status:.3f} are a conflict, and {value:.3f} are named", flush=True
    )


def articles(system: str) -> None:
    """Sections of real articles, full of numbers. Settings were chosen on them, and nothing was fitted."""
    words(system, list(with_new_words(True, 30)))
    found = defaultdict(list)
    for case, _, one in sentences(of_articles(True, False)):
        (own,) = of_values([one])
        is_real = any(is_conflict(one.texts[1], one.chooser.texts[0][conflict.passage]) for conflict in own)
        found["changed" if case.was else "real" if is_real else "other"].append(max((c.score for c in own), default=0))
    for name, scores in found.items():
        print(f"  {len(scores)} {name}: {np.count_nonzero(scores)} conflicts, {sum(x >= ERROR for x in scores)} errors")


def _statements(couples: Sequence[Couple]) -> Iterator[tuple[str, str]]:
    """The sentences in which people found nothing new, each with the paragraph that says it."""
    for couple in couples:
        for start, end in sentence_spans(couple.t2, couple.langs[1]):
            own = [new for a, _, new in couple.tokens if start <= a < end]
            if len(own) >= FEWEST_TOKENS and not any(own):
                yield couple.t2[start:end], couple.t1


class _Without:
    """A searcher whose index lacks one document. The other documents' scores hardly change with that."""

    def __init__(self, searcher: clte.Searcher, name: str) -> None:
        self.matcher, self._searcher, self._name = searcher.matcher, searcher, name

    def documents(self, query: str, k: int) -> list:
        return [one for one in self._searcher.documents(query, k + 1) if one.id != self._name][:k]


def _indexed(lang: str, texts: Sequence[str], folder: str, name: str) -> None:
    rows = (json.dumps({"id": str(at), "contents": text}) + "\n" for at, text in enumerate(texts))
    (path := Path(folder, "texts.jsonl")).write_text("".join(rows))
    clte.build_index(lang, [path], name=name, home=folder, vectors=None)


def statements(system: str) -> None:
    """The collection has every paragraph of its language."""
    found = []
    with tempfile.TemporaryDirectory() as folder:
        for langs in sorted({one.langs for one in COUPLES}):
            texts = sorted({one.t1 for one in COUPLES if one.langs[0] == langs[0]})
            _indexed(langs[0], texts, folder, "texts")
            searcher, judge = clte.Searcher("texts", "-".join(langs[::-1]), folder), comparer(langs[::-1], system)
            for text, paragraph in sample(
                list(_statements([one for one in COUPLES if one.langs == langs])), STATEMENTS
            ):
                name = str(texts.index(paragraph))
                with_it, without = (Verifier(one, judge).verify(text) for one in (searcher, _Without(searcher, name)))
                is_first = [one.id for one in with_it.passages[:1]] == [name]
                found.append(
                    (
                        is_first,
                        is_first and with_it.verdict == "supported",
                        without.verdict == "none",
                        with_it.verdict == "contradicted",
                    )
                )
    first, supported, none, contradicted = np.mean(found, axis=0)
    print(
        f"{system}, {len(found)} statements: the paragraph is first for {first:.3f}, and supports {supported:.3f}; "
        f"{contradicted:.3f} are contradicted; without it, none for {none:.3f}",
        flush=True,
    )


def counterparts(system: str) -> None:
    """Paragraphs without titles or links. Every second one has no counterpart."""
    counts = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for langs in sorted({one.langs for one in COUPLES if one.langs[1] == "en"}) if system == "lexical" else ():
            own = [one for one in COUPLES if one.langs == langs]
            _indexed(langs[0], [one.t1 for one in own], folder, "ours")
            _indexed("en", [one.t2 for one in own[::2]], folder, "theirs")
            wikis = Wikis("ours,theirs", folder)
            for at in range(len(own)):
                found = wikis.counterpart(wikis.indexes[0].reader.document(at))
                counts["none" if not found else "right" if 2 * int(found[0].id) == at else "wrong", at % 2 == 0] += 1
    if counts:
        print("Counterparts by search (answer, whether there is one):", dict(counts), flush=True)


def speed(system: str) -> None:
    """The whole command. Of X-PARADE's paragraphs every sentence has a counterpart to judge, and so has the news."""
    both = [one for one in x_parade() if one.langs == ("es", "en")]
    news = table("parallel/ntrex.tsv")[:SENTENCES]
    articles = {
        "paragraphs": ([one.t1 for one in both], [one.t2 for one in both]),
        "news": ([row["es"] for row in news], [row["en"] for row in news]),
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, sides in articles.items():
            for lang, texts in zip(("es", "en"), sides):
                own = (text[a:b] for text in texts for a, b in sentence_spans(text, lang))
                Path(folder, f"{lang}.txt").write_text("\n\n".join(islice(own, SENTENCES)))
            files = (Path(folder, f"{lang}.txt") for lang in ("es", "en"))
            seconds, memory = measured([CLTE, "gaps", *files, "--system", system, "--home", folder])
            print(f"{system}, {SENTENCES} sentences of {name} each: {seconds:.1f} s, {memory:.0f} MB", flush=True)


if __name__ == "__main__":
    parts = words, conflicts, articles, statements, counterparts, speed
    for chosen in [one for one in ("lexical", "hybrid") if one in sys.argv] or ("lexical", "hybrid"):
        for part in [one for one in parts if one.__name__ in sys.argv] or parts:
            part(chosen)
