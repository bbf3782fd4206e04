"""Chromium and Firefox, and what the tests do in them."""

import os
import shutil
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait


def _installed(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not on the PATH")


def _chromium(downloads):
    options = webdriver.ChromeOptions()
    options.binary_location, options.enable_bidi = _installed("chromium"), True
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    for flag in [*flags.split(), "disable-sync"]:
        options.add_argument(f"--{flag}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    return webdriver.Chrome(options, webdriver.ChromeService(_installed("chromedriver")))


def _firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = _installed("firefox-esr", "firefox"), True
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    return webdriver.Firefox(options, webdriver.FirefoxService(_installed("geckodriver")))


@contextmanager
def started(name, downloads):
    with {"chromium": _chromium, "firefox": _firefox}[name](downloads) as driver:
        driver.implicitly_wait(20)
        yield Browser(driver, downloads)
        driver.close()  # or else selenium may wait ten seconds for its own socket


class Browser:
    def __init__(self, driver, downloads):
        self.driver, self.downloads, self.script = driver, downloads, driver.execute_script

    @contextmanager
    def new_tab(self):
        first = self.driver.current_window_handle
        self.driver.switch_to.new_window("tab")
        yield
        self.driver.close()
        self.driver.switch_to.window(first)

    def open(self, url, size):
        """A window cannot be as narrow as a phone, and its viewport can."""
        viewport = dict(zip(("width", "height"), size))
        self.driver.browsing_context.set_viewport(self.driver.current_window_handle, viewport)
        self.driver.get(url)

    def __getitem__(self, selector):
        return self.driver.find_element("css selector", selector)

    def every(self, selector):
        return self.script("return [...document.querySelectorAll(arguments[0])]", selector)

    def press(self, *keys):
        self.driver.switch_to.active_element.send_keys(*keys)

    def until(self, condition, what=""):
        return WebDriverWait(self.driver, 30, 0.05, [WebDriverException]).until(lambda _: condition(), what)

    def wait(self, selector, text):
        self.until(lambda: text in self[selector].text, f"{selector}: {text}")

    def is_in_sight(self, selector):
        code = "const box = arguments[0].getClientRects()[0];"
        code += "return arguments[0].contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))"
        return self.script(code, self[selector])

    def fits(self):
        return self.script("return document.documentElement.scrollWidth <= innerWidth")

    def saved(self, name, target):
        """Move a download to `target`, once it is whole."""
        path = self.downloads / name
        self.until(lambda: [*self.downloads.iterdir()] == [path] and path.stat().st_size, name)
        return path.replace(target)
