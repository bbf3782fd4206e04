"""The words and phrases in one side of a dictionary's entry."""

import re

import regex

Entry = tuple[str, str]
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
_STRESS = regex.compile(r"(?<=\p{Cyrillic})[\u0300\u0301]")
_NOTES = re.compile(r"\{[^{}]*\}|\[[^\[\]]*\]|\([^()]*\)|<[^<>]*>|(?<!\S)/+[^/]+/+(?![^\s,;])")
_OBJECTS = re.compile(r"(?<!\S)(?:(?:etw|jd[mns]?|sth|sb)\.(?:’s|'s)?/?)+(?![^\s,])")  # as ding writes them
_SENTENCE = re.compile(r"\s\S+\s\S+[.!?…]\s*$")
_CROSS_REFERENCE = re.compile(r"\b(?:form|plural|participle|spelling|abbreviation|diminutive|superlative) of\b")
_LONGEST = 6  # words; more is a definition, not a translation


def alternatives(text: str) -> list[str]:
    """Without grammar notes, glosses, pronunciations and examples."""
    bare = _OBJECTS.sub(" ", _NOTES.sub(" ", _NOTES.sub(" ", _STRESS.sub("", _WIKI_LINK.sub(r"\1", text)))))
    senses = (sense for sense in bare.split(";") if "," not in sense or not _SENTENCE.search(sense))
    found = (" ".join(part.split()) for sense in senses for part in sense.split(","))
    kept = (part for part in found if part and part.count(" ") < _LONGEST and not _CROSS_REFERENCE.search(part))
    return [part.removeprefix("to ") for part in kept]  # the mark of an English infinitive
