"""What a language loses when nothing is fitted on it.

Ten languages are kept from the word model and from `lexical`; the word space never saw them. They are measured with
their built-in packs, and again with packs that are made without any parallel text.
"""

import tempfile

import harness  # noqa: F401

from fit_models import fit_lexical, fit_word_model
from languages import mean, on_news
from make_packs import pack_for
from parallel import LEFT_OUT
from word_labels import plain_matcher

from clte import Comparer
from clte.files.archives import save_archive
from clte.language.codes import BUILT_IN
from clte.matcher.packs.store import built_path

if __name__ == "__main__":
    seen = tuple(lang for lang in BUILT_IN if lang not in LEFT_OUT)
    model, rows = fit_lexical(fit_word_model(seen), seen), []
    with tempfile.TemporaryDirectory() as home:
        for lang in LEFT_OUT:
            pack, matcher = pack_for(lang, with_parallel_text=False), plain_matcher((lang, "en"))
            save_archive(built_path(lang, home), pack.manifest, pack.arrays)
            comparers = [Comparer(f"{lang}-en", "lexical", model=one, matcher=matcher) for one in (None, model)]
            rows.append([on_news(one) for one in (*comparers, Comparer(f"{lang}-en", model=model, home=home))])
            print(lang, *rows[-1], sep="   ", flush=True)
    for name, figures in zip(("as shipped", "left out", "left out, and no parallel text"), zip(*rows)):
        print(f"{name}: {mean(figures)}")
