import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from chiplead.records.record import parse_record
from chiplead.records.replay import replay
from tests.support.audit import cards_by_the_book
from tests.support.command import wait_for
from tests.support.harness import open_socket


@pytest.fixture
def ann(room):
    return room.player("Ann")


@pytest.fixture
def bo(room):
    return room.player("Bo")


@pytest.fixture
def table(ann):
    table = ann.open_table()
    ann.sit(table)
    return table


def hear(socket):
    return json.loads(socket.recv(10))


def finish_round(table, *players):
    while players[0].view(table)["phase"] == "playing":
        for player in players:
            if (view := player.view(table))["decision"] and view["phase"] == "playing":
                actions = view["decision"]["actions"]
                player.act(
                    table, next(verb for verb in ("split", "decline", "stand", "stay") if verb in actions)
                )


@pytest.mark.parametrize("game", ["blackjack", "red-dog"])
def test_rounds_are_dealt_by_the_proof_and_recorded(ann, bo, game):
    table = ann.open_table(game, rules={"decks": 1})
    ann.sit(table), bo.sit(table), ann.add_bot(table)
    shown = []
    for number in range(12):
        shown.append(ann.view(table)["commitment"])
        bo.act(table, "bet 7")
        ann.act(table, "bet 5", seed=f"{number + 1:032x}")
        finish_round(table, ann, bo)
    records = ann.records(table)
    assert [record["proof"]["commitment"] for record in records] == shown
    for number, record in enumerate(records):
        cards, names = record["cards"].split(), [seat["name"] for seat in record["seats"]]
        assert cards == cards_by_the_book(record["proof"], 1, len(cards))
        assert [int(seed, 16) for seed in record["proof"]["seeds"]] == [
            (number + 1) * (n == "Ann") for n in names
        ]
        assert [float(net) for net in replay(parse_record(record))[0].net.values()] == record["net"]
    assert ann.view(table)["you"]["chips"] == 1000 + sum(
        record["net"][names.index("Ann")] for record in records
    )


def test_a_decision_is_answered_once(room, ann, table):
    room.stack("10S 6D 9C 9H")
    decision = ann.view(table)["decision"]
    assert (decision["actions"], decision["amounts"]) == (["bet"], {"bet": {"min": 5, "max": 500, "step": 1}})
    assert ann.send(table, decision["id"], "bet 501").json() == {
        "code": "illegal",
        "message": "The most you can bet here is 500.",
    }
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: ann.send(table, decision["id"], "bet 10"), range(4)))
    assert [(reply.status_code, reply.json()["you"]["chips"]) for reply in replies] == [(200, 990)] * 4
    assert ann.send(table, decision["id"], "bet 20").status_code == 409
    ann.act(table, "stand")
    room.restart()
    assert ann.send(table, decision["id"], "bet 10").json()["phase"] == "betting"


def test_bets_at_the_same_moment_all_count(room, ann):
    table = ann.open_table(rules={"dealer_peeks": False})
    players = [room.player(f"P{number}") for number in range(8)]
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda player: player.http.post(f"/api/tables/{table}/seats"), players))
        assert sorted(reply.status_code for reply in replies) == [200] * 7 + [409]
        seated = [
            (p, r.json()["decision"]["id"]) for p, r in zip(players, replies, strict=True) if r.is_success
        ]
        bets = list(pool.map(lambda each: each[0].send(table, each[1], "bet 5").status_code, seated))
    assert bets == [200] * 7
    assert len(ann.view(table)["round"]["seats"]) == 7


def test_sitting_twice_keeps_the_one_seat(ann, table):
    assert ann.view(table) == ann.sit(table)


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/api/players", {"name": " \u200b"}, 422),
        ("/api/players", {"name": "a\x00b"}, 422),
        ("/api/players", {"name": "\ud800"}, 422),
        ("/api/players", {"name": "x" * 65}, 422),
        ("/api/players", {}, 422),
        ("/api/tables", {"game": "poker"}, 422),
        ("/api/tables", {"game": "red-dog", "rules": {"insurance": True}}, 422),
        ("/api/tables", {"game": "blackjack", "chips": 4}, 422),
        ("/api/tables", {"game": "blackjack", "clock": -1}, 422),
        ("/api/tables/nothing/seats", {}, 404),
        ("/api/tables/{table}/actions", {"decision": "1-1", "action": "hit"}, 422),
        ("/api/tables/{table}/actions", {"decision": "1-1", "action": "bet 5", "seed": "zz"}, 422),
        ("/api/tables/{table}/actions", {"decision": "0-0", "action": "bet 5"}, 409),
        ("/api/nothing", {}, 404),
    ],
)
def test_refusals_have_one_shape_and_change_nothing(ann, table, path, body, status):
    before = ann.view(table)
    headers = {"Content-Type": "application/json"}
    reply = ann.http.post(path.format(table=table), content=json.dumps(body), headers=headers)
    assert (reply.status_code, set(reply.json())) == (status, {"code", "message"})
    assert ann.view(table) == before


def test_who_may_do_what(room, ann, bo, table):
    with httpx.Client(base_url=room.url, trust_env=False) as stranger:
        assert stranger.post("/api/tables", json={"game": "blackjack"}).status_code == 401
        assert (
            stranger.post(f"/api/tables/{table}/seats", headers={"Authorization": "Bearer x"}).status_code
            == 401
        )
        watched = stranger.get(f"/api/tables/{table}").json()
    assert (watched["you"], watched["decision"]) == (None, None)
    decision = ann.view(table)["decision"]["id"]
    assert bo.send(table, decision, "bet 5").status_code == 403
    assert bo.http.post(f"/tables/{table}/bots").status_code == 403
    assert bo.http.post(f"/tables/{table}/remove", data={"seat": 4, "name": "Ann"}).status_code == 403
    bo.sit(table)
    assert bo.send(table, decision, "bet 5").status_code == 409
    assert ann.http.post(f"/tables/{table}/remove", data={"seat": 3, "name": "Bo"}).status_code == 204
    assert bo.view(table)["you"] is None


def test_another_sites_page_cannot_act(room, ann, table):
    assert (
        ann.http.post(f"/tables/{table}/leave", headers={"Origin": "http://cards.invalid"}).status_code == 403
    )
    with pytest.raises(InvalidStatus):
        open_socket(room, table, ann, origin="http://cards.invalid")


def test_the_socket_sends_views_and_takes_actions(room, ann, table):
    room.stack("10S 6D 9C 7H 2C")
    with open_socket(room, table, ann) as own, open_socket(room, table) as watching:
        decision = hear(own)["decision"]["id"]
        assert hear(watching)["you"] is None
        for nonsense in ("{", '{"decision": 1}', json.dumps({"decision": decision, "action": "bet 1"})):
            own.send(nonsense)
            assert set(hear(own)) == {"code", "message"}
        own.send(json.dumps({"decision": decision, "action": "bet 10"}))
        mine, theirs = hear(own), hear(watching)
        watching.send(json.dumps({"decision": mine["decision"]["id"], "action": "hit"}))
        assert hear(watching)["code"] == "no_token"
    assert mine["events"] == theirs["events"]
    assert [event["card"] for event in mine["events"] if event["type"] == "card"] == ["10S", "6D", "9C", "??"]


def test_the_hole_card_and_the_secret_stay_in_until_the_round_is_over(room, ann, table):
    room.stack("10S 6D 9C QH")
    with open_socket(room, table, ann) as early:
        told = [early.recv(10), json.dumps(ann.act(table, "bet 10")), early.recv(10)]
    with open_socket(room, table, ann) as reconnected:
        told.append(reconnected.recv(10))
    paths = (
        "/api/tables/{}",
        "/api/tables/{}/records",
        "/tables/{}",
        "/tables/{}/history",
        "/tables/{}/people",
    )
    told += [ann.http.get(path.format(table)).text for path in paths]
    assert "QH" in json.dumps(ann.act(table, "stand"))
    secret = ann.records(table)[0]["proof"]["secret"]
    assert not [text for text in told if "QH" in text or secret in text]


def test_play_goes_on_after_a_restart(room, ann, bo, table):
    room.stack("8S 8D 10H 7C 6C 10D 3H")
    bo.sit(table)
    bo.act(table, "bet 10"), ann.act(table, "bet 25")
    before = bo.act(table, "split")
    room.restart()
    after = bo.view(table)
    assert after.pop("clock")["left"] > 20
    assert after == {key: value for key, value in before.items() if key != "clock"}


def test_the_house_acts_when_a_real_clock_runs_out(ann, bo):
    table = ann.open_table("red-dog", clock=0.1)
    ann.sit(table), bo.sit(table)
    ann.act(table, "bet 5")
    record = wait_for(lambda: ann.records(table))[0]
    assert [seat["name"] for seat in record["seats"]] == ["Ann"]
    assert record.get("by_house", []) == list(range(1, len(record["actions"])))


def test_openapi_describes_only_the_public_routes(ann):
    paths = ann.get("/openapi.json")["paths"]
    assert "/api/tables/{table_id}/actions" in paths
    assert all(path.startswith("/api/") for path in paths)
