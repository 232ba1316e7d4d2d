"""The room: its players, and the tables that are in memory."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Coroutine
from typing import Any

from chiplead.room import seating, snapshot
from chiplead.room.change import Change
from chiplead.room.errors import Unknown
from chiplead.room.live_table import LiveTable, finish
from chiplead.room.names import is_id
from chiplead.room.players import Players
from chiplead.room.table import Table
from chiplead.store.errors import StorageDown
from chiplead.store.store import Store

IDLE_SECONDS = 300
_SWEEP_SECONDS = 5

logger = logging.getLogger(__name__)


class Room:
    def __init__(self, store: Store, now: Callable[[], float] = time.time) -> None:
        self.store = store
        self.now = now
        self.players = Players(store)
        self.last_outage = now()
        self._tables: dict[str, LiveTable] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def open(self) -> None:
        self.spawn(self._keep_house())

    async def close(self) -> None:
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
        if not task.cancelled() and task.exception():
            logger.error("The house failed at a job", exc_info=task.exception())

    def note_outage(self) -> None:
        self.last_outage = self.now()

    async def open_table(
        self, owner: str, settings: seating.TableSettings, arrange: Callable[[Change], None] | None = None
    ) -> LiveTable:
        change = Change(seating.new_table(owner, settings), self.now())
        change.log("open", owner)
        change.step.visitors.append(owner)
        if arrange:
            arrange(change)
        await self.store.append(finish(change))
        return self._hold(change.table)

    async def table(self, table_id: str) -> LiveTable:
        live = self._tables.get(table_id) or self._hold(await self.read_table(table_id))
        live.last_used = time.monotonic()
        return live

    async def read_table(self, table_id: str) -> Table:
        state = await self.store.table_state(table_id) if is_id(table_id) else None
        if state is None:
            raise Unknown("there is no such table in this room")
        return snapshot.load(state)

    async def tables_of(self, player: str, most: int) -> list[Table]:
        """Those where the player has a seat, or is the owner."""
        tables = map(snapshot.load, await self.store.tables_visited(player, 3 * most))
        return [table for table in tables if table.owner == player or table.seat_of(player)][:most]

    def _hold(self, table: Table) -> LiveTable:
        # Two requests may have read it at once.
        if table.id not in self._tables:
            self._tables[table.id] = LiveTable(self, table)
        return self._tables[table.id]

    async def sweep(self) -> None:
        """Let idle tables leave memory, and fetch those that will soon need the house."""
        for table_id, live in list(self._tables.items()):
            if live.idle and time.monotonic() - live.last_used > IDLE_SECONDS:
                self._tables.pop(table_id).stop()
        for table_id in await self.store.tables_due(self.now() + _SWEEP_SECONDS):
            await self.table(table_id)

    async def _keep_house(self) -> None:
        while True:
            with contextlib.suppress(StorageDown):
                await self.sweep()
            await asyncio.sleep(_SWEEP_SECONDS)
