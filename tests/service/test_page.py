"""The page and the API's viewer in a real browser, at the sizes of a desktop and a phone."""

import pytest
from conftest import EXAMPLES

Keys = pytest.importorskip("selenium.webdriver").Keys
pytestmark = pytest.mark.slow
TEXTS = "😀 Mozart nació en Salzburgo el 27 de enero de 1756. <>", "Mozart was born in Salzburg."


class Page:
    def __init__(self, browser, url):
        self.browser, self.url, self.script = browser, url, browser.execute_script

    def __getitem__(self, selector):
        return self.browser.find_element("css selector", selector)

    def put(self, **values):
        code = "const one = document.getElementById(arguments[0]); one.value = arguments[1];"
        for field in values.items():
            self.script(code + "one.dispatchEvent(new Event('input', {bubbles: true}))", *field)

    def values(self):
        return [self[f"#{name}"].get_property("value") for name in ("lang1", "t1", "lang2", "t2")]

    def wait(self, selector, text):
        from selenium.webdriver.support.wait import WebDriverWait

        WebDriverWait(self.browser, 30, 0.1).until(lambda _: text in self[selector].text, f"{selector}: {text}")

    def compare(self, t1, t2, **values):
        self.put(t1=t1, t2=t2, **values)
        self["#go"].click()
        self["#result:not([hidden])"]

    def is_in_sight(self, selector):
        code = "const box = arguments[0].getClientRects()[0];"
        code += "return arguments[0].contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))"
        return self.script(code, self[selector])

    def loads_nothing_else(self):
        names = self.script("return performance.getEntriesByType('resource').map(one => one.name)")
        return all(name.startswith((self.url, "blob:", "data:")) for name in names)


@pytest.fixture
def page(url, browser, request):
    width, height = getattr(request, "param", (360, 640))
    metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 400}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    browser.get(url)
    found = Page(browser, url)
    found["#lang2 option"]
    found.put(token="secret")
    return found


both_sizes = pytest.mark.parametrize("page", [(1280, 800), (360, 640)], indirect=True)


@both_sizes
def test_a_verdict_by_keyboard(page):
    page.put(t1=TEXTS[0], token="")
    page["#t2"].send_keys(TEXTS[1], Keys.CONTROL, Keys.ENTER)
    page.wait("#status", "needs its token")
    for token, message in (("wrong", "That token is wrong."), ("sécret–", "not ASCII"), ("secret", "text 1 says more")):
        page.browser.switch_to.active_element.send_keys(token, Keys.ENTER)
        page.wait("#status", message)
    assert page["#shown1 mark"].text == "el 27 de enero de 1756" and page.is_in_sight("#verdict")
    assert page["#findings"].text == 'omission\n"el 27 de enero de 1756" has no counterpart'
    page["#shown1 .word"].send_keys(*[Keys.ARROW_RIGHT] * 3)
    assert "“Salzburgo” matches “Salzburg”" in page["#detail"].text and page["#shown2 .lit"].text == "Salzburg"
    assert page.script("return document.documentElement.scrollWidth <= innerWidth") and page.loads_nothing_else()
    page.compare(TEXTS[0], "Mozart was born in Salzburg in winter. " * 12 + "<img src=x>", lang1="es", lang2="en")
    assert "<img src=x>" in page["#shown2"].text
    page["#shown2 .word"].send_keys("")
    for _ in range(12):
        page.browser.switch_to.active_element.send_keys(*[Keys.ARROW_RIGHT] * 7)
        assert page.is_in_sight(":focus")


def test_changes_swapping_and_examples(page):
    for change in ({"t2": "Mozart was born."}, {"lang1": "pt"}, {"system": "celi-3"}):
        page.compare(*TEXTS, lang1="es", lang2="en")
        page.put(**change)
        assert not page["#result"].is_displayed() and not page["#status"].text
    page.compare(*TEXTS, system="lexical")
    page["#swap"].click()
    page.wait("#verdict", "Text 2 says more")
    assert (mine := page.values()) == ["en", TEXTS[1], "es", TEXTS[0]]
    for number, kind in ((1, "negation"), (2, "number")):
        page[f"#examples button:nth-of-type({number})"].click()
        page.wait("#findings", kind)
    page["#back"].click()
    assert page.values() == mine
    page["#examples button"].click()
    page.put(t1="Good night.")
    assert page.values()[::2] == ["en", "es"]


def test_copies_errors_and_text_from_right_to_left(page):
    page.compare(TEXTS[1], TEXTS[1], lang1="en", lang2="es")
    assert "untranslated" in page["#verdict"].text and "%" not in page["#result"].text
    page.compare("The train leaves Cairo.", "يغادر القطار القاهرة.", lang2="ar")
    page["#shown2 .word"].send_keys(Keys.ARROW_LEFT)
    assert page["#shown2"].value_of_css_property("direction") == "rtl" and page[":focus"].text == "القطار"
    page.put(t1="1", t2="2", lang1="", lang2="")
    page["#go"].click()
    page.wait("#status", "The language of text 1 is not clear. Choose the two languages.")


@both_sizes
def test_reports_on_files(page):
    page["#files"].send_keys(str(EXAMPLES / "guide/en/kettle.md"))
    page.wait("#status", "Add its translation")
    page["#files"].send_keys(str(EXAMPLES / "guide/es/kettle.md"))
    page.wait("#status", "difference")
    page.browser.switch_to.frame(page["#report:not([hidden]) iframe"])
    assert page["mark"].text and page["table"].value_of_css_property("border-collapse") == "collapse"
    page.browser.switch_to.default_content()
    code = """const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([arguments[0]], "es.po"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));"""
    page.script(code, (EXAMPLES / "messages.es.po").read_text("utf-8"))
    page.browser.switch_to.frame(page["#report:not([hidden]) iframe"])
    page.wait("h2", "es.po")


@pytest.mark.parametrize("page", [(1280, 2000)], indirect=True)
def test_the_viewer_authorises_and_its_example_is_answered(page):
    page.browser.get(f"{page.url}/docs")
    page["button.authorize"].click()
    page[".auth-container input"].send_keys("secret", Keys.ENTER)
    page["button.btn-done"].click()
    for selector in ("[data-path='/compare']", "button.try-out__btn", "button.execute"):
        page[selector].click()
    page.wait(".live-responses-table", '"label": "forward"')
    assert page.loads_nothing_else()
