"""Pairs from translators' files (TMX, XLIFF, PO): T1 is the source and T2 its translation."""

import io
from collections.abc import Iterator
from typing import IO, Any

from ...errors import InputError, LanguageError, UnavailableError
from ...files.text import xml_elements
from ...language.codes import language_code, language_pair
from ...language.detect import detect_language
from ..pairs import Pair

TRANSLATION_SUFFIXES = (".tmx", ".xlf", ".xliff", ".po")
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_CODES = ("{*}bpt", "{*}ept", "{*}ph", "{*}it", "{*}ut")  # inline elements that hold markup, not text
Entries = Iterator[tuple[Pair, str | None]]


def _text(node: Any) -> str:
    if node is None:
        return ""
    for code in list(node.iter(*_CODES)):
        code.clear(keep_tail=True)
        code.text = " "
    return " ".join("".join(node.itertext()).split())


def _pair(source: str, target: str, name: object, origin: str, **columns: str) -> Pair:
    fault = None if target.strip() else "the entry is not translated. Translate it, or leave it out."
    return Pair(source, target, str(name), origin=origin, columns=columns, fault=fault)


def _supported(name: str) -> str:
    try:
        return language_code(name)
    except LanguageError:
        return name


def _segments(unit: Any) -> dict[str, list[Any]]:
    found: dict[str, list[Any]] = {}
    for variant in unit.iter("{*}tuv"):
        found.setdefault(_supported(variant.get(_XML_LANG) or variant.get("lang", "")), []).append(
            variant.find("{*}seg")
        )
    return found


def _tmx(store: Any, name: str, langs: str | None) -> Entries:
    """A unit may hold many languages in any order; `langs`, or else the header, chooses two.

    One language named twice means a unit's first two variants in it, such as en-US and en-GB.
    """
    units = [unit.xmlelement for unit in store.units]
    variants = list(map(_segments, units))
    if not langs and variants:
        header = store.document.find("{*}header")
        source = _supported("" if header is None else header.get("srclang", ""))
        present = sorted(dict.fromkeys(lang for found in variants for lang in found), key=lambda lang: lang != source)
        if len(present) not in (1, 2):
            raise InputError(f"{name} holds the languages {', '.join(present)}. Choose two with --langs.")
        langs = f"{present[0]}-{present[-1]}"
    for number, (unit, found) in enumerate(zip(units, variants), start=1):
        remaining = {lang: iter(segments) for lang, segments in found.items()}
        source, target = (_text(next(remaining.get(lang, iter(())), None)) for lang in language_pair(langs or ""))
        yield _pair(source, target, unit.get("tuid", number), f"{name}, line {unit.sourceline}"), langs


def _xliff(store: Any, name: str) -> Entries:
    for unit in store.units:
        element = unit.xmlelement
        facts = {key: value for node in (*element.iterancestors(), element) for key, value in node.attrib.items()}
        langs = [
            facts.get(old) or facts.get(new, "")
            for old, new in (("source-language", "srcLang"), ("target-language", "trgLang"))
        ]
        if facts.get("translate") != "no":
            source, target = (_text(element.find(f"{{*}}{side}")) for side in ("source", "target"))
            pair = _pair(source, target, unit.getid().rpartition("\x04")[2], f"{name}, line {element.sourceline}")
            yield pair, "-".join(map(_supported, langs)) if all(langs) else None


def _po(store: Any, name: str, langs: str | None) -> Entries:
    units = [unit for unit in store.units if unit.istranslatable()]
    header = store.parseheader()
    if not langs and header.get("Language"):
        target = language_code(header["Language"])
        source = header.get("X-Source-Language") or ("en" if target != "en" else "")  # gettext's convention
        langs = f"{language_code(source) if source else detect_language(' '.join(u.source for u in units))}-{target}"
    for number, unit in enumerate(units, start=1):
        sources, targets = (getattr(text, "strings", [text]) for text in (unit.source, unit.target))
        for form, target in enumerate(targets or [""]):
            source, entry = sources[min(form, len(sources) - 1)], f"{number}[{form}]" if form else number
            origin = (
                f"{name}, line {unit.line_number}" if getattr(unit, "line_number", None) else f"{name}, entry {entry}"
            )
            notes = {"context": unit.getcontext(), "locations": " ".join(unit.getlocations())}
            yield _pair(str(source), str(target), entry, origin, **notes), langs


def read_translations(file: IO[bytes], name: str, suffix: str, langs: str | None) -> Entries:
    """Each entry as a pair, with the languages that the file declares."""
    try:
        from translate.storage import pypo, tmx, xliff, xliff2
    except ImportError as error:
        raise UnavailableError(
            f"Reading {name} needs translate-toolkit. Install clte with its `translate` extra."
        ) from error
    content = file.read()
    if suffix != ".po":  # a first pass refuses broken XML and entities, with their line
        for _ in xml_elements(io.BytesIO(content), name, "tu", "trans-unit", "unit"):
            pass
    try:
        if suffix == ".po":
            return _po(pypo.pofile.parsestring(content), name, langs)
        if suffix == ".tmx":
            return _tmx(tmx.tmxfile.parsestring(content), name, langs)
        newer = b"urn:oasis:names:tc:xliff:document:2." in content[:2000]
        return _xliff((xliff2.Xliff2File if newer else xliff.xlifffile).parsestring(content), name)
    except (ValueError, AssertionError, LookupError) as error:
        raise InputError(f"{name} is not a valid {suffix[1:].upper()} file ({error}). Export it again.") from error
