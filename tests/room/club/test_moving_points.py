"""A league's player who comes back on a new phone."""

import re
from contextlib import closing

import pytest

from tests.support.contests import Contest, night
from tests.support.forms import forms_on
from tests.support.harness import words
from tests.support.virtual import VirtualRoom


class TwoWeeks:
    """Kim wins on one phone, and then on another."""

    def __init__(self, room):
        self.host, self.kim, self.new_kim, self.lu = map(room.player, ("Host", "Kim", "Kim", "Lu"))
        self.id = self.host.post("/api/leagues", name="Fridays")["id"]
        self.home = f"/leagues/{self.id}"
        for kim in (self.kim, self.new_kim):
            night(room, self.host, {kim: 90, self.lu: 50}, league=self.id)
            room.wait(1)
        options = re.findall(r'<option value="(\w+)">(.*?)<', self.host.http.get(self.home).text)
        self.rows = {name: row for row, name in options}

    def move(self, old, new, by=None):
        chosen = {"old": self.rows[old], "new": self.rows[new]}
        return (by or self.host).http.post(f"{self.home}/move", data=chosen)

    def table(self):
        standings = self.host.get(f"/api{self.home}")["standings"]
        return [(each["name"], each["points"], each["played"], each["won"]) for each in standings]


APART = [("Kim", 2, 1, 1), ("Kim (2)", 2, 1, 1), ("Lu", 2, 2, 0)]


def test_the_organiser_moves_points_to_the_new_phone_and_back(either_database, monkeypatch):
    with closing(VirtualRoom(either_database, monkeypatch)) as room:
        league = TwoWeeks(room)
        elsewhere = league.host.post("/api/leagues", name="Sundays")["id"]
        night(room, league.host, {league.kim: 90, league.lu: 50}, league=elsewhere)
        assert league.table() == APART
        assert league.move("Kim", "Kim (2)").status_code == 303
        assert league.table() == [("Kim", 4, 2, 2), ("Lu", 2, 2, 0)]
        assert "Kim you" in words(league.new_kim.http.get(league.home))
        assert '1,"Kim",4,2,2,2,2' in league.host.http.get(f"{league.home}/table.csv").text
        assert "Kim you" in words(league.kim.http.get(f"/leagues/{elsewhere}"))
        assert [each.get("/api/me")["played"] for each in (league.kim, league.new_kim)] == [2, 1]
        [undo] = forms_on(league.host.http.get(league.home), "/move-back")
        assert league.lu.http.post(undo.action, data=undo.fields).status_code == 403
        league.host.http.post(undo.action, data=undo.fields)
        assert league.table() == APART


@pytest.mark.parametrize(
    ("new", "by", "status", "why"),
    [
        ("Lu", "host", 422, "Kim and Lu played in the same tournament"),
        ("Kim", "host", 422, "two different players"),
        ("Kim (2)", "new_kim", 403, "organiser"),
    ],
)
def test_points_move_only_by_the_organiser_and_to_the_same_person(virtual, new, by, status, why):
    league = TwoWeeks(virtual)
    reply = league.move("Kim", new, getattr(league, by))
    assert (reply.status_code, why in words(reply), league.table()) == (status, True, APART)


def test_a_strange_browser_is_told_how_to_keep_its_points_before_it_joins(virtual):
    league = TwoWeeks(virtual)
    invitation = Contest(league.host, league=league.id).home
    assert "to keep your points" in words(virtual.browser().get(invitation))
    assert "to keep your points" not in words(league.lu.http.get(invitation))


def test_a_nights_missing_places_are_explained(virtual):
    league = TwoWeeks(virtual)
    assert "The other places" not in words(league.lu.http.get(league.home))
    night(virtual, league.host, {league.kim: 90, league.lu: 50}, league=league.id, min_entrants=3)
    assert "The other places went to bots" in words(league.lu.http.get(league.home))
