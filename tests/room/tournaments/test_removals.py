"""Removals that meet knockouts, bets that are down, and each other."""

import pytest

from chiplead.room.tournaments.progress import Progress
from tests.support.contests import Contest
from tests.support.forms import forms_on

NAMES = ("Ann", "Ben", "Cy", "Di", "Ed")


@pytest.fixture
def room(virtual):
    return virtual


def contest_of(room, size, **settings):
    """In its first hand everyone wins."""
    room.stack("KS QS  " * size + "10D 7D")
    players = [room.player(name) for name in NAMES[:size]]
    return Contest(room.player("Host"), *players, min_entrants=size, clock=0, **settings).start()


def name_in_turn(contest):
    _, _, view = contest.in_turn()
    return next(seat["name"] for seat in view["seats"] if seat["seat"] == view["you"]["seat"])


def places(contest):
    return {each["name"]: each["place"] for each in contest.seen_by()["standings"] if each["place"]}


def play_the_first_hand(contest, meanwhile):
    """Ann bets least, then Ben, and so on."""
    table = contest.table(contest.players[0])
    for _ in contest.players:
        contest.take_turn(lambda player, _: 10 * (1 + contest.players.index(player)))
    meanwhile()
    while contest.host.view(table)["hand"] == 1:
        contest.take_turn()


def test_a_knockout_stands_through_later_removals_and_follows_an_undo(room):
    contest = contest_of(room, 5, knockout_hands=[1], hands=3)
    play_the_first_hand(contest, lambda: contest.deed("remove", name="Ann"))
    assert places(contest) == {"Ben": 4, "Ann": 5}
    contest.deed("remove", name="Ed")
    assert set(places(contest)) == {"Ann", "Ben", "Ed"}
    contest.deed("undo", name="Ed")
    assert places(contest) == {"Ben": 4, "Ann": 5}
    contest.deed("undo", name="Ann")
    assert places(contest) == {"Ann": 5}, "with her in the hand, the knockout was hers"


def test_someone_removed_with_a_bet_down_takes_no_place(room):
    players = [room.player(name) for name in (*NAMES, "Flo")]
    contest = Contest(room.player("Host"), *players, seats=3, advance=2, clock=0).start()
    contest.players = [each for each in players if contest.table(each) == contest.table(players[0])]
    table, first = contest.table(players[0]), name_in_turn(contest)
    contest.take_turn()
    second = name_in_turn(contest)
    contest.deed("remove", name=first), contest.deed("remove", name=second)
    standings = contest.host.view(table)["tournament"]["standings"]
    assert sorted(each["state"] for each in standings) == ["out", "out", "through"]


def test_an_undo_that_the_deal_overtakes_leaves_the_guest_removed(room, monkeypatch):
    contest = contest_of(room, 3, hands=3)
    contest.deed("remove", name="Ben")
    contest.take_turn(), contest.take_turn()
    monkeypatch.setattr(Progress, "can_return", lambda *_: True)  # as it was a moment before the deal
    contest.deed("undo", name="Ben")
    table = contest.table(contest.players[0])
    assert [seat["name"] for seat in contest.host.view(table)["seats"] if seat["leaving"]] == ["Ben"]
    assert places(contest) == {"Ben": 3}


def test_a_latecomer_is_offered_no_bot_that_has_played_its_last_hand(room):
    host, ann = room.player("Host"), room.player("Ann")
    contest = Contest(host, ann, format="leaderboard", seats=3, min_entrants=9, clock=0).start()
    beside_ann = [seat["name"] for seat in ann.view(contest.table(ann))["seats"]]
    names = {each["player"]: each["name"] for each in contest.seen_by()["standings"]}
    offers = forms_on(host.http.get(f"{contest.home}/host"), "/links")
    assert {names[form.fields["entrant"]] for form in offers if form.fields.get("entrant")} == set(beside_ann)
    finished = next(name for name in names.values() if name not in beside_ann)
    assert contest.deed("links", name=finished).status_code == 409
