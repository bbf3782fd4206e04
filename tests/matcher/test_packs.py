import json
import random
import zlib

import numpy as np
import pytest
from conftest import SENTENCES, python, some_slow, with_model, write_documents

import clte
from clte.files.storage import locked
from clte.language.codes import BUILT_IN
from clte.matcher.packs import building
from clte.matcher.packs.encoder import Encoder
from clte.matcher.packs.slurs import SLURS
from clte.matcher.packs.space import shared_space, unit
from clte.matcher.packs.store import shipped_pack

ARMENIAN = [
    "Երեխաները այգում նոր գիրք են կարդում։",
    "Գնացքը առավոտյան մեկնում է Փարիզ։",
    "Բժիշկը հիվանդանոցում ջուր է խմում։",
    "Ուսուցիչը դպրոցում երգ է երգում։",
    "Շունը և կատուն քնում են մեծ տանը։",
    "Գետը հոսում է լեռներից դեպի ծով։",
]


@pytest.fixture(scope="module")
def encoder():
    return with_model(Encoder)


@pytest.mark.parametrize("lang", BUILT_IN)
def test_a_built_in_pack(lang):
    pack = shipped_pack(lang)
    assert len(pack.rows) == len(pack.keys) > 18_000 and 0.25 < pack.length_ratio < 1.5
    if lang != "en":
        water = max(options := pack.from_english.get("water"), key=options.get)
        assert pack.meaning(water) @ shipped_pack("en").meaning("water") > 0.6
        assert not any(map(pack.from_english.get, SLURS))


@pytest.mark.parametrize(
    ("lang", "word", "english"),
    [("es", "araña", "spider"), ("ru", "левый", "left"), ("de", "heißen", "be called"), ("tr", "karınca", "ant")],
)
def test_a_common_word_that_the_encoder_mistakes_has_its_translation_first(lang, word, english):
    assert clte.Lexicon(f"{lang}-en").lookup(word)[0].text == english


@pytest.mark.parametrize("lang", some_slow([lang for lang in BUILT_IN if lang != "en"], {"de", "zh"}))
def test_a_built_in_pack_has_its_glosses(lang):
    from glossing import glosses

    pack, written = shipped_pack(lang), glosses(lang)
    assert len(written) > 1000 and all(own[0] in pack.to_english.get(key) for key, own in written.items())


def test_a_pack_is_loaded_only_when_it_is_used():
    code = """
import sys, clte
opened = set()
sys.addaudithook(lambda event, given: opened.add(str(given[0])) if event == "open" else None)
clte.compare(*sys.argv[1:], system="lexical")
print(sorted(name[-6:-4] for name in opened if name[-11:-6] == "pack."))
"""
    assert python(code, SENTENCES["ja"][0], SENTENCES["en"][0]) == "['en', 'ja']\n"


def test_the_list(run):
    rows = {row["code"]: row for row in json.loads(run("language", "list", "--json").stdout)}
    assert tuple(rows) == BUILT_IN and all(rows[lang]["auc_other"] > 0.95 for lang in rows if lang != "en")
    assert (rows["ta"]["lemmas"], rows["de"]["tagger"], rows["ja"]["name"]) == ("stems", True, "Japanese")
    assert "Japanese" in run("language", "list").stdout


@pytest.mark.slow
@pytest.mark.graph
def test_the_encoder_agrees_with_transformers(encoder):
    import torch

    from clte.matcher.packs.encoder import MODEL, REVISION
    from clte.runtime.hub import load_pretrained, model_folder

    tokenizer, model = load_pretrained("AutoModel", model_folder(MODEL, REVISION, ""), "")
    words = ["ջուր", "water", "Donaudampfschiff", "北京"]
    with torch.inference_mode():
        exact = (
            model(**tokenizer(words, padding=True, return_tensors="pt").to(model.device)).pooler_output.cpu().numpy()
        )
    assert (unit(exact) * unit(encoder.encode(words).astype(np.float32))).sum(axis=1).min() > 0.98
    assert encoder.usual_case("salzburg") == "Salzburg" and encoder.usual_case("water") == "water"


@pytest.mark.slow
def test_a_language_from_its_index(encoder, run, tmp_path):
    home, texts = ("--home", tmp_path), (ARMENIAN[0], SENTENCES["en"][0])
    run("index", "build", "hy", write_documents(tmp_path / "in.jsonl", ARMENIAN), *home)
    assert "clte language build hy" in run("compare", *texts, "--system", "lexical", *home, status=2).stderr
    assert "so the pack will miss many" in run("language", "build", "hy", *home).stderr
    verdict = json.loads(run("compare", *texts, "--system", "lexical", "--json", *home).stdout)
    assert (verdict["langs"], verdict["label"]) == ("hy-en", "bidirectional")
    assert clte.compare(ARMENIAN[1], SENTENCES["ru"][0], "hy-ru", "lexical", home=tmp_path).label == "no_entailment"
    assert clte.Searcher("hy", "de-hy", tmp_path).search("Hund und Katze").hits[0].id == "d4"
    assert "from index hy" in run("language", "list", *home).stdout
    run("language", "remove", "hy", *home)
    with pytest.raises(clte.LanguageError, match="until it has a pack"):
        clte.Comparer("hy-en", "lexical", home=tmp_path)


class NoiseEncoder:
    """Vectors that mean nothing, so that a pack knows only what its index tells it."""

    def __init__(self):
        self.heard, self.fails_after = [], None

    def encode(self, texts):
        if self.fails_after is not None and len(self.heard) >= self.fails_after:
            raise KeyboardInterrupt
        self.heard += texts
        return np.array([np.random.default_rng(zlib.crc32(t.encode())).normal(size=768) for t in texts], np.float16)


@pytest.fixture
def noise(monkeypatch):
    fake = NoiseEncoder()
    monkeypatch.setattr(building, "Encoder", lambda: fake)
    return fake


def build_spanish(home):
    rng = random.Random(0)
    words = ["".join(rng.choices("bcdfglm", k=3)) + "axo" for _ in range(30)]
    page = "<page><title>{}</title><ns>0</ns><revision><text>{}</text></revision></page>"
    pages = [page.format(f"P{n}", f"El {' '.join(rng.choices(words, k=9))} de Zumbalia.") for n in range(40)]
    pages.append(page.format("Zarandajo", "Un zarandajo es una cosa. [[en:Umbrella]]"))
    (home / "dump").write_text(f"<mediawiki>{''.join(pages)}</mediawiki>")
    clte.build_index("es", [home / "dump"], name="mine", home=home)


def test_a_built_in_language_learns_an_indexs_words_names_and_titles(noise, tmp_path):
    build_spanish(tmp_path)
    assert not clte.Lexicon("es-en", tmp_path).lookup("zarandajo")
    built = clte.build_language("es", "mine", home=tmp_path)
    pack = clte.Matcher("es-en", tmp_path).readers[0].pack
    assert built["words"] == len(shipped_pack("es").keys) + built["new_words"] and "cosa" not in noise.heard
    assert pack.to_english.get("perro") == shipped_pack("es").to_english.get("perro")
    assert clte.Lexicon("es-en", tmp_path).lookup("zarandajo")[0].text == "umbrella"
    assert pack.meaning("zarandajo") @ shipped_pack("en").meaning("umbrella") > 0.5
    assert pack.tag("zumbalia") == "PROPN" and pack.zipf("zumbalia") > pack.zipf("zarandajo")
    assert clte.compare("perro", "dog", "es-en", "lexical", home=tmp_path).weights["es"] == "pack"
    clte.remove_language("es", tmp_path)
    assert clte.Matcher("es-en", tmp_path).readers[0].pack.keys == shipped_pack("es").keys


def test_a_stopped_build_resumes_and_harms_nothing(noise, tmp_path, monkeypatch):
    build_spanish(tmp_path)
    monkeypatch.setattr(building, "_STEP", 10)
    clte.build_language("es", "mine", home=tmp_path)
    before, every = (tmp_path / "packs/es.npz").read_bytes(), noise.heard
    noise.heard, noise.fails_after = [], 20
    with pytest.raises(KeyboardInterrupt):
        clte.build_language("es", "mine", home=tmp_path)
    assert (tmp_path / "packs/es.npz").read_bytes() == before
    noise.fails_after = None
    clte.build_language("es", "mine", home=tmp_path)
    assert noise.heard == every and not (tmp_path / "packs/es.work").exists()
    with locked(tmp_path / "packs/es.lock", "it"), pytest.raises(clte.StorageError, match="already writing"):
        clte.build_language("es", "mine", home=tmp_path)
    with pytest.raises(clte.InputError, match="is in Spanish"):
        clte.build_language("fr", "mine", home=tmp_path)
    (tmp_path / "packs/es.npz").write_bytes(before[:-99])
    with pytest.raises(clte.StorageError, match="damaged"):
        clte.Comparer("es-en", "lexical", home=tmp_path)


def test_codes_keep_a_meaning():
    space, meanings = shared_space(), np.array([shipped_pack("en").meaning(word) for word in ("water", "garden")])
    assert (unit(space.decode(space.codes(meanings))) * meanings).sum(axis=1).min() > 0.97
