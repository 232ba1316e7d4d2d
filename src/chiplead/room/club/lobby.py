"""The lobby: the tournaments that their hosts have listed, and the public table."""

import contextlib
from datetime import UTC, datetime
from functools import partial

from chiplead.room.errors import TooLate
from chiplead.room.names import new_id
from chiplead.room.services import Services
from chiplead.room.table.person import Person
from chiplead.room.tournaments import starting
from chiplead.room.tournaments.club_settings import ClubSettings
from chiplead.room.tournaments.progress import Progress
from chiplead.room.tournaments.registry import Tournaments
from chiplead.room.tournaments.tournament import Tournament
from chiplead.store.errors import Conflict
from chiplead.text import msg
from chiplead.tournament.settings import CASUAL, PUBLIC_TABLE, TournamentSettings

MOST_SHOWN = 100
PUBLIC_WAIT_SECONDS = 45
_PUBLIC_TABLE = TournamentSettings(name=str(PUBLIC_TABLE), bots=CASUAL)
_TRIES = 20


class Lobby:
    def __init__(self, services: Services, tournaments: Tournaments) -> None:
        self._services, self._tournaments = services, tournaments

    async def listed(self, most: int = MOST_SHOWN, *, under_way: bool | None = None) -> list[Progress]:
        """Soonest first."""
        ids = await self._services.store.lobby.listed(self._services.clock.now(), most, under_way=under_way)
        return [await (await self._tournaments.get(each)).progress() for each in ids]

    async def seat(self, person: Person) -> str:
        """At the public table that waits, or at a new one. Gives the tournament's id."""
        join = partial(starting.join_once, person=person)
        for _ in range(_TRIES):
            waiting = await self._services.store.lobby.waiting_for_people()
            # Only now, since another tap of theirs may just have filled the table before this one.
            if mine := await self._public_table_of(person.id):
                return mine
            await self._tournaments.check_may_open(person.id)
            # Meanwhile it may fill or start, or someone else may open the next.
            with contextlib.suppress(TooLate, Conflict):
                if waiting:
                    await (await self._tournaments.get(waiting)).change(join)
                    return waiting
                return (await self._tournaments.add(self._new_public_table(), join)).tournament.id
        raise TooLate(msg("the public tables filled before you had a seat; try again"))

    async def _public_table_of(self, player: str) -> str | None:
        """Nobody sits at two, so a second tap leads to the table that the first has filled."""
        for each in await self._services.store.tournaments_under_way(player):
            progress = await (await self._tournaments.get(each)).progress()
            if progress.tournament.public and progress.table_of(player) and not progress.deserted:
                return each
        return None

    def _new_public_table(self) -> Tournament:
        now = self._services.clock.now()
        starts_at = datetime.fromtimestamp(now + PUBLIC_WAIT_SECONDS, UTC)
        club = ClubSettings(listed=True, starts_at=starts_at, starts_with=_PUBLIC_TABLE.seats)
        return Tournament.new(new_id(), None, _PUBLIC_TABLE, club, now)
