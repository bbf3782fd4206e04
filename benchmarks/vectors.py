"""Random indexing against gensim's word2vec defaults, on the German articles and WS-353.

`vectors.py en` gives the English figures, on which the settings were chosen.
"""

import sys
import tempfile
from pathlib import Path

from harness import seconds

from corpora import DATA
from gensim.models import Word2Vec
from scipy.stats import spearmanr

from clte.indexer.build import DEFAULT_MEMORY_MB, DEFAULT_VECTORS, build_index
from clte.indexer.index import WikiIndex
from clte.indexer.random_indexing import build_vectors
from clte.indexer.reader import CONTENTS
from clte.indexer.vectors import Vectors
from clte.language.terms import terms_for


def main(lang: str, home: Path) -> None:
    build_index(lang, [DATA / f"articles/{lang}.jsonl.bz2"], home=home, vectors=None)
    reader = WikiIndex(lang, home).reader
    ours = seconds(lambda: build_vectors(reader, home, DEFAULT_VECTORS, DEFAULT_MEMORY_MB))
    documents = [text.split() for text in reader.stored(range(reader.size), CONTENTS)]
    pieces = [words[at : at + 10_000] for words in documents for at in range(0, len(words), 10_000)]
    models = []
    theirs = seconds(lambda: models.append(Word2Vec(pieces).wv))
    vectors, word2vec = Vectors(home), models[0]
    rows = [line.split("\t") for line in (DATA / f"wordsim/ws353.{lang}.tsv").read_text().splitlines()[1:]]
    rows = [(*map(terms_for(lang).term, (a, b)), float(score)) for a, b, score in rows]
    rows = [row for row in rows if all(word in word2vec and vectors.get(word) is not None for word in row[:2])]
    human = [score for *_, score in rows]
    print(f"{sum(map(len, documents)):,} lemmas; {len(rows)} word pairs that both know")
    cosines = [vectors.get(a) @ vectors.get(b) for a, b, _ in rows]
    print(f"random indexing: Spearman {spearmanr(human, cosines)[0]:.3f} in {ours:.1f} s")
    cosines = [word2vec.similarity(a, b) for a, b, _ in rows]
    print(f"word2vec: Spearman {spearmanr(human, cosines)[0]:.3f} in {theirs:.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1] if sys.argv[1:] else "de", Path(folder))
