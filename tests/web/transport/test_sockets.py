"""Actions that come over sockets."""

import contextlib
import json

import pytest

from tests.support.command import wait_for
from tests.support.harness import open_socket


def bet_of(view):
    return json.dumps({"decision": view["decision"]["id"], "action": "bet 10"})


def test_bets_sent_together_and_twice_each_count_once(room):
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
            while "code" not in (view := json.loads(line.recv(30))) and view["phase"] == "betting":
                pass
            assert "code" not in view, "a bet was refused"
            assert view["you"]["chips"] == 990


@pytest.mark.parametrize("leave", [lambda line: line.close(), lambda line: line.socket.shutdown(1)])
def test_an_action_counts_though_its_socket_closes_at_once(room, leave):
    ann = room.player("Ann")
    ann.sit(table := ann.open_table())
    with open_socket(room, table, ann) as line:
        line.send(bet_of(json.loads(line.recv(30))))
        leave(line)
    wait_for(lambda: ann.view(table)["you"]["last_bet"] == 10)
