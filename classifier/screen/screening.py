"""How likely each row of a corpus is to be a translation. The few that may fail an exact check go on to `lexical`."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from ...files.archives import Arrays, load_archive
from ...language.codes import BUILT_IN, PIVOT, language_name
from ...language.values.literals import literals
from ...language.words.spelling import is_latin
from ...matcher.matcher import Matcher
from ..odds import expit
from ..verdict import quoted
from .doubts import Doubted, Scored
from .kernels import SEEN, WEIGHED, measure, tree_scores
from .records import Describer
from .vocabulary import Vocabulary

TREES = Path(__file__).with_name("data") / "trees.npz"
Texts = Sequence[tuple[str, str]]
# Chosen on the tuning part of benchmarks/sifting.py.
_HOPELESS, _UNRELATED, _CLOSE = 0.02, 0.5, 0.6  # a score; the shares covered of unrelated texts, and of close ones
_UNSURE = 0.04, 0.33  # the scores between which `lexical` has an equal say
_MAY_BE_COPY, _COPY, _COPIED_WORDS = 0.6, 0.9, 4
_STRANGE, _FOREIGN = 4, 8  # how far a text's language is behind the likeliest, in powers of ten


@cache
def shipped_trees() -> Arrays:
    return load_archive(TREES, "screen")[1]


class Measurer:
    """It is for one thread. English has no translations of its own to look up, so it always stands second here."""

    def __init__(self, matcher: Matcher) -> None:
        self.order = (1, 0) if matcher.langs[0] == PIVOT else (0, 1)
        readers = [matcher.readers[side] for side in self.order]
        by_sound = not all(is_latin(key) for reader in readers for key in reader.pack.keys[:10])
        self.vocabularies = [Vocabulary(Describer(one, at == 0, by_sound)) for at, one in enumerate(readers)]
        self._langs = tuple(BUILT_IN.index(one.lang) if one.lang in BUILT_IN else -1 for one in readers)
        self._ratios = np.array([[one.pack.length_ratio, one.pack.word_ratio] for one in readers])

    def measured(self, texts: Texts) -> np.ndarray:
        """A `SEEN` by pair and side, with the sides in this `order`."""
        ids, starts = zip(
            *(own.read([pair[side] for pair in texts]) for own, side in zip(self.vocabularies, self.order))
        )
        tables, meanings = zip(*((one.records, one.meanings) for one in self.vocabularies))
        measure(tables, meanings, ids, starts, self._langs, found := np.zeros((len(texts), 2), SEEN))
        return found

    def columns(self, texts: Texts, seen: np.ndarray) -> np.ndarray:
        """What the trees weigh: each text's own, and how the two differ."""
        sizes = np.array([(len(t1), len(t2)) for t1, t2 in texts])[:, self.order] / self._ratios[:, 0]
        amounts = sizes + 10, seen["words"] / self._ratios[:, 1] + 2, seen["weight"] + 3
        both = np.stack([*map(np.log, amounts), *(seen[name] for name in WEIGHED)], axis=2)
        gaps, covers = both[:, 0] - both[:, 1], both[..., 3:6]
        whole = [gaps, np.abs(gaps[:, :4]), covers.min(axis=1), np.tile(np.log(self._ratios[0]), (len(texts), 1))]
        return np.column_stack([both.reshape(len(texts), -1), *whole]).astype(np.float32)


def _literals_may_differ(t1: str, t2: str) -> bool:
    """Two placeholders may have changed places."""
    ours, theirs = ({(one.kind, one.value) for one in literals(text)} for text in (t1, t2))
    return ours != theirs or sum(kind == "placeholder" for kind, _ in ours) > 1


class Screen:
    """For two languages and one thread."""

    def __init__(self, matcher: Matcher, threshold: float) -> None:
        self._langs, self._threshold, self._measurer = matcher.langs, threshold, Measurer(matcher)

    def _doubted(self, texts: Texts, seen: np.ndarray, scores: np.ndarray) -> np.ndarray:
        """The unsure rows; and unless they are plainly noise, those that may fail a check or have lost a negation."""
        has = {name: seen[name] > 0 for name in SEEN.names or ()}
        found = has["lone_values"].all(axis=1) | has["lone_units"].all(axis=1)
        found |= (has["lone_modifiers"] & has["digits"] & has["digits"][:, ::-1]).any(axis=1)
        is_answered = (seen["denies"] + seen["lone_doubts"])[:, ::-1] > 0
        found |= (has["lone_denials"] & ~is_answered).any(axis=1) & (seen["covered"].min(axis=1) >= _CLOSE)
        found |= (seen["behind"] >= _STRANGE).any(axis=1) | _is_unsure(scores)
        for row in np.flatnonzero(seen["lone_signs"].any(axis=1) & ~found).tolist():
            found[row] = _literals_may_differ(*texts[row])
        is_noise = (seen["covered"].max(axis=1) < _UNRELATED) | (seen["behind"].max(axis=1) >= _FOREIGN)
        found &= ~((scores < _HOPELESS) & is_noise)
        return (found | (seen["same"].min(axis=1) >= _MAY_BE_COPY)) & ~_is_copy(seen)

    def _reason(self, pair: tuple[str, str], seen: Mapping[str, Sequence[float]]) -> str:
        order, codes = self._measurer.order, self._langs
        if max(seen["behind"]) >= _FOREIGN:
            at = int(np.argmax(seen["behind"]))
            found, named = language_name(BUILT_IN[int(seen["likeliest"][at])]), language_name(codes[order[at]])
            return f"wrong_language: T{order[at] + 1} seems to be in {found}, not {named}"
        at = int(np.argmax(seen["lost"]))
        if seen["covered"][1 - at] < _UNRELATED or not seen["run"][at]:
            return f"mistranslation: {min(seen['covered']):.0%} of the words have a counterpart"
        words = self._measurer.vocabularies[at].quoted(
            pair[order[at]], int(seen["run_first"][at]), int(seen["run_last"][at])
        )
        return f"{'addition' if order[at] else 'omission'}: {quoted(words, '')} has no counterpart"

    def looked(self, texts: Texts) -> list[Scored | Doubted]:
        """The texts must be sound."""
        if not texts:
            return []
        seen, found = self._measurer.measured(texts), []
        trees, columns = shipped_trees(), self._measurer.columns(texts, seen)
        scores = expit(
            tree_scores(trees["features"], trees["thresholds"], trees["leaves"], columns) + trees["base"]
        ).round(4)
        doubted, copies, unsure = self._doubted(texts, seen, scores), _is_copy(seen), _is_unsure(scores)
        for row, (score, is_doubted, is_copy) in enumerate(zip(scores.tolist(), doubted.tolist(), copies.tolist())):
            score, reason = 0.0 if is_copy else score, None
            if score < self._threshold:
                own = dict(zip(SEEN.names or (), zip(*seen[row].tolist())))
                reason = "untranslated: one text is a copy of the other" if is_copy else self._reason(texts[row], own)
            found.append(Doubted(texts[row], score, reason, bool(unsure[row])) if is_doubted else (score, reason))
        return found


def _is_unsure(scores: np.ndarray) -> np.ndarray:
    return (scores >= _UNSURE[0]) & (scores < _UNSURE[1])


def _is_copy(seen: np.ndarray) -> np.ndarray:
    """Words in code or in a link are the same in any language."""
    is_alike = (seen["same"].min(axis=1) >= _COPY) & (seen["same_plain"].min(axis=1) > _COPIED_WORDS)
    return is_alike & ~seen["signs"].any(axis=1)
