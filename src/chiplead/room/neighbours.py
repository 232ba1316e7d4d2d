"""Keeping up with what other servers do to the tables that this one has in memory."""

import asyncio
import contextlib
from collections.abc import Collection
from typing import TYPE_CHECKING

from chiplead.core.json import loads
from chiplead.room import snapshot
from chiplead.room.live_table import LiveTable
from chiplead.store.errors import StorageDown

if TYPE_CHECKING:
    from chiplead.room.room import Room

_POLL_SECONDS = 1


async def catch_up(room: "Room", tables: Collection[LiveTable]) -> None:
    """While the database is down nobody can change them, so what is in memory will do."""
    if not (room.store.shared and tables):
        return
    by_id = {live.table.id: live for live in tables}
    try:
        rows = await room.store.tables_ahead({key: live.table.sequence for key, live in by_id.items()})
    except StorageDown:
        room.clock.note_outage()
        return
    for row in rows:
        since, events = loads(row.events) if row.events else (None, None)
        by_id[row.id].learn(snapshot.load(row.state), since, events)


async def follow(room: "Room") -> None:
    """Tables that someone watches follow the news at once, and are polled in case it is lost."""
    loop, news = asyncio.get_running_loop(), asyncio.Event()
    changed: set[str] = set()

    def hear(ids: list[str]) -> None:
        changed.update(ids)
        news.set()

    room.store.listen(lambda ids: loop.call_soon_threadsafe(hear, ids))
    next_poll = loop.time()
    while True:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout_at(next_poll):
                await news.wait()
        news.clear()
        polling = loop.time() >= next_poll
        if polling:
            next_poll = loop.time() + _POLL_SECONDS
        watched = room.watched(None if polling else changed)
        changed.clear()
        await catch_up(room, watched)
