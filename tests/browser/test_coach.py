import pytest
from playwright.sync_api import expect

from tests.browser.table_page import DESKTOP, PHONE, picture
from tests.support.contests import Contest
from tests.support.harness import ENGINES

pytestmark = pytest.mark.browser


@pytest.fixture(autouse=True)
def _compiled():
    ENGINES.coach.start().result()


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_a_position_is_set_up_and_shared(new_page, size):
    page = new_page(size=size)
    page.goto("/")
    picture(page, "home")
    page.get_by_role("link", name="Ask the coach").click()
    page.get_by_role("button", name="Ask the coach").click()
    expect(page.locator(".says")).to_contain_text("take the low: you advance whenever Ann loses")
    picture(page, "coach-bet")
    for name, text in {"cards1": "10 9", "bet2": "200", "cards2": "9 2", "dealer": "8"}.items():
        page.locator(f"[name={name}]").fill(text)
    page.get_by_role("button", name="Ask the coach").click()
    friend = new_page(size=size)
    friend.goto(page.get_by_label("Link to this position").input_value())
    expect(friend.locator(".says")).to_contain_text("Double 101 to")
    picture(friend, "coach-play")


def test_a_drill_gives_its_verdict(new_page):
    page = new_page(size=PHONE)
    page.goto("/drill/5")
    expect(page.locator(".felt")).to_be_visible()
    picture(page, "drill")
    page.get_by_role("button", name="Stand").click()
    expect(page.locator(".verdict")).to_contain_text("Stand gives you")
    picture(page, "drill-verdict")
    page.get_by_role("link", name="Next position").click()
    expect(page.locator(".felt")).to_be_visible()


def test_live_advice_fits_the_table(room, visit):
    player = room.player("Ann")
    room.stack("10S 6S  " * 6 + "10D 7D")
    ann = visit(player, Contest(player, player, hands=1, coach=True).start().table(player), PHONE)
    expect(ann.page.locator("#hint")).to_contain_text("steady rivals")
    ann.check_layout("coach-live-bet")
    ann.check_other_screens("coach-live-bet")
    ann.bet(5)
    expect(ann.page.locator("#hint")).to_contain_text("That cost")
    expect(ann.page.locator("#key-stand")).to_contain_text("%")
    ann.check_layout("coach-live-play")
    ann.page.get_by_role("switch", name="Coach").click()
    expect(ann.page.locator("#hint")).to_be_hidden()


def test_a_review_fills_in_and_opens_each_decision(room, new_page):
    ann = room.player("Ann")
    contest = Contest(ann, ann, min_entrants=4, hands=6).start()
    contest.play_out()
    page = new_page(ann, PHONE)
    page.goto(contest.home)
    page.get_by_role("link", name="Review your play").click()
    expect(page.locator(".account")).to_contain_text("Luck", timeout=60_000)
    picture(page, "review")
    page.set_viewport_size(DESKTOP)
    picture(page, "review")
    page.locator(".decision").first.click()
    expect(page.locator(".choices").first).to_be_visible()
