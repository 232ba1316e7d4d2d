"""Today's tables. A change here needs a migration, and a new REVISION."""

from sqlalchemy import BigInteger, Column, Double, Index, MetaData, Table, Text

REVISION = "0001"

metadata = MetaData()

room = Table("room", metadata, Column("id", Text, primary_key=True))

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("token_hash", Text, nullable=False),
    Index("players_by_token", "token_hash", unique=True),
)

# A table's seats and its round so far, as of the last line of its log.
tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("sequence", BigInteger, nullable=False),
    Column("state", Text, nullable=False),
    Column("due", Double),  # when it next needs the house, in seconds since 1970
    Index("tables_by_due", "due"),
)

# The key decides between two writers: only one of them can append a table's next line.
log = Table(
    "log",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("sequence", BigInteger, primary_key=True),
    Column("at", Double, nullable=False),
    Column("player_id", Text),
    Column("decision", Text),
    Column("action", Text, nullable=False),
    Index("log_by_decision", "table_id", "decision"),
)

rounds = Table(
    "rounds",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("record", Text, nullable=False),
)

# The tables that a player opened or sat at, for the way back.
visits = Table(
    "visits",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("table_id", Text, primary_key=True),
    Column("at", Double, primary_key=True),
)
