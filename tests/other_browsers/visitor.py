"""The room as one person sees and works it through Selenium."""

import os
import time
from pathlib import Path

from selenium.common import InvalidSessionIdException, WebDriverException
from selenium.webdriver.common.by import By

PATIENCE_SECONDS = 60
SCROLLING = """
return [...document.querySelectorAll("*")].filter(node => {
    const style = getComputedStyle(node);
    const may = overflow => node === document.documentElement || ["auto", "scroll"].includes(overflow);
    return (may(style.overflowX) && node.scrollWidth > node.clientWidth)
        || (may(style.overflowY) && node.scrollHeight > node.clientHeight);
}).map(node => [node.localName, node.id, node.className].join(" ").trim());
"""


def eventually(attempt):
    """Tries again after any driver error but a crash: they have many names for a page that is changing."""
    give_up = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return attempt()
        except InvalidSessionIdException:
            raise
        except (AssertionError, WebDriverException):
            if time.monotonic() > give_up:
                raise
            time.sleep(0.1)


class Visitor:
    def __init__(self, driver, url, engine):
        self.driver, self.url, self.engine = driver, url, engine

    def open(self, path):
        self.driver.get(self.url + path)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def shown(self, selector):
        return [each for each in self.driver.find_elements(By.CSS_SELECTOR, selector) if each.is_displayed()]

    def errors(self):
        return self.driver.execute_script("return sessionStorage.errors").splitlines()

    def scrolling(self):
        return self.driver.execute_script(SCROLLING)

    def give_name(self, name):
        eventually(lambda: self.find("input[name=name]").send_keys(name))

    def click(self, label):
        """A button outside the table's keys, once the page takes taps."""
        button = f"//html[not(contains(@class, 'resting'))]//button[normalize-space()='{label}']"
        eventually(lambda: self.driver.find_element(By.XPATH, button).click())

    def _tap(self, selector):
        live = f"html:not(.resting) #table[data-state=settled] {selector}[aria-disabled=false]"
        eventually(lambda: self.find(live).click())

    def press(self, verb):
        self._tap(f"#key-{verb}")

    def add_chip(self, value):
        self._tap(f".chip-key[aria-label='Add {value}']")

    def reads(self, selector, words):
        def look():
            assert words in " ".join(self.find(selector).text.split())

        eventually(look)

    def has_chips(self, figure):
        def look():
            assert self.find(".seat.yours .stack").text.removesuffix("chips").strip() == figure

        eventually(look)

    def sees_cards(self, selector, *names):
        def look():
            cards = self.shown(f"{selector} .playing-card[role=img]")
            assert [card.get_attribute("aria-label") for card in cards] == list(names)

        eventually(look)

    def check_layout(self, state):
        """Nothing scrolls. Saves a picture if $SCREENSHOTS names a folder."""
        eventually(lambda: self.find("#table[data-state=settled]"))
        if folder := os.environ.get("SCREENSHOTS"):
            time.sleep(1)  # lets the keys wake, for a truer picture
            Path(folder).mkdir(parents=True, exist_ok=True)
            self.driver.save_screenshot(Path(folder) / f"{state}-{self.engine}.png")
        assert self.scrolling() == []
