"""The queue of reviews, and the pages when a job fails. A stand-in coach answers when the test lets it."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from chiplead.coach.review import Verdict
from chiplead.coach.version import COACH_VERSION
from chiplead.room.analysis.workers import TRIES, Worker, WorkerDown
from chiplead.store.errors import StorageDown
from tests.support.command import until, wait_for
from tests.support.contests import Contest
from tests.support.failing_jobs import count_and_raise
from tests.support.harness import ENGINES, RELEASED, LiveRoom, scenes, words
from tests.support.hints import dealt, hint

HANDS = 3


class Coach:
    """Judges so many decisions as it is allowed. Each hand here has two: a bet and a stand."""

    getting_ready = False

    def __init__(self):
        self.allowed, self.down, self.fails_at = 0, False, None
        self.judged, self.waiting, self.most_waiting = [], 0, 0

    def start(self):
        pass

    async def run(self, urgency, job, question, *_):
        self.waiting += 1
        self.most_waiting = max(self.most_waiting, self.waiting)
        try:
            await until(lambda: len(self.judged) < self.allowed or self.down)
        finally:
            self.waiting -= 1
        if self.down:
            raise WorkerDown
        self.judged.append(question)
        if len(self.judged) == self.fails_at:
            question.position.clear()  # as if it were the position that made no sense
            raise ZeroDivisionError
        return Verdict(question.position, question.action, False, question.action, 0.5, 0.5, 0, False, "")

    def allow(self, decisions):
        """Returns once the next one is waiting."""
        self.allowed = decisions
        wait_for(lambda: len(self.judged) == decisions and self.waiting)


@pytest.fixture
def coach(monkeypatch):
    monkeypatch.setattr(ENGINES, "coach", Coach())
    return ENGINES.coach


@pytest.fixture
def pages(room, coach):
    """For each of three players, a function that fetches their review."""
    players = [room.player(name) for name in ("Ann", "Ben", "Cy")]
    for _ in range(HANDS):
        room.stack("KS QS  KH QH  KD QD  10D 7D")
    contest = Contest(players[0], *players, min_entrants=3, hands=HANDS).start()
    contest.play_out(lambda player, decision: 10 + 10 * players.index(player))

    def fetch(player, query="fragment", status=200):
        reply = player.http.get(f"{contest.home}/review/1?{query}")
        assert reply.status_code == status
        return reply.text

    return [partial(fetch, player) for player in players]


def hands_shown(page):
    return [int(number) for number in re.findall(r"<h3>Hand (\d+)", page())]


def settled(page):
    return wait_for(lambda: "data-settled" in (text := page()) and text)


def test_reviews_take_turns_and_a_newcomer_gets_the_next(pages, coach):
    ann, ben, cy = pages
    assert "3 to go" in ann()
    assert "2nd in the queue" in ben()
    coach.allow(4)
    assert hands_shown(ann) == hands_shown(ben) == [HANDS]
    assert "2nd in the queue" in cy()
    assert "3rd in the queue" in ben()
    waits = [int(re.search(r'data-every="(\d+)"', page())[1]) for page in (ann, cy, ben)]
    assert waits[0] < waits[1] < waits[2]
    coach.allowed = 99
    assert all("Luck" in settled(page) for page in pages)
    assert len(coach.judged) == 3 * HANDS * 2
    assert coach.most_waiting == 1


def test_the_replay_shows_the_cards_before_the_coach_has_judged_them(pages, coach):
    ann = pages[0]

    def cards(query):
        round = scenes(ann(f"{query}&replay"))[0]["round"]
        hands = [round["dealer"], *(seat["hands"][0] for seat in round["seats"])] if round else []
        return sorted(card for hand in hands for card in hand["cards"])

    held = ["KS", "QS", "KH", "QH", "KD", "QD", "10D"]
    assert cards("hand=1&step=1") == []
    assert cards("hand=1&step=2") == sorted([*held, "??"])
    assert cards("hand=1&step=3") == cards("hand=1&step=end") == sorted([*held, "7D"])
    assert "You won 10" in ann("hand=1&step=end")
    assert "yet to come to this" in ann("hand=1")
    assert "no such hand" in ann("hand=4", 404)
    assert "no such step" in ann("hand=1&step=4", 404)
    assert "no such step" in ann("hand=1&step=0", 404)


def test_a_review_says_once_that_the_coach_is_getting_ready(pages, coach):
    coach.getting_ready = True
    assert pages[0]("").count("The coach is getting ready") == 1
    coach.getting_ready = False
    assert "getting ready" not in pages[0]("")


def test_a_waiting_page_reads_and_draws_nothing_again(room, pages, coach, monkeypatch):
    ann = pages[0]
    ann()
    coach.allow(2)
    before = ann()
    assert "<h3>Hand" in before
    monkeypatch.setattr(room.room.store, "records", None)
    monkeypatch.setattr("chiplead.web.review.routes.parse_position", None)
    assert ann() == before


def test_a_closed_page_gets_its_last_hand_and_goes_on_later(pages, coach, monkeypatch):
    ann, ben, _ = pages
    with monkeypatch.context() as patch:
        patch.setattr("chiplead.room.analysis.reviews.PATIENCE_SECONDS", 0)
        ann(), ben()
        coach.allow(3)
        assert hands_shown(ann) == [HANDS]
        coach.allowed = 99
        wait_for(lambda: hands_shown(ben))
        assert len(coach.judged) == 4
    settled(ann), settled(ben)
    assert len(coach.judged) == 2 * HANDS * 2


def test_an_open_review_takes_the_hands_judged_for_the_record(room, pages, coach, monkeypatch):
    monkeypatch.setattr(ENGINES, "spare", spare := Coach())
    spare.ready = False
    room.works_when_idle = True
    room.restart()
    wait_for(lambda: spare.waiting)
    assert list(map(hands_shown, pages)) == [[], [], []]
    spare.allow(HANDS * 2)
    assert sorted(map(hands_shown, pages)) == [[], [], [3, 2, 1]]
    coach.allowed = 99
    assert all("Luck" in settled(page) for page in pages)
    # The coach may have begun that player's last hand, and repeats no other.
    assert 2 * HANDS * 2 <= len(coach.judged) <= 2 * HANDS * 2 + 2


def test_a_restart_goes_on_from_the_last_finished_hand(room, pages, coach):
    pages[0]()
    coach.allow(4)
    room.restart()
    assert hands_shown(pages[0]) == [3, 2]
    coach.allowed = 99
    settled(pages[0])
    assert len(coach.judged) == HANDS * 2


def test_an_earlier_coachs_review_is_shown_until_it_is_replaced(room, pages, coach, monkeypatch):
    ann, coach.allowed = pages[0], 2 * HANDS
    settled(ann)
    monkeypatch.setattr("chiplead.store.club.reviews.COACH_VERSION", COACH_VERSION + 1)
    room.restart()
    assert hands_shown(ann) == [3, 2, 1]
    assert "An earlier version of the coach" in settled(ann)
    coach.allowed = 99
    wait_for(lambda: "An earlier version" not in ann())
    room.restart()
    assert "An earlier version" not in settled(ann)
    assert len(coach.judged) == 2 * 2 * HANDS


@pytest.mark.parametrize("release", ["0001", "0003"])
def test_a_released_review_opens_in_another_language_with_its_english_sentences(release, coach, tmp_path):
    known = json.loads((RELEASED / f"{release}.json").read_text("utf-8"))
    file = shutil.copy(RELEASED / f"{release}.sqlite3", tmp_path / "old")
    with closing(LiveRoom(f"sqlite:///{file}")) as room, closing(sqlite3.connect(file)) as rows:
        ann = room.player("Newcomer")
        ann.http.headers.update({"Authorization": f"Bearer {known['token']}", "Accept-Language": "ru"})
        shown = words(ann.http.get(known["review"]))
        assert "Blackjack tournament" not in ann.http.get("/me").text
        stored = [json.loads(text) for (text,) in rows.execute("SELECT verdicts FROM reviews")]
    assert re.search("Ваш разбор (Финал|Этап 1)", shown)
    assert any(verdict["explanation"] in shown for hand in stored for verdict in hand)


def test_work_done_in_an_outage_is_stored_after_it(room, pages, coach, monkeypatch):
    keep, outage, stored = room.room.store.reviews.keep, [True], []

    async def keep_review(*row):
        if outage:
            raise StorageDown
        await keep(*row)
        stored.append(row)

    monkeypatch.setattr(room.room.store.reviews, "keep", keep_review)
    coach.allowed = 99
    text = settled(pages[0])
    outage.clear()
    wait_for(lambda: len(stored) == HANDS)
    room.restart()
    assert pages[0]() == text


def test_a_review_goes_on_past_a_decision_that_cannot_be_judged(room, pages, coach, caplog):
    coach.allowed, coach.fails_at = 99, 3
    text = settled(pages[0])
    assert text.count("Not judged") == 1
    assert text.count('class="decision"') == HANDS * 2
    assert "could not judge all of hand 2" in text
    assert "Luck" not in text
    assert len(caplog.records) == len(room.room.services.faults.everywhere()) == 1
    room.restart()
    assert "Luck" in settled(pages[0])
    assert len(coach.judged) == HANDS * 2 + 2


def test_reviews_keep_their_places_while_the_coach_is_down(pages, coach):
    ann, ben, _ = pages
    ann(), ben()
    coach.allow(1)
    coach.down = True
    wait_for(lambda: not coach.waiting)
    assert re.search(r"out of order.*\(2nd\)", ben())
    coach.down, coach.allowed = False, 99
    assert all("Luck" in settled(page) for page in (ann, ben))
    assert len(coach.judged) == 2 * HANDS * 2


@pytest.mark.parametrize(
    ("action", "best", "loss"),
    [
        ("bet 1100", "bet 5 to 1,200", 0),
        ("bet 1201", "bet 5 to 1,200", 0.25),
        ("insure 0.5", "insure 0.5", 0),
        ("double 50", "hit", 0.25),
    ],
)
def test_a_verdict_of_the_first_release_loses_nothing_inside_its_best_range(action, best, loss):
    fields = {"position": {}, "action": action, "by_house": False, "best": best, "explanation": ""}
    fields |= {"best_chance": 0.75, "chance": 0.5, "error": 0.3, "mistake": False}
    assert Verdict.stored(fields).loss == loss


@pytest.fixture
def odds(room, monkeypatch):
    """A worker with nothing to compile."""
    worker = Worker("the odds", int)
    monkeypatch.setattr(ENGINES, "odds", worker)
    ENGINES.report_to(room.room.services.faults)
    yield worker
    worker.close()


@pytest.mark.slow
def test_a_failing_hint_is_refused_in_words(room, odds, tmp_path, monkeypatch, caplog):
    ann, table = dealt(room, "10S 6S 10H 7H")
    monkeypatch.setattr(
        "chiplead.room.analysis.hints.hint_in_chips", partial(count_and_raise, tmp_path / "n", KeyError)
    )
    for _ in range(2):
        reply = hint(ann, table)
        assert reply.status_code == 429
        assert "could not work this out" in reply.json()["message"]
    assert len((tmp_path / "n").read_text()) == TRIES
    assert len(caplog.records) == len(room.room.services.faults.everywhere()) == 1


@pytest.mark.slow
def test_a_failing_chart_is_not_sent_for_at_every_change(room, odds, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "chiplead.room.analysis.jobs.strategy", partial(count_and_raise, tmp_path / "n", KeyError)
    )
    rules = {"decks": 7, "max_hands": 3, "double_on": "10-11"}
    ann = room.player("Ann")
    table = ann.open_table(rules=rules)
    ann.sit(table)
    ann.add_bot(table)
    wait_for(room.room.services.faults.everywhere)
    ann.act(table, "bet 5")
    assert ann.http.get(f"/tables/{table}/strategy").status_code == 429
    assert len((tmp_path / "n").read_text()) == TRIES
