"""The Hint and Coach switches: what they say, and when."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import DESKTOP, SMALL_PHONE, picture
from tests.support.contests import Contest
from tests.support.harness import ENGINES

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("size", [SMALL_PHONE, DESKTOP])
def test_a_tap_explains_the_players_words(room, visit, size, monkeypatch):
    monkeypatch.setattr(ENGINES.coach, "start", lambda: None)
    player = room.player("Ann")
    table = Contest(player, player, hands=1, coach=True).start().table(player)
    ann = visit(player, table, size, outages=True)
    words = "Bet 105 to take the high and the low against <b>Bo</b>, who then needs a swing. 61% to advance."
    ann.page.route("**/hint?*", lambda route: route.fulfill(json={"best": "", "words": words, "choices": []}))
    ann.open(table)
    expect(ann.page.locator("#hint-words")).to_have_text(words)
    ann.check_layout("terms")
    for term, meaning in {"the high": "both win", "the low": "both lose", "swing": "rival loses"}.items():
        ann.page.get_by_role("button", name=term).locator("span").click()
        expect(ann.page.locator(".meaning:visible")).to_contain_text(meaning)
        picture(ann.page, "term-explained")
        ann.page.keyboard.press("Escape")
        expect(ann.page.locator(".meaning:visible")).to_have_count(0)
