"""Induce the shipped lexicon and word meanings from LaBSE.

1. `embed_vocabulary.py` embeds each language's commonest lemmas and phrases.
2. A projection, fitted so that Wiktionary's translations lie close, maps them into one small space.
3. The nearest words each way by CSLS are the candidates, and boosted trees score each one.
4. Common words are corrected by how they are translated in parallel text (`word_links.py`).
5. The space itself is stored, product-quantised, for the similarity of any two words.

Wiktionary only supervises steps 2 and 3; none of its entries is copied. One word in ten is left out
of both, and the precision that is printed is on those.
"""

import zlib

import numpy as np
import torch
from corpora import DATA, FOREIGN, ROOT
from embed_vocabulary import MODEL, REVISION, embedded
from rapidfuzz.distance import Indel, JaroWinkler
from rapidfuzz.process import cpdist
from sklearn.cluster import MiniBatchKMeans
from sklearn.ensemble import HistGradientBoostingClassifier
from torch.nn.functional import cross_entropy, gelu, normalize
from word_links import linked_words

from clte.files.archives import pack_strings, save_archive
from clte.files.storage import new_manifest
from clte.language.frequency import zipf
from clte.language.lemmas import ANALYSIS_VERSION, is_listed
from clte.language.spelling import skeleton
from clte.language.table import LANGUAGES
from clte.language.tokens import phrase_key
from clte.matcher.lexicons.dictionary_files import read_dictionary

DIMENSIONS, SUBSPACES, CANDIDATES, LEAST_SCORE = 160, 40, 16, 0.03
OUT = ROOT / "matcher" / "data"
Words = dict[str, list[str]]


def left_out(key: str) -> bool:
    """Whether a foreign word is kept from all fitting."""
    return zlib.crc32(key.encode()) % 10 == 0


def known_pairs(lang: str, words: Words) -> np.ndarray:
    """Wiktionary's translations within the vocabulary, as rows of (foreign word, English word)."""
    rows = {code: {key: row for row, key in enumerate(words[code])} for code in (lang, "en")}
    pairs = set()
    for name, step in ((f"{lang}-en", 1), (f"en-{lang}", -1)):
        for path in DATA.glob(f"dictionaries/{name}-enwiktionary*"):
            for entry in read_dictionary(path):
                foreign, english = entry[::step]
                pairs.add((rows[lang].get(phrase_key(foreign, lang)), rows["en"].get(phrase_key(english, "en"))))
    return np.array(sorted(pair for pair in pairs if None not in pair))


def project(raw: dict[str, torch.Tensor], pairs: dict[str, np.ndarray]) -> dict[str, torch.Tensor]:
    """Fit one small network for all languages with a contrastive loss, and apply it."""
    torch.manual_seed(0)
    sample = torch.cat([vectors[::4] for vectors in raw.values()])
    axes = torch.linalg.eigh(sample.T @ sample).eigenvectors[:, -DIMENSIONS:]
    straight, inner = torch.nn.Linear(768, DIMENSIONS, bias=False), torch.nn.Linear(768, 384)
    outer = torch.nn.Linear(384, DIMENSIONS)
    straight.weight.data, outer.weight.data = axes.T.contiguous(), outer.weight.data * 0.01
    outer.bias.data.zero_()

    def network(x: torch.Tensor) -> torch.Tensor:
        return normalize(straight(x) + 0.05 * outer(gelu(inner(x * 20))))

    steps = 1200
    optimiser = torch.optim.AdamW([*straight.parameters(), *inner.parameters(), *outer.parameters()])
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, total_steps=steps, pct_start=0.1)
    for step in range(steps):
        lang = FOREIGN[step % 4]
        batch = torch.as_tensor(pairs[lang])[torch.randperm(len(pairs[lang]))[:1024]]
        logits = 18 * network(raw[lang][batch[:, 0]]) @ network(raw["en"][batch[:, 1]]).T
        diagonal = torch.arange(len(batch))
        optimiser.zero_grad()
        (cross_entropy(logits, diagonal) + cross_entropy(logits.T, diagonal)).backward()
        optimiser.step()
        schedule.step()
    with torch.no_grad():
        return {lang: network(vectors) for lang, vectors in raw.items()}


def nearest(queries: torch.Tensor, keys: torch.Tensor) -> tuple[np.ndarray, np.ndarray]:
    """The cosines and rows of each query's nearest keys."""
    found = [(part @ keys.T).topk(CANDIDATES) for part in queries.split(2000)]
    return torch.cat([top.values for top in found]).numpy(), torch.cat([top.indices for top in found]).numpy()


def ranks_and_gaps(group: np.ndarray, score: np.ndarray) -> list[np.ndarray]:
    """Each candidate's rank among those of its word, and how far it is behind the best."""
    order = np.lexsort((-score, group))
    best = np.searchsorted(group[order], group[order])
    ranks, gaps = np.empty(len(score)), np.empty(len(score))
    ranks[order], gaps[order] = np.arange(len(score)) - best, score[order][best] - score[order]
    return [ranks, gaps]


def word_facts(keys: list[str], lang: str) -> tuple[np.ndarray, np.ndarray]:
    """Each word's frequency, length, number of spaces, rank, foreignness and listing; and its spelling."""

    def describe(row: int, key: str) -> tuple[float, ...]:
        own, abroad = zipf(key, lang), max(zipf(key, other) for other in LANGUAGES if other != lang)
        listed = is_listed(key, lang) or (LANGUAGES[lang].capitalises_nouns and is_listed(key.capitalize(), lang))
        return own, len(key), key.count(" "), row, abroad - own, listed

    facts = np.array([describe(row, key) for row, key in enumerate(keys)])
    return facts, np.array([skeleton(key) for key in keys], object)


def candidates(lang: str, words: Words, raw: dict, space: dict) -> tuple[np.ndarray, np.ndarray]:
    """The candidate pairs of one language with English, and their features."""
    (forward, to_english), (backward, to_foreign) = (
        nearest(space[lang], space["en"]),
        nearest(space["en"], space[lang]),
    )
    size = len(words["en"])
    cells = [np.arange(len(forward))[:, None] * size + to_english, to_foreign * size + np.arange(size)[:, None]]
    a, b = np.divmod(np.unique(np.concatenate([cell.ravel() for cell in cells])), size)

    def cosines(vectors: dict) -> np.ndarray:
        parts = np.array_split(np.arange(len(a)), 40)
        return np.concatenate([(vectors[lang][a[part]] * vectors["en"][b[part]]).sum(1).numpy() for part in parts])

    cosine, original = cosines(space), cosines(raw)
    csls = 2 * cosine - forward[a, :10].mean(axis=1) - backward[b, :10].mean(axis=1)
    (facts, spelled), (facts_en, spelled_en) = word_facts(words[lang], lang), word_facts(words["en"], "en")
    features = [cosine, original, csls, forward[a, 0], backward[b, 0], *facts[a].T, *facts_en[b].T]
    features += [facts[a, 0] - facts_en[b, 0], np.log((facts[a, 3] + 50) / (facts_en[b, 3] + 50))]
    features += [cpdist(spelled[a], spelled_en[b], scorer=m.normalized_similarity) for m in (Indel, JaroWinkler)]
    features += [column for group in (a, b) for score in (csls, original) for column in ranks_and_gaps(group, score)]
    return np.column_stack([a, b]), np.column_stack(features).astype(np.float32)


def corrected(lang: str, words: Words, space: dict, pairs: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, ...]:
    """The more often a word is seen, the more its links count against the trees. Its vector follows its links."""
    rows = {code: {key: row for row, key in enumerate(words[code])} for code in (lang, "en")}

    def cosines(foreign: list[str], english: list[str]) -> np.ndarray:
        a, b = (
            np.array([rows[code].get(key, -1) for key in keys]) for code, keys in ((lang, foreign), ("en", english))
        )
        return (space[lang][a] @ space["en"][b].T).numpy() * np.outer(a >= 0, b >= 0)

    shares, uses = linked_words(lang, cosines)
    trust = np.array([0.75 * uses[key] / (uses[key] + 15) * (uses[key] > 5) for key in words[lang]])
    # Every language's list has common English words in it, which are no translations of themselves.
    borrowed = np.array([zipf(key, "en") > zipf(key, lang) + 1 and is_listed(key, "en") for key in words[lang]])
    entries = dict(zip(map(tuple, pairs.tolist()), scores * ((1 - trust) * (1 - 0.7 * borrowed))[pairs[:, 0]]))
    pull = torch.zeros_like(space[lang])
    for (a, b), share in shares.items():
        if a in rows[lang] and b in rows["en"]:
            pair = rows[lang][a], rows["en"][b]
            entries[pair] = 1 - (1 - entries.get(pair, 0)) * (1 - share)
            pull[pair[0]] += share * space["en"][pair[1]]
    space[lang] = normalize(space[lang] + 2 * torch.as_tensor(trust[:, None]).float() * normalize(pull))
    ordered = sorted(entries)
    return np.array(ordered), np.array([entries[pair] for pair in ordered])


def quantise(space: dict[str, torch.Tensor]) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """256 centres for each slice of the dimensions, and each word's nearest centres."""
    slices = np.split(torch.cat(list(space.values())).numpy(), SUBSPACES, axis=1)
    models = [MiniBatchKMeans(256, n_init=1, batch_size=4096, random_state=0).fit(part[::5]) for part in slices]
    codes = np.column_stack([model.predict(part) for model, part in zip(models, slices)]).astype(np.uint8)
    ends = np.cumsum([len(vectors) for vectors in space.values()])
    return np.array([model.cluster_centers_ for model in models], np.float16), dict(zip(space, np.split(codes, ends)))


def main() -> None:
    """Write the files of `matcher/data`."""
    words, raw = {}, {}
    for lang in LANGUAGES:
        words[lang], vectors = embedded(lang)
        raw[lang] = normalize(torch.as_tensor(vectors - vectors.mean(axis=0)))
    known = {lang: known_pairs(lang, words) for lang in FOREIGN}
    unseen = {lang: np.array([left_out(key) for key in words[lang]]) for lang in FOREIGN}
    space = project(raw, {lang: pairs[~unseen[lang][pairs[:, 0]]] for lang, pairs in known.items()})
    found = {lang: candidates(lang, words, raw, space) for lang in FOREIGN}
    listed = {lang: np.isin(found[lang][0] @ (10**6, 1), known[lang] @ (10**6, 1)) for lang in FOREIGN}
    judged = {lang: np.isin(found[lang][0][:, 0], known[lang][:, 0]) for lang in FOREIGN}
    fitted = {lang: judged[lang] & ~unseen[lang][pairs[:, 0]] for lang, (pairs, _) in found.items()}
    trees = HistGradientBoostingClassifier(
        max_iter=120, learning_rate=0.15, l2_regularization=10, early_stopping=False, random_state=0
    )
    trees.fit(
        *(np.concatenate(part) for part in zip(*((found[x][1][fitted[x]], listed[x][fitted[x]]) for x in FOREIGN)))
    )
    origin = {"source": f"{MODEL}@{REVISION}", "analysis_version": ANALYSIS_VERSION}
    for lang, (pairs, features) in found.items():
        pairs, scores = corrected(lang, words, space, pairs, trees.predict_proba(features)[:, 1])
        first = [ranks_and_gaps(pairs[:, side], scores)[0] == 0 for side in (0, 1)]
        kept = (scores >= LEAST_SCORE) | first[0] | first[1]
        tested = first[0] & np.isin(pairs[:, 0], known[lang][:, 0]) & unseen[lang][pairs[:, 0]]
        right = np.isin(pairs[tested] @ (10**6, 1), known[lang] @ (10**6, 1)).mean()
        print(f"{lang}: {kept.sum()} entries; first choice in Wiktionary for {right:.3f} of {tested.sum()} words")
        arrays = {
            "sizes": np.bincount(pairs[kept, 0], minlength=len(words[lang])).astype(np.uint16),
            "english": pairs[kept, 1].astype(np.uint16),
            "scores": np.maximum(1, np.round(scores[kept] * 100)).astype(np.uint8),
        }
        save_archive(OUT / f"{lang}-en.npz", new_manifest("lexicon", **origin), arrays)
    centres, codes = quantise(space)
    for lang in LANGUAGES:
        arrays = {"keys": pack_strings(words[lang]), "codes": codes[lang], "centres": centres}
        save_archive(OUT / f"words.{lang}.npz", new_manifest("vocabulary", **origin), arrays)


if __name__ == "__main__":
    main()
