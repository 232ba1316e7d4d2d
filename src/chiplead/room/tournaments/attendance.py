"""Who has been heard from lately, so that no tournament waits for the others."""

from collections.abc import Collection

from cachetools import LRUCache

from chiplead.room.limits import Holdings
from chiplead.room.services import Services
from chiplead.room.tournaments.tournament import ABSENT_AFTER_SECONDS, Tournament

# Other servers, and this one after a restart, know the time to within this.
_STORED_EVERY_SECONDS = 20
_PLAYERS_KEPT = 50_000


class Attendance:
    def __init__(self, services: Services, holdings: Holdings) -> None:
        self._services, self._holdings = services, holdings
        self._heard_at: LRUCache[str, float] = LRUCache(_PLAYERS_KEPT)
        self._stored_at = 0.0
        self._news = False

    def hear(self, player: str) -> None:
        self._heard_at[player], self._news = self._services.clock.now(), True

    async def store(self, registering: Collection[Tournament]) -> None:
        """Only of those on whom a tournament depends.

        The database knows most of them. These tournaments add any second host, and entrants whose
        tournament a change of settings could start at once.
        """
        self._hear_open_pages()
        if not self._news:
            return
        starts, now = self._services.store.starts, self._services.clock.now()
        since, self._stored_at, self._news = self._stored_at, now, False
        ids = [each.id for each in registering]
        hosts = {host for each in registering if each.listed_without_time for host in each.hosts}
        behind = await starts.awaited_unheard_since(now - _STORED_EVERY_SECONDS, ids, hosts)
        if heard := {each: at for each in behind if (at := self._heard_at.get(each, -1)) >= since}:
            await starts.note_heard(heard)

    async def absent_among(self, players: Collection[str]) -> set[str]:
        since = self._services.clock.now() - ABSENT_AFTER_SECONDS
        if not (unheard := [each for each in players if self._heard_at.get(each, 0) < since]):
            return set()
        unheard = await self._services.store.starts.unheard_since(since, unheard)
        self._hear_open_pages()
        return {each for each in unheard if self._heard_at.get(each, 0) < since}

    def _hear_open_pages(self) -> None:
        for player in self._holdings.players_with_sockets():
            self.hear(player)
