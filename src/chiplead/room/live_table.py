"""A table in memory. Changes take their turn, are stored, and only then are seen."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from chiplead.bots.chart import Chart
from chiplead.core.actions import Action
from chiplead.core.errors import ChipleadError
from chiplead.core.json import dumps
from chiplead.core.round import Event
from chiplead.room import contest_play, dealing, flow, seating, snapshot
from chiplead.room.change import Change
from chiplead.room.clock import Timer
from chiplead.room.errors import NotAllowed, TooLate
from chiplead.room.expert import Expert
from chiplead.room.table import Table
from chiplead.room.views import RoundOnShow, Views
from chiplead.room.watcher import Watcher
from chiplead.store.errors import Conflict, StorageDown
from chiplead.store.steps import Step

if TYPE_CHECKING:
    from chiplead.room.room import Room

_RETRY_SECONDS = 0.25
_SECONDS_AFTER_A_FAILURE = 2
_STUCK = "A table cannot go on because of an error. The house keeps trying."
_BOT_FAILED = "A bot failed at its turn, so the house played for it."


def finish(change: Change) -> Step:
    """Play on after a command, and return what there is to store."""
    flow.run_on(change)
    return _sealed(change)


def _sealed(change: Change) -> Step:
    change.step.state, change.step.due = snapshot.save(change.table), flow.due(change.table)
    if change.table.contest and change.before.sequence and _outlook(change.before) != _outlook(change.table):
        change.step.remind = change.table.contest.tournament
    return change.step


def _outlook(table: Table) -> object:
    """All of a table that its tournament must hear of."""
    assert table.contest
    heat = table.contest.heat
    return heat.finished, [(seat.away, heat.state(n)) for n, seat in table.seats.items() if not seat.bot]


class _Command(Struct, eq=False):
    run: Callable[[Change], None]
    refusal: Exception | type[Exception] | None = StorageDown  # until it is known to be stored


class LiveTable:
    def __init__(self, room: "Room", table: Table) -> None:
        self._table = table
        self.watchers: set[Watcher] = set()
        self.last_used = time.monotonic()
        self._room = room
        self._turn = asyncio.Lock()
        self._alarm: Timer | None = None
        self._alarm_at = 0.0
        self._waiting: list[_Command] = []
        self._on_show = RoundOnShow()
        self._expert = Expert(room, self)
        self.shown_by = 0.0  # when pages will have caught up
        self._chart()
        self._set_alarm()

    @property
    def idle(self) -> bool:
        return not (self.watchers or self._turn.locked() or self.table.deadline)

    @property
    def table(self) -> Table:
        """Nobody loses a turn to a break: after one, every clock has its whole time again."""
        clock = self._room.clock
        now = clock.now()
        self._table = flow.with_whole_clock(self._table, clock.resumed_at, now)
        return self._table

    def resume(self) -> None:
        """The room runs again after a break, so the alarm and the pages' clocks are wrong."""
        self.stop()
        self._set_alarm()
        self._tell_watchers()

    def view(self, player: str | None) -> bytes:
        return self._views().seen_by(player)

    def watch(self, watcher: Watcher) -> None:
        self.watchers.add(watcher)
        watcher.tell(self.view(watcher.player))

    async def act(self, player: str, decision: str, text: str, seed: str | None = None) -> bool:
        """Answer a decision. False means that this very answer was taken before."""

        def answer(change: Change) -> None:
            number = seating.own_seat(change.table, player)
            flow.answer(change, number, decision, Action.parse(text), dealing.parse_seed(seed))

        try:
            await self.change(answer)
        except (TooLate, NotAllowed):
            earlier = await self._room.store.answer_to(self.table.id, decision)
            if earlier and earlier.player_id == player and earlier.action == str(Action.parse(text)):
                return False
            raise
        return True

    async def change(self, command: Callable[[Change], None]) -> None:
        """Commands that arrive while one is being stored are stored together, as a table's bets often are."""
        self._waiting.append(own := _Command(command))
        async with self._turn:
            if own in self._waiting:
                self.last_used = time.monotonic()
                group, self._waiting = self._waiting, []
                for each, refusal in zip(group, await self._carry_out(group), strict=True):
                    each.refusal = refusal
        if own.refusal:
            raise own.refusal

    async def _carry_out(self, group: list[_Command]) -> Sequence[Exception | None]:
        try:
            while True:
                known = self.table.sequence
                try:
                    refusals = await self._try(group)
                except Conflict:
                    await self._read_again()
                    continue
                # Another server may have moved on from the table that refused them.
                if not (all(refusals) and self._room.store.shared) or await self._read_again() == known:
                    return refusals
        except StorageDown:
            self._room.clock.note_outage()
            raise

    async def _try(self, group: list[_Command]) -> list[Exception | None]:
        whole: Change | None = None
        refusals: list[Exception | None] = []
        for command in group:
            change = Change(whole.table, whole.now) if whole else self._new_change()
            try:
                command.run(change)
                flow.run_on(change)
            except ChipleadError as refusal:
                refusals.append(refusal)
                continue
            refusals.append(None)
            if change.bot_failure:
                self._room.troubles.report(_BOT_FAILED, change.bot_failure, self.table.id)
            if change.step.lines:
                whole = whole.with_later(change) if whole else change
        if whole:
            if self._room.store.shared:
                whole.step.events = dumps([whole.before.sequence, whole.events])
            await self._room.store.append(_sealed(whole))
            self.shown_by = whole.now + whole.showing
            self.learn(whole.table, whole.before.sequence, whole.events)
            if whole.step.remind:
                self._room.nudge(whole.step.remind)
        return refusals

    def _new_change(self) -> Change:
        change = Change(self.table, self._room.clock.now())
        if len(self.table.seats) > self.table.people:
            change.table.chart = self._chart()
        return change

    async def _read_again(self) -> int:
        self.learn(await self._room.read_table(self.table.id))
        return self.table.sequence

    async def reach(self, sequence: int) -> None:
        """Be at least as far on as this step, which is stored."""
        async with self._turn:
            if self.table.sequence < sequence:
                await self._read_again()

    def learn(self, table: Table, since: int | None = None, events: Sequence[Event] | None = None) -> None:
        """Of a stored change. Its events are shown only to pages that have seen all before them."""
        if table.sequence <= self.table.sequence:
            return
        follows_on = since == self.table.sequence
        self._table = table
        self._set_alarm()
        self._tell_watchers(events if follows_on else None)

    def _tell_watchers(self, events: Sequence[Event] | None = None) -> None:
        if self.watchers:
            views = self._views(events)
            for watcher in self.watchers:
                watcher.tell(views.seen_by(watcher.player))

    async def wake(self) -> None:
        """Do whatever has fallen due."""

        def look_at_clock(change: Change) -> None:
            if change.table.deadline and change.table.deadline <= change.now:
                flow.time_out(change)

        try:
            if number := contest_play.thinker(self.table):
                await self._expert.take_turn(number)
            else:
                # Tables that play by themselves queue up, so that people never wait behind more than one.
                async with contextlib.nullcontext() if self.table.deadline else self._room.unattended:
                    await self.change(look_at_clock)
        except StorageDown:
            self._set_alarm(at_least=_RETRY_SECONDS)
        except Exception as failure:
            self._room.troubles.report(_STUCK, failure, self.table.id)
            self._set_alarm(at_least=_SECONDS_AFTER_A_FAILURE)
        else:
            self._room.troubles.clear(_STUCK, self.table.id)
            self._set_alarm()

    def stop(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None

    def _chart(self) -> Chart | None:
        """Basic strategy for this table, which is sent for if it is not at hand."""
        engines, rules = self._room.engines, self.table.rules
        if engines.lacks_chart(rules):
            self._room.spawn(engines.prepare_chart(rules))
        return engines.chart(rules)

    def _views(self, events: Sequence[Event] | None = None) -> Views:
        return Views(self.table, self._room.clock.now(), events, self._on_show)

    def _set_alarm(self, at_least: float = 0) -> None:
        """One that is set for earlier can stay: waking too soon only sets it again."""
        due = flow.due(self.table)
        if due and not (self._alarm and self._alarm_at <= due):
            self.stop()
            self._alarm_at = due
            clock = self._room.clock
            self._alarm = clock.later(max(at_least, due - clock.now()), self._ring)

    def _ring(self) -> None:
        self._alarm = None
        self._room.spawn(self.wake())
