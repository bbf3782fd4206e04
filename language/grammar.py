"""What no library tells of a language. Every field is optional: a language without a row gets by on its pack."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Grammar:
    """Words are case-folded."""

    negations: frozenset[str] = frozenset()
    negative_forms: str | None = None
    """A pattern that is found in a word with a negation inside it."""
    doubtful_forms: str | None = None
    """The same, for an ending that also has another meaning."""
    negative_prefixes: tuple[str, ...] = ()
    """What negates the verb that it is written on to."""
    not_denying: frozenset[str] = frozenset()
    """Words that stand so often beside a negation that a pack takes them for one: "also", "ever", "well"."""
    questions: frozenset[str] = frozenset()
    """Question words, which say nothing about the document that a query seeks."""
    articles: frozenset[str] = frozenset()
    """Words for "one" that are mostly articles or pronouns."""
    titles: frozenset[str] = frozenset()
    """Abbreviations that never end a sentence."""
    abbreviations: frozenset[str] = frozenset()
    """Those that may. None is a word too, as "no" is."""
    elisions: frozenset[str] = frozenset()
    clitics: frozenset[str] = frozenset()
    """Endings that are split off at an apostrophe."""
    letters: tuple[str, str] = ("", "")
    """Letters that are written for others, and those others."""
    compound_links: tuple[str, ...] = ()
    """Letters that may join the parts of a closed compound."""
    particles: frozenset[str] = frozenset()
    """Prefixes of separable verbs."""
    capitalises_nouns: bool = False
    common_capitals: frozenset[str] = frozenset()
    """Words besides the months that take a capital and are not names."""
    either_mark: bool = False
    """Whether the decimal mark differs by country, so that 1,500 has two readings."""
    labels_follow: bool = False
    """Whether a noun may stand after the name that it labels, where English has "the file X"."""
    part_of: str | None = None
    """A pattern of all that stands between a part and its whole, as in "3 of 10"."""
    among: str | None = None
    """The same, where the whole comes first."""
    totals: tuple[str, ...] = ()
    """Words that stand before a whole, wherever that is."""
    namespaces: frozenset[str] = frozenset()
    """Wikipedia's names for files and categories, for dumps without `<siteinfo>`."""
    date_format: str | None = None
    """How Wikipedia writes a date, if not as CLDR does."""
    century_format: str = "{}"


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


GRAMMARS = {
    "en": Grammar(
        negations=_set("not n't no never none nobody nothing neither nor without cannot nowhere"),
        questions=_set("what which who whom whose when where why how many much"),
        articles=_set("one"),
        titles=_set("mr mrs ms dr prof vs"),
        abbreviations=_set("inc co corp gen gov sen rep col approx"),
        clitics=_set("s re ve ll d m"),
        common_capitals=_set("i monday tuesday wednesday thursday friday saturday sunday"),
        part_of=r"(?:\w+ )?(?:out )?of",
        namespaces=_set("file image media category"),
        date_format="{day} {month} {year}",
        century_format="{} century",
    ),
    "es": Grammar(
        negations=_set("no nunca jamás nadie nada ningún ninguno ninguna ni sin tampoco"),
        questions=_set("qué cuál cuáles quién quiénes cuándo dónde cómo cuánto cuánta cuántos cuántas"),
        articles=_set("un una uno unos unas"),
        titles=_set("sr sra srta dr dra prof ee sta"),
        abbreviations=_set("ud uds uu av aprox"),
        either_mark=True,
        namespaces=_set("archivo imagen medio categoría"),
        century_format="siglo {}",
    ),
    "it": Grammar(
        negations=_set("non mai nessuno nessuna nessun niente nulla né senza neanche nemmeno"),
        questions=_set("chi cosa quale quali qual quando dove come perché quanto quanta quanti quante"),
        articles=_set("un una uno un'"),
        titles=_set("sig dott prof ing avv on cfr"),
        abbreviations=_set("ca es"),
        elisions=_set(
            "l d c m s t v n un all dall dell nell sull coll quell quest nessun tutt sant anch com dov cos "
            "senz mezz quant vent trent"
        ),
        namespaces=_set("immagine categoria"),
        century_format="{} secolo",
    ),
    "fr": Grammar(
        negations=_set("ne n' pas jamais aucun aucune rien ni sans non nul"),
        questions=_set("qui quoi quel quelle quels quelles quand où comment pourquoi combien"),
        articles=_set("un une"),
        titles=_set("mme mlle dr pr ste"),
        abbreviations=_set("av apr env ex al"),
        elisions=_set("l d c j m n s t qu jusqu lorsqu puisqu quoiqu"),
        namespaces=_set("fichier média catégorie"),
        century_format="{}e siècle",
    ),
    "de": Grammar(
        negations=_set("nicht nie niemals kein keine keinen keinem keiner keines niemand nichts weder ohne"),
        questions=_set(
            "was wer wen wem wessen wann wo wie warum welche welcher welches welchem welchen viele viel "
            "wofür womit wodurch worauf woraus worin wovon woher wohin wozu"
        ),
        articles=_set("ein eine einen einem einer eines"),
        titles=_set("dr prof bzw ca vgl evtl ggf inkl bspw"),
        abbreviations=_set("sog mio abs"),
        clitics=_set("s"),
        compound_links=("", "s", "es", "n", "en", "e", "er"),
        particles=_set(
            "ab an auf aus bei dar ein fest fort her heraus hervor hin hinzu los mit nach nieder statt teil um "
            "vor voran weg weiter zu zurück zusammen durch frei bereit bekannt"
        ),
        capitalises_nouns=True,
        namespaces=_set("datei bild medium kategorie"),
        century_format="{}. Jahrhundert",
    ),
    "ar": Grammar(negative_forms=r"^[وف]?(?:لا|لم|لن|ليس|ليست|لست|ليسوا|عدم|ألا)$"),
    "az": Grammar(letters=("I", "ı")),
    "bn": Grammar(
        labels_follow=True, among=r"\S* ?(?:এর )?মধ্যে", negative_forms=r"^(?:না|নেই|নয়|নয়|নন|নই)$|..[েি]নি$|েননি$"
    ),
    "ca": Grammar(elisions=_set("l d m n s t")),
    "cs": Grammar(not_denying=_set("no"), negative_forms=r"^není$|^nelze$", negative_prefixes=("ne",)),
    "fa": Grammar(letters=("يك", "یک"), negative_forms=r"^نمی|^نیست", negative_prefixes=("ن",)),
    "fi": Grammar(not_denying=_set("ne no"), negative_forms=r"^(?:en|et|ei|emme|ette|eivät|älä|älkää|ettei|eikä)$"),
    "he": Grammar(negative_forms=r"^[וש]?(?:לא|אל|אין|אינ(?:ו|ה|ם|ן|י|נו|ני|ך))$"),
    "hi": Grammar(labels_follow=True, among=r"(?:\S+ )?में से", not_denying=_set("कोई कभी")),
    "hr": Grammar(
        negative_forms=r"^(?:ni(?:je|sam|si|smo|ste|su)|neć(?:u|e|eš|emo|ete)|nem(?:a|am|aš|amo|aju|oj|ojte))$"
    ),
    "hu": Grammar(labels_follow=True, among=r"(?:\w+ )?közül"),
    "id": Grammar(not_denying=_set("pernah"), negative_forms=r"^(?:tidak|tak|bukan|belum|jangan)(?:lah)?$"),
    "ja": Grammar(
        labels_follow=True,
        among=r"\w{0,6} ?(?:中の?|のうちの?|の内)、?",
        totals=("全", "合計"),
        not_denying=_set("も ー"),
        negative_forms=r"(?<![少危])な(?:い|かっ|く)|^なかっ?$|^ませ|ません|^ず$|無[いく]",
    ),
    "ko": Grammar(
        labels_follow=True,
        among=r"\w{0,4} ?중(?:의|에서?)?",
        totals=("총", "전체"),
        negative_forms=r"않|없|^못|^안$|^아[니닌닙]|^마[세십]|^마$|^말[아고]",
    ),
    "lt": Grammar(negative_forms=r"^nėra$", negative_prefixes=("ne",)),
    "lv": Grammar(negative_forms=r"^nav$", negative_prefixes=("ne",)),
    "ms": Grammar(negative_forms=r"^(?:tidak|tak|bukan|belum|jangan|tiada)(?:lah)?$"),
    "pl": Grammar(not_denying=_set("no")),
    "ro": Grammar(letters=("şţŞŢ", "șțȘȚ")),
    "ru": Grammar(titles=_set("ул им проф"), letters=("ёЁ", "еЕ")),
    "sk": Grammar(not_denying=_set("no"), negative_prefixes=("ne",)),
    "sl": Grammar(negative_forms=r"^ni(?:sem|si|smo|ste|so|sta|ma|mam|majo)?$"),
    "ta": Grammar(labels_follow=True, negative_forms=r"ில்லை|இல்லை|அல்ல|ாது$|மாட்ட|வேண்டாம்|ாதீர்"),
    "tr": Grammar(
        labels_follow=True,
        among=r"(?:\w+ )?(?:içinden|üzerinden|arasından)",
        totals=("Toplam", "toplam"),
        not_denying=_set("kimse"),
        letters=("I", "ı"),
        doubtful_forms=r"..m[ae](?:d[ae]n)?$",  # "do not", "without"; and the noun of a verb
        negative_forms=r"^değil|^yok|..m(?:[ıiuü]yor|[ae](?:z|d[ıi]|m[ıi]ş|y[ae]c[ae][kğ]|y[ıi]n|m[ae]l[ıi]|m[ae]kt[ae]))",
    ),
    "ur": Grammar(labels_follow=True, among=r"(?:\S+ )?میں سے", not_denying=_set("کوئی کبھی"), letters=("يك", "یک")),
    "zh": Grammar(
        labels_follow=True,
        among=r"\w{0,3} ?(?<![选選])中(?:的?第|的)?",
        totals=("共", "共有", "总计", "總計"),
        negative_forms=r"^(?:不(?![同少久仅但过断管论错幸安良])|没|勿|未(?!来)|无法|别$|并非)|[不勿]$",
    ),
}
_NO_ROW = Grammar()


def grammar(lang: str) -> Grammar:
    """A language's row, or an empty one."""
    return GRAMMARS.get(lang, _NO_ROW)
