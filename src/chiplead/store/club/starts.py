"""Tournaments that start by themselves, and when their entrants were last heard from."""

from collections.abc import Mapping

from sqlalchemy import bindparam, func, select, update

from chiplead.store.reader import Reader
from chiplead.store.schema import entrants, players, tournaments
from chiplead.store.writer import Writer

_HEARD = update(players).where(players.c.id == bindparam("key"))


class StartStore:
    def __init__(self, reader: Reader, writer: Writer) -> None:
        self._reader, self._writer = reader, writer

    async def due(self, by: float) -> dict[str, float]:
        query = select(tournaments.c.id, tournaments.c.due).where(tournaments.c.due <= by)
        return {row.id: row.due for row in await self._reader.rows(query)}

    async def unheard_since(self, since: float, tournament_id: str | None = None) -> list[str]:
        """Of the players who wait for this tournament to start by itself, or for any."""
        waiting = select(tournaments.c.id).where(tournaments.c.starts_itself)
        entered = entrants.c.tournament_id.in_([tournament_id] if tournament_id else waiting)
        query = select(players.c.id).join(entrants, entrants.c.player_id == players.c.id)
        return await self._reader.column(query.where(entered, func.coalesce(players.c.heard_at, 0) < since))

    async def note_heard(self, times: Mapping[str, float]) -> None:
        # Servers that take their locks in one order cannot deadlock.
        await self._writer.write([(_HEARD, {"key": each, "heard_at": times[each]}) for each in sorted(times)])
