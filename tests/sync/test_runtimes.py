"""Django's own messages are damaged at random, and clte is held against the programs that read them."""

import random
import re
import shutil
import subprocess
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import polib
import pytest
from icu4py.messageformat import MessageFormat

from clte.indexer.jvm import exclusive, java
from clte.sync.catalogues.pairing import pair_entries
from clte.sync.readers.blocks import Block

NAMED = re.compile(r"%\((\w+)\)([sd])")
TRIES = 1200
SPELLINGS = {
    "python-format": "%({name}){type}",
    "python-format unnamed": "%{type}",
    "c-format": "%{place}${type}",
    "c-format unnumbered": "%{type}",
    "sh-format": "${name}",
    "java-printf-format": "%{place}${type}",
    "qt-format": "%{place}",
    "csharp-format": "{{{index}}}",
    "java-format": "{{{index}}}",
    "python-brace-format": "{{{name}}}",
}
EXACTLY = ("python-format", "c-format", "sh-format")
"""For the other flags msgfmt also accepts some translations whose arguments differ."""


@cache
def entries():
    folder = Path(find_spec("django").origin).parent
    paths = [path for lang in ("de", "fr") for path in sorted(folder.glob(f"**/{lang}/LC_MESSAGES/django.po"))]
    found = (entry for path in paths for entry in polib.pofile(path).translated_entries())
    return [
        one
        for one in found
        if NAMED.search(one.msgid) and not re.search(r"[%<{$'#]", NAMED.sub("", str(one)).partition("msgid")[2])
    ]


def respelt(texts, spelling):
    names = list(dict.fromkeys(name for text in texts for name, _ in NAMED.findall(text)))

    def spelt(found):
        return spelling.format(
            name=found[1], type=found[2], index=names.index(found[1]), place=names.index(found[1]) + 1
        )

    return [NAMED.sub(spelt, text) for text in texts]


def damaged(rng, text, pieces):
    """Mostly at or beside a placeholder. Some stay whole."""
    for _ in range(rng.choice([0, 1, 1, 1, 2])):
        signs = [found.start() for found in re.finditer(r"[%{}$#]", text)] or [0]
        at = max(0, rng.choice(signs) + rng.randint(-1, 4)) if rng.random() < 0.8 else rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice([*pieces, "", "", ""]) + text[at + rng.choice([0, 0, 1, 1, 2, 6]) :]
    return text


def cases(spelling, pieces):
    rng, singular = random.Random(spelling), [one for one in entries() if not one.msgid_plural]
    for entry in rng.choices(singular, k=TRIES):
        source, target = respelt([entry.msgid, entry.msgstr], spelling)
        if (target := damaged(rng, target, pieces)).strip():
            yield source, target


def errors(source, target, syntax):
    first, second = (Block(0, 0, text, "entry", "k", syntax=syntax) for text in (source, target))
    readings = (one.reading for one in pair_entries([first], [second], "", "de").couples if one.reading)
    return [fault.message for one in readings for fault in one.faults if fault.severity == "error"]


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="gettext is not installed")
@pytest.mark.parametrize("style", SPELLINGS)
def test_against_msgfmt(style, tmp_path):
    flag, pieces = style.split()[0], "% %% %s %d %ld %.*s %1$s %3$d %(x)s $ ${x} $x { } {0} {x} %7 ( ) l . - 5".split()
    tried, file = list(cases(SPELLINGS[style], pieces)), polib.POFile(wrapwidth=0)
    file.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    file.extend(polib.POEntry(msgctxt=str(n), msgid=a, msgstr=b, flags=[flag]) for n, (a, b) in enumerate(tried))
    file.save(path := tmp_path / "a.po")
    said = subprocess.run(["msgfmt", "-c", "-o", tmp_path / "a.mo", path], capture_output=True, errors="replace").stderr
    starts = [one.linenum for one in polib.pofile(path)]
    lines = [int(line) for line in re.findall(r"a\.po:(\d+): (?!.*both (?:begin|end) with).*format", said)]
    refused = {sum(start <= line for start in starts) - 1 for line in lines}
    found = {n for n, case in enumerate(tried) if errors(*case, flag)}
    assert TRIES / 10 < len(refused) <= len(found | refused) < 0.9 * TRIES
    assert [tried[n] for n in refused - found] == []
    assert flag not in EXACTLY or [(*tried[n], errors(*tried[n], flag)) for n in found - refused] == []


def held(tried, syntax, printed):
    """`printed` gives the values that a message shows, or None where it is refused or leaves a field unfilled."""
    outcomes = [
        (printed(target) == printed(source), errors(source, target, syntax), source, target) for source, target in tried
    ]
    assert 0.1 < sum(one[0] for one in outcomes) / len(outcomes) < 0.9
    assert [one for one in outcomes if not one[0] and not one[1]] == []
    return [one for one in outcomes if one[0] and one[1]]


def values(text):
    return sorted(set(re.findall(r"@\w+@", text)))


def test_against_str_format():
    names = {name: f"@{name}@" for entry in entries() for name, _ in NAMED.findall(entry.msgid)}

    def printed(text):
        try:
            return values(text.format(**names))
        except (ValueError, KeyError, IndexError, AttributeError):
            return None

    assert held(cases("{{{name}}}", "{ } {{ }} {} {0} {zz} !r !x :>9 . [".split()), "python-brace", printed) == []


def icu_cases():
    rng, pieces = random.Random(0), "{ } ' '' # , {zz} '{ '}' ’".split()
    yield from cases("{{{name}}}", pieces)
    for entry in rng.choices([one for one in entries() if one.msgid_plural], k=TRIES):
        texts = respelt([entry.msgid, entry.msgid_plural, *entry.msgstr_plural.values()], "{{{name}}}")
        source, target = (f"{{n, plural, one {{# {texts[at]}}} other {{# {texts[at + 1]}}}}}" for at in (0, 2))
        yield source, damaged(rng, target, pieces)


def test_against_icu():
    names = {name: f"@{name}@" for entry in entries() for name, _ in NAMED.findall(entry.msgid + entry.msgid_plural)}
    outcomes = {True: 0, False: 0}
    for source, target in icu_cases():
        try:
            ours, theirs = (MessageFormat(text, "de").format(names | {"n": 77}) for text in (source, target))
            single = MessageFormat(target, "de").format(names | {"n": 1})
        except ValueError:
            assert errors(source, target, "icu"), target
            continue
        is_same = (values(ours), "77" in ours) == (values(theirs), "77" in theirs)
        is_whole = values(single) == values(ours) and (
            "plural" not in source or re.search(r"plural,\s*one\s*\{", target)
        )
        if not is_same:
            assert errors(source, target, "icu"), target
        elif (
            is_whole
            and not re.search(r"\{\s*[^\s{}]+\s*\}|\{\w+,|#", theirs + single)
            and target.count("{") <= source.count("{")
        ):
            assert not errors(source, target, "icu"), target
        outcomes[is_same] += 1
    assert min(outcomes.values()) > TRIES / 10


@exclusive
def test_against_java():
    message_format, given = java("java.text.MessageFormat"), [java("java.lang.Integer")(770 + n) for n in range(6)]

    def printed(text):
        try:
            own = message_format(text)
            shown = set(re.findall(r"77\d", message_format.format(text, *given)))
        except Exception as error:
            assert "IllegalArgumentException" in str(error)
            return None
        return shown, len(own.getFormatsByArgumentIndex())

    extra = held(cases("{{{index}}}", "{ } ' '' , {7} {x} ,number ,foo '{ '}' ’".split()), "java", printed)
    for _, found, _, target in extra:  # Java accepts these, and loses an apostrophe or the end of the message
        assert re.match(r"a lone apostrophe|.*drops the rest", found[0]), (target, found)
        assert len(message_format.format(target, *["{0}"] * 6)) < len(target)


@exclusive
@pytest.mark.parametrize(
    "pattern",
    """{0,choice,0#none|1#one|1<{0,number,integer}} {0,choice,1#a|0#b} {0,choice,a#b} {0,choice,0#a|1#{x}} {0,choice,0#a<b}
    {0,choice,0#l''''{0}} {0,number,#.#.#} {0,number,#,##0.00} {0,number,0#} {0,number,currency} {0,date,courte}
    {0,date,d.M.yyyy} {0,time,HH'h'mm} {0,Date,SHORT} {0,} {+0} {-1} {0.0} {} {0,nombre} '{'0} {0""".split(),
)
def test_java_refuses_the_same_styles(pattern):
    try:
        java("java.text.MessageFormat")(pattern)
        if "choice" in pattern:
            java("java.text.MessageFormat").format(pattern, java("java.lang.Integer")(1))
        is_refused = False
    except Exception as error:
        is_refused = "IllegalArgumentException" in str(error)
    assert any("throws IllegalArgument" in one for one in errors("{0}", pattern, "java-format")) == is_refused
