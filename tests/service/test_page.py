"""The page and the API's viewer in real browsers, at the sizes of a desktop and a phone."""

import pytest
from conftest import EXAMPLES, write_files

import clte

Keys = pytest.importorskip("selenium.webdriver").Keys
pytestmark = pytest.mark.slow
TEXTS = "😀 Mozart nació en Salzburgo el 27 de enero de 1756. <>", "Mozart was born in Salzburg."
DESKTOP, PHONE = (1280, 800), (360, 640)
GUIDES = [EXAMPLES / "guide" / lang / "kettle.md" for lang in ("en", "es")]


def put(page, **values):
    code = "const one = document.getElementById(arguments[0]); one.value = arguments[1];"
    for field in values.items():
        page.script(code + "one.dispatchEvent(new Event('input', {bubbles: true}))", *field)


def values(page):
    return [page[f"#{name}"].get_property("value") for name in ("lang1", "t1", "lang2", "t2")]


def compare(page, t1, t2, **values):
    put(page, t1=t1, t2=t2, **values)
    page["#go"].click()
    page["#result:not([hidden])"]


def choose(page, *files):
    page["#files"].send_keys("\n".join(map(str, files)))


def enter_report(page, title):
    def is_there():
        page.driver.switch_to.default_content()
        page.driver.switch_to.frame(page["#report:not([hidden]) iframe"])
        return page.script("return document.querySelector('.live h2')?.textContent") == title

    page.until(is_there, title)


def loads_nothing_else(page, url):
    names = page.script("return performance.getEntriesByType('resource').map(one => one.name)")
    return all(name.startswith((url, "blob:", "data:")) for name in names)


@pytest.fixture
def page(url, browser, request):
    browser.open(url, getattr(request, "param", PHONE))
    browser["#lang2 option"]
    put(browser, token="secret")
    return browser


both_sizes = pytest.mark.parametrize("page", [DESKTOP, PHONE], ids=["desktop", "phone"], indirect=True)


@both_sizes
def test_a_verdict_by_keyboard(page, url):
    put(page, t1=TEXTS[0], token="")
    page["#t2"].send_keys(TEXTS[1], Keys.CONTROL, Keys.ENTER)
    for message, token in (("needs its token", "wrong"), ("That token is wrong.", "sécret–"), ("not ASCII", "secret")):
        page.wait("#status", message)
        assert page.is_in_sight("#status") and page.is_in_sight("#token") and page.fits()
        page.press(token, Keys.ENTER)
    page.wait("#status", "text 1 says more")
    assert page["#shown1 mark"].text == "el 27 de enero de 1756" and page.is_in_sight("#verdict")
    severity = clte.compare(*TEXTS, "es-en", "lexical").findings[0].severity
    assert page["#findings"].text.lower() == f'omission\n{severity} "el 27 de enero de 1756" has no counterpart'
    page["#shown1 .word"].send_keys(*[Keys.ARROW_RIGHT] * 3)
    assert "“Salzburgo” matches “Salzburg”" in page["#detail"].text and page["#shown2 .lit"].text == "Salzburg"
    assert page.fits() and loads_nothing_else(page, url)
    compare(page, TEXTS[0], "Mozart was born in Salzburg in winter. " * 12 + "<img src=x>", lang1="es", lang2="en")
    assert "<img src=x>" in page["#shown2"].text
    page["#shown2 .word"].send_keys(Keys.ARROW_LEFT)
    for _ in range(12):
        page.press(*[Keys.ARROW_RIGHT] * 7)
        assert page.is_in_sight(":focus")


def test_changes_swapping_and_examples(page):
    for change in ({"t2": "Mozart was born."}, {"lang1": "pt"}, {"system": "celi-3"}):
        compare(page, *TEXTS, lang1="es", lang2="en")
        put(page, **change)
        assert not page["#result"].is_displayed() and not page["#status"].text
    compare(page, *TEXTS, system="lexical")
    page["#swap"].click()
    page.wait("#verdict", "Text 2 says more")
    assert (mine := values(page)) == ["en", TEXTS[1], "es", TEXTS[0]]
    for number, kind in ((2, "number"), (1, "negation")):
        page[f"#examples button:nth-of-type({number})"].click()
        page.until(lambda kind=kind: kind in page["#findings"].text.lower())
    put(page, t1="Do not open the door.", t2="Öffnen Sie die Tür nicht.")
    assert (edited := values(page))[::2] == ["en", ""]  # a language holds as long as its text is the example's
    page["#examples button:nth-of-type(3)"].click()
    page["#back"].click()
    assert values(page) == mine
    page["#edits button"].click()
    assert values(page) == edited
    page["#go"].click()
    page.wait("#status", "English and German")


def test_copies_errors_and_text_from_right_to_left(page):
    compare(page, TEXTS[1], TEXTS[1], lang1="en", lang2="es")
    assert "untranslated" in page["#verdict"].text and "%" not in page["#result"].text
    compare(page, "The train leaves Cairo.", "يغادر القطار القاهرة.", lang2="ar")
    page["#shown2 .word"].send_keys(Keys.ARROW_LEFT)
    assert page[":focus"].text == "القطار"
    for lang in ("he", ""):
        compare(page, "Docker Desktop needs 3 hours.", "Docker Desktop צריך 5 שעות.", lang2=lang)
        for selector in ("#t2", "#shown2", "#findings [lang=he]"):
            assert page[selector].value_of_css_property("direction") == "rtl"
        assert page["#t1"].value_of_css_property("direction") == "ltr"
    put(page, t1="1", t2="2", lang1="", lang2="")
    page["#go"].click()
    page.wait("#status", "The language of text 1 is not clear. Choose the two languages.")
    assert page.is_in_sight("#status")


@both_sizes
def test_reports_on_files(page):
    choose(page, EXAMPLES / "glossary.csv")
    page.wait("#status", "Add its translation")
    choose(page, GUIDES[1])
    page["#names li:first-child:not(:last-child) button"].click()
    page.wait("#status", "Add its source")
    choose(page, GUIDES[0])
    page.wait("#status", "English to Spanish")
    enter_report(page, "kettle.md")
    assert page["mark"].text and page["table"].value_of_css_property("border-collapse") == "collapse"
    page["nav a"].send_keys(Keys.ENTER)
    page.until(lambda: page.script("return scrollY > 0 && document.activeElement.id === 'file-0'"))
    page.driver.switch_to.default_content()
    code = """const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([arguments[0]], "es.po"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));"""
    page.script(code, (EXAMPLES / "messages.es.po").read_text("utf-8"))
    enter_report(page, "es.po")
    page.driver.switch_to.default_content()
    page["#names button"].click()
    assert not page["#report"].is_displayed() and not page["#chosen"].is_displayed() and not page["#status"].text


def test_a_report_on_the_edits_of_a_source(page):
    choose(page, *(EXAMPLES / "edited" / f"{name}.md" for name in ("en", "es")))
    page.wait("#status", "English to Spanish")
    page["#was"].send_keys(str(EXAMPLES / "edited" / "en.old.md"))
    page.until(lambda: enter_report(page, "en.md") or page.script("return !!document.querySelector('.was mark')"))
    assert page[".was mark"].text == "a week" and page.script("return document.body.scrollWidth <= innerWidth")


def test_what_is_accepted_in_several_reports_is_saved_together(page, tmp_path):
    write_files(tmp_path, {"en/a.txt": "Leave it for 3 hours.", "es/a.txt": "Déjelo así unas 5 horas."})
    pairs = GUIDES, [tmp_path / "en/a.txt", tmp_path / "es/a.txt"]
    for number, files in enumerate(pairs, start=1):
        page.driver.switch_to.default_content()
        choose(page, *files)
        enter_report(page, files[0].name)
        page["[type=checkbox]"].send_keys(" ")
        page.wait("#count", f"{number} accepted")
    page["#save"].send_keys(Keys.ENTER)
    baseline = page.saved("clte-baseline.jsonl", tmp_path / "known.jsonl")
    clte.write_baseline([], baseline)
    for files in pairs:
        (report,) = clte.diff(*files, system="lexical", baseline=baseline)
        assert sum(segment.accepted for segment in report.segments) == 1


def test_the_viewer_authorises_and_its_example_is_answered(browser, url):
    browser.open(f"{url}/docs", (1280, 2000))
    browser["button.authorize"].click()
    browser[".auth-container input"].send_keys("secret", Keys.ENTER)
    browser["button.btn-done"].click()
    for selector in ("[data-path='/compare']", "button.try-out__btn", "button.execute"):
        browser[selector].click()
    browser.wait(".live-responses-table", '"label": "forward"')
    assert loads_nothing_else(browser, url)
