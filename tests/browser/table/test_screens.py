"""Every state of the Blackjack table, measured on every screen, and on the tightest in every language."""

import pytest
from playwright.sync_api import expect

from chiplead.text import catalogue
from tests.browser.table_page import (
    LAPTOP,
    NARROW_PHONE,
    PHONE,
    PHONES,
    SCREENS,
    SHORT_WINDOWS,
    SIDEWAYS,
    SMALL_PHONE,
    TablePage,
    picture,
)
from tests.support.contests import Contest, everyone_wins
from tests.support.harness import ENGINES

pytestmark = [pytest.mark.browser, pytest.mark.long]

NAMES = ["Margaret", "Mohammed", "Bartholomew Fitzwilliams", "Chloé", "Jonathan", "Benjamin", "Samantha"]
CHOICE = {"action": "stand", "figure": "41.5%", "regret": "", "best": False}
ADVICE = {
    "words": "Stand: it keeps you ahead of Mohammed unless he wins all four hands.",
    "choices": [CHOICE | {"best": True}],
}
# The first two seats are dealt pairs, under an ace.
DEAL = "8S 8D  10S KH  2D 3C  AH 7S  JD 7H  5C 4D  QS 2H  AD 2S"
FOUR_EIGHTS = ("8C 8H  3D KH  2C 4H 10H  AC  JS", "split split split double hit hit stand stand")
FOUR_TENS = ("QD JC  2H 9S  6D 10D  AS  9H", "split split split hit hit stand stand")
THE_REST = "2C 4S 10C  3H 10D 2D"  # five cards for the third seat, and for the dealer
TIGHTEST = (PHONE, SMALL_PHONE, NARROW_PHONE, SIDEWAYS, *SHORT_WINDOWS, LAPTOP)
SMALL_CARDS = """([own, rival]) => [...document.querySelectorAll(".fan .playing-card")]
    .map(card => [card, card.getBoundingClientRect().height])
    .filter(([card, height]) => height < (card.closest(".dealer, .yours .foremost") ? own : rival))
    .map(([card, height]) => `the ${card.ariaLabel} is ${height} px tall`)
"""


@pytest.fixture(autouse=True)
def no_coach(monkeypatch):
    monkeypatch.setattr(ENGINES.coach, "start", lambda: None)


@pytest.fixture
def phone(new_page):
    """Opens a table with advice on. What the coach says is not at issue here."""

    def open_table(player, table):
        page = new_page(player, PHONE)
        page.context.route("**/hint?*", lambda route: route.fulfill(json=ADVICE))
        page.context.route("**/worth?*", lambda route: route.fulfill(json=CHOICE))
        seen = TablePage(page).open(table)
        for switch in page.locator("#hint-switch[aria-checked=false]:visible").all():
            switch.click()
        return seen

    return open_table


def measure(page, state, screens=(*PHONES, *SHORT_WINDOWS, LAPTOP)):
    faults = faults_of(page, state, screens)
    with page.page.context.new_page() as other_tab:
        for code in catalogue.files():
            other_tab.goto(f"{page.page.url}?language={code}")
            faults += faults_of(TablePage(other_tab), f"{code}-{state}", TIGHTEST)
    assert not faults, "\n".join(faults)


def faults_of(page, state, screens):
    page.settle()
    faults = []
    for size in page.on_screens(screens):
        picture(page.page, state)
        found = page.faults()
        if size in PHONES:
            found += page.page.evaluate(SMALL_CARDS, [40, 20] if size == SIDEWAYS else [48, 22])
        faults += ["{} at {width} × {height}: {}".format(state, fault, **size) for fault in found]
    return faults


def play_the_fullest_round(table, order, page, phone, kind):
    """All insure, the first two split four ways, and the third and the dealer take five cards."""
    you, rival, third, *others = order
    page.reads("Insure against a blackjack")
    measure(page, f"{kind}-insurance")
    for player in order:
        player.act(table, "insure")
    page.reads("You have 16 against an ace")
    measure(page, f"{kind}-playing")
    *moves, last = FOUR_TENS[1].split()
    for move in FOUR_EIGHTS[1].split():
        you.act(table, move)
    for move in moves:
        rival.act(table, move)
    expect(page.page.locator(".seat.waiting .total")).to_have_text(["21", "bust 26", "21", "19"])
    measure(page, f"{kind}-splits", SCREENS)
    in_turn = phone(rival, table)
    in_turn.reads("Hand 4 of 4: you have 19")
    expect(in_turn.page.locator("#hint")).to_contain_text(ADVICE["words"])
    measure(in_turn, f"{kind}-splits-in-turn")
    in_turn.page.close()
    rival.act(table, last)
    for _ in range(3):
        third.act(table, "hit")
    for player in others:
        player.act(table, "stand")
    expect(page.seat.locator(".result")).to_have_count(4)
    measure(page, f"{kind}-results", SCREENS)
    expect(page.page.locator(".seat:not(.yours) .caption").filter(has_text="bust 26")).to_contain_text("Lost")
    for total in page.page.locator(".total").all():
        expect(total).to_be_visible()


def stack_the_fullest_round(room):
    room.stack(f"{DEAL} {FOUR_EIGHTS[0]} {FOUR_TENS[0]} {THE_REST}")


def turn_order(players, table):
    seats = {player.view(table)["you"]["seat"]: player for player in players}
    view = players[0].view(table)
    first = view["tournament"]["button"] if view["tournament"] else min(seats)
    return [seats[seat] for seat in sorted(seats, key=lambda seat: (seat < first, seat))]


def test_a_full_practice_table(room, phone):
    players = [room.player(name) for name in NAMES]
    table = players[0].open_table("blackjack", clock=600)
    players[0].sit(table)
    alone = phone(players[0], table)
    measure(alone, "alone")
    alone.page.close()
    for player in players[1:]:
        player.sit(table)
    order = turn_order(players, table)
    stack_the_fullest_round(room)
    for player in order[1:]:
        player.act(table, "bet 125")
    page = phone(order[0], table)
    measure(page, "practice-betting")
    order[0].act(table, "bet 125")
    play_the_fullest_round(table, order, page, phone, "practice")
    measure(phone(None, table), "practice-watching")


def test_a_full_tournament_table_through_a_knockout(room, phone):
    players = [room.player(name) for name in NAMES]
    settings = {"min_entrants": 7, "seats": 7, "clock": 600, "knockout_hands": [2, 12], "coach": True}
    contest = Contest(players[0], *players, **settings).start()
    table = contest.table(players[0])
    order = turn_order(players, table)
    stack_the_fullest_round(room)
    page = phone(order[0], table)
    page.reads("Everyone has 1,000. Most chips after 20 hands wins.")
    expect(page.page.locator(".felt-line")).to_have_text("Above this line wins: a tie so far")
    measure(page, "first-bet")
    for player, bet in zip(order, (125, 105, 55, 75, 500, 35, 5), strict=True):
        player.act(table, f"bet {bet}")
    play_the_fullest_round(table, order, page, phone, "tournament")

    expect(page.page.locator("#stakes")).to_have_text("The shortest stack goes out")
    expect(page.page.locator(".seat.in-danger .plate-name")).to_have_text(order[4].name)
    expect(page.page.locator(".felt-line")).to_have_text("Below this line is out")
    (own,), (line,) = page.boxes(".own-place"), page.boxes(".felt-line")
    assert own["top"] < line["top"]
    last = phone(order[4], table)
    (own,), (line,) = last.boxes(".own-place"), last.boxes(".felt-line")
    assert own["top"] > line["top"]
    expect(last.page.locator("#standing")).to_contain_text("from safety")
    for player in order[1:4]:
        player.act(table, "bet 5")
    last.reads("You need to gain more than")
    measure(last, "knockout")
    measure(phone(None, table), "tournament-watching")
    contest.deed("pause")
    page.reads("The host has paused")
    measure(page, "paused")
    contest.deed("resume")

    room.stack("KS QS  KH QH  KD QD  KC QC  JS 10S  JH 10H  JD 10D  10C 7D")
    for _ in range(4 + 7):
        assert contest.take_turn()
    last.reads("You are knocked out: your 255 was the shortest stack after hand 2.")
    expect(page.page.locator(".seat .fate")).to_have_text("knocked out in hand 2")
    last.page.wait_for_url(f"**{contest.home}")
    measure(last.open(table), "out")


def test_a_playoff_to_escape_a_knockout(room, phone):
    players = [room.player(name) for name in NAMES[:3]]
    contest = Contest(players[0], *players, min_entrants=3, clock=600, knockout_hands=[1]).start()
    table = contest.table(players[0])
    safe, *_ = turn_order(players, table)
    room.stack("KS QS  KH QH  KD QD  10C 7D")
    for _ in range(6):
        contest.take_turn(lambda player, _: 50 if player is safe else 5)
    page = phone(contest.in_turn()[0], table)
    page.reads("A tie for last: a playoff decides the knockout.")
    expect(page.page.locator(".scoreboard")).to_contain_text("Playoff 1 of 3")
    expect(page.page.locator("#stakes")).to_have_text("The loser is knocked out")
    measure(page, "playoff")
    bystander = phone(safe, table)
    bystander.reads("You sit out this playoff.")
    measure(bystander, "playoff-sitting-out")


def test_a_leaderboard_shows_the_field_and_an_empty_stack_is_not_out(room, phone):
    players = [room.player(name) for name in NAMES[:4]]
    settings = {"format": "leaderboard", "min_entrants": 4, "seats": 2, "chips": 500, "clock": 600}
    contest = Contest(players[0], *players, **settings).start()
    table = contest.table(players[0])
    first, second = turn_order([player for player in players if contest.table(player) == table], table)
    page = phone(second, table)
    expect(page.page.locator("#stakes")).to_have_text("Top 2 advance, cut now 500")
    room.stack("KS 6S  KH QH  10C 7D")
    for player, action in ((first, "bet 500"), (second, "bet 50"), (first, "stand"), (second, "stand")):
        player.act(table, action)
    expect(page.page.locator("#standing")).to_have_text("1st of 4 overall")
    expect(page.page.locator(".seat .fate")).to_have_text("no chips")
    measure(page, "leaderboard")
    broke = phone(first, table)
    broke.reads("You have no chips left. The whole field decides who goes on.")
    expect(broke.page.locator("#standing")).to_have_text("4th of 4 overall")
    measure(broke, "leaderboard-no-chips")


def test_the_largest_stakes_fit_with_secret_bets_among_them(room, phone):
    players = [room.player(name) for name in NAMES]
    settings = {"min_entrants": 7, "seats": 7, "clock": 600, "knockout_hands": [2], "coach": True}
    stakes = {"chips": 300_000, "rules": {"min_bet": 1000, "max_bet": 100_000, "bet_step": 500}}
    contest = Contest(players[0], *players, secret_bets=2, **settings, **stakes).start()
    table = contest.table(players[0])
    you, rival, third, *others = order = turn_order(players, table)
    stack_the_fullest_round(room)
    bets = ("49500 secret", "47500", "55500", "100000 secret", "9500 secret", "35500", "1000")
    for player, bet in zip(order, bets, strict=True):
        player.act(table, f"bet {bet}")
    for player in order:
        player.act(table, "insure")
    for player, moves in ((you, FOUR_EIGHTS[1]), (rival, FOUR_TENS[1]), (third, "hit hit hit")):
        for move in moves.split():
            player.act(table, move)
    for player in others:
        player.act(table, "stand")
    for player in order[1:]:
        player.act(table, "bet 88500 secret" if player is others[0] else "bet 88500")
    page = phone(you, table)
    page.reads("2 secret bets are now shown.")
    expect(page.page.locator(".chip-key")).to_have_text(["500", "1k", "5k", "25k", "100k"])
    page.page.get_by_label("Your bet").fill("100000")
    page.page.get_by_role("switch", name="Secret").click()
    measure(page, "large-stakes")


def test_a_player_is_told_what_follows_a_loss(room, phone):
    players = [room.player(name) for name in NAMES[:4]]
    settings = {"min_entrants": 4, "seats": 2, "advance": 1, "hands": 1, "clock": 600, "second_chance": True}
    contest = Contest(players[0], *players, **settings).start()
    table = contest.table(players[0])
    loser, winner = turn_order([player for player in players if contest.table(player) == table], table)
    page = phone(loser, table)
    page.reads("If you go out, you get a second chance.")
    everyone_wins(room, 2)
    for player, action in ((loser, "bet 5"), (winner, "bet 50"), (loser, "stand"), (winner, "stand")):
        player.act(table, action)
    page.reads("You are out at this table: you finished 2nd, below the line. A second chance follows.")


@pytest.mark.parametrize("seats", [4, 6])
def test_long_hands_fit_among_casual_bots(room, phone, seats):
    ann = room.player(NAMES[0])
    contest = Contest(
        ann, ann, min_entrants=seats, bots="casual", coach=True, rules={"penetration": 0}
    ).start()
    page = phone(ann, table := contest.table(ann))
    # Whoever plays first, each seat busts with its fifth card, or stands on it. The dealer busts with his.
    for state, last_card, last_move in (("busts", "KS", []), ("stands", "7S", ["stand"])):
        draws = " ".join(f"3{suit} 4{suit} {last_card}" for suit in "CDHSCD"[:seats])
        pairs = " ".join(f"2{suit} 3{suit}" for suit in "CDHSCD"[:seats])
        room.stack(f"{pairs} 7H 2H {draws} 2D 4H QH")
        for action in ("bet 250", "hit", "hit", "hit", *last_move):
            ann.act(table, action)
        expect(page.seat.locator(".playing-card")).to_have_count(5)
        expect(page.seat.locator(".result")).to_be_visible()
        measure(page, f"{seats}-long-{state}")
    expect(page.page.locator(".dealer .total")).to_have_text("bust 25")


def test_the_place_for_the_dealers_cards_is_outlined_before_the_deal(room, phone):
    ann = room.player(NAMES[0])
    page = phone(ann, Contest(ann, ann, min_entrants=6, bots="casual").start().table(ann))
    assert faults_of(page, "before-the-deal", SCREENS) == []
    for size in page.on_screens(SCREENS):
        outline = page.page.locator(".dealer .fan:empty").bounding_box()
        assert outline["width"] > outline["height"], size
