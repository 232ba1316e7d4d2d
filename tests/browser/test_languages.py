"""The whole site in each translation, and in a made-up one that is 40% longer and has no plain letter."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from chiplead.text import catalogue
from tests.browser.table_page import SMALL_PHONE, TablePage
from tests.browser.walk import Walk
from tests.support.contests import Contest, night
from tests.support.harness import ENGINES
from tests.support.mistakes import add_mistake
from tests.support.positions import position
from tests.text.made_up_language import CODE

pytestmark = [pytest.mark.browser, pytest.mark.long]

ANN, BEN = "Аня", "Боря"


@pytest.fixture
def ann(room):
    return room.player(ANN)


@pytest.fixture(params=[CODE, *catalogue.files()])
def walk(request, made_up, new_page, ann):
    language = catalogue.find_language(request.param)
    return Walk(new_page(ann, SMALL_PHONE, locale=language.code, outages=True), language)


def test_the_walk_notices_english_and_overflow(walk):
    walk.page.goto("/")
    walk.page.locator("h1").evaluate("heading => heading.textContent = 'Your turn'")
    walk.page.locator("main .button.primary").first.evaluate(
        "key => key.style = 'max-width: 9px; white-space: nowrap'"
    )
    walk.page.locator(".lead").evaluate("lead => lead.style = 'width: 2em; overflow-wrap: anywhere'")
    walk.check("spoilt")
    expected = {"spills", "untranslated"} | (set() if walk.language.code == CODE else {"broken"})
    assert {fault.partition(":")[0] for fault in walk.found} == expected


@pytest.mark.parametrize(("game", "cards"), [("blackjack", "8S 8D AS 6H"), ("red-dog", "2S KS 9H")])
def test_a_practice_table(room, walk, ann, game, cards):
    ann.sit(table := ann.open_table(game))
    page = walk.page
    TablePage(page).open(table)
    walk.check(f"{game}-betting")
    page.locator("#amount-bet").fill("9999")
    page.locator("#amount-bet").press("Enter")
    walk.check(f"{game}-refused", ready="#notice:not(:empty)")
    room.stack(cards)
    page.locator("#amount-bet").fill("10")
    page.locator("#key-bet").click()
    page.locator("#hint-switch").set_checked(True)
    if game == "blackjack":
        walk.check("insurance", ready="#key-decline .worth")
        page.locator("#key-decline").click()
    last = "#key-stand" if game == "blackjack" else "#key-stay"
    walk.check(game, ready=f"{last} .worth")
    for panel in ("invite", "people"):
        page.locator(f"[data-panel$={panel}]").click()
        walk.check(f"{game}-{panel}", ready="dialog[open]")
        page.keyboard.press("Escape")
    page.locator("#react").click()
    walk.check(f"{game}-reactions", ready="#reaction-picker")
    page.keyboard.press("Escape")
    page.locator(last).click()
    walk.check(f"{game}-result", ready="#table[data-state=settled] #amount-bet:enabled")
    walk.check(f"{game}-rules", f"/tables/{table}/rules", ".edge")
    page.goto(f"/tables/{table}/history")
    page.locator(".past-round summary").click()
    walk.check(f"{game}-history", ready=".past-round .pip")
    walk.check(f"new-{game}", f"/new/{game}", ".edge")
    walk.check("home", "/")
    walk.finish()


def test_a_tournament_and_its_review(room, walk, ann, new_page):
    ENGINES.coach.start().result()
    ben = room.player(BEN)
    contest = Contest(ann, ann, ben, hands=1, min_entrants=3, coach=True, secret_bets=1, clock=0)
    in_english = new_page(ben)
    for name in ("", "/host", "/screen"):
        walk.check(f"lobby{name.replace('/', '-')}", contest.home + name)
    in_english.goto(contest.home)
    expect(in_english.locator("#live")).to_contain_text("2 joined")
    in_english.close()
    walk.check("link", contest.link())
    contest.start()
    while contest.in_turn()[0] is not ann:
        contest.take_turn()
    walk.check("heat", f"/tables/{contest.table(ann)}", "#hint-more")
    walk.page.locator("[data-panel$=standings]").click()
    walk.check("standings", ready="dialog[open]")
    walk.check("heat-rules", f"/tables/{contest.table(ann)}/rules", ".edge")
    walk.check("call", ready="#call")
    walk.check("running-screen", f"{contest.home}/screen")
    walk.page.goto("/")  # a live page would reload itself in the middle of the next visit
    contest.play_out()
    for name in ("", "/host", "/screen", "/everyone"):
        walk.check(f"finished{name.replace('/', '-')}", contest.home + name)
    walk.check("review", f"{contest.home}/review", ".account")
    walk.finish()


def test_the_coach(room, walk):
    ENGINES.coach.start().result()
    hand = "/coach?chips1=1100&chips2=1000&steps=bet+200"
    walk.check("coach-table", "/coach")
    walk.check("coach-refused", "/coach?chips1=1&chips2=1000", ".error")
    for name, steps in (("bet", ""), ("card", ",bet+200,8,8"), ("play", ",bet+200,8,8,9,2,6")):
        walk.check(f"coach-{name}", hand + steps, ".choices")
    walk.check("no-mistakes", "/drill/mistakes")
    add_mistake(room.database, ANN, position([1100, 1000], [200], "", []), "bet 5")
    walk.check("drill", "/drill/mistakes", ".felt")
    walk.check("verdict", "/drill/5?verb=stand", ".verdict")
    for theme in ("knockout", "target"):
        walk.check(f"drill-{theme}", f"/drill?theme={theme}", ".felt")
    walk.finish()


def test_training(room, walk, ann):
    walk.check("train-format", "/train/format")
    walk.page.locator("[value=Elimination]").check()
    walk.page.locator("[name=knockout_hands]").fill("8")  # The "and" of a list is not from the catalogue.
    walk.page.locator("main form > .primary").click()
    walk.check("train", ready=".format")
    walk.page.locator("[type=checkbox][name=casino]").check()
    walk.page.locator("[name=start]").click()
    walk.check("casino-count", ready="#table[data-state=settled] .dealer-says")
    walk.check("pocket-card", "/train/card")
    for drill in ("counting", "high-low"):
        walk.check(drill, f"/timed/{drill}/1", ".seat")
    walk.check("high-low-verdict", "/timed/high-low/1?high=5&low=5&took=3", ".verdict")
    Contest(ann, ann, room.player(BEN), name="Пятница").start()
    walk.check("train-closed", "/train", ".error")
    walk.check("coach-closed", "/coach")
    walk.finish()


def test_the_lessons(walk):
    walk.check("lessons", "/learn")
    for name in ("21", "moves?step=2", "red-dog?step=3&answer=stay"):
        walk.check(f"lesson-{name.partition('?')[0]}", f"/learn/{name}", ".seat.yours")
    walk.finish()


def test_the_club(room, walk, ann):
    league = ann.post("/api/leagues", name="Пятница")["id"]
    night(room, ann, {ann: 90, room.player(BEN): 50}, league=league)
    tomorrow = (datetime.now(UTC) + timedelta(days=1)).isoformat()
    weekly = {"repeats": "weekly", "time_zone": "UTC", "note": "Чай"}
    coming = Contest(ann, league=league, listed=True, starts_at=tomorrow, **weekly)
    walk.check("invitation", coming.home)
    walk.check("change-settings", f"{coming.home}/settings", ".plan")
    walk.check("league", f"/leagues/{league}")
    ann.http.post(f"/leagues/{league}/end-season?season=1")
    walk.check("league-season", f"/leagues/{league}?season=1", ".champion")
    walk.check("new-tournament", "/new/tournament", ".plan")
    walk.page.locator("[name=hands]").fill("0")
    walk.page.locator("form > .primary").click()
    walk.check("new-tournament-refused", ready=".error:not(:empty)")
    for name in ("", "join", "new/league", "lobby", "me", "me/link", "nowhere", "me/devices"):
        walk.check(name.replace("/", "-") or "home", f"/{name}")
    walk.page.locator("[action$=device] button").click()
    walk.check("new-link", ready=".qr")
    walk.finish()
