"""Tournaments that start by themselves."""

from contextlib import closing
from datetime import datetime, timedelta

import pytest
from icalendar import Calendar

from tests.support.command import wait_for
from tests.support.contests import Contest, in_seconds
from tests.support.forms import forms_on
from tests.support.harness import LiveRoom, open_socket
from tests.support.virtual import VirtualRoom


@pytest.fixture
def people(virtual):
    return [virtual.player(name) for name in ("Host", "Ann", "Ben", "Cy")]


def away(contest):
    seats = contest.host.view(contest.seen_by()["tables"][0])["seats"]
    return {seat["name"] for seat in seats if seat["away"]}


def test_it_starts_at_its_time_and_no_sooner(virtual, people):
    contest = Contest(*people[:3], starts_at=in_seconds(virtual, 31.5))
    virtual.wait(31.4)
    assert contest.status == "registering"
    virtual.wait(0.2)
    assert (contest.status, len(contest.seen_by()["tables"]), away(contest)) == ("running", 1, set())


@pytest.mark.parametrize("also_timed", [False, True])
def test_it_starts_once_it_is_full_however_many_come_at_once(virtual, people, also_timed):
    contest = Contest(people[0], starts_with=2, starts_at=in_seconds(virtual, 10) if also_timed else None)
    requests = [each.http.build_request("POST", f"{contest.api}/entrants") for each in people[1:]]
    assert sorted(reply.status_code for reply in virtual.together(*requests)) == [200, 200, 409]
    virtual.wait(15)
    summary = contest.seen_by()
    assert (len(summary["tables"]), sum(not each["bot"] for each in summary["standings"])) == (1, 2)


def test_the_host_may_start_it_sooner(virtual, people):
    contest = Contest(*people, starts_at=in_seconds(virtual, 5)).start()
    virtual.wait(10)
    assert len(contest.seen_by()["tables"]) == 1


def test_one_that_all_have_withdrawn_from_is_called_off(virtual, people):
    host, ann = people[:2]
    contest = Contest(host, ann, starts_at=in_seconds(virtual, 5))
    for form in forms_on(ann.http.get(contest.home), "/resign") * 2:
        ann.http.post(form.action)
    virtual.wait(6)
    assert [contest.seen_by()[key] for key in ("status", "cancelled", "standings")] == ["finished", True, []]
    assert "called off, because nobody who had joined was left" in ann.http.get(contest.home).text
    assert "called off" in ann.http.post(f"{contest.api}/entrants").json()["message"]


@pytest.mark.parametrize(("late", "cancelled"), [(3590, False), (3610, True)])
@pytest.mark.parametrize("break_", ["restart", "set_clock"])
def test_a_room_that_was_not_running_starts_it_within_the_hour(virtual, people, break_, late, cancelled):
    contest = Contest(*people, starts_at=in_seconds(virtual, 60))
    getattr(virtual, break_)(60 + late)
    virtual.wait(2.1)
    assert (contest.seen_by()["cancelled"], len(contest.seen_by()["tables"])) == (cancelled, not cancelled)


@pytest.mark.parametrize("restart", [False, True])
def test_whoever_has_not_turned_up_begins_away(either_database, monkeypatch, restart):
    with closing(VirtualRoom(either_database, monkeypatch)) as room:
        host, ann, ben = (room.player(name) for name in ("Host", "Ann", "Ben"))
        contest = Contest(host, ann, ben, starts_at=in_seconds(room, 400))
        room.stall(110)
        ann.get("/api/lobby")
        room.wait(2.1)
        if restart:
            room.restart()
        room.stall(290)
        room.wait(2.1)
        assert away(contest) == {"Ben"}
        assert ann.view(contest.table(ann))["decision"]["actions"] == ["bet"]


def test_a_change_that_starts_it_at_once_knows_whom_another_server_heard(either_database, monkeypatch):
    with closing(VirtualRoom(either_database, monkeypatch)) as room:
        host, ann, ben = (room.player(name) for name in ("Host", "Ann", "Ben"))
        contest = Contest(host, ann, ben)
        room.stall(400)
        ann.get(contest.api)
        room.wait(2.1)
        room.restart()
        contest.change(starts_with=2)
        assert away(contest) == {"Ben"}


def test_a_newcomer_who_fills_it_is_there(virtual, people):
    contest = Contest(*people[:2], starts_with=2)
    virtual.browser().post(f"{contest.home}/join", data={"name": "Di"})
    assert away(contest) == set()


def test_a_start_by_hand_waits_for_everyone(virtual, people):
    contest = Contest(*people, starts_at=in_seconds(virtual, 4000))
    virtual.stall(1000)
    assert away(contest.start()) == set()


def test_an_open_page_counts_as_being_there(room, monkeypatch):
    host, ann, ben, cy = (room.player(name) for name in ("Host", "Ann", "Ben", "Cy"))
    contest = Contest(host, ann, ben, starts_with=3)
    with open_socket(room, ann.open_table(), ann) as page:
        page.recv()
        clock = room.room.services.clock
        monkeypatch.setattr(clock, "read", lambda read=clock.read: read() + 400)
        cy.post(f"{contest.api}/entrants")
    assert away(contest) == {"Ben"}


@pytest.mark.slow
def test_several_servers_start_it_once(postgres):
    database = postgres.new_database()
    with closing(LiveRoom(database)) as first, closing(LiveRoom(database)) as second:
        host, ann, ben = first.player("Host"), first.player("Ann"), second.player("Ben")
        soon = (datetime.now().astimezone() + timedelta(seconds=3)).isoformat()
        contest = Contest(host, ann, ben, starts_at=soon)
        tables = wait_for(lambda: contest.seen_by(ben)["tables"])
        assert (len(tables), contest.seen_by(ann)["tables"], away(contest)) == (1, tables, set())
        assert ann.get("/api/health")["troubles"] == ben.get("/api/health")["troubles"] == []


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"starts_at": "2027-02-01T19:00"}, "needs its offset"),
        ({"starts_at": "2027-02-01"}, "needs its offset"),
        ({"starts_at": "Friday"}, "must be a time like"),
        ({"starts_at": 1_800_000_100}, "must be a time like"),
        ({"starts_at": "2027-02-30T19:00Z"}, "must be a time like"),
        ({"starts_at": "0001-01-01T00:00+14:00"}, "has passed"),
        ({"starts_at": "2027-01-15T08:59+01:00"}, "has passed"),
        ({"starts_at": "2028-01-17T00:00Z"}, "within a year"),
        ({"starts_at": "9999-12-31T23:59-12:00"}, "within a year"),
        ({"starts_with": 1}, "from 2 to 2,000"),
        ({"starts_with": True}, "from 2 to 2,000"),
        ({"listed": "yes"}, "true or false"),
        ({"listd": True}, '"listed"'),
        ({"league": "nowhere\0"}, "the id of a league"),
    ],
)
def test_a_bad_setting_is_refused_with_its_reason(virtual, settings, reason):
    reply = virtual.player("Ann").http.post("/api/tournaments", json=settings)
    assert (reply.status_code, reason in reply.json()["message"]) == (422, True), reply.text


def test_a_refused_time_keeps_the_form(virtual):
    typed = {"title": "Friday", "starts_at": "2020-01-01T19:00:00.000Z", "starts_with": "8"}
    reply = virtual.browser().post("/new/tournament", data=typed)
    assert (reply.status_code, "“Start at” is a time that has passed" in reply.text) == (422, True)
    assert all(f'value="{value}"' in reply.text for value in typed.values())


def test_a_name_stays_text_in_the_calendar_file(virtual, people):
    name, starts_at = "Ann; Bo, é\\n\r\nEND:VEVENT " + "ü" * 60, in_seconds(virtual, 3600)
    contest = Contest(people[0], name=name, starts_at=starts_at)
    reply = virtual.browser().get(f"{contest.home}/calendar.ics")
    (event,) = Calendar.from_ical(reply.content).walk("VEVENT")
    assert (event["summary"], event.start) == (" ".join(name.split()), datetime.fromisoformat(starts_at))
    assert event["url"].endswith(contest.home)
    assert virtual.browser().get(f"{Contest(people[0]).home}/calendar.ics").status_code == 404
