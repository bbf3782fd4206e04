"""Accuracy of the shipped taggers on the treebank sentences that were left out of their training."""

import harness  # noqa: F401

from corpora import FOREIGN
from train_tagger import tagged_sentences

from clte.language.analysis import analyse

for lang in ("en", *FOREIGN):
    pairs = [
        (token.tag, tag)
        for text, tags in tagged_sentences(lang, left_out=True)
        for token, tag in zip(analyse(text, lang), tags)
        if tag
    ]
    words = [found == tag for found, tag in pairs if tag != "PUNCT"]
    right = sum(found == tag for found, tag in pairs) / len(pairs)
    print(f"{lang}: {right:.3f} of {len(pairs)} tokens; {sum(words) / len(words):.3f} without punctuation")
