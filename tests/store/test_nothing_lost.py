"""Real servers, killed."""

import json
import random
import sqlite3
import sys
import time
from contextlib import ExitStack, closing

import psutil
import pytest
from websockets.sync.client import connect

from tests.support.audit import Stubborn, check_records
from tests.support.command import serving, wait_for
from tests.support.contests import Contest
from tests.support.harness import Player, free_port
from tests.support.postgres import Postgres

pytestmark = pytest.mark.slow

TOURNAMENT = {"min_entrants": 9, "seats": 3, "advance": 1, "hands": 25, "clock": 0}


def started(clients):
    for client in clients:
        client.start()
    return clients


def test_kills_at_random_moments_lose_nothing_and_double_nothing(either_database):
    options, rng = ("--db", either_database, "--port", free_port()), random.Random(1)
    with serving(*options) as room:
        ann, ben, *entrants = (Player(room.url, name) for name in ("Ann", "Ben", "Cy", "Di", "Ed"))
        table = ann.open_table(chips=10**6, clock=0)
        for player in (ann, ben):
            player.sit(table)
        contest = Contest(entrants[0], *entrants, **TOURNAMENT).start()
        clients = [Stubborn(player, [room.url], f"/api/tables/{table}") for player in (ann, ben)]
        clients = started(clients + [Stubborn(player, [room.url], contest.api) for player in entrants])
    for _ in range(5):
        with serving(*options):
            time.sleep(rng.uniform(0.05, 0.4))
    with serving(*options) as room:
        wait_for(lambda: contest.status == "finished", 120)
        for client in clients:
            client.finish()
        assert check_records(room.url, [table, *contest.seen_by()["tables"]], clients) > 100


@pytest.mark.long
def test_two_servers_share_a_tournament_and_one_finishes_it(postgres):
    options = ("--db", postgres.new_database(), "--port", 0)
    with serving(*options) as first, serving(*options) as second:
        players = [Player(server.url, f"Player {n}") for n, server in enumerate([second, first] * 2)]
        contest = Contest(players[0], *players, **TOURNAMENT).start()
        clients = started([Stubborn(player, [first.url, second.url], contest.api) for player in players])
        wait_for(lambda: sum(len(client.answered) for client in clients) > 60)
        first.kill()
        assert contest.status == "running"
        wait_for(lambda: contest.status == "finished", 120)
        for client in clients:
            client.finish()
        summary = contest.seen_by()
        assert check_records(second.url, summary["tables"], clients) >= 50
        assert [each["place"] for each in summary["standings"]].count(1) == 1


@pytest.mark.long
def test_a_socket_hears_of_another_servers_changes_and_any_server_runs_the_clock(postgres):
    options = ("--db", postgres.new_database(), "--port", 0)
    with serving(*options) as first, serving(*options) as second:
        ann, ben = Player(first.url, "Ann"), Player(first.url, "Ben")
        table, other = ann.open_table(), ann.open_table("red-dog", clock=2)
        for player in (ann, ben):
            player.sit(table), player.sit(other)
        headers = {"Authorization": f"Bearer {ben.token}"}
        with connect(
            f"ws{second.url[4:]}/api/tables/{table}/socket", additional_headers=headers, proxy=None
        ) as socket:
            decision = json.loads(socket.recv(30))["decision"]["id"]
            ann.act(table, "bet 10")
            assert json.loads(socket.recv(30))["events"][0]["amount"] == 10
            socket.send(json.dumps({"decision": decision, "action": "bet 20"}))
            assert json.loads(socket.recv(30))["events"][0]["amount"] == 20
        assert ann.view(table)["round"]
        ann.act(other, "bet 10")
        first.kill()
        ann.http.base_url = second.url
        wait_for(lambda: ann.records(other))


def refused_and_then_taken(ann, table, trouble):
    before = ann.view(table)
    with trouble:
        reply = ann.send(table, before["decision"]["id"], "bet 10")
        assert (reply.status_code, reply.json()["code"]) == (503, "storage_down")
        assert ann.view(table) == before
    assert ann.send(table, before["decision"]["id"], "bet 15").status_code == 200
    assert ann.view(table)["round"]["seats"][0]["bet"] == 15


def seated(room):
    ann = Player(room.url, "Ann")
    ann.sit(table := ann.open_table())
    return ann, table


@pytest.mark.skipif(sys.platform != "linux", reason="it fills the disk by limiting another process")
def test_a_full_disk_refuses_and_play_resumes(database):
    with serving("--db", database, "--port", 0) as room, ExitStack() as trouble:
        ann, table = seated(room)
        server = psutil.Process(room.pid)
        trouble.callback(server.rlimit, psutil.RLIMIT_FSIZE, usual := server.rlimit(psutil.RLIMIT_FSIZE))
        server.rlimit(psutil.RLIMIT_FSIZE, (1, usual[1]))
        refused_and_then_taken(ann, table, trouble)


def test_a_locked_database_refuses_and_play_resumes(database, tmp_path):
    with serving("--db", f"{database}?timeout=0.2", "--port", 0) as room:
        ann, table = seated(room)
        other = sqlite3.connect(tmp_path / "room.sqlite3")
        other.execute("BEGIN IMMEDIATE")
        refused_and_then_taken(ann, table, closing(other))


@pytest.fixture
def own_postgres():
    """A server that no other test uses, and that can therefore be crashed.

    Recovery would sync each of its files, which takes minutes on a slow disk. Only a power cut needs that.
    """
    with Postgres(fsync="off") as server:
        yield server


@pytest.mark.long
def test_an_unreachable_database_refuses_and_play_resumes(own_postgres):
    with serving("--db", own_postgres.new_database(), "--port", 0) as room, ExitStack() as trouble:
        ann, table = seated(room)
        own_postgres.crash()
        trouble.callback(own_postgres.start)
        assert ann.http.get("/api/health").status_code == 503
        refused_and_then_taken(ann, table, trouble)
