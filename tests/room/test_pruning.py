"""`chiplead prune`, beside a running room."""

import json
import shutil
from contextlib import closing

import pytest
from sqlalchemy import func, select

from chiplead.room.clock import Clock
from chiplead.store import schema
from chiplead.store.database import connect, parse_url
from chiplead.store.errors import Conflict
from chiplead.store.steps import LogLine, TableStep
from tests.support.command import chiplead
from tests.support.contests import TWENTY_EACH, Contest, in_seconds, night
from tests.support.harness import RELEASED, words
from tests.support.virtual import VirtualRoom

DAY = 24 * 3600
NOTHING = {"tables": 0, "tournaments": 0, "log_lines": 0, "players": 0}


@pytest.fixture
def room(either_database, monkeypatch):
    with closing(VirtualRoom(either_database, monkeypatch)) as room:
        monkeypatch.setattr(Clock, "read", lambda _: room.clock.read())
        yield room


def prune(room, *more, days=30):
    outcome = chiplead("prune", "--older-than", days, "--db", room.database, "--json", *more)
    assert outcome.status == 0, outcome.err
    counts = json.loads(outcome.out)
    assert counts.pop("deleted") == ("--yes" in more)
    return counts


def rows(room):
    engine = connect(parse_url(room.database))
    with engine.connect() as connection:
        tables = schema.metadata.tables
        counts = {name: connection.scalar(select(func.count()).select_from(tables[name])) for name in tables}
    engine.dispose()
    return counts


def play_round(room, player, table):
    room.stack(TWENTY_EACH[:7] + "10D 7D")
    player.act(table, "bet 10")
    player.act(table, "stand")


def test_it_deletes_only_what_is_old_and_unused_and_only_when_told(room):
    ann, ben, idler = (room.player(name) for name in ("Ann", "Ben", "Idler"))
    empty, dealt, mid_hand = (ann.open_table(clock=0) for _ in range(3))
    for table in (empty, dealt, mid_hand):
        ann.sit(table)
    play_round(room, ann, dealt)
    room.stack("KS QS 10D 7D")
    ann.act(mid_hand, "bet 10")
    league = ann.post("/api/leagues", name="Fridays")["id"]
    played = night(room, ann, {ann: 50, ben: 20}, league=league)
    forgotten, never_dealt = Contest(ann, ben), Contest(ann, ben, min_entrants=2, clock=0).start()
    never_dealt_at = never_dealt.seen_by()["tables"][0]
    ahead, in_league = Contest(ann, starts_at=in_seconds(room, 60 * DAY)), Contest(ann, league=league)
    room.set_clock(40 * DAY)
    fresh, newcomer = ann.open_table(), room.player("New")
    shown = [f"/api/leagues/{league}", "/api/me", played.api, ahead.api, in_league.api]
    shown += [f"/api/tables/{each}/records" for each in (dealt, fresh, *played.seen_by()["tables"])]
    before, stored = [ann.http.get(path).text for path in shown], rows(room)

    assert prune(room, days=50) == NOTHING
    counts = prune(room)
    assert counts == {"tables": 1, "tournaments": 2, "log_lines": counts["log_lines"], "players": 1}
    assert counts["log_lines"] > 0
    assert rows(room) == stored
    assert prune(room, "--yes") == counts
    assert prune(room, "--yes") == NOTHING
    assert rows(room)["rounds"] == stored["rounds"]

    assert idler.http.post("/api/tables", json={"game": "blackjack"}).status_code == 401
    assert newcomer.get("/api/me")["name"] == "New"
    room.wait(3)
    for path in (f"/api/tables/{empty}", f"/api/tables/{never_dealt_at}", forgotten.api, never_dealt.api):
        assert ann.http.get(path).status_code == 404
    room.restart()
    assert [ann.http.get(path).text for path in shown] == before
    assert ann.act(mid_hand, "stand")["you"]["chips"] == 1010
    assert played.deed("again").status_code == 303


@pytest.mark.slow
def test_a_practice_table_plays_and_counts_on_without_its_log(room):
    ann = room.player("Ann")
    ann.sit(table := ann.open_table(clock=0))
    play_round(room, ann, table)
    room.set_clock(40 * DAY)
    assert prune(room, "--yes") == NOTHING  # Its round is not yet on her record.
    room.idle()
    assert prune(room, "--yes") == NOTHING | {"log_lines": 3}  # open, bet and stand
    play_round(room, ann, table)
    room.set_clock(DAY)
    room.idle()
    player = room.run(room.room.players.identify(ann.token))
    assert room.run(room.room.store.club_records.practice(player))["blackjack"].rounds == 2
    assert len(ann.records(table)) == 2


def test_a_table_in_memory_stores_nothing_once_it_is_pruned(room):
    ann = room.player("Ann")
    table, contest = ann.open_table(), Contest(ann)
    room.set_clock(1)
    prune(room, "--yes", days=0)
    assert ann.http.post(f"/api/tables/{table}/seats").status_code == 404
    assert ann.http.post(f"{contest.api}/entrants").status_code == 404
    assert rows(room)["log"] == rows(room)["entrants"] == 0


def test_what_changes_while_it_is_being_pruned_stays(room):
    ann, ben = room.player("Ann"), room.player("Ben")
    table, store = ann.open_table(), room.room.store.pruning
    later = room.clock.read() + 1
    tables, players = (
        room.run(anext(pages)) for pages in (store.quiet_tables(later), store.unused_players(later))
    )
    assert len(tables) == len(players) == 1
    ben.sit(table)
    assert room.run(store.drop_tables(tables)) == room.run(store.drop_players(players)) == 0
    room.restart()
    assert ben.view(table)["you"]


def test_a_server_that_is_behind_cannot_write_over_a_pruned_log(room):
    ann = room.player("Ann")
    ann.sit(table := ann.open_table())
    ann.add_bot(table)
    room.run(room.room.store.pruning.drop_lines(table, 100))
    with pytest.raises(Conflict):
        room.run(room.room.store.append(TableStep(table, 0, [LogLine(3, "stale")], state="{}")))


def test_a_rematch_that_was_called_off_is_not_offered_again_once_it_is_gone(room):
    ann, ben = room.player("Ann"), room.player("Ben")
    played = night(room, room.player("Host"), {ann: 90, ben: 50}).home
    rematch = ann.http.post(f"{played}/again").headers["location"]
    ann.http.post(f"{rematch}/end")
    room.restart(31 * DAY)
    assert prune(room, "--yes")["tournaments"] == 1
    assert "has opened another" not in words(ben.http.get(played))
    assert ben.http.post(f"{played}/again").headers["location"] != rematch


def test_a_dropped_device_stays_out(room):
    ann = room.player("Ann")
    players, now = room.room.store.players, room.clock.read()
    player = room.run(room.room.players.identify(ann.token))
    device = room.run(players.devices(player))[0].token_hash
    room.run(players.drop(player, device, [], device, now))
    room.set_clock(40 * DAY)
    assert prune(room, "--yes") == NOTHING | {"players": 1}
    assert room.run(room.room.players.was_dropped(ann.token))


@pytest.mark.parametrize("release", ["0001", "0003"])
def test_a_released_room_keeps_all_that_was_played(tmp_path, monkeypatch, release):
    file = shutil.copy(RELEASED / f"{release}.sqlite3", tmp_path)
    with closing(VirtualRoom(f"sqlite:///{file}", monkeypatch)) as room:
        monkeypatch.setattr(Clock, "read", lambda _: room.clock.read() + 3650 * DAY)
        before = rows(room)
        assert prune(room, "--yes")["log_lines"] > 0
        after = rows(room)
    kept = "rounds", "results", "reviews", "leagues", "losses", "mistakes", "careers", "practice", "chores"
    assert [after[name] for name in kept] == [before[name] for name in kept]


@pytest.mark.parametrize("days", ["-1", "soon", "1.000"])
def test_the_days_must_be_clear(database, days):
    outcome = chiplead("prune", f"--older-than={days}", "--db", database, "--yes")
    assert outcome.status == 2
    assert outcome.err.startswith("chiplead: --older-than: ")
