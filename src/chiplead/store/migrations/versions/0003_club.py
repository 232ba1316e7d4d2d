"""The club: several devices for a player, leagues, and what the lobby and a record look up."""

import json

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Text, false, text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _players()
    _leagues()
    _tournaments()
    _results()
    _drills()
    _records()
    _fill_records()


def _flag(name: str) -> Column[bool]:
    return Column(name, Boolean, nullable=False, server_default=false())


def _players() -> None:
    op.create_table(
        "devices",
        Column("token_hash", Text, primary_key=True),
        Column("player_id", Text, nullable=False),
        Column("kind", Text),
        Column("added_at", Double),
    )
    op.create_index("devices_by_player", "devices", ["player_id"])
    op.execute("INSERT INTO devices (token_hash, player_id) SELECT token_hash, id FROM players")
    op.drop_index("players_by_token", "players")
    with op.batch_alter_table("players") as players:
        players.drop_column("token_hash")
        players.add_column(_flag("program"))
        players.add_column(Column("heard_at", Double))
    op.create_table(
        "player_links",
        Column("key_hash", Text, primary_key=True),
        Column("player_id", Text, nullable=False),
        Column("expires", Double),
        Column("used_by", Text),
    )
    op.create_index("player_links_by_player", "player_links", ["player_id"])


def _leagues() -> None:
    op.create_table(
        "leagues",
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("organiser_id", Text, nullable=False),
    )
    op.create_index("leagues_by_organiser", "leagues", ["organiser_id"])


def _tournaments() -> None:
    for column in (
        Column("name", Text, nullable=False, server_default=""),
        Column("host_id", Text),
        Column("league_id", Text),
        Column("at", Double, nullable=False, server_default="0"),
        _flag("finished"),
        _flag("cancelled"),
        Column("listed_until", Double),
        _flag("starts_itself"),
        Column("due", Double),
        Column("waits_for_people", Boolean),
    ):
        op.add_column("tournaments", column)
    op.create_index("tournaments_by_league", "tournaments", ["league_id"])
    op.create_index("tournaments_listed", "tournaments", ["listed_until"])
    op.create_index("tournaments_starting_themselves", "tournaments", ["starts_itself"])
    op.create_index("tournaments_by_due", "tournaments", ["due"])
    op.create_index("tournaments_waiting_for_people", "tournaments", ["waits_for_people"], unique=True)
    op.add_column("entrants", _flag("program"))
    op.add_column("entrants", _flag("acted"))
    for key in op.get_bind().scalars(text("SELECT id FROM tournaments")).all():
        _fill_in(key)


def _fill_in(key: str) -> None:
    connection, this = op.get_bind(), {"key": key}
    state = json.loads(connection.scalar(text("SELECT state FROM tournaments WHERE id = :key"), this))
    began = "SELECT max(at) FROM log WHERE place_id = :key AND action IN ('open', 'start')"
    state["at"] = connection.scalar(text(began), this) or 0
    cancelled, bracket = state.get("cancelled", False), state["bracket"]
    row = {
        "state": json.dumps(state, separators=(",", ":")),
        "name": state["settings"]["name"] or "Blackjack tournament",
        "host_id": state["hosts"][0],
        "at": state["at"],
        "finished": cancelled or bool(bracket and not bracket["tables"]),
        "cancelled": cancelled,
    }
    values = ", ".join(f"{name} = :{name}" for name in row)
    connection.execute(text(f"UPDATE tournaments SET {values} WHERE id = :key"), row | this)


def _results() -> None:
    op.add_column("results", Column("player_id", Text))
    op.add_column("results", Column("entrants", BigInteger, nullable=False, server_default="0"))
    op.add_column("results", Column("points", BigInteger))
    op.add_column("results", Column("counts_for", Text))
    field = "FROM entrants WHERE entrants.tournament_id = results.tournament_id"
    op.execute(
        f"UPDATE results SET entrants = (SELECT count(*) {field}), "
        f"player_id = (SELECT player_id {field} AND entrants.id = results.entrant_id)"
    )
    op.create_index("results_by_player", "results", ["player_id", "at"])


def _drills() -> None:
    op.create_table(
        "mistakes",
        Column("id", Text, primary_key=True),
        Column("player_id", Text, nullable=False),
        Column("at", Double, nullable=False),
        Column("loss", Double, nullable=False),
        Column("position", Text, nullable=False),
        Column("opponents", Text, nullable=False),
        Column("final", Boolean, nullable=False),
        Column("action", Text, nullable=False),
        Column("mended", Boolean, nullable=False),
    )
    op.create_index("mistakes_by_player", "mistakes", ["player_id", "mended", "loss"])
    op.create_table(
        "drill_answers",
        Column("player_id", Text, primary_key=True),
        Column("attempt", Text, primary_key=True),
        Column("at", Double, nullable=False),
        Column("correct", Boolean, nullable=False),
    )


def _records() -> None:
    op.add_column("reviews", _flag("outdated"))
    op.create_index("visits_by_time", "visits", ["player_id", "at"])
    op.create_table(
        "chores",
        *_keys("place_id", "player_id", "table_id"),
        Column("kind", Text, nullable=False),
        Column("due", Double, nullable=False),
        *_counts("number"),
    )
    op.create_index("chores_by_due", "chores", ["due"])
    op.create_table("advised", *_keys("table_id", "entrant_id"))
    op.create_table(
        "losses",
        *_keys("player_id", "tournament_id", "table_id"),
        *(Column(name, Double) for name in ("early_bets", "late_bets", "plays")),
    )
    op.create_table("careers", *_keys("player_id"), *_counts("played", "won"))
    op.create_table("practice", *_keys("player_id", "game"), *_counts("rounds", "decisions", "best"))
    op.create_table(
        "counted", *_keys("table_id"), Column("after", BigInteger, primary_key=True), *_counts("up_to")
    )


def _keys(*names: str) -> list[Column[str]]:
    return [Column(name, Text, primary_key=True) for name in names]


def _counts(*names: str) -> list[Column[int]]:
    return [Column(name, BigInteger, nullable=False) for name in names]


def _fill_records() -> None:
    op.execute("UPDATE reviews SET outdated = true")
    op.execute(
        "INSERT INTO careers (player_id, played, won) "
        "SELECT player_id, count(*), sum(CASE WHEN place = 1 THEN 1 ELSE 0 END) "
        "FROM results WHERE player_id IS NOT NULL GROUP BY player_id"
    )
    add_chores = "INSERT INTO chores (place_id, player_id, table_id, kind, due, number)"
    op.execute(
        f"{add_chores} SELECT tournament_id, '', '', 'tournament', max(at), 0 "
        "FROM results GROUP BY tournament_id"
    )
    op.execute(
        f"{add_chores} SELECT table_id, '', table_id, 'rounds', 0, max(number) FROM rounds GROUP BY table_id"
    )
    # Nobody noted who took advice, so everyone counts as advised where it was allowed.
    connection = op.get_bind()
    add_advised = text("INSERT INTO advised (table_id, entrant_id) VALUES (:key, :entrant)")
    for key in connection.scalars(text("SELECT id FROM tables")).all():
        table = json.loads(connection.scalar(text("SELECT state FROM tables WHERE id = :key"), {"key": key}))
        if (table.get("contest") or {}).get("coach"):
            for _, seat in table["seats"]:
                if seat.get("player") and seat.get("entrant"):
                    connection.execute(add_advised, {"key": key, "entrant": seat["entrant"]})
