"""Universal part-of-speech tags from a linear model over each word and its neighbours.

The scores are a sum of one term per word and place, so a word's terms are worked out once.
"""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from ...files.archives import load_archive, unpack_strings
from .frequency import zipf
from .lemmas import dictionary_form, is_listed
from .tokens import fold, normalize

PLACES = (0, -1, 1)
"""Where the word that a feature describes stands, seen from the word to tag."""
_ABROAD, _STEPS_PER_ZIPF = {"en": "de"}, 1.5  # these define the fitted taggers' features


def word_features(form: str, opens: bool, lang: str) -> list[list[str]]:
    """For each place, the features of a word. `opens` says that it is the first of a sentence."""
    form = normalize(form)
    key, base = fold(form, lang), dictionary_form(form, lang)
    shape = re.sub(r"(.)\1+", r"\1", "".join("X" if c.isupper() else "x" if c.isalpha() else c for c in form[:12]))
    shape = re.sub(r"\d+", "9", shape) + ("^" if opens else "")
    root = fold(base or form, lang)
    stem = next((i for i, (a, b) in enumerate(zip(key, root)) if a != b), min(len(key), len(root)))
    listed = f"{is_listed(form.lower(), lang):d}{is_listed(form.capitalize(), lang):d}{base is None:d}"
    shared = [f"w={key}", f"l={root}", f"h={shape}", f"s2={key[-2:]}", f"e={root[-2:]}{root == key:d}{shape[0]}"]
    own = [
        *(f"s{n}={key[-n:]}" for n in (1, 3, 4)),
        f"p={key[:3]}",
        f"f={form}",
        f"r={root[-3:]}",
        f"t={key[stem:][-4:]}>{root[stem:][-3:]}",
        f"k={listed}{shape}{(base or 'x')[0].isupper():d}",
        f"z={zipf(key, lang):.0f}{listed}{shape}",
        # A name is as common in other languages' text; a common noun is not.
        f"a={(zipf(key, lang) - zipf(key, _ABROAD.get(lang, 'en'))) * _STEPS_PER_ZIPF:.0f}{shape[0]}",
    ]
    return [[f"{place}{name}" for name in (shared + own if place == 0 else shared)] for place in PLACES]


def _path(lang: str) -> Path:
    return Path(__file__).parents[1] / "data" / f"tagger.{lang}.npz"


class Tagger:
    """One language's tagger."""

    def __init__(self, lang: str) -> None:
        manifest, arrays = load_archive(_path(lang), "tagger")
        self.lang = lang
        self._tags: list[str] = manifest["tags"]
        self._weights, self._bias = arrays["weights"], arrays["bias"]
        self._rows = {name: row for row, name in enumerate(unpack_strings(arrays["features"]))}

    def scores(self, form: str, opens: bool) -> bytes:
        """What a word adds to each tag's score, from each place. Bytes join faster than arrays stack."""
        rows = ([self._rows[n] for n in names if n in self._rows] for names in word_features(form, opens, self.lang))
        return np.array([self._weights[found].sum(axis=0) for found in rows], np.int16).tobytes()

    def tags(self, scores: Sequence[bytes]) -> list[str]:
        """The tags of a row of words, given their `scores`."""
        terms = np.frombuffer(b"".join(scores), np.int16).reshape(len(scores), len(PLACES), -1)
        total = terms[:, 0] + self._bias
        total[1:] += terms[:-1, 1]
        total[:-1] += terms[1:, 2]
        return [self._tags[best] for best in total.argmax(axis=1).tolist()]


@cache
def has_tagger(lang: str) -> bool:
    return _path(lang).exists()


@cache
def tagger(lang: str) -> Tagger | None:
    """A language's tagger, if one is shipped."""
    return Tagger(lang) if has_tagger(lang) else None
