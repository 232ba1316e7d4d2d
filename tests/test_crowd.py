"""Sockets in a crowd, which the room hears in batches."""

import asyncio
import contextlib
import json

import pytest

from chiplead.web import gathering
from chiplead.web.gathering import Gathering
from tests.command import wait_for
from tests.harness import open_socket


def heard_at_once_and_in_all(speakers):
    heard = []
    voices = {name: lambda name=name: heard.append(name) for name in speakers}

    async def speak():
        crowd = Gathering()
        for name in speakers:
            crowd.join(voices[name])
        at_once = list(heard)
        await asyncio.sleep(2 * gathering._SECONDS)
        await asyncio.sleep(0)
        await asyncio.sleep(0)
        return at_once

    return asyncio.run(speak()), heard


@pytest.fixture
def long_count(monkeypatch):
    monkeypatch.setattr(gathering, "_WITHIN_SECONDS", 3600)


def test_one_busy_socket_makes_no_crowd(long_count):
    assert heard_at_once_and_in_all(["ann"] * 100) == (["ann"] * 100,) * 2


def test_a_crowd_is_heard_later_and_in_order(long_count):
    at_once, in_all = heard_at_once_and_in_all(range(100))
    assert (at_once, in_all) == (list(range(gathering._CROWD - 1)), list(range(100)))


@pytest.fixture
def crowded(monkeypatch):
    monkeypatch.setattr(gathering, "_CROWD", 1)


def bet_of(view):
    return json.dumps({"decision": view["decision"]["id"], "action": "bet 10"})


def test_bets_in_one_batch_each_count_once(room, crowded):
    players = [room.player(f"Player {number}") for number in range(6)]
    table = players[0].open_table()
    room.stack("10S 6S  10H 6H  10D 6D  9S 7S  9H 7H  9D 7D  8C 9C")
    for player in players:
        player.sit(table)
    with contextlib.ExitStack() as stack:
        lines = [stack.enter_context(open_socket(room, table, player)) for player in players]
        for line, bet in [(line, bet_of(json.loads(line.recv(30)))) for line in lines]:
            line.send(bet)
            line.send(bet)
        for line in lines:
            while "error" not in (view := json.loads(line.recv(30))) and view["phase"] == "betting":
                pass
            assert view["you"]["chips"] == 990


@pytest.mark.parametrize("leave", [lambda line: line.close(), lambda line: line.socket.shutdown(1)])
def test_an_action_counts_though_its_socket_closes_before_the_batch(room, crowded, leave):
    ann = room.player("Ann")
    ann.sit(table := ann.open_table())
    with open_socket(room, table, ann) as line:
        line.send(bet_of(json.loads(line.recv(30))))
        leave(line)
    wait_for(lambda: ann.view(table)["you"]["last_bet"] == 10)


def test_a_socket_is_pinged_only_when_it_has_been_silent(room):
    ann = room.player("Ann")
    with open_socket(room, table := ann.open_table(), ann) as line:
        line.recv(30)
        line.send('{"ping":true}')
        line.recv(30)
        (watcher,) = room.room._tables[table].watchers
        theirs = watcher.tell.__self__

        async def time_to_ping():
            theirs.ping_timer.cancel()
            theirs.send_keepalive_ping()
            return theirs.pending_ping_payload is not None

        pinged = [asyncio.run_coroutine_threadsafe(time_to_ping(), theirs.loop).result() for _ in range(2)]
        assert pinged == [False, True]
