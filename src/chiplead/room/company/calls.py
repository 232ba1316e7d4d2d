"""Who is wanted at a table. One look a second serves every open page, and there is none without a page."""

import contextlib
from collections.abc import Callable, Collection, Iterator

from cachetools import TTLCache
from msgspec import Struct

from chiplead.room.clock import Timer
from chiplead.room.listeners import Listeners
from chiplead.room.services import Services
from chiplead.room.table.table import Table
from chiplead.room.tables import Tables
from chiplead.room.tournaments.progress import Progress
from chiplead.room.tournaments.registry import Tournaments
from chiplead.room.tournaments.tournament import Tournament
from chiplead.text import msg

_SECONDS_BETWEEN_LOOKS = 1
# A page counts as open for this long after it has polled or opened its socket.
_LINGER_SECONDS = 10
# Nobody waits any more at a table where nothing has happened for this long.
ABANDONED_AFTER_SECONDS = 15 * 60
# A tournament that has stood still for this long is not read for the sake of a call.
_STALE_TOURNAMENT_SECONDS = 12 * 3600
_PLAYERS_KEPT = 50_000

_FAILED = msg("The room cannot call players to their tables. The house keeps trying.")


class Call(Struct, frozen=True):
    table: str
    tournament: str | None
    title: str
    new: bool  # whether the player has yet to make a decision there
    awaited: bool  # whether a clock or another person waits for them
    turn: bool


def _calls_in_tournament(progress: Progress, table: Table, players: set[str]) -> Iterator[tuple[str, Call]]:
    tournament, timed = progress.tournament, table.format.has_clock(table.seats)
    for number in table.format.people_playing(table.seats):
        seat = table.seats[number]
        if seat.player is None or seat.player not in players:
            continue
        others_present = len(progress.present) > (0 if seat.away else 1)
        awaited = others_present or (timed and not seat.away)
        new = not seat.acted and (awaited or not _began_it(tournament, seat.player))
        if new or awaited:
            turn = number in table.asked_at
            yield seat.player, Call(table.id, tournament.id, tournament.title, new, awaited, turn)


def _began_it(tournament: Tournament, player: str) -> bool:
    """Whoever starts a game against bots knows where its first table is."""
    first_stage = tournament.tables == tournament.current_tables
    return first_stage and player in tournament.hosts and not tournament.club.starts_at


def _has_company(table: Table) -> bool:
    return not table.format.tournament and table.format.has_clock(table.seats)


class Calls:
    def __init__(self, services: Services, tables: Tables, tournaments: Tournaments) -> None:
        self._services, self._tables, self._tournaments = services, tables, tournaments
        self._listeners = Listeners[list[Call]]()
        self._lately: TTLCache[str, None] = TTLCache(_PLAYERS_KEPT, _LINGER_SECONDS, services.clock.read)
        self._calls: dict[str, list[Call]] = {}
        self._looked_for: set[str] = set()
        self._next_look: Timer | None = None

    def of(self, player: str) -> list[Call]:
        """As of the last look. The next ones include this player."""
        self._lately[player] = None
        if not self._next_look:
            self._look_later()
        return self._calls.get(player, [])

    @contextlib.contextmanager
    def heard_by(self, player: str, tell: Callable[[list[Call]], None]) -> Iterator[None]:
        """It is told the player's calls now, and whenever they change."""
        with self._listeners.joined_by(player, tell):
            tell(self.of(player))
            yield

    def stop(self) -> None:
        if self._next_look:
            self._next_look.cancel()

    def _look_later(self) -> None:
        services = self._services
        self._next_look = services.clock.later(_SECONDS_BETWEEN_LOOKS, lambda: services.spawn(self._look()))

    async def _look(self) -> None:
        players = {*self._listeners.keys(), *self._lately}
        if not players:
            self._calls, self._looked_for, self._next_look = {}, set(), None
            return
        with self._services.retried(_FAILED):
            before, self._calls = self._calls, await self._find(players)
            for player in before.keys() | self._calls.keys():
                if before.get(player) != self._calls.get(player):
                    self._listeners.tell(player, self._calls.get(player, []))
        self._look_later()

    async def _find(self, players: set[str]) -> dict[str, list[Call]]:
        # A lone server holds in memory whatever began since a player came, so it asks only about newcomers.
        store = self._services.store
        unknown = players if store.shared else players - self._looked_for
        stored = await store.calls.tournaments_of(
            unknown, self._services.clock.now() - _STALE_TOURNAMENT_SECONDS
        )
        tournaments = {*stored, *self._tournaments.entered_by(players)}
        tables = {*await store.calls.tables_of(unknown), *self._tables_with_company(players)}
        self._looked_for = players

        calls: dict[str, list[Call]] = {}
        found = [each for key in sorted(tournaments) for each in await self._in_tournament(key, players)]
        for player, call in [*found, *await self._at_practice_tables(sorted(tables), players)]:
            calls.setdefault(player, []).append(call)
        return calls

    async def _in_tournament(self, tournament_id: str, players: set[str]) -> list[tuple[str, Call]]:
        found: list[tuple[str, Call]] = []
        # One that cannot be read must not silence the others.
        with self._services.retried(_FAILED, tournament_id):
            progress = await (await self._tournaments.get(tournament_id)).progress_for_page(None)
            # The standings do not follow every move, so whose turn it is comes from the tables themselves.
            held = self._tables.in_memory
            for table in (held[each.id].table if each.id in held else each for each in progress.tables):
                if self._in_play(table):
                    found += _calls_in_tournament(progress, table, players)
        return found

    def _tables_with_company(self, players: Collection[str]) -> list[str]:
        tables = (live.table for live in self._tables.in_memory.values())
        return [
            table.id
            for table in tables
            if _has_company(table)
            and self._in_play(table)
            and any(seat.player in players for seat in table.seats.values())
        ]

    async def _at_practice_tables(self, ids: list[str], players: set[str]) -> list[tuple[str, Call]]:
        """There a player is wanted only while the others wait for their move."""
        tables = (live.table for live in await self._tables.get_all(ids))
        return [
            (player, Call(table.id, None, table.game.title, new=False, awaited=True, turn=True))
            for table in tables
            if _has_company(table) and self._in_play(table)
            for number in table.asked_at
            if (player := table.seats[number].player) in players and player
        ]

    def _in_play(self, table: Table) -> bool:
        still_for = self._services.clock.now() - (table.changed_at or 0)
        return not table.format.stopped and still_for < ABANDONED_AFTER_SECONDS
