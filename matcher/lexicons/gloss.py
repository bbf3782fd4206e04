"""Word-by-word translation through the lexicon."""

from functools import lru_cache

import numpy as np

from ..passage import Passage, PassageReader

_OPTIONS, _SURE_PHRASE, _SURE_WHOLE = 4, 0.5, 0.3
_FREQUENCY, _CONTEXT = 0.03, 0.4  # what a unit of idf costs, and what a unit of cosine earns


class Glosser:
    """Translates the passages of `source` into the language of `target`."""

    def __init__(self, source: PassageReader, target: PassageReader) -> None:
        self._source, self._target = source, target
        self._vectors = target.index.vectors if target.index else None
        self._options = lru_cache(maxsize=50_000)(self._ranked)

    def _ranked(self, *keys: str) -> list[tuple[float, str]]:
        """The likeliest translations, where a word that is common in the target's index is likelier."""
        scores = {word: score for key in keys for word, score in self._source.lexicon.translations(key).items()}
        best = sorted(scores, key=lambda word: (-scores[word], word))[:_OPTIONS]
        merits = ((scores[word] - _FREQUENCY * self._target.word(word, word).weight, word) for word in best)
        return sorted(merits, reverse=True)

    def _slots(self, passage: Passage) -> list[list[tuple[float, str]]]:
        """The options for each phrase, word or part of a compound, from left to right."""
        phrases: dict[int, tuple[int, str]] = {}
        for key, lookups in passage.lookups.items():
            if " " in key and max(self._source.lexicon.translations(key).values(), default=0) >= _SURE_PHRASE:
                for lookup in lookups:
                    phrases[lookup.words[0]] = max(phrases.get(lookup.words[0], (0, "")), (len(lookup.words), key))
        slots, at = [], 0
        while at < len(passage.tokens):
            token, word, (size, phrase) = passage.tokens[at], passage.words[at], phrases.get(at, (1, ""))
            if phrase:
                slots.append(self._options(phrase))
            elif token.is_name or token.key[0].isdigit() or not (word.translations or word.parts):
                slots.append([(1.0, token.text)])
            elif len(word.parts) == 1 or (word.parts and word.confidence < _SURE_WHOLE):
                slots += map(self._options, word.parts)
            else:
                slots.append(self._options(token.lemma, token.key))
            at += size
        return [options for options in slots if options]

    def translate(self, passage: Passage) -> str:
        """Names and numbers are kept. With vectors, a word's translation is the one that suits the rest."""
        slots = self._slots(passage)
        if self._vectors is None:
            return " ".join(options[0][1] for options in slots)
        nothing = np.zeros(self._vectors.matrix.shape[1], np.float32)
        vectors = {word: self._vectors.get(word) for options in slots for _, word in options}
        vectors = {word: nothing if vector is None else vector for word, vector in vectors.items()}
        total, chosen = sum((vectors[options[0][1]] for options in slots), nothing), []
        for options in slots:
            rest = total - vectors[options[0][1]]
            rest *= _CONTEXT / max(float(np.sqrt(rest @ rest)), 1e-6)
            chosen.append(max((merit + float(vectors[word] @ rest), word) for merit, word in options)[1])
        return " ".join(chosen)
