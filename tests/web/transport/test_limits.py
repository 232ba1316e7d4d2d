"""What a room refuses, and that the others play on meanwhile."""

import asyncio
import contextlib
import gc
import json
import socket
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from chiplead.room import limits
from chiplead.room.limits import Rate
from chiplead.web.transport.site import Site
from chiplead.web.transport.tuning import collect_when_grown
from tests.support.audit import Stubborn
from tests.support.command import wait_for
from tests.support.contests import Contest
from tests.support.harness import open_socket


@pytest.fixture
def ann(room):
    return room.player("Ann")


@pytest.fixture
def table(ann):
    ann.sit(table := ann.open_table(chips=10**6))
    return table


def closing_code(line):
    with pytest.raises(ConnectionClosed) as closed:
        list(iter(lambda: line.recv(30), None))
    return closed.value.rcvd and closed.value.rcvd.code


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (json.dumps({"name": "x" * 70_000}), "longer than the limit"),
        (iter([b" " * 40_000] * 2), "longer than the limit"),
        ("[" * 20_000, "nested deeper"),
        ('{"name": "' + "x" * 65 + '"}', "64 characters"),
        (b'{"name": "\xff"}', "body"),
        ('{"name": "\\ud800"}', "name"),
    ],
)
def test_a_body_past_a_limit_is_refused(ann, body, words):
    reply = ann.http.post("/api/players", content=body, headers={"Content-Type": "application/json"})
    assert reply.status_code == 422
    assert words in reply.json()["message"]


def test_brackets_in_a_name_are_not_nesting(ann):
    assert ann.post("/api/players", name='\\"' + "[" * 40)["token"]


@pytest.mark.parametrize("size", [5000, 500_000])
def test_a_long_message_closes_the_socket(room, ann, table, size):
    with open_socket(room, table, ann) as line:
        line.recv(30)
        with contextlib.suppress(ConnectionClosed):
            line.send("x" * size)
        assert closing_code(line) in (1009, None)  # a reset can overtake the reason
    assert ann.act(table, "bet 10")


def test_a_flooding_socket_is_closed(room, ann, table):
    with open_socket(room, table, max_queue=None) as line:
        with contextlib.suppress(ConnectionClosed):  # it may not wait for the last of them
            for _ in range(300):
                line.send("{}")
        assert closing_code(line) == 4429


@pytest.mark.long
def test_a_stalled_reader_holds_nobody_up(room, ann, table):
    room.listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1024)  # which its connections inherit
    stalled = socket.socket()
    stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    stalled.connect(("127.0.0.1", room.port))
    with open_socket(room, table, sock=stalled, max_queue=1, close_timeout=0) as line:
        client = Stubborn(ann, [room.url], f"/api/tables/{table}")
        assert all(client.take_turn() for _ in range(250))
        last = ann.view(table)["sequence"]
        sequences = list(iter(lambda: json.loads(line.recv(60))["sequence"], last))
        assert len(sequences) < 250


def test_one_players_flood_is_refused_and_the_next_is_served(room, ann, table, monkeypatch):
    monkeypatch.setattr(limits, "PLAYER_REQUESTS", Rate(0.001, 20, "requests"))
    replies = [ann.http.get(f"/api/tables/{table}") for _ in range(25)]
    assert [reply.status_code for reply in replies] == [200] * 20 + [429] * 5
    assert replies[-1].json()["code"] == "too_fast"
    assert room.player("Ben").sit(table)["you"]


@pytest.mark.long
def test_a_hall_behind_one_address_gets_in(room, ann):
    contest = Contest(ann)
    code = contest.code

    def phone(number):
        with httpx.Client(base_url=room.url, trust_env=False, verify=False, follow_redirects=True) as http:
            typo = number % 5 or http.get("/join/XXXXXX").status_code
            return (
                typo != 429
                and http.post(f"{http.get(f'/join/{code}').url}/join", data={"name": "Guest"}).is_success
            )

    with ThreadPoolExecutor(20) as threads:
        assert all(threads.map(phone, range(200)))
    assert len(contest.seen_by()["standings"]) == 200


def test_join_codes_cannot_be_tried_in_bulk(room, ann):
    contest = Contest(ann)
    tries = [ann.http.get(f"/join/X{n:05}", headers={"X-Forwarded-For": f"10.0.0.{n}"}) for n in range(80)]
    assert tries[0].status_code == 404
    assert sum(reply.status_code == 429 for reply in tries) > 10
    assert ann.http.get(f"/join/{contest.code}").status_code == 429


@pytest.mark.parametrize(
    ("limit", "path"), [("VISITS_A_DAY", "/api/tables"), ("TOURNAMENTS_UNDER_WAY", "/play/tournament")]
)
def test_a_player_may_open_only_so_many(room, ann, monkeypatch, limit, path):
    monkeypatch.setattr(limits, limit, 3)
    statuses = [ann.http.post(path, json={"game": "blackjack"}).status_code for _ in range(4)]
    assert [status == 429 for status in statuses] == [False] * 3 + [True]


@pytest.mark.parametrize("path", ["/calls", "/api/tables/{table}/socket", "{tournament}/feed"])
def test_strangers_may_open_only_so_many_sockets(room, ann, table, monkeypatch, path):
    monkeypatch.setattr(limits, "STRANGER_SOCKETS", 1)
    address = f"ws{room.url[4:]}" + path.format(table=table, tournament=Contest(ann, ann).home)
    with connect(address, proxy=None) as first:
        first.recv(30)
        with connect(address, proxy=None) as second, open_socket(room, table, ann) as own:
            assert closing_code(second) == 4429
            assert json.loads(own.recv(30))["you"]


def test_watchers_cannot_keep_a_player_out(room, ann, table, monkeypatch):
    monkeypatch.setattr(limits, "WATCHERS_A_TABLE", 1)
    with open_socket(room, table) as first:
        first.recv(30)
        with open_socket(room, table) as second, open_socket(room, table, ann) as own:
            assert closing_code(second) == 4429
            assert json.loads(own.recv(30))["you"]


def test_questions_for_the_odds_are_rationed(room, ann, monkeypatch):
    monkeypatch.setattr(limits, "QUESTIONS", Rate(0.001, 2, "questions"))
    assert [ann.http.post("/new/red-dog/edge").status_code for _ in range(3)] == [200, 200, 429]
    assert room.player("Ben").http.post("/new/red-dog/edge").status_code == 200


def test_garbage_in_cycles_is_freed_once_the_room_has_grown():
    class ClosedSocket:
        def __init__(self):
            self.protocol = self

    async def look(blocks_last_time):
        collect_when_grown(blocks_last_time)

    gc.disable()
    try:
        closed = weakref.ref(ClosedSocket())
        asyncio.run(look(sys.getallocatedblocks()))
        assert closed()
        asyncio.run(look(sys.getallocatedblocks() // 2))
        assert not closed()
    finally:
        gc.enable()


def test_an_idle_table_leaves_memory_and_comes_back(room, ann, table, monkeypatch):
    before = ann.act(table, "bet 10")
    monkeypatch.setattr("chiplead.room.live_table.IDLE_SECONDS", 0)
    wait_for(lambda: not room.room.tables.in_memory)
    assert ann.view(table) == before


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:1", 200),
        ("[::1]", 200),
        (socket.gethostname(), 200),
        ("cards.example", 403),
        ("localhost@cards.example", 403),
        ("203.0.113.9", 403),
    ],
)
def test_the_room_answers_only_to_its_own_names(ann, host, status):
    reply = ann.http.get("/api/health", headers={"Host": host})
    assert reply.status_code == status
    assert "default-src 'self'" in reply.headers["content-security-policy"]


def test_behind_a_proxy_with_tls(room):
    room.site = Site(public_url="https://cards.example")
    room.restart()
    proxied = {"Host": "cards.example", "Origin": "https://cards.example", "X-Forwarded-Proto": "https"}
    with httpx.Client(base_url=room.url, headers=proxied, trust_env=False) as http:
        reply = http.post("/play/blackjack")
        assert reply.headers["location"].startswith("/tables/")
        assert "Secure" in reply.headers["set-cookie"]
        for _ in range(70):
            last = http.get("/join/XXXXXX", headers={"X-Forwarded-For": "198.51.100.1"})
        assert (
            last.status_code,
            http.get("/join/XXXXXX", headers={"X-Forwarded-For": "198.51.100.2"}).status_code,
        ) == (429, 404)
