"""Choose each language's commonest lemmas and phrases, and embed them with LaBSE.

The first step of `induce_lexicon.py`, and the slow one: about five minutes a language on two cores.
"""

import gzip
import html
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import wordfreq
from corpora import CACHE, DATA, json_lines, table

from clte.language.lemmas import dictionary_form, is_listed
from clte.language.table import LANGUAGES
from clte.language.tokens import fold, is_word, normalize, phrase_key, tokenize

MODEL, REVISION = "sentence-transformers/LaBSE", "836121a0533e5664b21c7aacc5d22951f2b8b25b"
LEMMAS = {"en": 44_000, "es": 34_000, "it": 34_000, "fr": 34_000, "de": 44_000}
INFLECTED_FORMS = 4_000  # the commonest forms get entries of their own: a lemmatiser often errs on them
PHRASES = 2_000


def running_text(lang: str) -> Iterator[str]:
    """Prose to learn spellings and set phrases from. No evaluation text is in it."""
    yield from (row[lang] for row in table("parallel/pud.tsv"))
    if (DATA / f"articles/{lang}.jsonl.bz2").exists():
        yield from (article["contents"][:4000] for article in json_lines(f"articles/{lang}.jsonl.bz2"))
    for dump in DATA.glob(f"dumps/{lang}wiki*.xml.gz"):
        lines = html.unescape(gzip.decompress(dump.read_bytes()).decode()).split("\n")
        prose = (line for line in lines if len(line) > 150 and line[0].isalpha())
        yield from (re.sub(r"<ref.*?(/>|</ref>)|\{\{.*?\}\}|\[\[([^\]|]*\|)?|\]\]|''+", "", line) for line in prose)


def spellings_and_phrases(lang: str) -> tuple[dict[str, str], list[str]]:
    """Each key's usual spelling inside a sentence, and the word sequences that stick together most."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    grams: Counter[tuple[str, ...]] = Counter()
    for text in running_text(lang):
        forms = [normalize(token[0]) for token in tokenize(text, lang)]
        for before, form in pairwise(forms):
            if is_word(before):
                spellings[fold(form)][form] += 1
        for n in (1, 2, 3):
            grams.update(zip(*(forms[i:] for i in range(n))))
    total = sum(count for gram, count in grams.items() if len(gram) == 1)

    def stickiness(gram: tuple[str, ...]) -> float:
        chance = max(grams[gram[:i]] * grams[gram[i:]] for i in range(1, len(gram))) / total
        return math.log(grams[gram]) * math.log(grams[gram] / chance)

    common = [gram for gram, count in grams.items() if len(gram) > 1 and count >= 8]
    ranked = sorted((g for g in common if all(w.rstrip("'").isalpha() for w in g)), key=stickiness, reverse=True)
    phrases = [" ".join(gram).replace("' ", "'") for gram in ranked[:PHRASES]]
    return {key: counts.most_common(1)[0][0] for key, counts in spellings.items()}, phrases


def vocabulary(lang: str) -> dict[str, str]:
    """Key to spelling, commonest first."""
    spellings, phrases = spellings_and_phrases(lang)
    weights: Counter[str] = Counter()
    spelled: dict[str, str] = {}
    inflected = []
    for rank, word in enumerate(wordfreq.top_n_list(lang, 200_000)):
        if not word.isalpha() or not re.fullmatch("[a-zà-ÿœ]+", word):
            continue
        form = spellings.get(word) or (word if is_listed(word, lang) else word.capitalize())
        base = dictionary_form(form, lang) or form
        base = base if base.isalpha() else form
        weights[fold(base)] += wordfreq.word_frequency(word, lang)
        spelled.setdefault(fold(base), spellings.get(fold(base), base))
        if rank < INFLECTED_FORMS:
            inflected.append(form)
    chosen = {key: spelled[key] for key, _ in weights.most_common(LEMMAS[lang])}
    for text in inflected + phrases:
        chosen.setdefault(phrase_key(text, lang), text)
    return chosen


def embed(texts: list[str]) -> np.ndarray:
    """LaBSE's pooled output for each text."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(MODEL, revision=REVISION)
    model = AutoModel.from_pretrained(MODEL, revision=REVISION).eval()
    ids = tokenizer(texts)["input_ids"]
    vectors = np.zeros((len(texts), model.config.hidden_size), np.float16)
    for length in sorted(set(map(len, ids))):
        rows = [row for row, pieces in enumerate(ids) if len(pieces) == length]
        for start in range(0, len(rows), 256):
            batch = rows[start : start + 256]
            with torch.inference_mode():
                vectors[batch] = model(torch.tensor([ids[row] for row in batch])).pooler_output.numpy()
    return vectors


def embedded(lang: str) -> tuple[list[str], np.ndarray]:
    """A language's keys and their vectors, from the cache if they are there."""
    path = CACHE / f"labse.{lang}.npz"
    if not path.exists():
        words = vocabulary(lang)
        CACHE.mkdir(exist_ok=True)
        np.savez(path, keys=list(words), vectors=embed(list(words.values())))
    with np.load(path) as stored:
        return stored["keys"].tolist(), stored["vectors"].astype(np.float32)


if __name__ == "__main__":
    for code in LANGUAGES:
        print(code, len(embedded(code)[0]), flush=True)
