import pytest
from playwright.sync_api import expect

from tests.browser.table_page import check_layouts

pytestmark = pytest.mark.browser


def test_two_players_meet_every_outcome(room, two_players):
    ann, ben = two_players("red-dog")
    says, marked = ben.page.locator(".dog-says"), ben.page.locator("#odds [aria-current=true]")
    room.stack("4S 8H 6D")
    ann.bet(10)
    ben.press("Add 25$")
    check_layouts("red-dog-betting", ann, ben)
    ben.press("Deal")
    expect(says).to_have_text("Spread 3 pays 2 to 1")
    expect(marked).to_have_text("Spread 3 2:1")
    ann.shortcut("d", "Double")
    expect(ben.page.locator(".seat:not(.yours) .spot-amount")).to_have_text(["10", "10"])
    check_layouts("red-dog-spread", ann, ben)
    ben.press("Stay")
    ann.has_chips("1,040")
    ben.has_chips("1,050")
    first, second, third = ben.boxes(".place")
    assert first["x"] < third["x"] < second["x"]
    check_layouts("red-dog-win", ann, ben)
    ben.check_other_screens("red-dog-win")

    for state, cards, call, result in [
        ("lose", "5C QD KS", "Not between", "Lost 25"),
        ("consecutive", "9C 10D", "Consecutive", "Push"),
        ("pair", "7C 7D 2S", "A pair", "Push"),
        ("three-of-a-kind", "JC JD JH", "Three of a kind!", "Won 275"),
    ]:
        room.stack(cards)
        ann.press("Repeat")
        ben.press("Repeat")
        if state == "lose":
            ann.press("Stay")
            ben.press("Stay")
        expect(says).to_contain_text(call)
        expect(ben.seat.locator(".result")).to_have_text(result)
        check_layouts(f"red-dog-{state}", ann, ben)
    ann.has_chips("1,140")
    ben.has_chips("1,300")


def test_clear_takes_back_a_draft_and_a_confirmed_bet(two_players):
    ann, ben = two_players("red-dog")
    ben.press("Add 100$")
    ben.press("Clear")
    expect(ben.key("Deal")).to_be_disabled()
    ben.bet(30)
    ben.has_chips("970")
    expect(ann.page.locator(".spot-amount")).to_have_text("30")
    ben.press("Clear")
    ben.has_chips("1,000")
    expect(ann.page.locator(".spot-amount")).to_have_count(0)


def test_an_animated_round_beside_a_bot(room, visit, hosted):
    ann, table = hosted("red-dog")
    ann.add_bot(table)
    room.stack("3S KH 9D")
    page = visit(ann, table, animated=True)
    expect(page.page.locator(".seat:not(.yours) .tag")).to_have_text("bot")
    page.bet(10)
    page.press("Double")
    page.reads("You won 20.")
    expect(page.commentary).to_contain_text("Spread 9, pays 1 to 1.")
