"""Everything that the room reads from the database or writes to it."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Engine, Executable, Row, bindparam, func, insert, select, update
from sqlalchemy.exc import SQLAlchemyError

from chiplead.store.errors import StorageDown
from chiplead.store.schema import log, players, room, rounds, tables, visits
from chiplead.store.writer import Batch, Writer

_ADD_PLAYER = insert(players)
_RENAME_PLAYER = update(players).where(players.c.id == bindparam("key"))
_ADD_TABLE = insert(tables)
_SET_TABLE = update(tables).where(tables.c.id == bindparam("key"))
_ADD_LINE = insert(log)
_ADD_ROUND = insert(rounds)
_ADD_VISIT = insert(visits)

_PAGE = 500


@dataclass(frozen=True, slots=True)
class Line:
    """One line of a table's log."""

    sequence: int
    action: str
    player_id: str | None = None
    decision: str | None = None


@dataclass(slots=True)
class Step:
    """All that one change to a table adds to the database."""

    table_id: str
    at: float
    lines: list[Line] = field(default_factory=list)
    records: dict[int, str] = field(default_factory=dict)  # by the round's number
    visitors: list[str] = field(default_factory=list)
    state: str = ""
    due: float | None = None

    def batch(self) -> Batch:
        table = {"table_id": self.table_id}
        row = {"sequence": self.lines[-1].sequence, "state": self.state, "due": self.due}
        new = self.lines[0].sequence == 1
        batch: Batch = [
            (
                _ADD_LINE,
                table
                | {"at": self.at, "sequence": line.sequence, "action": line.action}
                | {"player_id": line.player_id, "decision": line.decision},
            )
            for line in self.lines
        ]
        batch.append(
            (_ADD_TABLE, row | {"id": self.table_id}) if new else (_SET_TABLE, row | {"key": self.table_id})
        )
        batch += [
            (_ADD_ROUND, table | {"number": number, "record": text}) for number, text in self.records.items()
        ]
        batch += [(_ADD_VISIT, table | {"player_id": player, "at": self.at}) for player in self.visitors]
        return batch


class Store:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._writer = Writer(engine)
        self.room_id: str = self._fetch(select(room.c.id))[0].id

    def close(self) -> None:
        self._writer.close()
        self._engine.dispose()

    def _fetch(self, query: Executable) -> Sequence[Row[Any]]:
        try:
            with self._engine.connect() as connection:
                return connection.execute(query).all()
        except SQLAlchemyError:
            raise StorageDown from None

    async def _rows(self, query: Executable) -> Sequence[Row[Any]]:
        return await asyncio.to_thread(self._fetch, query)

    async def _column(self, query: Executable) -> list[Any]:
        return [row[0] for row in await self._rows(query)]

    async def _text(self, query: Executable) -> str | None:
        return next(iter(await self._column(query)), None)

    async def add_player(self, player_id: str, name: str, token_hash: str) -> None:
        await self._writer.write([(_ADD_PLAYER, {"id": player_id, "name": name, "token_hash": token_hash})])

    async def rename_player(self, player_id: str, name: str) -> None:
        await self._writer.write([(_RENAME_PLAYER, {"key": player_id, "name": name})])

    async def player_id(self, token_hash: str) -> str | None:
        return await self._text(select(players.c.id).where(players.c.token_hash == token_hash))

    async def player_name(self, player_id: str) -> str | None:
        return await self._text(select(players.c.name).where(players.c.id == player_id))

    async def append(self, step: Step) -> None:
        """Store a step whole. Raises Conflict if the table has moved on."""
        await self._writer.write(step.batch())

    async def table_state(self, table_id: str) -> str | None:
        return await self._text(select(tables.c.state).where(tables.c.id == table_id))

    async def tables_due(self, by: float) -> list[str]:
        return await self._column(select(tables.c.id).where(tables.c.due <= by))

    async def tables_visited(self, player_id: str, most: int) -> list[str]:
        """Their states, the latest visit first."""
        last = func.max(visits.c.at).label("at")
        mine = select(visits.c.table_id, last).where(visits.c.player_id == player_id)
        seen = mine.group_by(visits.c.table_id).order_by(last.desc()).limit(most).subquery()
        query = select(tables.c.state).join(seen, seen.c.table_id == tables.c.id).order_by(seen.c.at.desc())
        return await self._column(query)

    async def answer_to(self, table_id: str, decision: str) -> Line | None:
        query = select(log.c.sequence, log.c.action, log.c.player_id, log.c.decision)
        rows = await self._rows(query.where(log.c.table_id == table_id, log.c.decision == decision))
        return Line(**rows[0]._asdict()) if rows else None

    async def records(self, table_id: str) -> AsyncIterator[list[str]]:
        """A table's rounds, oldest first, a page at a time."""
        query = select(rounds.c.number, rounds.c.record).where(rounds.c.table_id == table_id)
        after = 0
        while rows := await self._rows(query.where(rounds.c.number > after).order_by("number").limit(_PAGE)):
            yield [row.record for row in rows]
            after = rows[-1].number

    async def records_before(self, table_id: str, number: int, most: int) -> dict[int, str]:
        """Rounds by their number, newest first."""
        query = select(rounds.c.number, rounds.c.record).where(rounds.c.table_id == table_id)
        rows = await self._rows(
            query.where(rounds.c.number < number).order_by(rounds.c.number.desc()).limit(most)
        )
        return {row.number: row.record for row in rows}
