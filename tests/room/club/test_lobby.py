"""The lobby, the public table, and what whoever runs the server can do about them."""

import json
from contextlib import closing

import pytest

from chiplead.room import limits
from chiplead.web.transport.site import Site
from tests.support.command import chiplead
from tests.support.contests import PAGE, Contest, in_seconds, night
from tests.support.forms import forms_on
from tests.support.virtual import VirtualRoom


def lobby(room):
    return room.browser().get("/api/lobby").json()["tournaments"]


def play_people(room, *players):
    replies = room.together(*(each.http.build_request("POST", "/play/people") for each in players))
    return [reply.headers["location"] for reply in replies]


def test_the_lobby_has_what_is_listed_and_unfinished_soonest_first(virtual):
    host, ann, ben = (virtual.player(name) for name in ("Host", "Ann", "Ben"))
    night(virtual, host, {ann: 50, ben: 20}, listed=True)
    running = Contest(host, ann, listed=True).start()
    times = in_seconds(virtual, 900), in_seconds(virtual, 600)
    late, soon = (Contest(host, ann, ben, name="<b>Late", listed=True, starts_at=each) for each in times)
    assert lobby(virtual) == [
        {
            "id": running.id,
            "name": "Blackjack tournament",
            "status": "running",
            "people": 1,
            "starts_at": None,
        },
        {"id": soon.id, "name": "<b>Late", "status": "registering", "people": 2, "starts_at": times[1]},
        {"id": late.id, "name": "<b>Late", "status": "registering", "people": 2, "starts_at": times[0]},
    ]
    for path in ("/", "/lobby", "/lobby/first"):
        text = virtual.browser().get(path).text
        assert (text.count("&lt;b&gt;Late"), running.home in text) == (2, True)


def test_nobody_finds_an_unlisted_tournament(virtual):
    host, ann, ben, stranger = (virtual.player(name) for name in ("Host", "Ann", "Ben", "Stranger"))
    league = host.post("/api/leagues", name="Fridays")["id"]
    hidden = Contest(host, ann, league=league, starts_at=in_seconds(virtual, 900))
    played = night(virtual, host, {ann: 50, ben: 20}, listed=True, league=league)
    rematch = ann.http.post(f"{played.home}/again").headers["location"].split("/")[2]
    open_to_all = Contest(host, stranger, listed=True, league=league)
    paths = [
        "/",
        "/lobby",
        "/lobby/first",
        "/api/lobby",
        "/new/tournament",
        f"/new/tournament?after={played.id}",
    ]
    for each in (played, open_to_all):
        paths += [
            each.api,
            *(each.home + page for page in ("", "/screen", "/everyone", "/feed", "/feed?page=host")),
        ]
    seen = "".join(stranger.http.get(path, headers=PAGE).text for path in paths)
    assert open_to_all.id in seen
    assert [secret for secret in (hidden.id, hidden.code, league, rematch) if secret in seen] == []
    assert stranger.http.post(f"{played.home}/again").status_code == 403
    assert league in ann.http.get(played.home).text


def test_a_forgotten_tournament_drops_out_and_a_host_has_a_limit(virtual, monkeypatch):
    monkeypatch.setattr(limits, "LISTED_A_HOST", 2)
    host, day = virtual.player("Host"), 24 * 3600
    _, later = Contest(host, listed=True), Contest(host, listed=True, starts_at=in_seconds(virtual, 30 * day))
    assert host.http.post("/api/tournaments", json={"listed": True}).status_code == 429
    virtual.stall(limits.DAYS_LISTED_OPEN * day + 1)
    assert [each["id"] for each in lobby(virtual)] == [later.id]
    Contest(host, listed=True)


def test_a_public_table_starts_with_casual_bots_after_its_wait(virtual):
    ann, ben = virtual.player("Ann"), virtual.player("Ben")
    assert lobby(virtual) == []
    (home,) = play_people(virtual, ann)
    virtual.wait(44)
    assert play_people(virtual, ben, ann) == [home, home]
    assert [(each["status"], each["people"]) for each in lobby(virtual)] == [("registering", 2)]
    virtual.wait(1.1)
    summary = ann.get(f"/api{home}")
    assert (summary["status"], sum(each["bot"] for each in summary["standings"])) == ("running", 4)
    seats = ann.get(f"/api/tables/{summary['your_table']}")["seats"]
    assert len({seat["character"] for seat in seats if seat["bot"]}) == 4
    assert ann.http.post(f"{home}/end").status_code == 403


def test_a_public_table_is_named_in_its_readers_language(virtual):
    ann = virtual.player("Ann")
    ann.http.headers["Accept-Language"] = "de"
    (home,) = play_people(virtual, ann)
    pages = [ann.http.get(home).text]
    virtual.wait(46)
    pages.append(ann.http.get(f"/tables/{ann.get(f'/api{home}')['your_table']}").text)
    ann.http.post(f"{home}/resign")
    virtual.wait(3600)
    pages.append(ann.http.get("/me").text)
    assert [("Offener Tisch" in page, "Public table" in page) for page in pages] == [(True, False)] * 3
    assert [each["name"] for each in ann.get("/api/me")["results"]] == ["Public table"]


def test_a_crowd_that_taps_twice_fills_public_tables_in_turn(either_database, monkeypatch):
    with closing(VirtualRoom(either_database, monkeypatch)) as room:
        crowd = [room.player(f"Guest {number}") for number in range(14)]
        homes = play_people(room, *crowd, *crowd)
        assert homes[:14] == homes[14:] == play_people(room, *crowd)
        found = sorted((each["people"], each["status"]) for each in lobby(room))
        assert found == [(2, "registering"), (6, "running"), (6, "running")]


def test_the_first_at_a_public_table_may_start_it(virtual):
    ann, ben, cy = (virtual.player(name) for name in ("Ann", "Ben", "Cy"))
    (home,) = {play_people(virtual, each)[0] for each in (ann, ben, cy)}
    assert [len(forms_on(each.http.get(home), "/start")) for each in (ann, ben)] == [1, 0]
    assert ben.http.post(f"{home}/start").status_code == 403
    ann.http.post(f"{home}/resign")
    assert ben.http.post(f"{home}/start").headers["location"].startswith("/tables/")


def test_a_public_table_that_all_have_left_is_gone(virtual):
    ann = virtual.player("Ann")
    (first,) = play_people(virtual, ann)
    ann.http.post(f"{first}/resign")
    assert lobby(virtual) == []
    assert play_people(virtual, ann) != [first]


def test_whoever_has_left_a_deserted_public_table_can_have_it_played_out(virtual):
    ann, ben = virtual.player("Ann"), virtual.player("Ben")
    home, *_ = play_people(virtual, ann, ben, virtual.player("Cy"))
    virtual.wait(46)
    ann.http.post(f"{home}/resign")
    virtual.wait(200)
    (form,) = forms_on(ann.http.get(home), "/play-out")
    assert virtual.player("Stranger").http.post(form.action).status_code == 403
    ann.http.post(form.action)
    virtual.wait(5)
    assert ann.get(f"/api{home}")["status"] == "finished"


def test_a_room_without_a_lobby(room):
    ann = room.player("Ann")
    Contest(ann, name="Listed before", listed=True)
    room.site = Site(lobby=False)
    room.restart()
    ben = room.player("Ben")
    assert ben.get("/api/lobby") == {"tournaments": []}
    pages = ben.http.get("/").text + ben.http.get("/new/tournament").text
    assert [words for words in ("Play people", "Listed before", "lobby") if words in pages] == []
    assert ben.http.post("/play/people").status_code == ben.http.get("/lobby").status_code == 404
    assert "no lobby" in ben.http.post("/api/tournaments", json={"listed": True}).json()["message"]


def test_a_command_unlists_and_ends_a_tournament_in_a_running_room(either_database, monkeypatch):
    with closing(VirtualRoom(either_database, monkeypatch)) as room:
        ann, db = room.player("Ann"), ("--db", either_database)
        waiting, running = Contest(ann, name="Spam", listed=True), Contest(ann, ann, listed=True).start()
        assert f"{waiting.code}     0 joined  Spam" in chiplead("tournaments", "list", *db).out
        assert chiplead("tournaments", "unlist", waiting.code.lower(), *db).out == "Spam is not listed.\n"
        ann.post(f"{waiting.api}/entrants")
        assert [each["id"] for each in lobby(room)] == [running.id]
        table = running.table(ann)
        assert chiplead("tournaments", "end", f"{room.url}{running.home}/host", *db).status == 0
        room.wait(2.1)
        assert (running.seen_by()["cancelled"], ann.view(table)["tournament"]["cancelled"]) == (True, True)
        assert json.loads(chiplead("tournaments", "list", "--json", *db).out) == {"tournaments": []}


@pytest.mark.parametrize(("which", "cause"), [("NOSUCH", "has the code"), ("a" * 24, "no such tournament")])
def test_a_command_names_what_it_cannot_find(virtual, tmp_path, which, cause):
    outcome = chiplead("tournaments", "end", which, "--db", virtual.database)
    assert (outcome.status, cause in outcome.err) == (2, True)
    assert "there is no room at" in chiplead("tournaments", "list", "--db", f"sqlite:///{tmp_path}/none").err
