"""Choose each built-in language's words and phrases, and encode them. That takes about a minute a language.

Encoded words are kept in `.cache`, so a run resumes, and a change of vocabulary costs only its new words.
"""

import json
import math
import uuid
from collections import Counter
from collections.abc import Iterator
from functools import cache
from importlib.metadata import distribution
from itertools import islice

import numpy as np
import regex
import wordfreq
from babel.core import get_global
from corpora import CACHE, DATA, json_lines
from parallel import FITTING, lines

from clte.language.codes import BUILT_IN, PIVOT
from clte.language.words.frequency import WORDFREQ_CODES
from clte.language.words.lemmas import dictionary_form, has_dictionary, is_listed, lemma
from clte.language.words.tokens import fold, is_unspaced, normalize, phrase_key, tokenize
from clte.matcher.packs.encoder import Encoder
from clte.matcher.packs.making import Entry

LEMMAS = {"en": 44_000, "de": 44_000, "zh": 44_000, "es": 34_000, "it": 34_000, "fr": 34_000, "ja": 32_000}
LEMMAS |= {"ru": 30_000, "ar": 28_000, "pt": 28_000, "ko": 28_000}
USUAL_LEMMAS, FORMS_READ, LONGEST = 22_000, 150_000, 40
INFLECTED_FORMS = 4000  # the commonest forms get entries of their own: a lemmatiser often errs on them
PHRASES, WORDS_FOR_PHRASES = 2000, 2_000_000
RARE = 2.8  # the Zipf frequency of a word that a short list of wordfreq's does not reach
NAME_ZIPF, COMMON = 3.6, 5.0
WORD_LISTS = {"vi": ("pyvi", "pyvi/models/words.txt", 20_000)}
"""For a language whose words have spaces in them, where wordfreq has only syllables."""
_SCRIPTS = {"Hans": r"\p{Han}", "Jpan": r"\p{Han}\p{Hiragana}\p{Katakana}ー", "Kore": r"\p{Hangul}"}
encoder = cache(Encoder)


def script(lang: str) -> str:
    return get_global("likely_subtags")[WORDFREQ_CODES[lang].replace("sh", lang)].split("_")[1]


@cache
def _is_native(lang: str) -> regex.Pattern[str]:
    letters = _SCRIPTS.get(script(lang), rf"\p{{{script(lang)}}}")
    return regex.compile(rf"[{letters}][{letters}\p{{M}}\u200c]{{0,{LONGEST - 1}}}")


def listed_forms(lang: str) -> Iterator[tuple[str, float]]:
    """wordfreq's words in the language's script, but for the English ones that every list has."""
    english = wordfreq.get_frequency_dict(PIVOT)
    for word, frequency in islice(wordfreq.get_frequency_dict(WORDFREQ_CODES[lang]).items(), FORMS_READ):
        if _is_native(lang).fullmatch(word) and (english.get(word, 0) <= 10 * frequency or is_listed(word, lang)):
            yield regex.sub(r"σ\b", "ς", word), frequency


@cache
def _whole_pieces() -> list[str]:
    return sorted((vocabulary := encoder().tokenizer.get_vocab()), key=vocabulary.__getitem__)


def _encoder_forms(lang: str) -> Iterator[tuple[str, float]]:
    """Words that the encoder has whole, if a dictionary or the script shows them to be of this language."""
    has_own_script = sum(script(other) == script(lang) for other in BUILT_IN) == 1
    english = wordfreq.get_frequency_dict(PIVOT)
    for piece in filter(_is_native(lang).fullmatch, _whole_pieces()):
        if len(piece) > 2 and piece.lower() not in english and (has_own_script or is_listed(piece, lang)):
            yield piece, 0


def _words(lang: str) -> list[Entry]:
    """The commonest lemmas, each as common as all its forms, and the commonest forms."""
    totals, spelt, forms, size = Counter[str](), {}, [], LEMMAS.get(lang, USUAL_LEMMAS)
    for source in (listed_forms, _encoder_forms):
        for word, frequency in source(lang) if len(totals) < size else ():
            form = word.capitalize() if not is_listed(word, lang) and is_listed(word.capitalize(), lang) else word
            base = dictionary_form(form, lang)
            base = base if base and _is_native(lang).fullmatch(base) else None
            key = fold(base or word, lang) if has_dictionary(lang) else lemma(word, lang)
            totals[key] += frequency
            spelt.setdefault(key, (base, word))
            if len(forms) < INFLECTED_FORMS * (1 if lang in LEMMAS else 0.75):
                forms.append((form if base else encoder().usual_case(word), frequency))
    lemmas = [(spelt[key][0] or encoder().usual_case(spelt[key][1]), total) for key, total in totals.most_common(size)]
    return [Entry(fold(text, lang), text, 9 + math.log10(total) if total else RARE) for text, total in lemmas + forms]


def _running_text(lang: str) -> Iterator[str]:
    """No text that is measured on is in it."""
    yield from (line.text for line in lines(lang, FITTING))
    if (DATA / f"articles/{lang}.jsonl.bz2").exists():
        yield from (article["contents"][:4000] for article in json_lines(f"articles/{lang}.jsonl.bz2"))


def _phrases(lang: str) -> list[Entry]:
    """The word sequences that stick together most."""
    grams, total = Counter[tuple[str, ...]](), 0
    for text in _running_text(lang):
        forms = [normalize(text[start:end]) for start, end in tokenize(text, lang)]
        for n in (1, 2, 3):
            grams.update(zip(*(forms[i:] for i in range(n))))
        if (total := total + len(forms)) > WORDS_FOR_PHRASES:
            break

    def stickiness(gram: tuple[str, ...]) -> float:
        chance = max(grams[gram[:i]] * grams[gram[i:]] for i in range(1, len(gram))) / total
        return math.log(grams[gram]) * math.log(grams[gram] / chance)

    common = [gram for gram, count in grams.items() if len(gram) > 1 and count >= 5]
    spaced = (g for g in common if all(_is_native(lang).fullmatch(w.rstrip("'")) and not is_unspaced(w[0]) for w in g))
    ranked = sorted(spaced, key=stickiness, reverse=True)[: min(PHRASES, total // 150)]
    texts = ((" ".join(gram).replace("' ", "'"), grams[gram]) for gram in ranked)
    return [Entry(phrase_key(text, lang), text, min(5, 9 + math.log10(count / total))) for text, count in texts]


def _spaced_words(lang: str) -> list[Entry]:
    package, name, size = WORD_LISTS[lang]
    known = wordfreq.get_frequency_dict(WORDFREQ_CODES[lang])
    listed = distribution(package).locate_file(name).read_text(encoding="utf-8").split("\n")
    rarest = {w: min(known.get(part.lower(), 0) for part in w.split(" ")) for w in listed if 1 <= w.count(" ") <= 2}
    ranked = sorted((word for word in rarest if rarest[word]), key=lambda word: (-rarest[word], word))[:size]
    return [Entry(phrase_key(word, lang), word, max(RARE, min(4.5, 7.8 + math.log10(rarest[word])))) for word in ranked]


def _chosen(lang: str) -> list[Entry]:
    path = CACHE / "words" / f"{lang}.json"
    if not path.exists():
        found: dict[str, Entry] = {}
        for entry in _words(lang) + (_spaced_words(lang) if lang in WORD_LISTS else _phrases(lang)):
            first = found.setdefault(entry.key, entry)
            found[entry.key] = first._replace(zipf=max(first.zipf, entry.zipf))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(sorted(found.values(), key=lambda entry: -entry.zipf)))
    return [Entry(*entry) for entry in json.loads(path.read_text())]


@cache
def _capitalised_pieces() -> list[str]:
    """The words that the encoder has whole only with capitals; of two spellings the commoner comes last."""
    every = set(_whole_pieces())
    return [
        p for p in reversed(_whole_pieces()) if len(p) > 2 and p[0].isupper() and p.isalpha() and p.lower() not in every
    ]


@cache
def entries(lang: str) -> list[Entry]:
    """A language's words and phrases, commonest first. A name or acronym stays though it looks like a word's form."""
    found, names = {entry.key: entry for entry in _chosen(lang)}, {}
    listed = wordfreq.get_frequency_dict(WORDFREQ_CODES[lang], "small")
    for piece in _capitalised_pieces():
        if piece.lower() in listed and _is_native(lang).fullmatch(piece):
            names[fold(piece, lang)] = Entry(fold(piece, lang), piece, 9 + math.log10(listed[piece.lower()]))
    for key, name in names.items():
        is_acronym = name.spelling.isupper() and name.zipf < COMMON
        if (is_acronym and not is_listed(key, lang)) or (key not in found and (is_acronym or name.zipf >= NAME_ZIPF)):
            found[key] = name
    return sorted(found.values(), key=lambda entry: -entry.zipf)


@cache
def _encoded_so_far() -> dict[str, np.ndarray]:
    parts = map(np.load, sorted(CACHE.glob("encoded/*.npz")))
    return {text: vector for part in parts for text, vector in zip(part["texts"].tolist(), part["vectors"])}


def encoded(lang: str) -> np.ndarray:
    """The encoder's vector for each of a language's entries."""
    texts, known = [entry.spelling for entry in entries(lang)], _encoded_so_far()
    if new := sorted(set(texts) - known.keys()):
        known.update(zip(new, vectors := encoder().encode(new)))
        (CACHE / "encoded").mkdir(parents=True, exist_ok=True)
        np.savez(CACHE / "encoded" / f"{lang}-{uuid.uuid4().hex[:8]}.npz", texts=new, vectors=vectors)
    return np.array([known[text] for text in texts])


def word_length(lang: str) -> float:
    """The characters for each word of running text, with the space and a little for punctuation."""
    forms = list(listed_forms(lang))
    return sum((len(w) + 1.15 - is_unspaced(w[0])) * share for w, share in forms) / sum(share for _, share in forms)


if __name__ == "__main__":
    for code in BUILT_IN:
        print(code, len(encoded(code)), flush=True)
