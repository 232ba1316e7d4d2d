"""Random tournaments, with people who behave like people."""

import html
import logging
import re
import shutil
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests.support.contests import in_seconds
from tests.support.forms import forms_on
from tests.support.virtual import VirtualRoom

ANYONE = st.integers(0, 30)
TAPS = st.sampled_from([1, 1, 2])
SETTINGS = st.fixed_dictionaries(
    {
        "min_entrants": st.sampled_from([9, 2, 5, 12]),
        "seats": st.integers(2, 4),
        "hands": st.sampled_from([3, 1, 2]),
        "chips": st.sampled_from([10, 1000]),
        "format": st.sampled_from(["tables", "leaderboard"]),
        "advance": st.integers(1, 3),
        "knockout_hands": st.sampled_from(["", "1"]),
        "bots": st.sampled_from(["basic", "casual", "steady"]),
        "secret_bets": st.sampled_from([1, 0]),
        "another_try": st.booleans(),
        "wild_cards": st.sampled_from([0, 1, 2]),
        "final_min_bet": st.sampled_from(["", 10]),
        "listed": st.sampled_from(["true", "false"]),
        "starts_with": st.sampled_from(["", 2, 4, 8]),
        "starts_at": st.sampled_from(["", 20, 400]),
    }
)


class Guest:
    def __init__(self, phone, idle):
        self.phone, self.idle = phone, idle


class Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.logged = []

    def emit(self, record):
        self.logged.append(self.format(record))


class Night(RuleBasedStateMachine):
    """An exception in a route reaches the test, so there is no 500 to look for."""

    def __init__(self, new_database, seen):
        super().__init__()
        self.new_database, self.seen = new_database, seen
        self.patch, self.errors, self.room = pytest.MonkeyPatch(), Errors(), None
        logging.getLogger().addHandler(self.errors)

    @initialize(
        form=SETTINGS, idlers=st.lists(st.booleans(), min_size=1, max_size=7), seed=st.integers(0, 999)
    )
    def open_the_doors(self, form, idlers, seed):
        self.room, self.chance = VirtualRoom(self.new_database(), self.patch, seed), Random(seed)
        self.host, self.guests, self.names = self.room.browser(), [], []
        (founding,) = forms_on(self.host.get("/new/league"))
        self.league = self.tap(self.host, "/new/league", founding.fields | {"title": "Fridays"}, 2).headers[
            "location"
        ]
        (opening,) = forms_on(self.host.get("/new/tournament"))
        form = form | {
            "clock": 3 * (seed % 3 > 0),
            "advance": min(form["advance"], form["seats"] - 1),
            "play": "false",
            "second_chance": str(form["another_try"] and form["format"] == "tables"),
            "attempts": 1 + (form["another_try"] and form["format"] == "leaderboard"),
            "league": self.league.rpartition("/")[2],
            "starts_at": form["starts_at"] and in_seconds(self.room, form["starts_at"]),
        }
        reply = self.tap(self.host, "/new/tournament", opening.fields | form, 2)
        self.home = reply.headers["location"].removesuffix("/host")
        for idle in idlers:
            self.arrive(idle, 2)
        self.listed, self.starts_itself = form["listed"] == "true", form["starts_at"] or form["starts_with"]
        self.started_by_hand, self.acted = False, set()
        if seed % 4 and not form["starts_at"]:
            self.host_taps("start", 0, 2)

    def tap(self, browser, path, fields=None, taps=1):
        """A second tap comes before the first is answered, and must fare as the first does."""
        requests = [browser.build_request("POST", path, data=fields) for _ in range(taps)]
        replies = self.room.together(*requests)
        assert [reply.status_code < 400 for reply in replies] == [True] * taps, (path, replies[-1].text)
        assert len({reply.headers.get("location") for reply in replies}) == 1
        self.seen[path.rpartition("/")[2]] += 1
        if path.endswith("/start"):
            self.started_by_hand = True
        return replies[-1]

    def tap_one(self, browser, page, ending, which=0, taps=1):
        """Whatever a page offers must work."""
        if offered := forms_on(browser.get(page), f"/{ending}"):
            form = offered[which % len(offered)]
            return self.tap(browser, form.action, form.fields, taps)
        return None

    def summary(self, browser=None):
        return (browser or self.host).get(f"/api{self.home}").json()

    def guest(self, which):
        return self.guests[which % len(self.guests)]

    def link_to(self, wanted):
        """A seat link from the host's page, for an entrant of the wanted kind."""
        entrants = {each["player"] for each in self.summary()["standings"] if wanted(each)}
        for form in forms_on(self.host.get(f"{self.home}/host"), "/links"):
            if form.fields.get("entrant") in entrants:
                panel = self.tap(self.host, form.action, form.fields).text
                return html.unescape(re.search(r'readonly value="(.*?)"', panel)[1])
        return None

    @rule(idle=st.booleans(), taps=TAPS)
    def arrive(self, idle, taps):
        phone, name = self.room.browser(), f"Guest {len(self.guests)}"
        lobby = forms_on(phone.get(self.home), "/join")
        if path := lobby[0].action if lobby else self.link_to(lambda each: each["bot"]):
            self.tap(phone, path, {"name": name}, taps)
            self.guests.append(Guest(phone, idle))
            self.names.append(name)

    @rule(which=ANYONE, taps=TAPS)
    def change_phones(self, which, taps):
        guest = self.guest(which)
        if link := self.link_to(lambda each: each["name"] == f"Guest {self.guests.index(guest)}"):
            guest.phone = self.room.browser()
            guest.phone.get(link)
            self.tap(guest.phone, link, taps=taps)

    @rule(rounds=st.integers(1, 6), taps=TAPS)
    def play(self, rounds, taps):
        self.played(rounds, taps)

    def played(self, rounds, taps):
        awake = [guest for guest in self.guests if not guest.idle]
        return sum(self.take_turn(guest, taps) for guest in awake * rounds)

    def take_turn(self, guest, taps):
        if not (go := guest.phone.get(f"{self.home}/feed?page=table").json()["go"]):
            return False
        view = guest.phone.get(f"/api{go}").json()
        if not (decision := view["decision"]):
            return False
        self.seen[view["tournament"]["stage"]] += 1
        action = self.chance.choice(decision["actions"])
        if action == "bet":
            action = f"bet {decision['amounts']['bet'][self.chance.choice(['min', 'max'])]}"
            if view["you"].get("secret_bets") and self.chance.random() < 0.5:
                action += " secret"
                self.seen["secret"] += 1
        body = {"decision": decision["id"], "action": action}
        requests = [guest.phone.build_request("POST", f"/api{go}/actions", json=body) for _ in range(taps)]
        assert {reply.status_code for reply in self.room.together(*requests)} == {200}
        self.acted.add(self.names[self.guests.index(guest)])
        return True

    @rule(seconds=st.sampled_from([1, 4, 10, 30, 65]))
    def time_passes(self, seconds):
        self.room.wait(seconds)

    @rule(which=ANYONE)
    def wander_off(self, which):
        self.guest(which).idle = True

    @rule(which=ANYONE, taps=TAPS)
    def come_back(self, which, taps):
        guest = self.guest(which)
        guest.idle = False
        if go := guest.phone.get(f"{self.home}/feed?page=table").json()["go"]:
            self.tap(guest.phone, f"{go}/back", taps=taps)
        else:
            self.tap_one(guest.phone, self.home, "back", taps=taps)

    @rule(which=ANYONE, taps=TAPS)
    def resign(self, which, taps):
        self.tap_one(self.guest(which).phone, f"{self.home}/standings", "resign", taps=taps)

    @rule(
        deed=st.sampled_from(["start", "pause", "resume", "remove", "undo", "reseat", "away", "play-out"]),
        which=ANYONE,
        taps=TAPS,
    )
    def host_taps(self, deed, which, taps):
        if deed == "remove" and self.summary()["status"] == "registering":
            return  # they would have no place to check
        self.tap_one(self.host, f"{self.home}/host", deed, which, taps)

    @rule(which=ANYONE, pause=st.booleans())
    def remove_by_mistake(self, which, pause):
        for deed in ["pause"] * pause + ["remove", "undo", "resume"]:
            self.host_taps(deed, which, 1)

    @rule(which=ANYONE, taps=TAPS)
    def remove_and_notice_too_late(self, which, taps):
        self.host_taps("remove", which, 1)
        self.played(2, 1)
        self.host_taps("reseat", which, taps)

    @rule(really=st.integers(0, 9))
    def end_early(self, really):
        if really == 9:
            self.host_taps("end", 0, 2)

    @rule(seconds_later=st.sampled_from([1, 600, -3600]))
    def restart(self, seconds_later):
        self.room.restart(seconds_later)

    @rule(seconds=st.sampled_from([40, 86_400, -3600]))
    def clock_jumps(self, seconds):
        self.room.set_clock(seconds)
        if self.starts_itself:
            self.room.wait(2.1)  # for the house to notice, since it may call the night off

    @rule(which=ANYONE, taps=TAPS)
    def withdraw_and_join_again(self, which, taps):
        phone = self.guest(which).phone
        if self.summary()["status"] == "registering":
            self.tap_one(phone, self.home, "resign", taps=taps)
            self.tap(phone, f"{self.home}/join", taps=taps)

    @invariant()
    def the_lobby_agrees(self):
        status = self.summary()["status"]
        listed = [each["status"] for each in self.host.get("/api/lobby").json()["tournaments"]]
        # It may also have been forgotten for a day.
        assert listed in ([[status], []] if self.listed and status != "finished" else [[]])

    @rule(which=ANYONE)
    def look_around(self, which):
        for page in ("", "/screen", "/standings", "/everyone", "/results.csv"):
            assert self.guest(which).phone.get(self.home + page).status_code == 200

    def teardown(self):
        try:
            if self.room:
                self.see_it_through()
                assert self.errors.logged == []
        finally:
            logging.getLogger().removeHandler(self.errors)
            if self.room:
                self.room.close()
            self.patch.undo()

    def see_it_through(self):
        """With no more help from the host than the page offers, and without ending it early."""
        if self.summary()["status"] == "registering":
            self.room.stall(400)
            self.room.wait(2.1)
        for _ in range(150):
            if (summary := self.summary())["status"] == "finished":
                break
            if not self.played(3, 1):
                page = self.host.get(f"{self.home}/host")
                offered = [
                    form for end in ("start", "resume", "away", "play-out") for form in forms_on(page, end)
                ]
                if offered:
                    self.tap(self.host, *offered[0])
                else:
                    self.room.wait(21)
        assert summary["status"] == "finished", self.errors.logged
        standings = summary["standings"]
        assert sorted(each["name"] for each in standings if not each["bot"]) == sorted(self.names)
        self.look_around(0)
        if not summary["cancelled"]:
            places = [each["place"] for each in standings]
            assert places == [1 + sum(other < place for other in places) for place in places]
            self.seen["podium"] += 1
            self.seen["by itself"] += not self.started_by_hand
            assert self.started_by_hand or self.starts_itself
        self.check_league(summary)

    def check_league(self, summary):
        counting = [
            each for each in summary["standings"] if each["name"] in self.acted and not summary["cancelled"]
        ]
        points = {
            each["name"]: 1 + sum(other["place"] > each["place"] for other in counting) for each in counting
        }
        table = self.host.get(f"/api{self.league}").json()["standings"]
        assert sorted(each["points"] for each in table) == sorted(points.values())
        assert self.host.get(self.league).status_code == 200
        self.seen["points"] += len(points) > 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "nights"),
    [
        ("sqlite", 8),
        pytest.param("sqlite", 40, marks=pytest.mark.long),
        pytest.param("postgresql", 12, marks=pytest.mark.long),
    ],
)
def test_every_night_ends(request, virtual, database, tmp_path, kind, nights):
    virtual.close()
    seen = Counter()

    def new_file():
        file = Path(tempfile.mkdtemp(dir=tmp_path), "room")
        return f"sqlite:///{shutil.copy(database.removeprefix('sqlite:///'), file)}"

    new_database = new_file if kind == "sqlite" else request.getfixturevalue("postgres").new_database
    # Shrinking a night that fails would take many minutes.
    run_state_machine_as_test(
        lambda: Night(new_database, seen),
        settings=settings(max_examples=nights, stateful_step_count=25, phases=[Phase.generate]),
    )
    # Or it would pass without trying them.
    tried = {"podium", "by itself", "points"} | (
        {"links", "remove", "resign", "back", "secret", "Second chance", "Attempt 2"}
        if kind == "sqlite"
        else set()
    )
    assert tried <= set(+seen)
