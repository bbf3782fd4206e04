"""What differs between two blocks of code, once all that was translated in them is taken out."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Indel

from ...language.codes import PIVOT
from .pieces import Piece
from .vocabulary import translated_words, words_of

_NEAR = 12  # pieces on either side, among which the source of a translated one is sought
_PLAIN = re.compile(r"[^\W\d_]+|[-!/*&.<>]")
_NUMBER = re.compile(r"[0-9]+(?:(?: \.)? [0-9]{3}\b)*")
_JOINED = re.compile("[A-Za-z][a-z]+(?:[A-Z][a-z]+)+")
Both = tuple[list[Piece], list[Piece]]


def tokens_of(pieces: Sequence[Piece]) -> list[str]:
    return [token for piece in pieces for token in piece.tokens]


def hunks(first: Sequence[str], second: Sequence[str]) -> Iterator[tuple[range, range]]:
    """The runs that differ."""
    a = b = 0
    for ours, theirs, size in Indel.opcodes(first, second).as_matching_blocks():
        if a < ours or b < theirs:
            yield range(a, ours), range(b, theirs)
        a, b = ours + size, theirs + size


def _numbers(piece: Piece) -> set[str]:
    """Without the marks between thousands."""
    return {re.sub(r"\D", "", number).lstrip("0") for number in _NUMBER.findall(" ".join(piece.tokens))}


def _is_other_command(source: Piece, translation: Piece, native: set[str]) -> bool:
    """A command in which a name was translated must keep its flags, and its first two words."""
    flags = [{token for token in one.tokens if token[0] == "-" and token[1:]} for one in (source, translation)]
    changed = [bool(words_of([b]) & native) for a, b in zip(source.tokens[:2], translation.tokens[:2]) if a != b]
    return source.kind == translation.kind == "command" and (flags[0] != flags[1] or changed == [False])


def _source_of(piece: Piece, free: dict[int, Piece], middle: int) -> Piece | None:
    def likeness(at: int) -> tuple[float, ...]:
        shared = Indel.normalized_similarity(free[at].tokens, piece.tokens)
        return free[at].kind == piece.kind, shared, -abs(at - middle)

    near = [at for at in range(middle - _NEAR, middle + _NEAR) if at in free]
    return free.pop(max(near, key=likeness)) if near else None


def _without_prose(left: Both, kinds: set[str]) -> Both:
    """Prose that is translated gets other marks, and is wrapped anew: so one side may have words left over."""
    first, second = ([one for one in own if any(token[-1].isalnum() for token in one.tokens)] for own in left)
    if first and second:
        return first, second
    rest = [one for one in first or second if one.kind not in kinds or not all(map(_PLAIN.fullmatch, one.tokens))]
    return (rest, []) if first else ([], rest)


def _untranslated(ours: list[Piece], theirs: list[Piece], native: set[str]) -> Both:
    """What is left of a run without the second side's pieces that have `native` words, and without their sources.

    Those stay that hold another number than their source.
    """
    free, left, done = dict(enumerate(ours)), ([], []), ([], [])
    for at, piece in enumerate(theirs):
        is_translated = words_of(token for token in piece.tokens if token[0] != "-") & native
        source = _source_of(piece, free, at * len(ours) // len(theirs)) if is_translated else None
        first, second = left if not is_translated or (source and _is_other_command(source, piece, native)) else done
        first += filter(None, [source])
        second.append(piece)
    left[0].extend(free.values())
    first, second = _without_prose(left, {one.kind for one in done[1]} - {"command"}) if done[1] else left
    before, after = (set().union(*map(_numbers, own)) for own in done)
    if before - after and after - before:
        first += [one for one in done[0] if _numbers(one) - after]
        second += [one for one in done[1] if _numbers(one) - before]
    return sorted(first), sorted(second)


def _compared(pieces: Sequence[Piece], lang: str, is_translated: bool) -> str:
    """A page may name its own language, as in `/es/docs`, and give the words of a name or a string its own order."""
    tokens = []
    for piece in pieces:
        words = [token for token in piece.tokens if token not in "<>"]
        is_phrase = piece.kind == "string" and (is_translated or len(words) > 1) and all(map(str.isalpha, words))
        own = (" ".join(sorted(words_of([one]))) if _JOINED.fullmatch(one) else one for one in piece.tokens)
        tokens += sorted(words_of(words)) if is_phrase else own
    return re.sub(rf"(?: /)? (?:{lang}|{PIVOT})(?: - [A-Za-z]{{2}}|_[A-Z]{{2}})?(?!\S)", "", " " + " ".join(tokens))


def changes(sides: Sequence[list[Piece]], langs: Sequence[str]) -> Iterator[Both]:
    """The runs of pieces that differ."""
    words = [words_of(tokens_of(own)) for own in sides]
    native = [translated_words(words[side], words[1 - side], langs[side]) for side in (0, 1)]
    for runs in hunks(*([" ".join(piece.tokens) for piece in own] for own in sides)):
        first, second = (own[run.start : run.stop] for own, run in zip(sides, runs))
        first, second = _untranslated(first, second, native[1])
        second, first = _untranslated(second, first, native[0])
        if _compared(first, langs[0], any(native)) != _compared(second, langs[1], any(native)):
            yield first, second
