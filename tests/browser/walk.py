"""Reading pages in another language, for stray English and for words that do not fit."""

import re
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect

from chiplead.bots.names import BOT_NAMES
from chiplead.text import catalogue
from chiplead.text.translation import read_catalog
from tests.browser.table_page import DESKTOP, FAULTS, PIECES, SMALL_PHONE, picture
from tests.text.made_up_language import CODE, forms

READ = Path(__file__).with_name("read_page.js").read_text("utf-8")
# Names; Babel's "and" in the made-up language; ranks and the chart's letters; join codes; and addresses.
NOT_WORDS = re.compile(
    rf"https?://\S+|\b(Chiplead|kaj|aŭ|Ann|Bo|Boris|{'|'.join(BOT_NAMES)}|[DPU][hsp]|U?[A-Z]|[A-Z\d]{{6}})\b"
)


def _words(texts):
    return set(re.findall(r"[^\W\d_]+", re.sub(r"\{\w+\}|</?\w+>", " ", " ".join(texts)).lower()))


@cache
def english_only(code):
    """The words of the English messages that the translation never uses."""
    messages = [each for each in read_catalog(catalogue.files()[code]) if each.id]
    english = _words(form for each in messages for form in forms(each.id))
    return english - _words(form for each in messages for form in forms(each.string))


class Walk:
    """Gathers what is wrong with each page that it is shown."""

    def __init__(self, page, language, sizes=(DESKTOP, SMALL_PHONE)):
        self.page, self.language, self.sizes, self.found = page, language, sizes, {}

    def check(self, name, path=None, ready="main"):
        page = self.page
        if path:
            page.goto(path)
        expect(page.locator(ready).first).to_be_visible(timeout=120_000)
        expect(page.locator("html")).to_have_attribute("lang", self.language.code)
        for size in self.sizes:
            page.set_viewport_size(size)
            expect(page.locator(".languages summary"), f"{name} has a language switch").to_be_visible()
            texts, faults = page.evaluate(READ)
            if self.language.code == CODE:  # Breaking is the last resort for words as long as these.
                faults = [each for each in faults if not each.startswith("broken")]
            picture(page, f"{self.language.code}-{name}")
            faults += [f"untranslated: {text}" for text in texts if self.is_stray(NOT_WORDS.sub("", text))]
            if not page.locator("dialog[open]").count():
                at_table = bool(page.locator("#table").count())
                on_felt = page.evaluate(FAULTS, [PIECES, at_table])
                faults += [each for each in on_felt if at_table or each.startswith(("overlap", "clipped"))]
            for fault in faults:
                self.found.setdefault(fault, f"{name} at {size['width']}")

    def is_stray(self, text):
        if self.language.code == CODE:
            return re.search("[A-Za-z{}]", text)
        return "{" in text or _words([text]) & english_only(self.language.code)

    def finish(self):
        if self.found:
            pytest.fail("\n".join(f"{where}: {fault}" for fault, where in self.found.items()), pytrace=False)
