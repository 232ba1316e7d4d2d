"""The room: its players, and the tables and tournaments that are in memory."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Collection, Coroutine, Iterator, Sequence
from typing import Any

from chiplead.room import limits, neighbours, seating, snapshot
from chiplead.room.change import Change
from chiplead.room.clock import Clock, Timer
from chiplead.room.engines import Engines
from chiplead.room.errors import TooFast, Unknown
from chiplead.room.live_table import LiveTable, finish
from chiplead.room.names import is_id
from chiplead.room.players import Players
from chiplead.room.reviews import Reviews
from chiplead.room.table import Table
from chiplead.room.tournaments import tournament
from chiplead.room.tournaments.commands import Motion
from chiplead.room.tournaments.director import Director, store_motion
from chiplead.room.tournaments.progress import Progress
from chiplead.room.tournaments.tournament import Tournament
from chiplead.room.troubles import Troubles
from chiplead.room.turns import EXPERT
from chiplead.store.errors import Conflict, StorageDown
from chiplead.store.store import Store
from chiplead.tournament.settings import TournamentSettings

IDLE_SECONDS = 300
_SWEEP_SECONDS = 2

_JOB_FAILED = "The house failed at one of its jobs."
_UNREADABLE = "A stored game cannot be read. The house keeps trying."


class Room:
    def __init__(self, store: Store, engines: Engines, clock: Clock | None = None) -> None:
        self.store = store
        self.engines = engines
        self.clock = clock or Clock()
        self.now = self.clock.now
        self.troubles = Troubles()
        self.players = Players(store)
        self.buckets, self.holdings = limits.Buckets(), limits.Holdings()
        self.reviews = Reviews(store, engines, self.troubles, self.spawn)
        self._next_sweep: Timer | None = None
        self._tables: dict[str, LiveTable] = {}
        self._directors: dict[str, Director] = {}
        self.unattended = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    def open(self) -> None:
        self.clock.start(self._resume)
        self.spawn(self._keep_house())
        if self.store.shared:
            self.spawn(neighbours.follow(self))

    async def close(self) -> None:
        self.clock.stop()
        if self._next_sweep:
            self._next_sweep.cancel()
        for table in self._tables.values():
            table.stop()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._done)

    def _done(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (failure := task.exception()):
            self.troubles.report(_JOB_FAILED, failure)

    async def settle(self) -> None:
        """Wait until the house has finished the jobs that it has begun."""
        while self._tasks:
            await asyncio.wait(self._tasks)

    def _resume(self) -> None:
        for live in self._tables.values():
            live.resume()

    async def open_table(
        self,
        owner: str,
        settings: seating.TableSettings,
        arrange: Callable[[Change], None] | None = None,
        table_id: str | None = None,
    ) -> LiveTable:
        """Asked twice for the same id, it opens one table."""
        await self._check_places(owner)
        change = Change(seating.new_table(owner, settings, table_id), self.now())
        change.log("open", owner)
        change.step.visitors.append(owner)
        if arrange:
            arrange(change)
        try:
            await self.store.append(finish(change))
        except Conflict:
            return await self.table(change.table.id)
        return self.hold(change.table)

    async def table(self, table_id: str) -> LiveTable:
        return (await self.tables([table_id]))[0]

    async def tables(self, ids: Sequence[str]) -> list[LiveTable]:
        """As they are now, whichever server changed them last."""
        await neighbours.catch_up(self, [self._tables[each] for each in ids if each in self._tables])
        found = []
        for each in ids:
            found.append(self._tables.get(each) or self.hold(await self.read_table(each)))
            found[-1].last_used = time.monotonic()
        return found

    def watched(self, among: Collection[str] | None) -> list[LiveTable]:
        tables = (self._tables.get(each) for each in (self._tables if among is None else among))
        return [live for live in tables if live and live.watchers]

    async def _check_places(self, player: str) -> None:
        if await self.store.places_visited_since(player, self.now() - 24 * 3600) >= limits.PLACES_A_DAY:
            raise TooFast(f"the limit is {limits.PLACES_A_DAY:,} tables and tournaments a player in a day")

    async def read_table(self, table_id: str) -> Table:
        state = await self.store.table_state(table_id) if is_id(table_id) else None
        if state is None:
            raise Unknown("there is no such table in this room")
        return snapshot.load(state)

    async def tables_of(self, player: str, most: int) -> list[Table]:
        """Those where the player has a seat, or is the owner."""
        tables = map(snapshot.load, await self.store.tables_visited(player, 3 * most))
        return [table for table in tables if table.owner == player or table.seat_of(player)][:most]

    def hold(self, table: Table) -> LiveTable:
        # Two requests may have read it at once.
        if table.id not in self._tables:
            self._tables[table.id] = LiveTable(self, table)
        return self._tables[table.id]

    async def open_tournament(
        self,
        host: str,
        settings: TournamentSettings,
        arrange: Callable[[Motion], None] | None = None,
        tournament_id: str | None = None,
    ) -> Director:
        """Asked twice for the same id, it opens one tournament."""
        await self._check_places(host)
        if len(await self.store.tournaments_under_way(host)) >= limits.TOURNAMENTS_UNDER_WAY:
            raise TooFast(f"the limit is {limits.TOURNAMENTS_UNDER_WAY} unfinished tournaments a player")
        while True:
            new = Tournament.new(host, settings, tournament_id)
            motion = Motion(new.draft(), Progress(new, []), self.now(), visitors=[host])
            if arrange:
                arrange(motion)
            motion.deed = "open"
            with contextlib.suppress(Conflict):  # its id is taken, or else its code
                await store_motion(self, motion)
                return self._direct(motion.tournament)
            with contextlib.suppress(Unknown):
                return await self.director(new.id)

    async def director(self, tournament_id: str) -> Director:
        director = self._directors.get(tournament_id) or self._direct(
            await self.read_tournament(tournament_id)
        )
        director.last_used = time.monotonic()
        await director.catch_up_with_neighbours()
        return director

    async def read_tournament(self, tournament_id: str) -> Tournament:
        state = await self.store.tournament_state(tournament_id) if is_id(tournament_id) else None
        if state is None:
            raise Unknown("there is no such tournament in this room")
        return tournament.load(state)

    async def tournaments_of(self, player: str, most: int) -> list[Tournament]:
        """Those that the player has entered, or hosts."""
        found = map(tournament.load, await self.store.tournaments_visited(player, most))
        return [each for each in found if player in each.hosts or each.entrant_of(player) is not None]

    async def uncoached_tournament_of(self, player: str) -> Tournament | None:
        """One that is under way with the player still in it, and allows no advice."""
        for tournament_id in await self.store.tournaments_under_way(player):
            director = await self.director(tournament_id)
            mine = (await director.progress()).standing_of(player)
            if mine and not mine.place and not director.tournament.settings.coach:
                return director.tournament
        return None

    def nudge(self, tournament_id: str) -> None:
        if director := self._directors.get(tournament_id):
            director.nudge()
        else:
            self.spawn(self._recall(tournament_id))

    async def _recall(self, tournament_id: str) -> None:
        with self._reading(tournament_id):
            (await self.director(tournament_id)).nudge()

    @contextlib.contextmanager
    def _reading(self, place: str) -> Iterator[None]:
        """One game's failure must not stop the others. The next sweep comes upon it again."""
        try:
            yield
        except StorageDown:
            self.clock.note_outage()
        except Exception as failure:
            self.troubles.report(_UNREADABLE, failure, place)
        else:
            self.troubles.clear(_UNREADABLE, place)

    def _direct(self, state: Tournament) -> Director:
        if state.id not in self._directors:
            self._directors[state.id] = Director(self, state)
            self.engines.coach.start()
            if state.settings.bots == EXPERT and not state.finished:
                self.engines.experts.start()
        return self._directors[state.id]

    async def sweep(self) -> None:
        """Let idle tables leave memory, and fetch those that will soon need the house."""
        for table_id, live in list(self._tables.items()):
            if live.idle and time.monotonic() - live.last_used > IDLE_SECONDS:
                self._tables.pop(table_id).stop()
        for tournament_id, director in list(self._directors.items()):
            if director.idle and time.monotonic() - director.last_used > IDLE_SECONDS:
                del self._directors[tournament_id]
        for tournament_id in await self.store.tournaments_to_remind():
            self.nudge(tournament_id)
        due = await self.store.tables_due(self.now() + _SWEEP_SECONDS)
        await neighbours.catch_up(self, [self._tables[each] for each in due if each in self._tables])
        for table_id in due:
            if table_id not in self._tables:
                with self._reading(table_id):
                    self.hold(await self.read_table(table_id))

    async def _keep_house(self) -> None:
        with self._reading(""):
            await self.sweep()
        self._next_sweep = self.clock.later(_SWEEP_SECONDS, lambda: self.spawn(self._keep_house()))
