"""A tournament in memory. Whatever it has stored, it sees through, also after a restart."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from chiplead.room.live_table import finish
from chiplead.room.tournaments import commands, tournament
from chiplead.room.tournaments.commands import Motion
from chiplead.room.tournaments.floor import Orders
from chiplead.room.tournaments.progress import Progress
from chiplead.room.tournaments.tournament import Tournament
from chiplead.store.errors import Conflict, StorageDown
from chiplead.store.steps import TournamentStep

if TYPE_CHECKING:
    from chiplead.room.room import Room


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

    @property
    def idle(self) -> bool:
        return not (self._turn.locked() or self._nudged)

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
        return Progress(state, [live.table for live in await self._room.tables(state.current_tables)])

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
        with contextlib.suppress(StorageDown):
            if news := await self._room.store.reminders(self.tournament.id):
                await self._reach(news)
                await self._apply(commands.close_stage)
                await self._align_tables()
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
