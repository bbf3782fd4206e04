"""Fit the space of meanings that all packs share, and the models that read it. It takes about five minutes.

1. A projection of the encoder's vectors is fitted so that translations lie close: Wiktionary's in four languages,
   and those of `word_links.py` in all but the languages that are left out.
2. Product quantisation makes a meaning 40 bytes.
3. A small network tells a word's part of speech from its meaning, after the five treebanks.
4. Boosted trees score a word's nearest English words, after Wiktionary, on words that step 1 did not see.

Wiktionary only supervises; none of its entries is copied. One word in ten is left out of every step.
A new space changes what the codes in users' packs mean: see `SPACE_VERSION`.
"""

import zlib
from collections import Counter

import numpy as np
import torch
from boosting import booster, exported
from corpora import DATA, FOREIGN, treebank
from pack_words import encoded, entries, word_length
from parallel import LEFT_OUT
from sklearn.cluster import MiniBatchKMeans
from sklearn.neural_network import MLPClassifier
from torch.nn.functional import cross_entropy, normalize
from word_links import links

from clte.files.archives import Arrays, nested, save_archive
from clte.files.storage import new_manifest
from clte.language.codes import BUILT_IN, PIVOT
from clte.language.words.tokens import fold, phrase_key
from clte.matcher.lexicons.dictionary_files import read_dictionary
from clte.matcher.packs.encoder import MODEL, REVISION
from clte.matcher.packs.making import Sources, make_pack
from clte.matcher.packs.space import SPACE, TAGS, Space, tag_features, unit
from clte.matcher.packs.translations import candidates

DIMENSIONS, HIDDEN, SLICES = 160, 512, 40
STEPS, BATCH, RATE, SHARPNESS = 1600, 1024, 2e-3, 18
SURE_LINK, TREES, DEPTH = 0.25, 100, 5
TESTED, FOR_TREES = (0,), (1, 2)  # the last digits of a word's checksum


def digit(key: str) -> int:
    return zlib.crc32(key.encode()) % 10


def _rows(lang: str) -> dict[str, int]:
    return {entry.key: row for row, entry in enumerate(entries(lang))}


def wiktionary(lang: str) -> set[tuple[str, str]]:
    """Its translations, as a foreign key and an English one."""
    found = set()
    for name, step in ((f"{lang}-en", 1), (f"en-{lang}", -1)):
        for path in DATA.glob(f"dictionaries/{name}-enwiktionary*"):
            pairs = (entry[::step] for entry in read_dictionary(path))
            found |= {(phrase_key(foreign, lang), phrase_key(english, PIVOT)) for foreign, english in pairs}
    return found


def _centred(lang: str) -> np.ndarray:
    vectors = encoded(lang).astype(np.float32)
    return unit(vectors - vectors.mean(axis=0))


def _translations() -> tuple[list[tuple[torch.Tensor, torch.Tensor]], np.ndarray]:
    """Pools of foreign vectors with their English rows: one for each dictionary, then the links. And a sample."""
    english, listed, linked, sample = _rows(PIVOT), [], [], []
    for lang in sorted({*BUILT_IN} - {PIVOT, *LEFT_OUT}):
        rows, vectors = _rows(lang), _centred(lang)
        sample.append(vectors[::20].copy())
        sources = [(linked, {pair for pair, share in links(lang).attested.items() if share >= SURE_LINK})]
        if lang in FOREIGN:
            sources.append((listed, wiktionary(lang)))
        for pools, pairs in sources:
            usable = (pair for pair in sorted(pairs) if pair[0] in rows and pair[1] in english)
            own, other = zip(*((rows[a], english[b]) for a, b in usable if digit(a) not in TESTED + FOR_TREES))
            pools.append((torch.as_tensor(vectors[list(own)]), torch.as_tensor(other)))
    own, other = map(torch.cat, zip(*linked))
    return [*listed, (own, other), (own, other)], np.concatenate(sample)


def fit_projection() -> Arrays:
    """A linear map, which starts as the principal axes, and a small network beside it. The loss is contrastive."""
    torch.manual_seed(0)
    (pools, sample), english = _translations(), torch.as_tensor(_centred(PIVOT))
    width, scale = sample.shape[1], 20  # inputs of length 1 are too small for the usual starting weights
    straight = torch.linalg.eigh(torch.as_tensor(sample.T @ sample)).eigenvectors[:, -DIMENSIONS:].clone()
    inner, outer = torch.nn.Linear(width, HIDDEN), torch.nn.Linear(HIDDEN, DIMENSIONS)
    outer.weight.data, outer.bias.data = outer.weight.data * 0.01, outer.bias.data * 0

    def network(x: torch.Tensor) -> torch.Tensor:
        return normalize(x @ straight + outer(inner(x * scale).relu()) / scale)

    optimiser = torch.optim.AdamW([straight.requires_grad_(), *inner.parameters(), *outer.parameters()])
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=STEPS, pct_start=0.1)
    for step in range(STEPS):
        own, other = pools[step % len(pools)]
        batch = torch.randperm(len(own))[:BATCH]
        logits, diagonal = SHARPNESS * network(own[batch]) @ network(english[other[batch]]).T, torch.arange(len(batch))
        logits = logits.masked_fill((other[batch][:, None] == other[batch]).fill_diagonal_(False), -SHARPNESS)
        optimiser.zero_grad()
        (cross_entropy(logits, diagonal) + cross_entropy(logits.T, diagonal)).backward()
        optimiser.step()
        schedule.step()
    layers = {"straight": straight, "inner": inner.weight.T * scale, "inner_bias": inner.bias}
    layers |= {"outer": outer.weight.T / scale, "outer_bias": outer.bias / scale}
    return {name: array.detach().numpy().astype(np.float16) for name, array in layers.items()}


def _meanings(space: Space, lang: str) -> np.ndarray:
    vectors = encoded(lang)
    return space.project(vectors, vectors.mean(axis=0, dtype=np.float32))


def fit_centres(space: Space) -> np.ndarray:
    sample = np.concatenate([_meanings(space, lang)[::30] for lang in BUILT_IN])
    models = (
        MiniBatchKMeans(256, n_init=1, batch_size=4096, random_state=0).fit(one) for one in np.hsplit(sample, SLICES)
    )
    return np.array([model.cluster_centers_ for model in models], np.float16)


def fit_tags(space: Space) -> Arrays:
    """A word stands in the rows once more for each doubling of its uses with a tag."""
    features, tags = [], []
    for lang in (PIVOT, *FOREIGN):
        sentences = (rows for path in sorted(DATA.glob(f"treebanks/{lang}_*")) for *_, rows in treebank(path))
        uses = Counter((fold(row[1], lang), row[3]) for rows in sentences for row in rows if row[3] in TAGS)
        rows, zipfs = _rows(lang), np.array([entry.zipf for entry in entries(lang)])
        seen = [
            (rows[key], tag) for (key, tag), count in uses.items() if key in rows for _ in range(count.bit_length())
        ]
        features.append(tag_features(_meanings(space, lang), zipfs)[[row for row, _ in seen]])
        tags += [TAGS.index(tag) for _, tag in seen]
    model = MLPClassifier(
        96, alpha=0.003, learning_rate_init=0.005, early_stopping=True, n_iter_no_change=3, random_state=0
    )
    model.fit(np.concatenate(features), tags)
    arrays = model.coefs_[0], model.intercepts_[0], model.coefs_[1], model.intercepts_[1]
    return {
        name: array.astype(np.float16) for name, array in zip(("inner", "inner_bias", "outer", "outer_bias"), arrays)
    }


def fit_lexicon(space: Space) -> Arrays:
    english = make_pack(Sources(PIVOT, entries(PIVOT), encoded(PIVOT), word_length(PIVOT)), space, None)
    features, labels = [], []
    for lang in FOREIGN:
        keys, zipfs = zip(*((entry.key, entry.zipf) for entry in entries(lang)))
        own, other, found = candidates(keys, np.array(zipfs), _meanings(space, lang), english)
        known = {pair for pair in wiktionary(lang) if pair[1] in english.rows and digit(pair[0]) in FOR_TREES}
        words = {key for key, _ in known}
        judged = np.array([key in words for key in keys])[own]
        features.append(found[judged])
        labels += [(keys[a], english.keys[b]) in known for a, b in zip(own[judged], other[judged])]
    return exported(booster(TREES, DEPTH, l2_regularization=10).fit(np.concatenate(features), labels))


if __name__ == "__main__":
    arrays = nested(projection=fit_projection())
    arrays |= {"centres": fit_centres(Space(arrays))} | nested(tags=fit_tags(Space(arrays)))
    arrays |= nested(lexicon=fit_lexicon(Space(arrays)))
    save_archive(SPACE, new_manifest("space", encoder=f"{MODEL}@{REVISION}"), arrays)
