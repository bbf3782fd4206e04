"""A true pair with its words paired off, which is what the edits work on."""

import random
from collections.abc import Iterator
from itertools import pairwise

from rapidfuzz.distance import Postfix
from word_labels import plain_matcher

from clte.classifier.neural.heads import COVERED
from clte.language.analysis import CONTENT_TAGS, Token, negates
from clte.language.words.tokens import is_unspaced

from .english import forms
from .samples import UNKNOWN, Change, Sample

SURE, DOUBTFUL = 0.6, 0.35  # strengths of a pairing
_SURE_TRANSLATION = 0.4


class Aligned:
    """`lead` is the side on which places are chosen: the English one, if there is one."""

    def __init__(self, sample: Sample, rng: random.Random) -> None:
        self.sample, self.rng, self.langs = sample, rng, sample.langs
        self.matcher = plain_matcher(sample.langs)
        match = self.matcher.match(*sample.texts)
        self.passages, self.sides = match.passages, match.sides
        self.tokens = [passage.tokens for passage in match.passages]
        self.lead = 0 if self.langs[0] == "en" else 1
        self.has_english = "en" in self.langs

    def any_side(self) -> int:
        return self.rng.randrange(2)

    def partner(self, side: int, at: int, least: float = SURE) -> int | None:
        return int(self.sides[side].partner[at]) if self.sides[side].strength[at] >= least else None

    def couples(self, *tags: str) -> list[tuple[int, int]]:
        """The words, of T1 and of T2, that surely answer each other and nothing else; in a random order."""
        lead, found = self.lead, []
        lemmas = [[token.lemma for token in side] for side in self.tokens]
        for at, token in enumerate(self.tokens[lead]):
            other = self.partner(lead, at)
            if token.tag in tags and other is not None and self.partner(1 - lead, other) == at:
                couple = (other, at) if lead else (at, other)
                alone = all((self.sides[1 - s].partner == couple[s]).sum() == 1 for s in (0, 1))
                plain = not any(negates(self.tokens[s][couple[s]], self.langs[s]) for s in (0, 1))
                if alone and plain and all(lemmas[s].count(lemmas[s][couple[s]]) == 1 for s in (0, 1)):
                    found.append(couple)
        self.rng.shuffle(found)
        return found

    def gap(self, side: int, at: int) -> str:
        """What stands before a word, or at the end."""
        tokens, text = self.tokens[side], self.sample.texts[side]
        return text[tokens[at - 1].end if at else 0 : tokens[at].start if at < len(tokens) else len(text)]

    def word(self, side: int, at: int, text: str | None = None, mark: int = COVERED) -> Change:
        """A word with a mark, or another in its place."""
        token = self.tokens[side][at]
        text = text[0].upper() + text[1:] if text and token.text[0].isupper() and token.key != "i" else text
        return Change(side, token.start, token.end, "I" if text == "i" else text, mark)

    def before(self, side: int, at: int, words: str, mark: int) -> list[Change]:
        """Words put in before this one."""
        token = self.tokens[side][at]
        spaced = words if is_unspaced(words[-1]) else f"{words} "
        lowered = [Change(side, token.start, token.start + 1, token.text[0].lower())]
        opens = at == 0 and not token.is_name and token.key != "i"
        return [Change(side, token.start, token.start, spaced, mark), *(lowered if opens else ())]

    def removal(self, side: int, run: range) -> Change:
        """The run goes, with the space or the marks that set it off."""
        tokens, left, right = self.tokens[side], self.gap(side, run.start), self.gap(side, run.stop)
        start, end = tokens[run.start].start - len(left), tokens[run.stop - 1].end + len(right)
        if left.strip()[-1:] in ("(", "（", '"', "“", "«") and right.strip()[:1] in (")", "）", '"', "”", "»"):
            left, right = left.rstrip()[:-1], right.lstrip()[1:]
        elif left.strip() == right.strip() == ",":
            left = right = " "
        if run.start == 0:
            joint = left
        elif run.stop == len(tokens) or not left.strip():
            joint = right
        else:
            joint = left if not right.strip() or right.strip() == "," else right
        return Change(side, start, end, joint)

    def marked(self, side: int, run: range, mark: int) -> list[Change]:
        """The run has the mark. The words beside it that have no sure partner may belong to it."""
        tokens = self.tokens[side]
        near = (at for at in (run.start - 1, run.stop) if 0 <= at < len(tokens))
        loose = [at for at in near if self.partner(side, at) is None or tokens[at].tag not in CONTENT_TAGS]
        whole = Change(side, tokens[run.start].start, tokens[run.stop - 1].end, None, mark)
        return [whole, *(self.word(side, at, None, UNKNOWN) for at in loose)]

    def projected(self, side: int, run: range) -> range | None:
        """The words of the other text that say what a run says, if they stand together."""
        heads = [at for at in run if self.tokens[side][at].tag in CONTENT_TAGS]
        found = [other for at in heads if (other := self.partner(side, at, DOUBTFUL)) is not None]
        if not found or len(found) < 0.6 * len(heads) or max(found) - min(found) > 1.7 * len(run) + 1:
            return None
        tokens, first, last = self.tokens[1 - side], min(found), max(found)

        def is_inside(at: int) -> bool:
            partner = self.partner(1 - side, at, SURE if tokens[at].tag in CONTENT_TAGS else 1.1)
            return partner is None or partner in run

        def joins(at: int, gap: int) -> bool:
            if not 0 <= at < len(tokens) or self.gap(1 - side, gap).strip():
                return False
            partner = self.partner(1 - side, at, DOUBTFUL)
            return partner in run or (partner is None and at < first and tokens[at].tag in ("ADP", "DET"))

        while joins(first - 1, first):
            first -= 1
        while joins(last + 1, last + 1):
            last += 1
        whole = range(first, last + 1)
        return whole if all(map(is_inside, whole)) and len(whole) < len(tokens) - 1 else None

    def means(self, side: int, at: int, key: str) -> bool:
        """Whether the lexicon has a word of the other language as a translation of this one."""
        return key.lower() in self.passages[side].words[at].translations

    def translated(self, english: str, side: int, like: Token) -> str | None:
        """An English word in a side's language, in the form that ends most like a word of that side."""
        options = self.matcher.readers[self.lead].lexicon.translations(english.lower())
        best = max(options, key=options.__getitem__, default="")
        if options.get(best, 0) < _SURE_TRANSLATION or best in (like.key, like.lemma):
            return None
        known = forms(self.langs[side]).get(best, [best])
        return max(known, key=lambda form: Postfix.similarity(form, like.key))

    def phrases(self) -> Iterator[range]:
        """Runs of the lead side that a sentence can do without."""
        side, tokens = self.lead, self.tokens[self.lead]
        breaks = [0, *(at for at in range(1, len(tokens)) if set(self.gap(side, at)) & set(",;:()–—，、")), len(tokens)]
        runs = [range(a, b) for a, b in pairwise(breaks)]
        for at, token in enumerate(tokens):
            limit, end = next(one for one in breaks if one > at), at + 1
            if token.tag == "SCONJ" or token.key in ("which", "who", "where", "when"):
                runs.append(range(at, limit))
            elif token.tag in ("ADP", "CCONJ"):
                while end < limit and tokens[end].tag in ("DET", "ADJ", "NOUN", "PROPN", "NUM", "PRON"):
                    end += 1
                if end > at + 1:
                    runs += [range(at, end)] * 2
                if limit - at < 9:
                    runs.append(range(at, limit))
            elif token.tag == "ADV" or (
                token.tag in ("ADJ", "NOUN", "PROPN") and end < limit and tokens[end].tag in ("NOUN", "PROPN")
            ):
                runs.append(range(at, end))
        self.rng.shuffle(runs)
        for run in runs:
            words = tokens[run.start : run.stop]
            says = any(token.tag in CONTENT_TAGS for token in words)
            if says and len(run) <= 0.6 * len(tokens) and not any(negates(one, self.langs[side]) for one in words):
                yield run
