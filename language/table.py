"""Everything that differs by language, in one table."""

import re
from dataclasses import dataclass

from ..errors import LanguageError


@dataclass(frozen=True)
class Language:
    """One language's facts. Words are case-folded unless they are meant for output."""

    code: str
    name: str
    iso3: str
    aliases: frozenset[str]
    months: tuple[str, ...]
    scales: dict[str, float]
    """Words that multiply the number before them."""
    negations: frozenset[str]
    articles: frozenset[str]
    """Words for "one" that are mostly articles or pronouns."""
    abbreviations: frozenset[str]
    """Words whose full stop does not end a sentence."""
    questions: frozenset[str]
    """Question words, which say nothing about the document that a query seeks."""
    namespaces: frozenset[str]
    """Local names of the file and category namespaces, for dumps without `<siteinfo>`."""
    date_format: str
    century_format: str
    decimal_mark: str = ","
    elisions: frozenset[str] = frozenset()
    clitics: frozenset[str] = frozenset()
    """Endings that are split off at an apostrophe."""
    compound_links: tuple[str, ...] = ()
    """Letters that may join the parts of a closed compound; empty where compounds are written open."""
    particles: frozenset[str] = frozenset()
    """Prefixes of separable verbs."""
    capitalises_nouns: bool = False
    dotted_ordinals: bool = False
    month_first: bool = False
    """Whether 01/02/2024 may be in January."""
    either_mark: bool = False
    """Whether the decimal mark differs by country, so that 1,500 has two readings."""
    common_capitals: frozenset[str] = frozenset()
    """Words besides the months that take a capital and are not names."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _scales(**words: str) -> dict[str, float]:
    return {word: 10.0 ** int(power[1:]) for power, names in words.items() for word in names.split()}


_TABLE = (
    Language(
        "en",
        "English",
        "eng",
        aliases=_set("english"),
        months=tuple("January February March April May June July August September October November December".split()),
        scales=_scales(e2="hundred", e3="thousand k", e6="million millions m mn", e9="billion bn", e12="trillion"),
        negations=_set("not n't no never none nobody nothing neither nor without cannot nowhere"),
        articles=_set("one"),
        abbreviations=_set(
            "mr mrs ms dr prof st jr sr vs no inc ltd co corp gen gov sen rep lt col sgt mt fig approx "
            "jan feb aug sept oct nov dec art para"
        ),
        questions=_set("what which who whom whose when where why how many much"),
        namespaces=_set("file image media category"),
        date_format="{day} {month} {year}",
        century_format="{} century",
        decimal_mark=".",
        clitics=_set("s re ve ll d m"),
        month_first=True,
        common_capitals=_set("i monday tuesday wednesday thursday friday saturday sunday"),
    ),
    Language(
        "es",
        "Spanish",
        "spa",
        aliases=_set("spanish español espanol"),
        months=tuple(
            "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre".split()
        ),
        scales=_scales(e3="mil", e6="millón millones", e9="millardo millardos", e12="billón billones"),
        negations=_set("no nunca jamás nadie nada ningún ninguno ninguna ni sin tampoco"),
        articles=_set("un una uno unos unas"),
        abbreviations=_set("sr sra srta dr dra prof ud uds núm pág art ee av sta aprox"),
        questions=_set("qué cuál cuáles quién quiénes cuándo dónde cómo cuánto cuánta cuántos cuántas"),
        namespaces=_set("archivo imagen medio categoría"),
        date_format="{day} de {month} de {year}",
        century_format="siglo {}",
        either_mark=True,
    ),
    Language(
        "it",
        "Italian",
        "ita",
        aliases=_set("italian italiano"),
        months=tuple(
            "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre".split()
        ),
        scales=_scales(e3="mila", e6="milione milioni mln", e9="miliardo miliardi mld mia"),
        negations=_set("non mai nessuno nessuna nessun niente nulla né senza neanche nemmeno"),
        articles=_set("un una uno un'"),
        abbreviations=_set("sig dott prof ing avv on art pag ca cfr es cpv"),
        questions=_set("chi cosa quale quali qual quando dove come perché quanto quanta quanti quante"),
        namespaces=_set("immagine categoria"),
        date_format="{day} {month} {year}",
        century_format="{} secolo",
        elisions=_set(
            "l d c m s t v n un all dall dell nell sull coll quell quest nessun tutt sant anch com dov cos "
            "senz mezz quant vent trent"
        ),
    ),
    Language(
        "fr",
        "French",
        "fra",
        aliases=_set("fre french français francais"),
        months=tuple("janvier février mars avril mai juin juillet août septembre octobre novembre décembre".split()),
        scales=_scales(e3="mille", e6="million millions mio", e9="milliard milliards md mds mrd", e12="billion"),
        negations=_set("ne n' pas jamais aucun aucune rien ni sans non nul"),
        articles=_set("un une"),
        abbreviations=_set("mm mme mlle dr pr st ste av apr art cf env ex al"),
        questions=_set("qui quoi quel quelle quels quelles quand où comment pourquoi combien"),
        namespaces=_set("fichier média catégorie"),
        date_format="{day} {month} {year}",
        century_format="{}e siècle",
        elisions=_set("l d c j m n s t qu jusqu lorsqu puisqu quoiqu"),
    ),
    Language(
        "de",
        "German",
        "deu",
        aliases=_set("ger german deutsch"),
        months=tuple("Januar Februar März April Mai Juni Juli August September Oktober November Dezember".split()),
        scales=_scales(
            e3="tausend tsd", e6="million millionen mio", e9="milliarde milliarden mrd mia", e12="billion billionen"
        ),
        negations=_set("nicht nie niemals kein keine keinen keinem keiner keines niemand nichts weder ohne"),
        articles=_set("ein eine einen einem einer eines"),
        abbreviations=_set("dr prof hr fr nr st bzw ca vgl evtl ggf inkl sog mio mrd abs art bspw chr jh"),
        questions=_set(
            "was wer wen wem wessen wann wo wie warum welche welcher welches welchem welchen viele viel "
            "wofür womit wodurch worauf woraus worin wovon woher wohin wozu"
        ),
        namespaces=_set("datei bild medium kategorie"),
        date_format="{day}. {month} {year}",
        century_format="{}. Jahrhundert",
        clitics=_set("s"),
        compound_links=("", "s", "es", "n", "en", "e", "er"),
        particles=_set(
            "ab an auf aus bei dar ein fest fort her heraus hervor hin hinzu los mit nach nieder statt teil um "
            "vor voran weg weiter zu zurück zusammen durch frei bereit bekannt"
        ),
        capitalises_nouns=True,
        dotted_ordinals=True,
    ),
)

LANGUAGES = {language.code: language for language in _TABLE}
PIVOT = "en"
_CODES = {name: row.code for row in _TABLE for name in (row.code, row.iso3, *row.aliases)}


def language_code(name: str) -> str:
    """The two-letter code for `es`, `spa`, `es_ES`, `es-MX` or `Spanish`."""
    base = re.split(r"[-_.@]", name.strip().lower())[0]
    if base not in _CODES:
        raise LanguageError(f"The language {name!r} is not supported. Use one of {', '.join(LANGUAGES)}.")
    return _CODES[base]


def language_pair(langs: str) -> tuple[str, str]:
    """The two codes in `es-en`, `spa-eng`, `es_ES-en_US` or `es-ES-en-GB`."""
    parts = re.split(r"[-,:>/ ]+", langs.strip())
    if len(parts) == 1:
        parts = parts[0].split("_")
    if len(parts) > 2:
        parts = parts[:1] + [part for part in parts[1:] if not re.fullmatch(r"[A-Z]{2}|\d{3}", part)]
    if len(parts) != 2:
        raise LanguageError(f"{langs!r} is not a language pair. Write the two languages like es-en.")
    first, second = language_code(parts[0]), language_code(parts[1])
    if first == second:
        raise LanguageError(f"{langs!r} names {LANGUAGES[first].name} twice. Give two different languages.")
    return first, second
