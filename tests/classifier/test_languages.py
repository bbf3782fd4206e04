"""Every language, through the judge."""

import pytest
from conftest import SENTENCES, some_slow

import clte
from clte.classifier.systems.registry import SYSTEMS
from clte.language.codes import BUILT_IN

BOOK, TRAIN = SENTENCES["en"]


@pytest.mark.parametrize("lang", some_slow(BUILT_IN, {"ar", "en", "hi", "ja", "ko", "pt", "ru", "vi", "zh"}))
def test_lexical_with_english(lang):
    (book, train), comparer = SENTENCES[lang], clte.Comparer(f"{lang}-en", "lexical")
    pairs = [(book, BOOK), (train, TRAIN), (f"😀 {book} {train}", BOOK), (book, f"{BOOK} {TRAIN}"), (book, TRAIN)]
    *verdicts, changed = comparer.compare_many([*pairs, (train.replace("8", "9"), TRAIN)], words=True)
    assert [one.label for one in verdicts] == ["bidirectional", "bidirectional", "forward", "backward", "no_entailment"]
    assert changed.probabilities["bidirectional"] == 0 and not any(one.warnings for one in verdicts)
    found = [*verdicts[2].only_in_t1, *verdicts[2].words["t1"]]
    assert all(pairs[2][0][one.start : one.end] == one.text for one in found)
    assert any("8" in span.text for span in verdicts[2].only_in_t1)


@pytest.mark.parametrize("langs", ["ja-zh", "ru-de", "pt-es", "ko-ar"])
def test_lexical_without_english(langs):
    ours, theirs = (SENTENCES[lang] for lang in langs.split("-"))
    pairs = [(ours[0], theirs[0]), (" ".join(ours), theirs[0]), (ours[0], theirs[1])]
    labels = [verdict.label for verdict in clte.Comparer(langs, "lexical").compare_many(pairs)]
    assert labels == ["bidirectional", "forward", "no_entailment"]


@pytest.mark.parametrize("system", some_slow(SYSTEMS, set(SYSTEMS) - {"hybrid"}))
@pytest.mark.parametrize("langs", ["zh-en", "ru-ja", "en-en"])
def test_every_system(system, langs, request):
    if system == "hybrid":
        request.getfixturevalue("neural")
    ours, theirs = (SENTENCES[lang] for lang in langs.split("-"))
    more, less = clte.Comparer(langs, system).compare_many([(" ".join(ours), theirs[0]), (ours[0], " ".join(theirs))])
    assert more.probabilities["forward"] > less.probabilities["forward"]
    assert system != "hybrid" or (more.label, less.label) == ("forward", "backward")


def test_traditional_chinese_gets_the_verdict_of_simplified():
    verdicts = [
        clte.compare(text, BOOK, "zh-Hant-en", "lexical")
        for text in ("孩子們正在花園裡讀一本新書。", SENTENCES["zh"][0])
    ]
    assert verdicts[0].probabilities == verdicts[1].probabilities and verdicts[0].label == "bidirectional"


@pytest.mark.parametrize(
    ("t2", "label"),
    [
        ("The warranty covers water damage.", "bidirectional"),
        ("Water damage is covered by the warranty.", "bidirectional"),
        ("The warranty covers water damage and broken screens for two years.", "backward"),
        ("The shop sells bicycles.", "no_entailment"),
    ],
)
def test_one_language(t2, label):
    verdict = clte.compare("The warranty covers water damage.", t2, "en-en", "lexical")
    assert (verdict.label, verdict.untranslated) == (label, False)


@pytest.mark.parametrize(("langs", "lang"), [("en-ja", "en"), ("en-ja", "ja"), ("ar-de", "ar"), ("ru-en", "en")])
def test_a_copy_is_untranslated_in_any_script(langs, lang):
    assert clte.compare(SENTENCES[lang][0], SENTENCES[lang][0], langs, "lexical").untranslated


def test_a_text_in_another_language_gets_a_warning(run, tmp_path):
    done = run("compare", SENTENCES["pt"][0], BOOK, "--langs", "es-en", "--system", "lexical")
    assert done.stderr == "Warning: T1 seems to be in Portuguese, not Spanish. Check the languages.\n"
    table = "t1\tt2\n" + f"{BOOK}\t{SENTENCES['ru'][0]}\n" * 9
    warnings = run("classify", "-", "--langs", "ru-en", "--system", "lexical", stdin=table).stderr.splitlines()
    assert len(warnings) == 5 and "line 2: T1 seems to be in English, not Russian" in warnings[0]
