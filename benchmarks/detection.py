"""How often detection is right, asks, or is wrong; and how often a rightly or wrongly named language gets a warning.

On 200 news sentences and up to 100 of Tatoeba's in each built-in language, and up to 300 of Tatoeba's whose English
has four words at most. `--fitting` takes the other half.
"""

import math
import random
from collections import Counter

import harness  # noqa: F401

from languages import PART
from parallel import lines

from clte import LanguageError
from clte.language.codes import BUILT_IN, PIVOT
from clte.language.detect import detect_language, language_warning


def outcomes(text: str, lang: str, rng: random.Random) -> list[str]:
    try:
        found = ["right" if detect_language(text) == lang else "wrong"]
    except LanguageError:
        found = ["asks"]
    other = rng.choice([one for one in BUILT_IN if one != lang])
    named = {"warned though right": lang, "warned when wrong": other}
    return found + [outcome for outcome, code in named.items() if language_warning(text, code, "")]


if __name__ == "__main__":
    for corpus, size, words in (("ntrex", 200, math.inf), ("tatoeba", 100, math.inf), ("tatoeba", 300, 4)):
        counts, rng = {}, random.Random(0)
        for code in BUILT_IN:
            own = (one for one in lines(code.replace(PIVOT, "es"), PART, corpus) if len(one.english.split()) <= words)
            every = [line.english if code == PIVOT else line.text for line in own]
            sample = rng.sample(every, min(size, len(every)))
            counts[code] = Counter(name for text in sample for name in ("all", *outcomes(text, code, rng)))
        total = sum(counts.values(), Counter())
        print(corpus, words, total["all"], {name: round(count / total["all"], 4) for name, count in total.items()})
        for name in ("wrong", "asks", "warned though right"):
            shares = {code: round(one[name] / one["all"], 3) for code, one in counts.items() if one}
            print(f"  {name}, most:", Counter(shares).most_common(5))
