"""A tournament in memory. Like a live table, it stores each change first; and it sees its tables through."""

import asyncio
import contextlib
import inspect
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeAlias

from chiplead.room.errors import Unknown
from chiplead.room.names import is_id
from chiplead.room.services import IDLE_SECONDS, Services
from chiplead.room.table import clocks, flow
from chiplead.room.table.table import Table
from chiplead.room.tables import Tables
from chiplead.room.tournaments import commands, snapshot, starting, weekly
from chiplead.room.tournaments.attendance import Attendance
from chiplead.room.tournaments.audience import Audience
from chiplead.room.tournaments.change import TournamentChange
from chiplead.room.tournaments.floor import orders_due
from chiplead.room.tournaments.progress import Offer, Overdue, Progress
from chiplead.room.tournaments.tournament import ABSENT_AFTER_SECONDS, Tournament
from chiplead.store.errors import Conflict, StorageDown
from chiplead.store.steps import TournamentStep
from chiplead.text import msg

# One that must read the database first is a coroutine. It is run again if its step loses a race.
Command: TypeAlias = Callable[[TournamentChange], Awaitable[None] | None]

STUCK = msg("The tournament cannot go on because of an error. The house keeps trying.")
_CANNOT_START = msg("The tournament cannot start because of an error. The house keeps trying.")
_CANNOT_PLAY_OUT = msg("The table cannot be played out because of an error. The house keeps trying.")

# With more tables than this, the standings change faster than they can be worked out for each page.
_MANY_TABLES = 24
# There, too, each look goes over every table, so the news of this long is gathered into one.
_SECONDS_OF_NEWS = 0.25
# A rematch is offered just before it is stored. One that is missing later was refused, or has been pruned.
_SECONDS_TO_OPEN_A_REMATCH = 30


async def read_tournament(services: Services, tournament_id: str) -> Tournament:
    stored = await services.store.tournament(tournament_id) if is_id(tournament_id) else None
    if stored is None:
        raise Unknown(msg("there is no such tournament in this room"))
    return snapshot.load(stored)


async def steps_to_store(services: Services, change: TournamentChange) -> list[TournamentStep]:
    """Its own step, and the opening of any weekly night that follows from it."""
    following = await weekly.next_night(services.store, change)
    changes = [change, following] if following else [change]
    for each in changes:
        each.tournament.sequence += 1
    return list(map(snapshot.step_of, changes))


async def store_change(services: Services, tables: Tables, change: TournamentChange) -> None:
    """Together with the tables that it opens."""
    await services.store.append(*await steps_to_store(services, change))
    for opening in change.tables:
        tables.hold(opening.table)


def _shown_of(table: Table) -> object:
    """All of a table that the standings depend on."""
    return table.format, [(seat.name, seat.player, seat.away, seat.leaving) for seat in table.seats.values()]


class LiveTournament:
    def __init__(
        self, tournament: Tournament, services: Services, tables: Tables, attendance: Attendance
    ) -> None:
        self.tournament = tournament
        self.last_used = services.clock.now()
        self.audience = Audience(self.progress, services.faults, tournament.id)
        self._services, self._tables, self._attendance = services, tables, attendance
        self._turn, self._pages_turn = asyncio.Lock(), asyncio.Lock()
        self._nudged = False
        self._last_progress: tuple[object, Progress] | None = None

    @property
    def idle(self) -> bool:
        in_use = self._turn.locked() or self._nudged or self.audience
        return not in_use and abs(self._services.clock.now() - self.last_used) > IDLE_SECONDS

    async def progress(self) -> Progress:
        """How things stand, once what has fallen due is done."""
        async with self._turn:
            return await self._progress()

    async def progress_for_page(self, player: str | None) -> Progress:
        """In a hall, other people's tables may be a second behind. The player's own never is."""
        async with self._pages_turn:  # Those that wait behind a look then share it.
            seen = self.audience.just_seen
            if seen and len(seen.tables) > _MANY_TABLES and seen.tournament is self.tournament:
                then = seen.drawn_at(player)
                if not then or _shown_of(then) == _shown_of((await self._tables.get(then.id)).table):
                    return seen
            return await self.audience.look()

    async def change(self, command: Command) -> None:
        async with self._turn:
            await self._apply(command)
            await self._start_when_due()
            await self._play_out_when_due()
            await self._act_on_reminders()

    def check_soon(self) -> None:
        """Look soon: it is time to start, a table has finished, or someone's presence has changed."""
        if not self._nudged:
            self._nudged = True
            self._services.spawn(self._look())

    async def catch_up_with_other_servers(self) -> None:
        store, known = self._services.store, self.tournament
        with contextlib.suppress(StorageDown):
            if store.shared and (stored := await store.tournament(known.id, past=known.sequence)):
                self._learn(snapshot.load(stored))

    async def _look(self) -> None:
        if len(self.tournament.current_tables) > _MANY_TABLES:
            await self._services.clock.rest(_SECONDS_OF_NEWS)
        async with self._turn:
            self._nudged = False
            await self._start_when_due()
            await self._play_out_when_due()
            await self._act_on_reminders()

    async def _start_when_due(self) -> None:
        """After a failure it stays due, and the room's sweep brings us back here."""
        if self.tournament.starts_itself:
            with self._services.retried(_CANNOT_START, self.tournament.id):
                await self.catch_up_with_other_servers()
                if (due := self.tournament.due) is not None and due <= self._services.clock.now():
                    absent = await self._absent_entrants()
                    await self._apply(lambda change: starting.start_when_due(change, absent))

    async def _play_out_when_due(self) -> None:
        """A public table has no host to see to it. After a failure it stays due."""
        if not (self.tournament.public and self.tournament.under_way) or self.tournament.played_out:
            return
        with self._services.retried(_CANNOT_PLAY_OUT, self.tournament.id):
            await self._apply(partial(commands.note_desertion, has_gone=await self._only_person_has_gone()))

    async def _only_person_has_gone(self) -> bool:
        """They have no clock, so it is their silence that marks them away."""
        if self.tournament.people != 1 or not self._is_old_enough_for_absence():
            return False
        progress = await self._progress()
        for player in await self._absent_entrants():
            if table_id := progress.table_of(player):
                await (await self._tables.get(table_id)).change(partial(flow.give_up_on, player=player))
                return True
        return False

    async def _absent_entrants(self) -> set[str]:
        return await self._attendance.absent_among(
            [each.player for each in self.tournament.entrants if each.player]
        )

    def _is_old_enough_for_absence(self) -> bool:
        """What was heard of someone before it was opened, or started, may not have been stored."""
        return self._services.clock.now() >= self.tournament.at + ABSENT_AFTER_SECONDS

    async def _host_is_absent(self) -> bool:
        hosts = self.tournament.hosts
        if self.tournament.listed_without_time and self._is_old_enough_for_absence():
            with contextlib.suppress(StorageDown):
                return await self._attendance.absent_among(hosts) == set(hosts)
        return False

    async def _offer(self) -> Offer | None:
        """It lapses if the rematch is called off. That of a public table lapses at its start, too."""
        if not (self.tournament.finished and (rematch := self.tournament.rematch)):
            return None
        started = cancelled = False
        with contextlib.suppress(StorageDown):
            stored = await self._services.store.starts.started_and_cancelled(rematch.id)
            age = self._services.clock.now() - self.tournament.rematch_offered_at
            started, cancelled = stored or (False, age > _SECONDS_TO_OPEN_A_REMATCH)
        return None if cancelled or (started and self.tournament.public) else Offer(rematch, started)

    async def _progress(self) -> Progress:
        await self.catch_up_with_other_servers()
        tournament = self.tournament
        offer, host_absent = await self._offer(), await self._host_is_absent()
        tables = [live.table for live in await self._tables.get_all(tournament.current_tables)]
        now = self._services.clock.now()
        overdue = [
            Overdue(table.id, number, table.seats[number].name)
            for table in tables
            for number, at in clocks.overdue_at(table).items()
            if at <= now
        ]
        # Standings are costly and most moves leave them alone, so they are kept while all of this holds.
        faults = self._services.faults.everywhere()
        facts = tournament.sequence, list(map(_shown_of, tables)), overdue, faults, offer, host_absent
        if not self._last_progress or self._last_progress[0] != facts:
            progress = Progress(tournament, tables, overdue, offer=offer, host_absent=host_absent)
            self._last_progress = facts, progress
        return self._last_progress[1]

    def _learn(self, tournament: Tournament) -> None:
        if tournament.sequence > self.tournament.sequence:
            self.tournament = tournament

    async def _read_again(self) -> None:
        self._learn(await read_tournament(self._services, self.tournament.id))

    async def _act_on_reminders(self) -> None:
        """After a failure they stand, and the room's sweep brings us back here."""
        store = self._services.store
        with self._services.retried(STUCK, self.tournament.id):
            if reminders := await store.reminders(self.tournament.id):
                await self._reach(reminders)
                try:
                    await self._apply(commands.close_stage)
                finally:
                    await self._give_orders()  # the host's controls work even if the draw fails
                await store.forget(reminders)
        self.audience.hurry()

    async def _reach(self, steps: dict[str, int]) -> None:
        """A step can be read from the database before it has come to memory."""
        if self.tournament.sequence < steps.get(self.tournament.id, 0):
            await self._read_again()
        for table_id in steps.keys() & self.tournament.current_tables:
            live = await self._tables.get(table_id)
            await live.reach(steps[table_id])

    async def _give_orders(self) -> None:
        """Until no table is behind: tables play on meanwhile, and another server may give older orders."""
        while behind := orders_due(await self._progress()):
            tables = await self._tables.get_all(list(behind))
            await asyncio.gather(*(live.change(behind[live.table.id].give) for live in tables))
            await self._apply(commands.uphold_removals)

    async def _apply(self, command: Command) -> None:
        while True:
            change = TournamentChange(
                await self._progress(), self._services.clock.now(), self._services.chance
            )
            if inspect.isawaitable(reading := command(change)):
                await reading
            if not change.line:
                return
            try:
                await store_change(self._services, self._tables, change)
            except Conflict:
                await self._read_again()
            else:
                self._learn(change.tournament)
                return
