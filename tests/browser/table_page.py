"""A table as one person sees and works it."""

import os
import re
from itertools import combinations
from pathlib import Path

from playwright.sync_api import Locator, Page, expect

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1440, "height": 900}
OTHER_SCREENS = [
    {"width": width, "height": height}
    for width, height in [(360, 640), (844, 390), (768, 1024), (1024, 768), (1280, 620)]
]

PIECES = (
    ".fan:not(:empty), .caption > *, .plate-name, .plate .tag, .stack, .seconds, .spot-amount, .insured, "
    ".place, .paytable, .dog-says, #prompt, .key, .chip-key, .amount, .table-bar a, .table-bar button, "
    ".table-bar h1, .scoreboard p > *, .rung > *, .cut, .first-to-bet, .plate-note, .onward, #hint"
)
BOXES = """nodes => nodes
    .filter(node => node.checkVisibility({opacityProperty: true, visibilityProperty: true}))
    .map(node => ({name: `${node.className} ${node.textContent}`, ...node.getBoundingClientRect().toJSON()}))
"""

expect.set_options(timeout=15_000)


def _overlap(a: dict, b: dict) -> bool:
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
    return across > 1 and down > 1


def picture(page: Page, state: str) -> None:
    """Saves one if $SCREENSHOTS names a folder."""
    if folder := os.environ.get("SCREENSHOTS"):
        page.wait_for_timeout(500)  # lets the keys wake, for a truer picture
        page.screenshot(
            path=Path(folder) / f"{state}-{page.viewport_size['width']}.png", full_page=True, caret="initial"
        )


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

    def press(self, label: str) -> None:
        expect(self.key(label)).to_be_enabled()
        self.key(label).click()

    def shortcut(self, letter: str, label: str) -> None:
        expect(self.key(label)).to_be_enabled()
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

    def check_layout(self, state: str) -> None:
        """Nothing scrolls, overlaps or is too small to tap."""
        size = self.page.viewport_size
        picture(self.page, state)
        extent = self.page.evaluate(
            "({width: document.documentElement.scrollWidth, height: document.documentElement.scrollHeight})"
        )
        assert extent == size
        pairs = combinations(self.boxes(PIECES), 2)
        assert [(a["name"], b["name"]) for a, b in pairs if _overlap(a, b)] == [], size
        controls = self.boxes(".table-bar a, .table-bar button, .console button, .console input")
        assert [box["name"] for box in controls if min(box["width"], box["height"]) < 43.9] == [], size

    def check_other_screens(self, state: str) -> None:
        own = self.page.viewport_size
        for size in OTHER_SCREENS:
            self.page.set_viewport_size(size)
            self.check_layout(state)
        self.page.set_viewport_size(own)


def check_layouts(state: str, *pages: TablePage) -> None:
    for page in pages:
        page.check_layout(state)
