"""How often `clte unfuzzy` clears a wrong entry: Godot's strings take the translation of the one that is most alike.

So `msgmerge` fills a string. Many such translations are right all the same, so the cleared ones are listed.
"""

import sys
import tempfile
from pathlib import Path
from random import Random

import harness  # noqa: F401

import polib
from judging.projects.catalogues import catalogues
from neural_cache import remembering
from rapidfuzz import fuzz, process

import clte

_LANGUAGES, _STRINGS, _ALIKE, _LONGEST = ("ru", "tr"), 100, 75, 80


def merged(lang: str) -> polib.POFile:
    strings, file = catalogues("godot")[lang], polib.POFile()
    file.metadata = {"Language": lang, "Content-Type": "text/plain; charset=UTF-8"}
    sources = sorted(one for one in strings if len(one) <= _LONGEST)
    for new in Random(2).sample(sources, len(sources)):
        near = process.extract(new, sources, scorer=fuzz.ratio, limit=2, score_cutoff=_ALIKE)
        for old in (one for one, *_ in near if strings[one].casefold() != strings[new].casefold()):
            file.append(polib.POEntry(msgid=new, msgstr=strings[old], previous_msgid=old, flags=["fuzzy"]))
        if len(file) == _STRINGS:
            break
    return file


def main() -> None:
    model = remembering(sys.argv[1] if sys.argv[1:] else "hybrid")
    for lang in _LANGUAGES:
        with tempfile.TemporaryDirectory() as folder:
            merged(lang).save(str(path := Path(folder, "merged.po")))
            cleared, left = clte.unfuzzy(path, path, model=model, cache=False)
            pairs = [f"{one.previous_msgid} > {one.msgid}" for one in polib.pofile(path) if not one.fuzzy]
        print(f"{lang}: {cleared} of {cleared + left} cleared: {'; '.join(pairs)}")


if __name__ == "__main__":
    main()
