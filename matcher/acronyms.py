"""Names that change shape between languages: acronyms, and names written as one word or two."""

from collections.abc import Iterator

from rapidfuzz.distance import Indel

from .passage import Passage

Renaming = tuple[int, tuple[int, ...]]
"""One word of the source, and the words of the target that it stands for."""
_LONGEST_ACRONYM = 6


def is_acronym(form: str) -> bool:
    """UN, U.S., EE.UU."""
    return form.isupper() and 1 < len(letters := form.replace(".", "")) <= _LONGEST_ACRONYM and letters.isalpha()


def _initials(passage: Passage) -> dict[str, tuple[int, ...]]:
    """The sorted letters of each acronym and of each run of capitalised words. Sorted, NATO is OTAN."""
    found: dict[str, tuple[int, ...]] = {}
    run: list[int] = []
    for at, token in enumerate(passage.tokens):
        if is_acronym(token.text):
            found["".join(sorted(token.key))] = (at,)
        elif token.text[0].isupper() and token.tag != "DET":
            run = [*run[1 - _LONGEST_ACRONYM :], at] if run and at - run[-1] <= 3 else [at]
            for first in range(len(run) - 1):
                letters = sorted(passage.tokens[word].key[0] for word in run[first:])
                found.setdefault("".join(letters), tuple(range(run[first], at + 1)))
        elif token.tag not in ("ADP", "DET", "CCONJ"):
            run = []
    return found


def renamings(source: Passage, target: Passage, wanting: list[int]) -> Iterator[Renaming]:
    """For the source words numbered in `wanting`: UN for Naciones Unidas, Michelangelo for Miguel Ángel."""
    initials = pairs = None
    for at in wanting:
        token, spelling = source.tokens[at], source.words[at].spelling
        if is_acronym(token.text):
            initials = _initials(target) if initials is None else initials
            if words := initials.get("".join(sorted(token.key))):
                yield at, words
        elif token.is_name and len(spelling) > 5:
            if pairs is None:
                starts = (n for n, other in enumerate(target.tokens[:-1]) if other.text[0].isupper())
                pairs = {target.words[n].spelling + target.words[n + 1].spelling: n for n in starts}
            for joined, first in pairs.items():
                if Indel.normalized_similarity(spelling, joined, score_cutoff=0.8):
                    yield at, (first, first + 1)
                    break
