"""What the analysis of a text needs from a language's pack."""

from typing import Protocol


class Vocabulary(Protocol):
    joins_syllables: bool
    """Whether most words are written as several syllables with spaces between them, as in Vietnamese."""

    def zipf(self, key: str) -> float:
        """log10 of a word's count in a thousand million words; 0 for one that is not listed."""
        ...

    def describe(self, key: str, lemma: str) -> tuple[str | None, str]:
        """A word's usual tag and its English translation, as far as they are known."""
        ...
