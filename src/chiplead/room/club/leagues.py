"""Leagues: a series of tournaments with one table of points."""

import contextlib
from typing import NamedTuple

from msgspec.structs import replace

from chiplead.room import limits
from chiplead.room.errors import TooFast, Unknown
from chiplead.room.names import clean_name, is_id, new_id, set_all_apart
from chiplead.store.club.leagues import League, Total
from chiplead.store.errors import Conflict
from chiplead.store.store import Store
from chiplead.tournament.ranking import ranks

_RESULTS_LOOKED_AT = 100


class LeagueStanding(NamedTuple):
    place: int
    total: Total


class Leagues:
    def __init__(self, store: Store) -> None:
        self._store = store.leagues

    async def open(self, organiser: str, name: str, league_id: str | None = None) -> League:
        """Asked twice for the same id, it opens one league."""
        league = League(league_id or new_id(), clean_name(name), organiser)
        if len(await self._store.run_by(organiser)) >= limits.LEAGUES_A_PLAYER:
            raise TooFast(f"the limit is {limits.LEAGUES_A_PLAYER} leagues a player")
        with contextlib.suppress(Conflict):
            await self._store.add(league)
        return league

    async def get(self, league_id: str) -> League:
        if not (is_id(league_id) and (league := await self._store.get(league_id))):
            raise Unknown("there is no such league in this room")
        return league

    async def of_player(self, player: str) -> list[League]:
        """Those that they run, and then those that they have lately played in."""
        played_in = await self._store.played_in_by(player, _RESULTS_LOOKED_AT)
        return list(dict.fromkeys([*await self._store.run_by(player), *played_in]))

    async def standings(self, league: League) -> list[LeagueStanding]:
        """Best first. Equal points share a place, and are listed by name."""
        totals = await self._store.totals(league.id)
        names = set_all_apart(each.name for each in totals)
        places = ranks({number: each.points for number, each in enumerate(totals)})
        standings = [
            LeagueStanding(place, replace(totals[number], name=names[number]))
            for number, place in places.items()
        ]
        return sorted(standings, key=lambda each: (each.place, each.total.name.casefold()))
