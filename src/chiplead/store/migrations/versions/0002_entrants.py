"""Entrants and results become rows, and seats and reviews name their entrant."""

import json
from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Connection, Double, Table, Text, text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    entrants = op.create_table(
        "entrants",
        Column("tournament_id", Text, primary_key=True),
        Column("number", BigInteger, primary_key=True),
        Column("id", Text, nullable=False),
        Column("name", Text, nullable=False),
        Column("player_id", Text),
        Column("bot", Text),
        Column("removed", Boolean, nullable=False),
        Column("resigned", Boolean, nullable=False),
        Column("away", Boolean, nullable=False),
        Column("chips", Text),
        Column("won_playoff", Boolean, nullable=False),
    )
    op.create_index("entrants_by_player", "entrants", ["player_id"])
    results = op.create_table(
        "results",
        Column("tournament_id", Text, primary_key=True),
        Column("entrant_id", Text, primary_key=True),
        Column("place", BigInteger, nullable=False),
        Column("stage", BigInteger, nullable=False),
        Column("at", Double, nullable=False),
    )
    op.execute("ALTER TABLE reviews RENAME COLUMN name TO entrant_id")
    connection = op.get_bind()
    for key in connection.scalars(text("SELECT id FROM tournaments")).all():
        _move(connection, key, entrants, results)


def _move(connection: Connection, key: str, entrants: Table, results: Table) -> None:
    state = _state(connection, "tournaments", key)
    rows = [
        {
            "tournament_id": key,
            "number": number,
            "id": each["id"],
            "name": each["name"],
            "player_id": each["player"],
            "bot": each["bot"],
            "removed": each["removed"],
            "resigned": each.get("resigned", False),
            "away": each["away"],
            "chips": None,
            "won_playoff": False,
        }
        for number, each in enumerate(state.pop("entrants"))
    ]
    # Names are unique within a tournament.
    by_name = {row["name"]: row for row in rows}
    for table_id in state["tables"]:
        _name_entrants(connection, table_id, by_name)
    op.bulk_insert(entrants, rows)
    _set_state(connection, "tournaments", key, state)
    bracket = state["bracket"]
    if bracket and not bracket["tables"] and not state.get("cancelled"):
        at = connection.scalar(text("SELECT max(at) FROM log WHERE place_id = :key"), {"key": key})
        op.bulk_insert(
            results, [{"tournament_id": key, "at": at, **each} for each in _results(bracket, rows)]
        )


def _name_entrants(connection: Connection, table_id: str, by_name: dict[str, dict[str, Any]]) -> None:
    table = _state(connection, "tables", table_id)
    heat, counts = table["contest"]["heat"], not table["contest"].get("playoff")
    rekey = text("UPDATE reviews SET entrant_id = :id WHERE table_id = :table AND entrant_id = :name")
    for number, seat in table["seats"]:
        # A latecomer who has only just taken a bot's seat is named there once the table hears of it.
        if row := by_name.get(seat["name"]):
            seat["entrant"] = row["id"]
            connection.execute(rekey, {"id": row["id"], "table": table_id, "name": row["name"]})
            if heat.get("finished") and counts:
                row["chips"] = str(heat["stacks"][str(number)])
                row["won_playoff"] = number in heat.get("playoffs_won", ())
    _set_state(connection, "tables", table_id, table)


def _results(bracket: dict[str, Any], rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A mark is the stage reached, whether it was played out, and how well. Equal marks share a place."""
    marks = {int(number): (mark[0], mark[1], float(mark[2])) for number, mark in bracket["marks"].items()}
    places: dict[object, int] = {}
    for place, mark in enumerate(sorted(marks.values(), reverse=True), 1):
        places.setdefault(mark, place)
    return [
        {"entrant_id": rows[number]["id"], "place": places[mark], "stage": min(mark[0], bracket["stage"])}
        for number, mark in marks.items()
    ]


def _state(connection: Connection, table: str, key: str) -> Any:
    return json.loads(
        connection.execute(text(f"SELECT state FROM {table} WHERE id = :key"), {"key": key}).scalar_one()
    )


def _set_state(connection: Connection, table: str, key: str, state: Any) -> None:
    values = {"key": key, "state": json.dumps(state, separators=(",", ":"))}
    connection.execute(text(f"UPDATE {table} SET state = :state WHERE id = :key"), values)
