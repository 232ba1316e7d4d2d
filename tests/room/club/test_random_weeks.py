"""Leagues over many weeks, with random changes, restarts and changes of the clocks."""

import logging
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from tests.support.contests import Contest
from tests.support.virtual import VirtualRoom

HOUR, WEEK = 3600, 7 * 24 * 3600
# On a Sunday at 2:30, each skips or repeats an hour, or lies next to one.
ZONES = ["Europe/Berlin", "America/New_York", "Australia/Sydney"]


class Weeks:
    """A league over many weeks. Beside the room it works out which nights there should be."""

    def __init__(self, servers, seed, seen):
        self.servers, self.chance, self.seen = servers, Random(seed), seen
        for server in servers:
            server.set_clock(5 * WEEK)  # to late February, since the clocks change in the weeks after
        self.host, self.ann = servers[0].player("Host"), servers[0].player("Ann")
        self.league = self.host.post("/api/leagues", name="Sundays")["id"]
        self.expected, self.entries, self.played, self.open = [], {}, 0, False

    @property
    def now(self):
        return self.servers[0].clock.read()

    @property
    def due(self):
        return self.local.replace(tzinfo=ZoneInfo(self.zone)).astimezone(UTC)

    def post(self, player, path, **body):
        """To any server, about the night that is open."""
        server = self.chance.choice(self.servers)
        reply = server.handle_request(
            player.http.build_request("POST", path.format(self.ids()[-1]), json=body)
        )
        assert reply.status_code < 400, reply.text

    def ids(self):
        """In the order in which they were opened."""
        for each in self.host.get(f"/api/leagues/{self.league}")["tournaments"]:
            self.entries.setdefault(each, None)
        return list(self.entries)

    def choose_a_time(self):
        self.zone = self.chance.choice(ZONES)
        today = datetime.fromtimestamp(self.now, UTC).date()
        sunday = today + timedelta(days=6 - today.weekday(), weeks=self.chance.choice([1, 2]))
        self.local = datetime(sunday.year, sunday.month, sunday.day, 2, 30)
        while self.in_a_gap():  # a host cannot choose a time that does not exist
            self.local += timedelta(weeks=1)
        return {"starts_at": self.due.isoformat(), "time_zone": self.zone, "repeats": "weekly"}

    def in_a_gap(self):
        return self.due.astimezone(ZoneInfo(self.zone)).replace(tzinfo=None) != self.local

    def begin_a_series(self):
        Contest(self.host, league=self.league, hands=1, min_entrants=2, clock=0, **self.choose_a_time())
        self.open, self.repeats, self.joined, self.empty_nights = True, True, False, 0
        self.expected.append((self.due, "CONFIRMED"))

    def move(self):
        self.post(self.host, "/api/tournaments/{}/settings", **self.choose_a_time())
        self.repeats, self.expected[-1] = True, (self.due, "CONFIRMED")

    def rename(self):
        self.post(self.host, "/api/tournaments/{}/settings", name=f"Night {self.chance.random()}")

    def turn_off(self):
        self.post(self.host, "/api/tournaments/{}/settings", repeats=None)
        self.repeats = False

    def join(self):
        self.post(self.ann, "/api/tournaments/{}/entrants")
        self.joined = True

    def start_early(self):
        self.join()
        self.post(self.host, "/api/tournaments/{}/start")
        self.close_the_night(started=True)

    def call_off(self):
        self.post(self.host, "/tournaments/{}/end")
        self.close_the_night(started=False)

    def reach_the_time(self):
        self.pass_time(self.due.timestamp() - self.now + self.chance.choice([1, 600, 2 * HOUR]))

    def stay_off_for_weeks(self):
        self.pass_time(self.due.timestamp() - self.now + self.chance.randint(1, 5) * WEEK + 60)

    def jolt_the_clock(self):
        self.pass_time(self.chance.choice([-HOUR, 5]))

    def pass_time(self, seconds):
        """Each server is restarted, or wakes from sleep. They come round at once, and so race."""

        def come_round(server, restart):
            server.restart(seconds) if restart else server.set_clock(seconds)
            server.wait(2.1)

        with ThreadPoolExecutor() as threads:
            list(threads.map(come_round, self.servers, [self.chance.random() < 0.4 for _ in self.servers]))
        if (late := self.now - self.due.timestamp()) >= 0:
            self.close_the_night(started=self.joined and late < HOUR)

    def close_the_night(self, started):
        self.seen["in a gap"] += self.in_a_gap()
        self.expected[-1] = self.due, "CONFIRMED" if started else "CANCELLED"
        if started:
            self.play(self.ids()[len(self.expected) - 1])
        self.empty_nights = 0 if self.joined else self.empty_nights + 1
        self.open, self.joined = self.repeats and self.empty_nights < 3, False
        if not self.open:
            self.seen["ran dry" if self.repeats else "turned off"] += 1
            return
        last = self.due
        while self.due <= last or self.due.timestamp() <= self.now:
            self.local += timedelta(weeks=1)
        self.seen["clock change"] += bool((self.due - last) % timedelta(weeks=1))
        self.expected.append((self.due, "CONFIRMED"))

    def play(self, night):
        while table := self.ann.get(f"/api/tournaments/{night}")["your_table"]:
            self.ann.sit(table)  # she began away
            if decision := self.ann.view(table)["decision"]:
                verb = next(each for each in ("bet", "decline", "stand") if each in decision["actions"])
                self.ann.act(table, "bet 5" if verb == "bet" else verb)
        assert self.ann.get(f"/api/tournaments/{night}")["status"] == "finished"
        self.played += 1

    def check(self):
        server, ids = self.chance.choice(self.servers), self.ids()
        feed = Calendar.from_ical(server.browser().get(f"/leagues/{self.league}/calendar.ics").content)
        events = {each["uid"].partition("@")[0]: each for each in feed.walk("VEVENT")}
        assert len(ids) == len(self.expected)
        for night, (start, status) in zip(ids, self.expected, strict=True):
            if start.timestamp() > self.now - 52 * WEEK:
                event, earlier = events[night], self.entries[night]
                assert (event.start, event["status"]) == (start, status)
                if earlier and (earlier.start, earlier["status"]) != (start, status):
                    assert event["sequence"] > earlier["sequence"]
                self.entries[night] = event
        waiting = server.run(server.room.store.lobby.unfinished())
        assert waiting == ids[-1:] * self.open

    def run(self, steps):
        """Quiet weeks up to the first change of the clocks, and then so many random deeds."""
        self.begin_a_series()
        while self.due.timetz() == self.expected[0][0].timetz():
            for deed in (self.join, self.reach_the_time, self.check):
                deed()
        deeds = {self.reach_the_time: 9, self.join: 5, self.rename: 2, self.jolt_the_clock: 1}
        deeds |= dict.fromkeys([self.move, self.start_early, self.call_off, self.stay_off_for_weeks], 1)
        deeds[self.turn_off] = 0.5
        for _ in range(steps):
            (deed,) = (
                self.chance.choices(list(deeds), list(deeds.values())) if self.open else [self.begin_a_series]
            )
            deed()
            self.check()
        standings = self.host.get(f"/api/leagues/{self.league}")["standings"]
        assert sum(each["played"] for each in standings) == self.played


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "seeds", "steps"),
    [
        ("sqlite", range(2), 20),
        ("postgresql", range(1), 20),
        pytest.param("sqlite", range(3, 15), 60, marks=pytest.mark.long),
        pytest.param("postgresql", range(1, 5), 60, marks=pytest.mark.long),
    ],
)
def test_no_weekly_night_is_doubled_lost_or_stuck(request, monkeypatch, caplog, tmp_path, kind, seeds, steps):
    """On PostgreSQL there are two servers."""
    seen = Counter()
    for seed in seeds:
        shared = kind == "postgresql"
        database = (
            request.getfixturevalue("postgres").new_database() if shared else f"sqlite:///{tmp_path}/{seed}"
        )
        with ExitStack() as stack:
            servers = [
                stack.enter_context(closing(VirtualRoom(database, monkeypatch, seed)))
                for _ in range(1 + shared)
            ]
            Weeks(servers, seed, seen).run(steps)
    assert [each.getMessage() for each in caplog.records if each.levelno >= logging.ERROR] == []
    # Or it would pass without trying them.
    tried = {"clock change"} | ({"in a gap", "ran dry", "turned off"} if len(seeds) > 10 else set())
    assert tried <= set(+seen)
