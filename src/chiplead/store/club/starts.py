"""Tournaments that are waiting to start, and when those whom they depend on were last heard from."""

from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import CompoundSelect, Select, bindparam, func, select, union, update

from chiplead.store.reader import Reader
from chiplead.store.schema import entrants, players, tournaments
from chiplead.store.writer import Writer

_HEARD = update(players).where(players.c.id == bindparam("key"))


def _unheard(since: float, among: Collection[str] | CompoundSelect[Any]) -> Select[Any]:
    return select(players.c.id).where(players.c.id.in_(among), func.coalesce(players.c.heard_at, 0) < since)


class StartStore:
    def __init__(self, reader: Reader, writer: Writer) -> None:
        self._reader, self._writer = reader, writer

    async def due(self, by: float) -> dict[str, float]:
        query = select(tournaments.c.id, tournaments.c.due).where(tournaments.c.due <= by)
        return {row.id: row.due for row in await self._reader.rows(query)}

    async def of_league(self, league_id: str, since: float) -> list[str]:
        """The states of its nights, earliest first."""
        query = select(tournaments.c.state).where(
            tournaments.c.league_id == league_id, tournaments.c.at > since
        )
        return await self._reader.column(query.order_by(tournaments.c.at, tournaments.c.id))

    async def started_and_cancelled(self, tournament_id: str) -> tuple[bool, bool] | None:
        """None for one that is not stored."""
        query = select(tournaments.c.under_way | tournaments.c.finished, tournaments.c.cancelled)
        rows = await self._reader.rows(query.where(tournaments.c.id == tournament_id))
        return (rows[0][0], rows[0][1]) if rows else None

    async def unheard_since(self, since: float, among: Collection[str]) -> list[str]:
        return await self._reader.column(_unheard(since, among))

    async def awaited_unheard_since(
        self, since: float, other_tournaments: Collection[str], other_players: Collection[str]
    ) -> list[str]:
        """Of the entrants where the house is to act by itself, the hosts in the lobby, and these others."""
        starting = select(tournaments.c.id).where(tournaments.c.starts_itself)
        due = select(tournaments.c.id).where(tournaments.c.due >= 0)
        awaited = union(
            select(entrants.c.player_id).where(entrants.c.tournament_id.in_(union(starting, due))),
            select(entrants.c.player_id).where(entrants.c.tournament_id.in_(other_tournaments)),
            select(tournaments.c.host_id).where(tournaments.c.listed_until > since, ~tournaments.c.under_way),
            select(players.c.id).where(players.c.id.in_(other_players)),
        )
        return await self._reader.column(_unheard(since, awaited))

    async def note_heard(self, times: Mapping[str, float]) -> None:
        # Servers that take their locks in one order cannot deadlock.
        await self._writer.write([(_HEARD, {"key": each, "heard_at": times[each]}) for each in sorted(times)])
