"""Faults that other game servers have had. The browser's tests have the double click and the flashed card."""

import json
import logging
import re
from concurrent.futures import ThreadPoolExecutor

from chiplead.records.verify import Verifier
from tests.support.audit import Stubborn
from tests.support.harness import open_socket


def test_no_page_socket_download_error_or_log_tells_a_secret_early(room, caplog):
    caplog.set_level(logging.DEBUG, "chiplead")
    ann, ben = room.player("Ann"), room.player("Ben")
    table = ann.open_table()
    ann.sit(table), ben.sit(table)
    room.stack("10S 6S  9S 9C  8D 3H")
    with open_socket(room, table, ben) as early:
        heard = [json.dumps(ann.act(table, "bet 10")), json.dumps(ben.act(table, "bet 10"))]
        heard += [early.recv(30) for _ in range(3)]
    with open_socket(room, table, ben) as reconnected:
        heard.append(reconnected.recv(30))
    pages = ["", "/history", "/rules", "/people", "/invite", "/rounds/1"]
    for path in ["/", f"/api/tables/{table}/records", *(f"/tables/{table}{page}" for page in pages)]:
        heard.append(ben.http.get(path).text)
    decision = ben.view(table)["decision"]["id"]
    heard += [
        ben.send(table, *wrong).text for wrong in ((decision, "bet 5"), (decision, "double 99"), ("x", "hit"))
    ]
    everything = "\n".join([*heard, caplog.text])
    assert "8D" in everything
    assert not re.search(r"\b3H\b|3♥", everything)
    for secret in (room.room.tables.in_memory[table].table.deal.secret.hex(), ann.token, ben.token):
        assert secret not in everything


def test_two_players_are_never_given_the_last_seat(room):
    players = [room.player(f"Player {number}") for number in range(12)]
    table = players[0].open_table("red-dog")
    with ThreadPoolExecutor(12) as threads:
        replies = threads.map(lambda player: player.http.post(f"/api/tables/{table}/seats"), players)
        assert sorted(reply.status_code for reply in replies) == [200] * 3 + [409] * 9


def test_one_action_sent_many_times_at_once_counts_once(room):
    ann, ben = room.player("Ann"), room.player("Ben")
    table = ann.open_table()
    decision = ann.sit(table)["decision"]["id"]
    ben.sit(table)
    with ThreadPoolExecutor(8) as threads:
        assert set(threads.map(lambda _: ann.send(table, decision, "bet 10").status_code, range(8))) == {200}
    assert ann.view(table)["you"]["chips"] == 990


def test_reconnecting_and_rejoining_change_no_clock_and_no_decision(room):
    ann, ben = room.player("Ann"), room.player("Ben")
    table = ann.open_table(clock=600)
    ann.sit(table), ben.sit(table)
    ann.act(table, "bet 10")
    live = room.room.tables.in_memory[table]
    deadline, decision = live.table.deadline, ben.view(table)["decision"]
    for player in (ann, ben):
        with open_socket(room, table, player) as line:
            line.recv(30)
        player.sit(table)
        player.http.get(f"/tables/{table}")
        player.post(f"/tables/{table}/back")
    assert (live.table.deadline, ben.view(table)["decision"]) == (deadline, decision)
    assert ben.act(table, "bet 10")["round"]


def test_a_shoe_that_empties_in_mid_round_hangs_nothing(room):
    ann = room.player("Ann")
    ann.sit(table := ann.open_table(rules={"decks": 1, "penetration": 0.9}, chips=10**6))
    for _ in range(6):
        ann.add_bot(table)
    client, verifier = Stubborn(ann, [room.url], f"/api/tables/{table}"), Verifier()
    assert all(client.take_turn() for _ in range(80))
    records = ann.records(table)
    assert any(len(record["cards"].split()) > sum(record["proof"]["shoe"]) for record in records)
    for record in records:
        verifier.check(record)
