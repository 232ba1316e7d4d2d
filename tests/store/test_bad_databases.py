"""A database that cannot hold the room is named as such: at launch, in the log, in health and by backup."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from chiplead.store.database import open_database, parse_url
from tests.support.command import chiplead
from tests.support.harness import RELEASED, LiveRoom

PAGE = 4096


@pytest.fixture
def file(tmp_path, database):
    copy = Path(shutil.copyfile((RELEASED / "0001.sqlite3"), tmp_path / "room.sqlite3"))
    open_database(parse_url(database)).dispose()
    return copy


def change(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(statement).fetchall()


def overwrite(file, start, data):
    with file.open("r+b") as opened:
        opened.seek(start)
        opened.write(data)


def spoil_the_log(file):
    [(page,)] = change(file, "SELECT rootpage FROM sqlite_master WHERE name = 'log'")
    overwrite(file, (page - 1) * PAGE, b"\xff" * PAGE)


def refusal(*command):
    outcome = chiplead(*command)
    assert (outcome.status, len(outcome.err.splitlines())) == (2, 1)
    return outcome.err


def launch(database):
    return refusal("serve", "--no-browser", "--port", 0, "--db", database)


@pytest.mark.parametrize(
    "damage",
    [
        spoil_the_log,
        lambda file: overwrite(file, 0, b"garbage" * 20),
        lambda file: file.write_bytes(file.read_bytes()[: 3 * PAGE]),
        lambda file: change(file, "UPDATE tournaments SET state = substr(state, 1, 40)"),
    ],
    ids=["a page", "the header", "cut short", "a text"],
)
def test_a_damaged_file_is_named_and_left_alone(file, database, tmp_path, damage):
    damage(file)
    before = file.read_bytes()
    assert "is damaged" in launch(database)
    assert "is damaged" in refusal("backup", tmp_path / "copy", "--db", database)
    assert "is damaged" in refusal("restore", file, "--db", f"sqlite:///{tmp_path / 'new'}")
    assert file.read_bytes() == before
    assert not {"copy", "new"} & {each.name for each in tmp_path.iterdir()}


def test_a_read_only_file_is_named_and_can_still_be_backed_up(file, database, tmp_path):
    overwrite(file, 18, b"\x03")  # SQLite's own mark, which binds root as well
    assert "is read-only" in launch(database)
    assert chiplead("backup", tmp_path / "copy", "--db", database).status == 0
    assert "is read-only" in refusal("restore", tmp_path / "copy", "--db", database)


@pytest.mark.parametrize("state", ["substr(state, 1, 40)", "CAST(x'ff' AS TEXT) || state"])
def test_damage_in_a_running_room_is_named_and_logged_once(file, database, monkeypatch, caplog, state):
    [(tournament,)] = change(file, "SELECT id FROM tournaments WHERE NOT under_way LIMIT 1")
    with closing(LiveRoom(database)) as room:
        ann = room.player("Ann")
        change(file, f"UPDATE tournaments SET state = {state} WHERE id = '{tournament}'")
        for path in (f"/api/tournaments/{tournament}", "/api/health") * 2:
            reply = ann.http.get(path)
            assert (reply.status_code, "is damaged" in reply.json()["message"]) == (503, True)
    assert caplog.text.count("is damaged") == 1
    assert tournament not in caplog.text


@pytest.mark.slow
def test_a_read_only_postgres_is_named_until_it_is_mended(postgres, monkeypatch, caplog):
    database = postgres.new_database()
    server, _, name = database.rpartition("/")

    def read_only(setting):
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = {setting}")
            query = "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE datname = %s"
            connection.execute(query, [name])

    with closing(LiveRoom(database)) as room:
        ann = room.player("Ann")
        read_only("on")
        assert "is read-only" in launch(database)
        for reply in (ann.http.post("/api/players", json={"name": "Bo"}), ann.http.get("/api/health")):
            assert (reply.status_code, "is read-only" in reply.json()["message"]) == (503, True)
        assert caplog.text.count("is read-only") == 1
        read_only("off")
        assert ann.http.get("/api/health").status_code == 200
    with psycopg.connect(database) as connection:
        assert connection.execute("SELECT count(*) FROM room").fetchone() == (1,)


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_postgres_that_is_not_utf_8_is_named(postgres, file, tmp_path, encoding):
    database, cause = postgres.new_database(encoding), f"its encoding is {encoding}, and the room needs UTF-8"
    assert cause in launch(database)
    assert cause in refusal("backup", tmp_path / "copy", "--db", database)
    assert cause in refusal("restore", file, "--db", database)


def test_sqlite_syncs_all_the_way_to_the_disk(database):
    engine = open_database(parse_url(database))
    with engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
    engine.dispose()
