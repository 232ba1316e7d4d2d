"""What one change adds to the database, as rows."""

from msgspec import Struct, field
from sqlalchemy import bindparam, insert, text, update

from chiplead.store.schema import log, reminders, rounds, tables, tournaments
from chiplead.store.writer import Batch

_ADD_LINE = insert(log)
_ADD_TABLE = insert(tables)
_SET_TABLE = update(tables).where(tables.c.id == bindparam("key"))
_ADD_TOURNAMENT = insert(tournaments)
_SET_TOURNAMENT = update(tournaments).where(tournaments.c.id == bindparam("key"))
_ADD_ROUND = insert(rounds)
_ADD_REMINDER = insert(reminders)
# Two visits at one reading of a coarse clock must not look like a lost race.
_ADD_VISIT = text(
    "INSERT INTO visits (player_id, place_id, at) VALUES (:player_id, :place_id, :at) ON CONFLICT DO NOTHING"
)


class Line(Struct, frozen=True):
    """One line of a log."""

    sequence: int
    action: str
    player_id: str | None = None
    decision: str | None = None


def _logged(place: str, at: float, lines: list[Line], visitors: list[str], remind: str | None) -> Batch:
    batch: Batch = []
    for line in lines:
        row = {
            "place_id": place,
            "sequence": line.sequence,
            "at": at,
            "player_id": line.player_id,
            "decision": line.decision,
            "action": line.action,
        }
        batch.append((_ADD_LINE, row))
    if remind:
        batch.append(
            (_ADD_REMINDER, {"place_id": place, "sequence": lines[-1].sequence, "tournament_id": remind})
        )
    if visitors:
        batch += [(_ADD_VISIT, {"player_id": each, "place_id": place, "at": at}) for each in set(visitors)]
    return batch


class Step(Struct):
    """One change to a table."""

    table_id: str
    at: float
    lines: list[Line] = field(default_factory=list)
    records: dict[int, str] = field(default_factory=dict)  # by the round's number
    visitors: list[str] = field(default_factory=list)
    state: str = ""
    due: float | None = None
    events: str | None = None
    remind: str | None = None  # the tournament that must hear of this

    def batch(self) -> Batch:
        batch = _logged(self.table_id, self.at, self.lines, self.visitors, self.remind)
        row = {
            "sequence": self.lines[-1].sequence,
            "state": self.state,
            "due": self.due,
            "events": self.events,
        }
        if self.lines[0].sequence == 1:
            batch.append((_ADD_TABLE, row | {"id": self.table_id}))
        else:
            batch.append((_SET_TABLE, row | {"key": self.table_id}))
        for number, record in self.records.items():
            batch.append((_ADD_ROUND, {"table_id": self.table_id, "number": number, "record": record}))
        return batch


class TournamentStep(Struct):
    """One change to a tournament, with the first step of each table that it opens."""

    tournament_id: str
    code: str
    sequence: int
    at: float
    deed: str
    state: str
    under_way: bool
    has_tables: bool
    visitors: list[str]
    tables: list[Step]

    def batch(self) -> Batch:
        remind = self.tournament_id if self.has_tables else None
        batch = _logged(self.tournament_id, self.at, [Line(self.sequence, self.deed)], self.visitors, remind)
        row = {"sequence": self.sequence, "state": self.state, "under_way": self.under_way}
        if self.sequence == 1:
            batch.append((_ADD_TOURNAMENT, row | {"id": self.tournament_id, "code": self.code}))
        else:
            batch.append((_SET_TOURNAMENT, row | {"key": self.tournament_id}))
        return batch + [row for step in self.tables for row in step.batch()]
