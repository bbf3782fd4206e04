"""Model-written translations of the common words that the encoder is unsure of, in `glosses/`.

Run with a language, it lists those that have none yet, and then the doubtful ones with what the pack has for them.
They are chosen by their frequency, score and spelling alone.
"""

import sys
from pathlib import Path

from rapidfuzz.distance import Indel

from clte.language.codes import PIVOT
from clte.language.words.lemmas import lemma
from clte.language.words.spelling import skeleton
from clte.language.words.tokens import phrase_key
from clte.matcher.packs.pack import Pack
from clte.matcher.packs.slurs import SLURS
from clte.matcher.packs.store import shipped_pack

FOLDER = Path(__file__).with_name("glosses")
UNSURE = (4.7, 0.45), (3.4, 0.25)
"""From each Zipf frequency, the score under which a word's best translation is not believed."""
DOUBTFUL_FROM, BELIEVED, LOOKS_ALIKE = 3.8, 0.45, 0.6
"""From this frequency, a translation under this score is doubtful, and so is one that may be a false friend."""
_FOREIGN = 0.5  # how much commoner than in English a word must be, not to be an English one or a name


def glosses(lang: str) -> dict[str, list[str]]:
    """By a word's key, its translations, the commonest first. A line is `word: one, another`.

    A word counts as a negation wherever it stands if its first translation is one, so an ambiguous word has that last.
    """
    path, found = FOLDER / f"{lang}.txt", {}
    for word, _, rest in (
        (line.partition(":") for line in path.read_text("utf-8").splitlines()) if path.exists() else ()
    ):
        keys = dict.fromkeys(phrase_key(one.strip(), PIVOT) for one in rest.split(",") if one.strip())
        if options := [key for key in keys if key and SLURS.isdisjoint(key.split())]:
            found[word.strip()] = options
    return found


def unsure(pack: Pack) -> list[str]:
    english, found = shipped_pack(PIVOT), []
    for key, zipf in zip(pack.keys, pack.zipfs):
        least = next((score for floor, score in UNSURE if zipf >= floor), 0)
        if least and (" " not in key or pack.joins_syllables) and english.zipf(key) < zipf - _FOREIGN:
            keys = (key,) if zipf >= UNSURE[0][0] or " " in key else (key, lemma(key, pack.lang))
            found += [key] * all(score < least for one in keys for score in pack.to_english.get(one).values())
    return found


def doubtful(pack: Pack) -> dict[str, str]:
    found = {}
    for key in (key for key, zipf in zip(pack.keys, pack.zipfs) if zipf >= DOUBTFUL_FROM):
        options = pack.to_english.get(key)
        if (best := max(options, key=options.__getitem__, default="")) and (" " not in key or pack.joins_syllables):
            is_friend = len(key) < 6 and Indel.normalized_similarity(skeleton(key), skeleton(best)) >= LOOKS_ALIKE
            is_foreign = shipped_pack(PIVOT).zipf(key) >= pack.zipf(key)
            found |= (
                {key: best}
                if options[best] >= UNSURE[1][1] and (options[best] < BELIEVED or is_friend) and not is_foreign
                else {}
            )
    return found


if __name__ == "__main__":
    done, own = glosses(sys.argv[1]), shipped_pack(sys.argv[1])
    print(*(key for key in unsure(own) if key not in done), sep="\n")
    print(*(f"{key}={text}" for key, text in doubtful(own).items() if key not in done), sep="\n")
