"""Players, tables, tournaments, their logs and their rounds."""

import secrets

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    room = op.create_table("room", Column("id", Text, primary_key=True))
    op.bulk_insert(room, [{"id": secrets.token_hex(4)}])
    op.create_table(
        "players",
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("token_hash", Text, nullable=False),
    )
    op.create_index("players_by_token", "players", ["token_hash"], unique=True)
    op.create_table(
        "tables",
        Column("id", Text, primary_key=True),
        Column("sequence", BigInteger, nullable=False),
        Column("state", Text, nullable=False),
        Column("due", Double),
        Column("events", Text),
    )
    op.create_index("tables_by_due", "tables", ["due"])
    op.create_table(
        "tournaments",
        Column("id", Text, primary_key=True),
        Column("code", Text, nullable=False),
        Column("sequence", BigInteger, nullable=False),
        Column("state", Text, nullable=False),
        Column("under_way", Boolean, nullable=False),
    )
    op.create_index("tournaments_by_code", "tournaments", ["code"], unique=True)
    op.create_table(
        "log",
        Column("place_id", Text, primary_key=True),
        Column("sequence", BigInteger, primary_key=True),
        Column("at", Double, nullable=False),
        Column("player_id", Text),
        Column("decision", Text),
        Column("action", Text, nullable=False),
    )
    op.create_index("log_by_decision", "log", ["place_id", "decision"])
    op.create_table(
        "reminders",
        Column("place_id", Text, primary_key=True),
        Column("sequence", BigInteger, primary_key=True),
        Column("tournament_id", Text, nullable=False),
    )
    op.create_table(
        "rounds",
        Column("table_id", Text, primary_key=True),
        Column("number", BigInteger, primary_key=True),
        Column("record", Text, nullable=False),
    )
    op.create_table(
        "reviews",
        Column("table_id", Text, primary_key=True),
        Column("name", Text, primary_key=True),
        Column("number", BigInteger, primary_key=True),
        Column("verdicts", Text, nullable=False),
    )
    op.create_table(
        "visits",
        Column("player_id", Text, primary_key=True),
        Column("place_id", Text, primary_key=True),
        Column("at", Double, primary_key=True),
    )
