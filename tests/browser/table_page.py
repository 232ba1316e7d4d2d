"""A table as one person sees and works it."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from playwright.sync_api import Locator, Page, expect

# What a page gets of a phone's screen, under the browser's own bars.
PHONE = {"width": 390, "height": 664}
SMALL_PHONE = {"width": 375, "height": 553}
NARROW_PHONE = {"width": 360, "height": 560}
LARGE_PHONE = {"width": 412, "height": 732}
SIDEWAYS = {"width": 750, "height": 342}
PHONES = [PHONE, SMALL_PHONE, NARROW_PHONE, LARGE_PHONE, SIDEWAYS]
TABLET = {"width": 768, "height": 1024}
LAPTOP = {"width": 1280, "height": 800}
DESKTOP = {"width": 1440, "height": 900}
SHORT_WINDOWS = [{"width": 1133, "height": 690}, {"width": 1280, "height": 620}]
SCREENS = [*PHONES, TABLET, *SHORT_WINDOWS, LAPTOP]

FAULTS = Path(__file__).with_name("measure.js").read_text("utf-8")
# No two of these may overlap.
PIECES = (
    ".fan:not(:empty), .caption > *, .plate-name, .plate .tag, .stack, .seconds, .spot-amount, .insured, "
    ".card-space, .paytable, .dog-says, #prompt, .key, .chip-key, .amount, .table-bar a, .table-bar button, "
    ".table-bar h1, .scoreboard p > *, .rung > *, .cut, .first-to-bet, .plate-note, .onward, #hint, "
    ".seat-rank, .outlook > *, .legend > *, .seat-note, .felt-caption > *, .own-place > *, #pace, #skip"
)
BOXES = """nodes => nodes
    .filter(node => node.checkVisibility({opacityProperty: true, visibilityProperty: true}))
    .map(node => ({name: `${node.className} ${node.textContent}`, ...node.getBoundingClientRect().toJSON()}))
"""

expect.set_options(timeout=15_000)


def picture(page: Page, state: str, *, whole: bool = True) -> None:
    """Saves one if $SCREENSHOTS names a folder."""
    if folder := os.environ.get("SCREENSHOTS"):
        name = "{}-{width}x{height}.png".format(state, **page.viewport_size)
        page.screenshot(path=Path(folder) / name, full_page=whole, caret="initial")


class TablePage:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.prompt = page.locator("#prompt")
        self.notice = page.get_by_role("alert")
        self.commentary = page.get_by_role("log")
        self.seat = page.locator(".seat.yours")

    def open(self, table: str) -> "TablePage":
        self.page.goto(f"/tables/{table}")
        self.settle()
        return self

    def settle(self) -> None:
        expect(self.page.locator("#table")).to_have_attribute("data-state", "settled")

    def key(self, label: str) -> Locator:
        return self.page.get_by_role("button", name=re.compile(f"^{label}"))

    def _ready(self, label: str) -> None:
        expect(self.page.locator("#table[data-state=sending]")).to_have_count(0)
        expect(self.key(label)).to_be_enabled()

    def press(self, label: str) -> None:
        self._ready(label)
        self.key(label).click()

    def shortcut(self, letter: str, label: str) -> None:
        self._ready(label)
        self.page.keyboard.press(letter)

    def bet(self, amount: int | str) -> None:
        self.page.get_by_label("Your bet").fill(str(amount))
        self.press(r"(Deal|Bet)\b")

    def reads(self, words: str) -> None:
        expect(self.prompt).to_contain_text(words)

    def has_chips(self, figure: str) -> None:
        expect(self.seat.locator(".stack")).to_have_text(f"{figure} chips")

    def boxes(self, selector: str) -> list[dict]:
        return self.page.locator(selector).evaluate_all(BOXES)

    def card_heights(self, within: str) -> list[float]:
        return [box["height"] for box in self.boxes(f"{within} .playing-card")]

    def faults(self) -> list[str]:
        """Whatever scrolls, overlaps, is clipped, is text under 12 px, or is too small to tap."""
        return self.page.evaluate(FAULTS, [PIECES, True])

    def check_layout(self, state: str) -> None:
        picture(self.page, state)
        faults = self.faults()
        assert not faults, "\n".join([f"{state} at {self.page.viewport_size}", *faults])

    def on_screens(self, screens: Iterable[dict] = SCREENS) -> Iterator[dict]:
        """Gives the page each size in turn, and then its own again."""
        own = self.page.viewport_size
        for size in screens:
            self.page.set_viewport_size(size)
            yield size
        self.page.set_viewport_size(own)

    def check_other_screens(self, state: str) -> None:
        for _ in self.on_screens():
            self.check_layout(state)


def check_layouts(state: str, *pages: TablePage) -> None:
    for page in pages:
        page.check_layout(state)
