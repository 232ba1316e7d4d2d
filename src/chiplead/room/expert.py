"""The turns of a table's expert bots, which think in another process."""

import asyncio
import contextlib
from typing import TYPE_CHECKING

from chiplead.bots.steady import steady
from chiplead.core.actions import Action
from chiplead.room import contest_play, turns
from chiplead.room.change import Change
from chiplead.room.table import Table
from chiplead.room.workers import Urgency

if TYPE_CHECKING:
    from chiplead.room.live_table import LiveTable
    from chiplead.room.room import Room

_FAILED = "An expert bot failed at its turn, so it played like a steady one."


class Expert:
    def __init__(self, room: "Room", live: "LiveTable") -> None:
        self._room, self._live = room, live
        self._thinking = asyncio.Lock()

    async def take_turn(self, number: int) -> None:
        table = self._live.table
        watched = bool(contest_play.people_playing(table))
        async with self._thinking, contextlib.nullcontext() if watched else self._room.unattended:
            if self._live.table.sequence != table.sequence:
                return
            urgency = Urgency.AT_TABLE if watched else Urgency.IN_BACKGROUND
            action = await self._think(table, number, urgency)

            def act(change: Change) -> None:
                if change.table.sequence == table.sequence:
                    # Pages are still showing the last change, and the next person's clock allows for that.
                    change.grace = max(0, self._live.shown_by - change.now)
                    turns.bot_acts(change, number, steady if action is None else lambda _: action)

            await self._live.change(act)

    async def _think(self, table: Table, number: int, urgency: Urgency) -> Action | None:
        try:
            return await self._room.engines.expert_action(turns.decision_of(table, number), urgency)
        except Exception as failure:
            self._room.troubles.report(_FAILED, failure, table.id)
            return None
