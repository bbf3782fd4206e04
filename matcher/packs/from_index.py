"""What an index teaches a pack: its words and their weights, which are names, their contexts, and its titles."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ...indexer.index import WikiIndex
from ...language.codes import PIVOT
from ...language.words.lemmas import LONGEST_WORD, dictionary_form, lemma
from ...language.words.tokens import fold, is_unspaced, normalize, tokenize
from ...runtime.progress import progress
from .making import Entry
from .pack import Pack

MOST_WORDS = 40_000
_SAMPLED_DOCUMENTS, _SAMPLED_CHARACTERS = 20_000, 40_000_000  # spread over the index, they give the spellings
_INFLECTED_FORMS = 3000  # the commonest forms get entries of their own: a lemmatiser often errs on them
_NAME_SHARE, _NEIGHBOURS, _AMONG = 0.8, 5, 10_000
_TITLE_SHARE, _TITLE_TRUST, _LONGEST_TITLE = 0.9, 0.5, 3


@dataclass(frozen=True)
class Counts:
    """A sample's words as they are written, and its mean characters for each."""

    forms: Counter[str]
    word_length: float


def count_words(index: WikiIndex) -> Counts:
    numbers = index.reader.live(
        np.random.default_rng(0).permutation(index.reader.numbers)[:_SAMPLED_DOCUMENTS].tolist()
    )
    forms, characters = Counter[str](), 0
    with progress("Counting words", len(numbers), " documents") as advance:
        for number in numbers:
            text = index.reader.document(number).text
            forms.update(text[start:end] for start, end in tokenize(text, index.lang) if text[start].isalnum())
            advance(1)
            if (characters := characters + len(text)) > _SAMPLED_CHARACTERS:
                break
    return Counts(forms, characters / max(1, forms.total()))


def _by_lemma(forms: Counter[str], lang: str) -> dict[str, Counter[str]]:
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for form, count in forms.items():
        if form[0].isalpha() and len(form) <= LONGEST_WORD and not any(map(str.isdigit, form)):
            found[lemma(form, lang)][normalize(form)] += count
    return found


def _entries(index: WikiIndex, counts: Counts) -> Iterator[tuple[int, Entry]]:
    """Each word with its df. A word that few documents repeat many times counts as the rare word that it is."""
    lang, total = index.lang, counts.forms.total()
    common = {form for form, _ in counts.forms.most_common(_INFLECTED_FORMS)}
    for forms in _by_lemma(counts.forms, lang).values():
        usual = forms.most_common(1)[0][0]
        df, share = index.term_df(index.analysis.term(usual)), index.capitalised_share(usual)
        is_name = all(form[0].isupper() for form in forms) if share is None else share >= _NAME_SHARE
        zipf = 9 + math.log10(min(forms.total(), max(1, df) ** 2) / total)
        for spelling in dict.fromkeys((dictionary_form(usual, lang) or usual, *sorted(common & forms.keys()))):
            key = fold(spelling, lang)
            cased = spelling[0].upper() + spelling[1:] if is_name else spelling.lower()
            yield df, Entry(key, spelling if spelling.isupper() else cased, zipf, is_name)


def index_entries(index: WikiIndex, counts: Counts, base: Pack | None) -> list[Entry]:
    """The words in the most documents, and the short titles that have an English one, as far as `base` lacks them."""
    ranked = sorted(_entries(index, counts), key=lambda found: (-found[0], -found[1].zipf, found[1]))
    rarest, found = min((entry.zipf for _, entry in ranked), default=0), {}
    titles = [
        Entry(key, key.title(), rarest, True)
        for key, _ in index.titles.translations(PIVOT, MOST_WORDS // 4)
        if key and key.count(" ") < _LONGEST_TITLE and (" " in key or is_unspaced(key[0]))
    ]
    for entry in (entry for _, entry in ranked):
        if len(found) < MOST_WORDS - len(titles) and not (base and entry.key in base.rows):
            found.setdefault(entry.key, entry)
    return [
        *found.values(),
        *{e.key: e for e in titles if e.key not in found and not (base and base.zipf(e.key))}.values(),
    ]


def title_translations(index: WikiIndex, keys: set[str]) -> tuple[dict[tuple[str, str], float], dict[str, float]]:
    """The titles' English ones, with their shares; and how far each is to be trusted."""
    attested = {pair: _TITLE_SHARE for pair in index.titles.translations(PIVOT) if pair[0] in keys}
    return attested, {key: _TITLE_TRUST for key, _ in attested}


def context_neighbours(index: WikiIndex, keys: list[str], advance: Callable[[int], object]) -> dict[str, list[str]]:
    """For each word that has a context vector, the common words with the nearest ones."""
    if index.vectors is None:
        return {}
    found, matrix = {}, index.vectors.matrix[:_AMONG]
    vectors = [(key, vector) for key in keys if (vector := index.vectors.get(index.analysis.term(key))) is not None]
    for start in range(0, len(vectors), 500):
        batch = vectors[start : start + 500]
        cosines = np.array([vector for _, vector in batch]) @ matrix.T
        nearest = np.argpartition(-cosines, min(_NEIGHBOURS, len(matrix) - 1), axis=1)[:, : _NEIGHBOURS + 1]
        for (key, _), rows in zip(batch, nearest.tolist()):
            found[key] = [word for word in (index.vectors.words[row] for row in rows) if word != key]
        advance(len(batch))
    return found
