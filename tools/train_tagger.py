"""Fit the shipped taggers on the Universal Dependencies treebanks, leaving out every tenth sentence."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from corpora import DATA, FOREIGN, ROOT, located_words, treebank
from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import LinearSVC

from clte.files.archives import pack_strings, save_archive
from clte.files.storage import new_manifest
from clte.language.analysis import sentence_openers
from clte.language.terms import ANALYSIS_VERSION
from clte.language.words.tagger import PLACES, word_features
from clte.language.words.tokens import tokenize

STEPS_PER_UNIT = 40  # weights are stored as 8-bit integers


def tagged_sentences(lang: str, left_out: bool) -> Iterator[tuple[str, list[str | None]]]:
    """Each text, and for each of our tokens the tag of the treebank's word that starts with it, if one does."""
    for path in sorted(DATA.glob(f"treebanks/{lang}_*.conllu.gz")):
        for number, (_, text, rows) in enumerate(treebank(path)):
            if (number % 10 == 0) == left_out:
                tags = {start: row[3] for start, _, row in reversed(located_words(text, rows))}
                yield text, [tags.get(start) for start, _ in tokenize(text, lang)]


def examples(lang: str) -> Iterator[tuple[list[str], str]]:
    """The features and tag of each training token."""
    for text, tags in tagged_sentences(lang, left_out=False):
        forms = [text[start:end] for start, end in tokenize(text, lang)]
        words = [word_features(form, opens, lang) for form, opens in zip(forms, sentence_openers(forms))]
        for at, tag in enumerate(tags):
            near = [(role, at + place) for role, place in enumerate(PLACES) if 0 <= at + place < len(words)]
            if tag:
                yield [name for role, other in near for name in words[other][role]], tag


def train(lang: str) -> None:
    """Fit and store one tagger."""
    rows, tags = zip(*examples(lang))
    seen = Counter(name for row in rows for name in row)
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform({name: 1 for name in row if seen[name] > 1} for row in rows)
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    model = LinearSVC(C=0.1, random_state=0).fit(matrix, tags)
    weights = np.round(model.coef_.T * STEPS_PER_UNIT).clip(-127, 127).astype(np.int8)
    useful = np.abs(weights).max(axis=1) > 1
    arrays = {
        "features": pack_strings(vectorizer.get_feature_names_out()[useful]),
        "weights": weights[useful],
        "bias": np.round(model.intercept_ * STEPS_PER_UNIT).astype(np.int16),
    }
    sources = sorted(path.name for path in DATA.glob(f"treebanks/{lang}_*"))
    manifest = new_manifest("tagger", tags=model.classes_.tolist(), sources=sources, analysis_version=ANALYSIS_VERSION)
    save_archive(ROOT / "language" / "data" / f"tagger.{lang}.npz", manifest, arrays)


if __name__ == "__main__":
    for code in ("en", *FOREIGN):
        train(code)
