"""Slurs. A word space puts one beside the plain word for its target, and no pack may offer it as that."""

from functools import cache

from ...language.words.tokens import fold

_SINGULAR = (
    "nigger nigga niggah nig negro negroid negress darkie darky coon sambo pickaninny kaffir chink chinaman gook jap "
    "paki raghead towelhead wog dago wop spic spick wetback beaner kike yid hymie kraut polack gyp pikey redskin injun "
    "squaw mulatto honky whitey fag faggot dyke homo poof poofter lesbo sodomite tranny shemale retard retarded "
    "spastic mongoloid"
).split()
SLURS = frozenset({*_SINGULAR, *(word + ending for word in _SINGULAR for ending in ("s", "es", "z"))})
"""The English ones, which no pack holds."""
_ELSEWHERE = {
    "ar": "زنجي زنوج الزنوج لوطي مخنث خول",
    "bg": "негър негри чернилка мангал мангали мангасар педераст педерасти чифут чифути",
    "ca": "negrata negret marieta maricó sudaca xarnego",
    "cs": "negr negři cigoš buzerant buzna buzík teplouš židák rákosník",
    "da": "neger negre nigger perker perkere svans bøsserøv spasser",
    "de": "neger negerin nigger kanake kanaken zigeuner zigeunerin schwuchtel schwuchteln tunte transe polacke "
    "schlitzauge itaker kümmeltürke mongo spasti spast",
    "el": "αράπης νέγρος γύφτος γύφτοι πούστης πούστη πούστηδες πουστάρα τραβέλι",
    "es": "negrata negratas negrito negritos sudaca sudacas maricón maricones marica maricas joto bollera tortillera "
    "travelo panchito subnormal mongólico",
    "fa": "کونی کاکاسیاه جهود",
    "fi": "neekeri nekru ryssä ryssät mutakuono hintti hinttari jutku vammanen",
    "fr": "nègre nègres négresse négro bougnoule bicot youpin pédé pédés tapette tarlouze gouine travelo chinetoque "
    "niakoué bamboula boche",
    "he": "כושי כושים כושון ערבוש ערבושים קוקסינל מתרומם",
    "hi": "चिंकी हब्शी कटुआ भंगी चमार",
    "hr": "crnčuga crnjo peder pederi pederčina ciganiti šiptar balija čifut",
    "hu": "néger nigger buzi buzik köcsög bibsi",
    "id": "negro bencong banci maho",
    "is": "negri niggari kynvillingur",
    "it": "negro negri negra negre frocio froci ricchione culattone terrone terroni zingaraccio mongoloide",
    "ja": "黒んぼ クロンボ ニガー 土人 支那人 シナ人 チョン ホモ オカマ おかま 気違い キチガイ 毛唐",
    "ko": "깜둥이 검둥이 짱깨 짱개 쪽바리 조센징 호모 똥꼬충 병신",
    "lt": "negras nigeris pederastas pyderas pydaras",
    "lv": "nēģeris nigeris pediņš pederasts",
    "mk": "црнчуга педер педери шиптар шиптари",
    "ms": "keling negro pondan bapok",
    "nb": "neger negre nigger pakkis svarting soper",
    "nl": "neger negers negerin nikker flikker flikkers spleetoog mongool",
    "pl": "czarnuch czarnuchy murzyn ciapaty ciota pedzio żydek żydzić parch kacap",
    "pt": "viado viados bicha boiola paneleiro sapatão traveco mongoloide",
    "ro": "cioroi negrotei jidan jidani poponar bulangiu bozgor",
    "ru": "негр негры ниггер черномазый черножопый чурка чурки хач жид жиды жидовский хохол хохлы пидор пидоры "
    "пидорас педик гомик узкоглазый москаль кацап",
    "sk": "neger negri cigoš buzerant buzna teploš židák",
    "sl": "zamorec črnuh čefur čefurji peder pedri",
    "sv": "neger negrer nigger svartskalle blatte zigenare bögjävel fjolla",
    "tl": "negro negra intsik",
    "tr": "zenci ibne ibneler nonoş çıfıt",
    "uk": "негр ніггер чорномазий жид жиди жидівський москаль москалі кацап кацапи хохол хохли підор підар педик",
    "vi": "pê-đê bê-đê",
    "zh": "黑鬼 尼哥 支那 支那人 小日本 鬼子 阿三 人妖 死基佬 基佬 高丽棒子",
}
"""The packs hold these, so that a text with one is understood, but never translate into them. It is not complete."""


@cache
def slurs(lang: str) -> frozenset[str]:
    """As a pack's keys."""
    return SLURS if lang == "en" else frozenset(fold(word, lang) for word in _ELSEWHERE.get(lang, "").split())
