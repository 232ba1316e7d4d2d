"""Today's tables. A change here needs a migration, and a new REVISION."""

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, MetaData, Table, Text

REVISION = "0002"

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
    Column("events", Text),  # for other servers' pages: [the sequence before the last change, its events]
    Index("tables_by_due", "due"),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("code", Text, nullable=False),
    Column("sequence", BigInteger, nullable=False),
    Column("state", Text, nullable=False),
    Column("under_way", Boolean, nullable=False),
    Index("tournaments_by_code", "code", unique=True),
)

# Numbered from 0 within their tournament, as its bracket knows them.
entrants = Table(
    "entrants",
    metadata,
    Column("tournament_id", Text, primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("id", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("player_id", Text),
    Column("bot", Text),
    Column("removed", Boolean, nullable=False),
    Column("resigned", Boolean, nullable=False),
    Column("away", Boolean, nullable=False),
    Column("chips", Text),  # exact, as a decimal
    Column("won_playoff", Boolean, nullable=False),
    Index("entrants_by_player", "player_id"),
)

# Of the tournaments that were played to their end.
results = Table(
    "results",
    metadata,
    Column("tournament_id", Text, primary_key=True),
    Column("entrant_id", Text, primary_key=True),
    Column("place", BigInteger, nullable=False),
    Column("stage", BigInteger, nullable=False),  # the last one reached
    Column("at", Double, nullable=False),  # when the tournament finished
)

# A place is a table or a tournament. Of two writers, the key lets only one append its next line.
log = Table(
    "log",
    metadata,
    Column("place_id", Text, primary_key=True),
    Column("sequence", BigInteger, primary_key=True),
    Column("at", Double, nullable=False),
    Column("player_id", Text),
    Column("decision", Text),
    Column("action", Text, nullable=False),
    Index("log_by_decision", "place_id", "decision"),
)

# Stored with any step that a tournament must act on, and deleted once it has, so that a crash drops nothing.
reminders = Table(
    "reminders",
    metadata,
    Column("place_id", Text, primary_key=True),
    Column("sequence", BigInteger, primary_key=True),
    Column("tournament_id", Text, nullable=False),
)

rounds = Table(
    "rounds",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("record", Text, nullable=False),
)

# The coach's verdicts on one entrant's decisions in a round.
reviews = Table(
    "reviews",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("entrant_id", Text, primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("verdicts", Text, nullable=False),
)

# The places that a player opened or joined, for the way back.
visits = Table(
    "visits",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("place_id", Text, primary_key=True),
    Column("at", Double, primary_key=True),
)
