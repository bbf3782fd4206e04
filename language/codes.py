"""Languages' codes and names. Any language has a code; whether clte knows its words is up to the packs."""

import re
from collections.abc import Collection
from functools import cache, lru_cache

from ..errors import LanguageError

BUILT_IN = tuple(
    "ar bg bn ca cs da de el en es fa fi fr he hi hr hu id is it ja ko lt lv mk ms nb nl pl pt ro ru sk sl sv ta tl tr "
    "uk ur vi zh".split()
)
PIVOT = "en"
_WIKIS = {"nb": "no", "yue": "zh-yue", "nan": "zh-min-nan", "lzh": "zh-classical", "sgs": "bat-smg"}
_WIKIS |= {"vro": "fiu-vro", "rup": "roa-rup"}
"""Wikipedias that are not named by their language's code."""
_SECOND_WIKIS = ("simple", "be-tarask", "be-x-old", "nds-nl", "roa-tara", "map-bms", "cbk-zam")
_ALIASES = {wiki: code for code, wiki in _WIKIS.items()} | {"simple": "en", "fil": "tl", "cmn": "zh"}
_ALIASES |= {"iw": "he", "in": "id"}
BY_WIKI = {_WIKIS.get(code, code): code for code in BUILT_IN}
"""The built-in languages, by the prefix of a link to their Wikipedia."""
_SUBTAG = re.compile(r"[A-Z]{2}|\d{3}|[A-Za-z]{4}")
_LOCALE = re.compile(r"([a-z]{2}|fil)(?:[-_]([a-z]{2}|han[st])|(?:[-_+](?:r?[A-Z]{2}|[A-Z][a-z]{3}|\d{3}))*)")
_REMEDY = "`clte language list` shows the codes."


@cache
def language_name(code: str) -> str:
    """The name in English, or the code where CLDR has none."""
    from babel import Locale

    return Locale("en").languages.get(code, code)


@cache
def _by_name() -> dict[str, str]:
    from anyascii import anyascii
    from babel import Locale

    native = {Locale.parse(code).language_name or code: code for code in BUILT_IN}
    names = {name: code for code, name in Locale("en").languages.items()} | native
    return {form.lower(): code for name, code in names.items() for form in (name, anyascii(name))}


def iso3(code: str) -> str:
    """The three-letter code."""
    import langcodes

    return langcodes.Language.get(code, normalize=False).to_alpha3()


@lru_cache(maxsize=1000)
def language_code(name: str) -> str:
    """The shortest code for `es`, `spa`, `es_ES`, `zh-Hant`, `no` or `Spanish`."""
    whole = name.strip().lower().replace("_", "-")
    base = _ALIASES.get(whole) or re.split("[-.@]", whole)[0]
    if (base := _ALIASES.get(base, base)) in BUILT_IN:
        return base
    import langcodes

    if not re.fullmatch("[a-z]{2,3}", base) or not langcodes.tag_is_valid(base):
        if base not in _by_name():
            raise LanguageError(f"There is no language {name!r}. {_REMEDY}")
        base = _by_name()[base].partition("_")[0]
    elif len(base) == 3:
        base = langcodes.Language.get(base).language or base
    return _ALIASES.get(base, base)


def same_language(name: str, lang: str) -> bool:
    """Whether a name, which may be none of a language, is that of this code."""
    try:
        return language_code(name) == lang
    except LanguageError:
        return False


def language_in_name(name: str, known: Collection[str]) -> str | None:
    """The one that ends the name of a file or folder: app_pt_BR.ts, Strings.de.resx, en-ca.lproj, values-b+es+419."""
    from babel.localedata import exists

    stem = name.rpartition(".")[0] or name
    for found in filter(None, (_LOCALE.fullmatch(stem, start.end()) for start in re.finditer("^|[-_.+]", stem))):
        code = _ALIASES.get(found[1], found[1])
        if not found[2] or exists(f"{found[1]}_{found[2]}"):
            return code if code in known else None
    return None


def wiki_name(name: str) -> str:
    """The name of a language's Wikipedia in its dumps: eswiki, nowiki, zh_min_nanwiki."""
    given = name.strip().lower().replace("_", "-").replace("be-tarask", "be-x-old")
    code = given if given in _SECOND_WIKIS else _WIKIS.get(language_code(name), language_code(name))
    return f"{code.replace('-', '_')}wiki"


def _without_regions(parts: list[str]) -> list[str]:
    """Regions and scripts go: those in capitals or of four letters, then those that make a locale, as in pt-br."""
    from babel.localedata import exists

    kept = parts[:1] + [part for part in parts[1:] if not _SUBTAG.fullmatch(part)]
    for at in range(len(kept) - 1, 0, -1):
        lang, region = kept[at - 1 : at + 1]
        may_be = (lang + region).isalpha() and (region == lang or region not in BUILT_IN)
        if len(kept) > 2 and may_be and exists(f"{lang}_{region}"):
            del kept[at]
    return kept


def language_pair(langs: str) -> tuple[str, str]:
    """The two codes in `es-en`, `spa-eng`, `pt_BR-en_US`, `zh-Hant-en` or `en-en`."""
    parts = re.split(r"[-,:>/ ]+", langs.strip())
    if len(parts) == 1:
        parts = parts[0].split("_")
    if len(parts) > 2:
        parts = _without_regions(parts)
    is_one_locale = (
        len(parts) == 2
        and parts[0].islower()
        and re.fullmatch(r"[A-Z]{2}|Han[st]|Latn|Cyrl", parts[1])
        and parts[1].lower() not in {*BUILT_IN} - {parts[0]}
    )
    if len(parts) != 2 or is_one_locale:
        raise LanguageError(f"{langs!r} is not a language pair. Write the two languages like es-en.")
    return language_code(parts[0]), language_code(parts[1])
