"""A tournament in memory. Whatever it has stored, it sees through, also after a restart."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from chiplead.room import flow
from chiplead.room.live_table import finish
from chiplead.room.tournaments import commands, tournament
from chiplead.room.tournaments.audience import Audience
from chiplead.room.tournaments.commands import Motion
from chiplead.room.tournaments.floor import Orders
from chiplead.room.tournaments.progress import Overdue, Progress
from chiplead.room.tournaments.tournament import Tournament
from chiplead.store.errors import Conflict, StorageDown
from chiplead.store.steps import TournamentStep

if TYPE_CHECKING:
    from chiplead.room.room import Room

_STUCK = "The tournament cannot go on because of an error. The house keeps trying."


async def store_motion(room: "Room", motion: Motion) -> None:
    """Store the tournament together with the tables that it opens."""
    draft = motion.tournament
    draft.sequence += 1
    step = TournamentStep(
        draft.id,
        draft.code,
        draft.sequence,
        motion.now,
        motion.deed,
        tournament.save(draft),
        draft.under_way,
        bool(draft.current_tables),
        motion.visitors,
        [finish(change) for change in motion.tables],
    )
    await room.store.append(step)
    for change in motion.tables:
        room.hold(change.table)


class Director:
    def __init__(self, room: "Room", state: Tournament) -> None:
        self.tournament = state
        self.last_used = time.monotonic()
        self._room = room
        self._turn = asyncio.Lock()
        self._nudged = False
        self._last: tuple[object, Progress] | None = None
        self.audience = Audience(self.progress)

    @property
    def idle(self) -> bool:
        return not (self._turn.locked() or self._nudged or self.audience)

    async def progress(self) -> Progress:
        """How things stand, once what has fallen due is done."""
        async with self._turn:
            return await self._progress()

    async def change(self, command: Callable[[Motion], None]) -> None:
        async with self._turn:
            await self._apply(command)
            await self._catch_up()

    def nudge(self) -> None:
        """Look at the tables soon: one has finished, or someone's presence has changed."""
        if not self._nudged:
            self._nudged = True
            self._room.spawn(self._look())

    async def _look(self) -> None:
        async with self._turn:
            self._nudged = False
            await self._catch_up()

    async def _progress(self) -> Progress:
        await self.catch_up_with_neighbours()
        state = self.tournament
        tables = [live.table for live in await self._room.tables(state.current_tables)]
        now = self._room.clock.now()
        overdue = [
            Overdue(table.id, number, table.seats[number].name)
            for table in tables
            for number, at in flow.overdue_at(table).items()
            if at <= now
        ]
        # Standings are costly and most moves leave them alone, so they are kept while all of this holds.
        seats = [[(seat.name, seat.away) for seat in table.seats.values()] for table in tables]
        facts = (
            state.sequence,
            [table.contest for table in tables],
            seats,
            overdue,
            self._room.troubles.everywhere(),
        )
        if not self._last or self._last[0] != facts:
            self._last = facts, Progress(state, tables, overdue)
        return self._last[1]

    async def catch_up_with_neighbours(self) -> None:
        with contextlib.suppress(StorageDown):
            store, known = self._room.store, self.tournament
            if store.shared and (text := await store.tournament_state(known.id, past=known.sequence)):
                self._learn(tournament.load(text))

    def _learn(self, state: Tournament) -> None:
        if state.sequence > self.tournament.sequence:
            self.tournament = state

    async def _catch_up(self) -> None:
        # After a failure the reminders stand, and the room's sweep brings us back here.
        try:
            if news := await self._room.store.reminders(self.tournament.id):
                await self._act_on(news)
        except StorageDown:
            self._room.clock.note_outage()
        except Exception as failure:
            self._room.troubles.report(_STUCK, failure, self.tournament.id)
        else:
            self._room.troubles.clear(_STUCK, self.tournament.id)
        self.audience.hurry()

    async def _act_on(self, news: dict[str, int]) -> None:
        await self._reach(news)
        try:
            await self._apply(commands.close_stage)
        finally:
            await self._align_tables()  # the host's controls work even if the draw fails
        await self._room.store.forget(news)

    async def _reach(self, news: dict[str, int]) -> None:
        """A step can be read from the database before it has come to memory."""
        if self.tournament.sequence < news.get(self.tournament.id, 0):
            self._learn(await self._room.read_tournament(self.tournament.id))
        for table_id in news.keys() & self.tournament.current_tables:
            await (await self._room.table(table_id)).reach(news[table_id])

    async def _align_tables(self) -> None:
        progress = await self._progress()
        timed = progress.tournament.people > 1
        orders = [(table, Orders(progress, at, timed)) for at, table in enumerate(progress.tables)]
        await asyncio.gather(
            *(self._give(table.id, each) for table, each in orders if each.are_news_to(table))
        )

    async def _give(self, table_id: str, orders: Orders) -> None:
        await (await self._room.table(table_id)).change(orders.give)

    async def _apply(self, command: Callable[[Motion], None]) -> None:
        while True:
            progress = await self._progress()
            motion = Motion(progress.tournament.draft(), progress, self._room.now())
            command(motion)
            if not motion.deed:
                return
            try:
                await store_motion(self._room, motion)
            except Conflict:
                self._learn(await self._room.read_tournament(self.tournament.id))
            else:
                self._learn(motion.tournament)
                return
