"""What inline templates show in running text: dates, numbers, units, centuries and foreign words.

Any other template is a box, a note or a citation, and is left out.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from ...language.grammar import grammar
from ...language.locales import locale


class Call(NamedTuple):
    """One use of a template."""

    name: str
    args: list[str]
    named: dict[str, str]
    language: str

    def arg(self, position: int) -> str:
        return self.args[position] if position < len(self.args) else ""


Render = Callable[[Call], str]
_NUMBER = re.compile(r"[-+−]?\d[\d.,/+ ]*")
_ROMAN = re.compile(r"[IVXL]+|\d+")
_UNITS = {"C": "°C", "F": "°F", "km2": "km²", "m2": "m²", "m3": "m³", "km3": "km³", "sqmi": "sq mi", "sqft": "sq ft"}
SUPERSCRIPT = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")


def _shown(pattern: str) -> Render:
    return lambda call: pattern.format(call.arg(0), call.arg(1)) if call.args or "{" not in pattern else ""


def _last(call: Call) -> str:
    return call.named.get("text") or call.named.get("texte") or (call.args[-1] if call.args else "")


def _joined(separator: str) -> Render:
    return lambda call: separator.join(filter(None, call.args))


def _number(text: str, language: str) -> str:
    """Templates take numbers with a decimal point and show them with the language's mark."""
    return text.replace(".", locale(language).decimal_mark) if re.fullmatch(r"[-+−]?\d+\.\d+", text) else text


def _power(exponent: str) -> str:
    return "×10" + exponent.translate(SUPERSCRIPT) if exponent else ""


def _quantity(call: Call) -> str:
    text = _number(call.arg(0), call.language) + _power(call.named.get("e", ""))
    for part in (*call.args[1:], call.named.get("u", ""), call.named.get("ul", "")):
        if part not in ("", "-"):
            text += part.translate(SUPERSCRIPT) if re.fullmatch(r"-?\d", part) and text[-1:].isalpha() else f" {part}"
    return text


def _convert(call: Call) -> str:
    """The measure as written, without its conversion: 66 to 883 km², 6 ft 2 in."""
    parts = []
    for position in range(0, len(call.args), 2):
        value, unit = call.arg(position), call.arg(position + 1).removesuffix("(-)")
        if not _NUMBER.fullmatch(value) or not unit:
            break
        parts += [_number(value, call.language), _UNITS.get(unit, unit)]
    return " ".join(parts) or call.arg(0)


def _date(day: str, month: str, year: str, language: str) -> str:
    if re.fullmatch(r"0?[1-9]|1[0-2]", month):
        month = locale(language).month_names[int(month) - 1]
    if day and month and year:
        return (grammar(language).date_format or locale(language).date_format).format(
            day=day.lstrip("0"), month=month, year=year
        )
    return " ".join(filter(None, (day, month, year)))


def _day_first(call: Call) -> str:
    parts = call.args if len(call.args) != 1 else re.split(r"[ /]", call.arg(0))
    if iso := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)", call.arg(0)):
        parts = list(iso.groups()[::-1])
    elif len(call.args) == 1 and not (len(parts) == 3 and all(map(str.isdigit, parts))):
        return call.arg(0)
    day, month, year = [*parts, "", "", ""][:3]
    return _date(day, month, year, call.language)


def _year_first(call: Call) -> str:
    return _date(call.arg(2), call.arg(1), call.arg(0), call.language)


def _as_of(call: Call) -> str:
    lead = "" if call.named.get("bare") else "as of " if call.named.get("lc") else "As of "
    return call.named.get("alt") or lead + _year_first(call)


def _century(call: Call) -> str:
    numerals = [arg for arg in call.args if _ROMAN.fullmatch(arg.upper())][:2]
    return " – ".join(grammar(call.language).century_format.format(numeral.upper()) for numeral in numerals)


def _fraction(call: Call) -> str:
    *whole, top, bottom = ["1", *call.args] if len(call.args) == 1 else call.args or ["", ""]
    return " ".join(["", *whole, f"{top}/{bottom}"]) if bottom else ""


def _page_title(call: Call) -> str:
    title = call.named.get("texte") or call.named.get("lt") or call.named.get("fr") or call.arg(0)
    return title.partition(" (")[0]


def _biography(call: Call) -> str:
    """The opening sentence of an Italian biography, which this template writes."""

    def fields(*names: str, separator: str = " ") -> str:
        return separator.join(filter(None, (call.named.get(name.lower()) for name in names)))

    def event(kind: str) -> str:
        return ", ".join(filter(None, (fields(f"Luogo{kind}"), fields(f"GiornoMese{kind}", f"Anno{kind}"))))

    life = " – ".join(filter(None, (event("Nascita"), event("Morte"))))
    work = fields("Attività", "Attività2", "Attività3", separator=", ") + " " + fields("Nazionalità")
    rest = fields("FineIncipit") or f"è {work} {fields('PostNazionalità')}"
    return f"{fields('Nome', 'Cognome', 'PostCognome')} ({life}) {rest}."


def _names(table: dict[str, Render]) -> dict[str, Render]:
    return {name: render for names, render in table.items() for name in names.split(",")}


_FIRST = _shown("{0}")
_EVERYWHERE = _names(
    {
        "nowrap,nobr,small,smaller,big,em,strong,abbr,tooltip,sc,smallcaps,unicode,polytonic,nihongo,var,mvar,"
        "math,sic,nobold,noitalic,keypress,sub,vanchor": _FIRST,
        "lang,transl,transliteration,script": lambda call: _last(call) if call.args[1:] or call.named else "",
        "formatnum": lambda call: _number(call.arg(0), call.language),
        "convert,cvt,convertir,conversión,converti": _convert,
        "val": _quantity,
        "frac,sfrac,fraction,fracción,frazione,bruch": _fraction,
        "chem,chem2,fchim": _joined(""),
        "e": lambda call: _power(call.arg(0)),
        "sup": lambda call: call.arg(0).translate(SUPERSCRIPT),
        "ndash,en dash": _shown("–"),
        "snd,spnd,spaced ndash,mdash,em dash": _shown(" – "),
        "','s": lambda call: call.name.replace("'", "&#39;"),
        "=": _shown("&#61;"),
    }
)
_LOCAL = {
    "en": _names(
        {
            "birth date,death date,birth date and age,death date and age,start date,end date,dts": _year_first,
            "date": _FIRST,
            "as of": _as_of,
            "circa,c.": lambda call: f"c. {call.arg(0)}",
            "angbr,vr,quote,blockquote,cquote,stnlnk,flag,railgauge": _FIRST,
            "ill,interlanguage link": _page_title,
            "us$,usd": _shown("US${0}"),
            "uss,hms,ss,rms": lambda call: f"{call.name.upper()} {call.arg(0)}",
        }
    ),
    "es": _names(
        {
            "fecha,fecha de inicio,fecha de nacimiento,fecha de muerte": _day_first,
            "siglo": _century,
            "unidad,esd": _quantity,
            "versalita,versalitas,cita,cita requerida,añadir referencias en línea": _FIRST,
            "ac": lambda call: f"{call.arg(0)} a. C.",
            "dc": lambda call: f"{call.arg(0)} d. C.",
        }
    ),
    "it": _names(
        {
            "data": _day_first,
            "secolo": _century,
            "m": lambda call: _quantity(call._replace(args=[call.arg(0), "".join(call.args[1:]).strip("-")])),
            "exp": lambda call: call.arg(0) + _power(call.arg(1)),
            "m s.l.m.": _shown("m s.l.m."),
            "ta,tutto attaccato,maiuscoletto,chiarire,citazione necessaria,senza fonte,cn,citazione": _FIRST,
            "bio": _biography,
        }
    ),
    "fr": _names(
        {
            "date,date-,date de naissance,date de décès,date sport": _day_first,
            "s,s-,s2,s2-,sp,sp-,sap,siècle": _century,
            "-s,-s-": lambda call: f"{_century(call)} av. J.-C.",
            "s mini,s mini-": _shown("{0}e"),
            "unité,unité/2,nombre,nb,tmp,température": _quantity,
            "euro,euros": lambda call: f"{_quantity(call)} €",
            "heure,heures": lambda call: f"{call.arg(0)} h {call.arg(1)}",
            "langue": _last,
            "citation,citation bloc": _shown("« {0} »"),
            "incise": _shown("— {0} —"),
            "anglais,latin,allemand,italien,espagnol,japonais,référence nécessaire,refnec,référence souhaitée,"
            "précision nécessaire,quand,pc,petites capitales,exp,abréviation,abréviation discrète": _FIRST,
            "lien,souverain,souverain2,souverain3,souverain-,noble,noble-": _page_title,
            "n°,numéro": lambda call: f"n° {call.arg(0)}",
            "av jc,avjc": _shown("av. J.-C."),
            "ap jc,apjc": _shown("apr. J.-C."),
            "e,er,re,cie,mme,mlle": lambda call: call.name,
        }
    ),
    "de": _names(
        {
            "datum,formatdate": _day_first,
            'graphem,phonem,phon,lexem,polytonisch,kapitälchen,zitat,",elsalt,elsalt2,elsneu': _FIRST,
            "formatzahl,zahl,einheit,maß": _quantity,
            "höhe": lambda call: f"{_number(call.arg(0), call.language)} m",
            "§,§§,art.": lambda call: f"{call.name} {call.arg(0)}",
        }
    ),
}
_FAMILIES: tuple[tuple[re.Pattern[str], Render], ...] = (
    (re.compile(r"(?i:lang-[a-z-]+)|[A-Za-z][a-z]{1,2}S"), _FIRST),  # lang-la; the German enS and grcS
    (re.compile(r"(?:\d+|[IVXL]+)(?:er|re|e)(?: siècle)?|[IVXL]{2,}|\w+ I+(?:er)?"), lambda call: call.name),
)


@lru_cache(maxsize=20_000)
def _renderer(name: str, lang: str) -> Render | None:
    key = name.lower().replace("_", " ")
    known = _LOCAL.get(lang, _LOCAL["en"]).get(key) or _EVERYWHERE.get(key)  # other wikis copy the English templates
    return known or next((render for pattern, render in _FAMILIES if pattern.fullmatch(name)), None)


def expand(body: str, lang: str, unlink: Callable[[str], str]) -> str:
    """The text that `{{body}}` shows; empty if it shows no prose. `unlink` rids arguments of links' bars."""
    name, bar, rest = body.partition("|")
    if ":" in name:  # a parser function, such as formatnum:
        name, bar, rest = body.partition(":")
    name = name.strip()[:60]
    render = _renderer(name, lang)
    if render is None:
        return ""
    call = Call(name, [], {}, lang)
    for argument in unlink(rest).split("|") if bar else ():
        key, equals, value = argument.partition("=")
        if equals and not key.strip().isdigit() and "<" not in key:
            call.named[key.strip().lower()] = value.strip()
        else:
            call.args.append((value if key.strip().isdigit() and equals else argument).strip())
    return render(call)
