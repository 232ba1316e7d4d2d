"""Playing in Spanish, German and Russian, and changing between languages."""

import pytest
from playwright.sync_api import expect

from chiplead.text import catalogue
from tests.browser.table_page import DESKTOP, SMALL_PHONE, TablePage, picture
from tests.browser.walk import Walk
from tests.core.typed_numbers import BY_LANGUAGE
from tests.support.contests import Contest, everyone_wins

pytestmark = [pytest.mark.browser, pytest.mark.long]

READ_AMOUNTS = """async texts => {
    const main = document.querySelector("script[src$='table/main.js']").src;
    const { readAmount } = await import(new URL("controls/typed.js", main));
    return texts.map(text => readAmount(text).amount ?? null);
}"""


def switch_to(page, code):
    page.locator(".languages summary").click()
    picture(page, "language-menu", whole=False)
    page.locator(f".languages [value={code}]").click()
    expect(page.locator("html")).to_have_attribute("lang", code)


@pytest.mark.parametrize("code", catalogue.files())
def test_a_guest_plays_a_lesson_and_a_tournament(room, new_page, code):
    page = new_page(size=SMALL_PHONE, locale=code, outages=True)
    walk = Walk(page, catalogue.find_language(code), sizes=[SMALL_PHONE])
    page.goto("/learn/red-dog")
    for step, verb in enumerate(("stay", "double", "stay"), 1):
        walk.check(f"lesson-{step}", ready=".seat.yours")
        page.locator(f"[name=answer][value={verb}]").click()
        page.wait_for_url(f"**answer={verb}*")
        walk.check(f"lesson-{step}-answered", ready=".seat.yours")
        if step < 3:
            page.locator("main a.primary").click()
            page.wait_for_url(lambda url: "answer" not in url)

    contest = Contest(room.player("Bo"), hands=2, min_entrants=4, bots="casual")
    walk.check("invitation", contest.home)
    page.locator("[name=name]").fill("Ann")
    page.locator("[action$=join] button").click()
    walk.check("joined", ready="#withdraw")
    contest.start()
    for hand in (1, 2):
        walk.check(f"bet-{hand}", ready="#table[data-state=settled] #amount-bet:enabled")
        assert page.evaluate(READ_AMOUNTS, list(BY_LANGUAGE[code])) == list(BY_LANGUAGE[code].values())
        everyone_wins(room, seats=4)
        page.locator("#amount-bet").fill("250")
        page.locator("#key-bet").click()
        walk.check(f"play-{hand}", ready="#table[data-state=settled] #key-stand:not(.idle)")
        page.locator("#key-stand").click()
    walk.check("result", ready="#game-over:visible, #onward:visible, [data-phase=finished]")
    walk.check("podium", contest.home, "[data-phase=finished]")
    walk.finish()


def test_three_people_at_one_table_each_read_their_own_language(room, hosted, visit):
    ann, table = hosted("blackjack")
    readers = {"es": ann, "de": room.player("Bo"), "ru": room.player("Cy")}
    for player in readers.values():
        player.sit(table)
    pages = [visit(player, table, locale=code) for code, player in readers.items()]
    room.stack("AS 6S 9C 9D 8C 8D 10H 7H")
    for player in readers.values():
        player.act(table, "bet 10")
    totals = {each.page.locator(".seat .total", has_text="17").first.text_content() for each in pages}
    assert len(totals - {"soft 17"}) == 3


def test_the_switch_at_a_table_keeps_the_seat_and_the_bet_being_made(room, visit):
    ann = room.player("Ann")
    contest = Contest(ann, ann, min_entrants=2, secret_bets=1, chips=9000, rules={"max_bet": 9000}).start()
    phone = visit(ann, table := contest.table(ann), SMALL_PHONE)
    phone.page.locator("#secret-switch").click()
    phone.page.locator("#amount-bet").fill("5.200")
    switch_to(phone.page, "de")
    expect(phone.page.locator("#amount-bet")).to_have_value("5.200")
    room.stack("KS QS KH QH 10D 7D")
    phone.page.locator("#key-bet").click()
    expect(phone.page.locator("#key-stand")).to_be_visible()
    yours = ann.view(table)["you"]
    assert (yours["chips"], yours["secret_bets"]) == (3800, 0)


def test_the_switch_keeps_what_was_typed_into_a_form_even_a_refused_one(new_page):
    page = new_page(size=SMALL_PHONE, outages=True)
    page.goto("/new/tournament#top")
    page.locator("details:has([name=hands]) > summary").click()
    page.locator("[name=hands]").fill("0")
    switch_to(page, "ru")
    assert page.url.endswith("/new/tournament#top")
    expect(page.locator("[name=hands]")).to_have_value("0")
    page.locator("[name=coach][type=checkbox]").evaluate("box => box.checked = true")
    page.locator("form > .primary").click()
    expect(page.locator(".error:not(:empty)").first).to_be_visible()
    switch_to(page, "en")
    expect(page.locator("[name=hands]")).to_have_value("0")
    expect(page.locator("[name=coach][type=checkbox]")).to_be_checked()


def test_the_switch_keeps_an_amount_typed_into_a_drill(new_page):
    page = new_page(size=SMALL_PHONE, outages=True)
    page.goto("/drill?theme=knockout")
    page.locator("[name=amount]").fill("75", timeout=120_000)
    switch_to(page, "es")
    expect(page.locator("[name=amount]")).to_have_value("75")


def test_the_switch_in_a_review_keeps_its_place_in_the_replay(room, new_page):
    ann = room.player("Ann")
    for _ in range(2):
        everyone_wins(room, seats=2)
    contest = Contest(ann, ann, room.player("Bo"), min_entrants=2, hands=2).start()
    contest.play_out(lambda player, _: 5 if player is ann else 100)
    page = new_page(ann, SMALL_PHONE, outages=True)
    page.goto(f"{contest.home}/review/1?hand=1")
    page.locator("#step-on").click()
    expect(page.locator(".seat.yours .total")).to_have_text("20")
    switch_to(page, "ru")
    expect(page.locator(".felt-caption h2")).to_have_text("Раздача 1")
    expect(page.locator(".seat.yours .total")).to_have_text("20")


def test_shortcuts_work_on_a_russian_layout(room, hosted, new_page):
    ann, table = hosted("blackjack")
    room.stack("2S 3D  10C 7H  4D")
    ann.act(table, "bet 10")
    page = TablePage(new_page(ann, DESKTOP, locale="ru")).open(table).page
    expect(page.locator("#key-hit")).to_be_enabled()
    page.locator("body").dispatch_event("keydown", {"key": "\N{CYRILLIC SMALL LETTER ER}", "code": "KeyH"})
    expect(page.locator(".seat.yours .total")).to_have_text("9")


def test_russian_is_set_in_the_same_fonts_as_english(new_page):
    def fonts(code):
        page = new_page(locale=code)
        page.goto("/learn")
        tools = page.context.new_cdp_session(page)
        root = tools.send("DOM.getDocument")["root"]["nodeId"]
        tools.send("CSS.enable")
        nodes = tools.send("DOM.querySelectorAll", {"nodeId": root, "selector": "h1, .lead"})["nodeIds"]
        used = [tools.send("CSS.getPlatformFontsForNode", {"nodeId": node})["fonts"] for node in nodes]
        return [{font["familyName"] for font in each} for each in used]

    english = fonts("en")
    assert all(english)
    assert fonts("ru") == english


def test_a_preset_writes_and_recognises_fractions_with_a_decimal_comma(new_page):
    page = new_page(locale="de")
    page.goto("/new/blackjack")
    expect(page.locator("[value=Standard]")).to_be_checked()
    page.locator("[value='Single deck']").check()
    expect(page.locator("[name=penetration]")).to_have_value("0,5")
    switch_to(page, "en")
    expect(page.locator("[name=penetration]")).to_have_value("0,5")
    expect(page.locator("[value='Single deck']")).to_be_checked()
