"""What the home page, a record and a league cost with 1,000 finished tournaments stored, and with 10,000.

The exit status is 1 if any costs more than twice as much in the larger room.
"""

import contextlib
import json
import re
import shutil
import sqlite3
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

from chiplead.room.names import new_id
from tests.support.command import serving
from tests.support.contests import Contest
from tests.support.harness import LiveRoom, Player

SIZES = 1_000, 10_000
PLAYED, PEOPLE, HANDS, LISTED, SEASON = 3, 6, 2, 10, 20
TURNS = 30
PATHS = "/", "/api/lobby", "/me", "/api/me", "/leagues/{}", "/api/leagues/{}"
# Where a tournament leaves rows. Its log, rounds and reviews are large, and none of these pages reads them.
COPIED = "tournaments", "entrants", "results", "tables", "visits", "losses", "mistakes"
ID = re.compile(r"\b[0-9a-f]{24}\b")

Rows = dict[str, list[dict[str, Any]]]


@dataclass
class Member:
    """A player whose pages are measured, with the league that they run."""

    id: str
    token: str
    league: str


@dataclass
class Model:
    """A real room, and the rows of each tournament that was played in it."""

    file: Path
    nights: list[Rows]
    people: list[str]
    league: str
    casual: Member
    regular: Member


@contextlib.contextmanager
def opened(file: Path) -> Iterator[sqlite3.Connection]:
    with contextlib.closing(sqlite3.connect(file)) as database, database:
        database.row_factory = sqlite3.Row
        yield database


def rows_in(file: Path) -> Rows:
    with opened(file) as database:
        return {table: [dict(row) for row in database.execute(f"SELECT * FROM {table}")] for table in COPIED}


def member(file: Path, player: Any) -> Member:
    league = player.post("/api/leagues", name=f"{player.name}'s league")["id"]
    with opened(file) as database:
        (key,) = database.execute("SELECT id FROM players WHERE name = ?", [player.name]).fetchone()
    return Member(key, player.token, league)


def play_night(file: Path, people: list[Any], league: str) -> Rows:
    """The rows that it has added once it is reviewed."""
    before = rows_in(file)
    contest = Contest(people[0], *people, hands=HANDS, league=league).start()
    contest.play_out(lambda player, _: 10 + 7 * people.index(player))  # equal bets would end in playoffs
    for each in people:
        while each.get("/api/me")["results"][0]["points_lost"] is None:
            time.sleep(0.5)
    return {table: [row for row in rows if row not in before[table]] for table, rows in rows_in(file).items()}


def play_model(file: Path) -> Model:
    with serving("--db", f"sqlite:///{file}", "--port", 0) as room:
        people = [Player(room.url, f"Guest {number}") for number in range(PEOPLE)]
        members = [member(file, each) for each in people]
        nights = [play_night(file, people, members[0].league) for _ in range(PLAYED)]
        for _ in range(LISTED):
            Contest(people[0], *people, listed=True)
        casual, regular = (member(file, Player(room.url, name)) for name in ("Casual", "Regular"))
    with opened(file) as database:
        database.execute("DELETE FROM chores")  # the copies have no rounds to go over
    return Model(file, nights, [each.id for each in members], members[0].league, casual, regular)


def copy_night(night: Rows, ids: dict[str, str], code: str, seconds_earlier: float) -> Rows:
    """With these ids swapped, and a fresh one for every other."""
    swapped = defaultdict(new_id, ids)
    text = ID.sub(lambda found: swapped[found[0]], json.dumps(night))
    copy: Rows = json.loads(text.replace(night["tournaments"][0]["code"], code))
    for rows in copy.values():
        for row in rows:
            if "at" in row:
                row["at"] -= seconds_earlier
    return copy


def add(database: sqlite3.Connection, new: Rows) -> None:
    for table, rows in new.items():
        if rows:
            columns, values = ", ".join(rows[0]), ", ".join(f":{name}" for name in rows[0])
            database.executemany(f"INSERT INTO {table} ({columns}) VALUES ({values})", rows)


def new_circle(database: sqlite3.Connection) -> tuple[list[str], str]:
    """Some new players, and their league."""
    people, league = [new_id() for _ in range(PEOPLE)], new_id()
    players = [{"id": each, "name": f"Guest {each[:6]}", "program": False} for each in people]
    add(
        database,
        {"players": players, "leagues": [{"id": league, "name": "League", "organiser_id": people[0]}]},
    )
    return people, league


def fill(model: Model, size: int) -> Path:
    """The casual player has one season at any size. The regular is in one tournament in ten, and every
    second one of those is in their league."""
    file = Path(shutil.copy(model.file, model.file.with_name(f"room-{size}")))
    with opened(file) as database:
        database.execute("PRAGMA journal_mode=OFF")  # else all is written twice
        database.execute("PRAGMA cache_size=-500000")
        friends, _ = new_circle(database)
        for number in range(size - PLAYED):
            if number % SEASON == 0:
                strangers, their_league = new_circle(database)
            people, league = strangers, their_league
            if number % (size // SEASON) == 1:
                people, league = [model.casual.id, *friends[1:]], model.casual.league
            elif number % 20 == 0:
                people, league = [model.regular.id, *friends[1:]], model.regular.league
            elif number % 10 == 0:
                people = [*strangers[:-1], model.regular.id]
            ids = dict(zip(model.people, people, strict=True)) | {model.league: league}
            add(
                database,
                copy_night(model.nights[number % PLAYED], ids, f"{number:06}", (size - number) * 3600),
            )
        database.execute(
            "REPLACE INTO careers (player_id, played, won) SELECT player_id, count(*), sum(place = 1) "
            "FROM results WHERE player_id IS NOT NULL GROUP BY player_id"
        )
        assert database.execute("SELECT count(*) FROM tournaments WHERE finished").fetchone()[0] == size
    return file


def cost(room: Any, client: httpx.Client, path: str) -> tuple[float, float]:
    """The room's CPU and the time of one request, in milliseconds. This thread is the client."""
    cpu, began = time.process_time() - time.thread_time(), time.perf_counter()
    client.get(room.url + path).raise_for_status()
    seconds, cpu = time.perf_counter() - began, time.process_time() - time.thread_time() - cpu
    return 1000 * cpu, 1000 * seconds


def compare(rooms: list[Any], who: Member) -> float:
    """Prints each page's cost in both rooms, and gives the largest ratio."""
    ratios = []
    with httpx.Client(headers={"Authorization": f"Bearer {who.token}"}, trust_env=False) as client:
        for room in rooms:
            played = client.get(f"{room.url}/api/me").json()["played"]
            nights = client.get(f"{room.url}/api/leagues/{who.league}").json()["tournaments"]
            print(f"  has played {played:,}, and has a league of {len(nights)}")
        for path in PATHS:
            turns = [
                [cost(room, client, path.format(who.league)) for room in rooms] for _ in range(1 + TURNS)
            ]
            by_room = list(zip(*turns[1:], strict=True))  # the first turn warms up
            cpus = [statistics.median(cpu for cpu, _ in costs) for costs in by_room]
            times = [statistics.median(taken for _, taken in costs) for costs in by_room]
            print(f"  {path.format('ID'):16}", end="")
            for name, (small, large) in (("CPU", cpus), ("time", times)):
                ratios.append(large / small)
                print(f"  {name} {small:5.1f} ms, {large:5.1f} ms: x{ratios[-1]:.2f}", end="")
            print(flush=True)
    return max(ratios)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as running:
        model = play_model(Path(folder, "model"))
        files = [fill(model, size) for size in SIZES]
        rooms = [running.enter_context(contextlib.closing(LiveRoom(f"sqlite:///{file}"))) for file in files]
        print(f"with {SIZES[0]:,} and {SIZES[1]:,} finished tournaments")
        print("a player with the same history in both")
        worst = compare(rooms, model.casual)
        print("a regular")
        worst = max(worst, compare(rooms, model.regular))
    sys.exit(worst > 2)


if __name__ == "__main__":
    main()
