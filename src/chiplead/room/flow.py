"""Keeping a table moving: who must decide, by when, and what happens if they do not."""

import math
from collections.abc import Sequence
from typing import Protocol

from chiplead.core.actions import Action, Options
from chiplead.room import contest_play, practice, turns
from chiplead.room.change import Change
from chiplead.room.errors import NotAllowed, TooLate
from chiplead.room.pace import set_pace
from chiplead.room.table import Table

# Where no clock runs, the others may play on without someone who has kept them waiting this long.
PATIENCE_SECONDS = 60


class Format(Protocol):
    """What differs between kinds of table."""

    def bettors(self, table: Table) -> list[int]:
        """The people who may bet now."""

    def awaited(self, table: Table) -> list[int]:
        """The seats whose bets hold up the deal."""

    def has_clock(self, table: Table) -> bool:
        """Whether there is anyone to keep waiting."""

    def proceed(self, change: Change) -> bool:
        """Do the next thing that needs no person, if there is one."""

    def close_bets(self, change: Change) -> None:
        """The clock has run out on the awaited bets."""

    def due(self, table: Table) -> float | None:
        """When the table next needs the house, its clock aside."""


def format_of(table: Table) -> Format:
    return contest_play if table.contest else practice


def waiting(table: Table) -> Sequence[int]:
    round = table.in_play
    return round.waiting if round else format_of(table).awaited(table)


def offers(table: Table) -> dict[int, Options]:
    """What each seat that has a decision may do."""
    if table.paused:
        return {}
    if round := table.in_play:
        return {number: round.legal(number) for number in round.waiting}
    bets, seats = table.rules.bets, table.seats
    return {number: {"bet": bets(seats[number].chips)} for number in format_of(table).bettors(table)}


def answer(change: Change, number: int, decision: str, action: Action, seed: bytes) -> None:
    """A person's own action."""
    table = change.table
    if table.contest and table.paused:
        raise TooLate(f"the host has {'ended' if table.contest.cancelled else 'paused'} the tournament")
    round = table.in_play
    asked = round.waiting if round else format_of(table).bettors(table)
    if decision != table.decision_id(number) or number not in asked:
        raise TooLate("that decision has passed")
    if table.seats[number].misses:
        change.come_back(number)
    change.act(number, action, seed)


def time_out(change: Change) -> None:
    table = change.table
    if not (round := table.in_play):
        format_of(table).close_bets(change)
        return
    for number in round.waiting:
        change.miss(number)
        turns.house_acts(change, number)


def run_on(change: Change) -> None:
    """Play on until a person must decide, and set their clock."""
    table = change.table
    while format_of(table).proceed(change):
        pass
    if change.hushed:
        del change.events[change.hushed :]
    change.showing = change.grace + set_pace(change.events)
    awaited = _awaited_decisions(table)
    before = _awaited_decisions(change.before) if change.before.seats else {}
    unchanged = {number for number, decision in awaited.items() if before.get(number) == decision}
    earlier = change.before.asked_at
    table.asked_at = {n: earlier.get(n, change.now) if n in unchanged else change.now for n in awaited}
    if not (awaited and table.clock and format_of(table).has_clock(table)) or table.paused:
        table.deadline = None
    elif table.deadline is None or not unchanged:
        # A countdown that is under way for anyone is never restarted.
        table.deadline = change.now + change.showing + table.clock
    if table.paused:
        table.asked_at = {}


def _awaited_decisions(table: Table) -> dict[int, str]:
    return {number: table.decision_id(number) for number in waiting(table) if table.seats[number].present}


def with_whole_clock(table: Table, resumed_at: float, now: float) -> Table:
    """The table as it should be if the room has only run since `resumed_at`, and the time is `now`."""
    if table.changed_at is not None and resumed_at <= table.changed_at <= now:
        return table
    after = table.draft()
    after.changed_at = now
    if table.deadline:
        # The upper bound undoes a clock that was set back.
        left_at_last_change = table.deadline - (table.changed_at or table.deadline)
        latest = now + max(table.clock, left_at_last_change)
        after.deadline = min(max(table.deadline, resumed_at + table.clock), latest)
    if not table.paused:
        asked = {number: table.asked_at.get(number, resumed_at) for number in _awaited_decisions(table)}
        after.asked_at = {number: min(max(at, resumed_at), now) for number, at in asked.items()}
    return after


def overdue_at(table: Table) -> dict[int, float]:
    """Where no clock runs: from when the others may play on without each person that they wait for."""
    return {} if table.deadline else {number: at + PATIENCE_SECONDS for number, at in table.asked_at.items()}


def mark_away(change: Change, player: str, number: int, *, in_tournament: bool = False) -> None:
    """`in_tournament` says that the player is an entrant or a host of the table's tournament."""
    table = change.table
    if table.seat_of(player) == number or not (in_tournament or table.seat_of(player)):
        raise NotAllowed("only the other players can go on without someone")
    if number in table.seats and table.seats[number].away:
        return
    if overdue_at(table).get(number, math.inf) > change.now:
        raise TooLate("that player has not kept the table waiting for a minute")
    change.send_away(number)
    change.log(f"away {number}", player)


def due(table: Table) -> float | None:
    return sooner(table.deadline, format_of(table).due(table))


def sooner(one: float | None, other: float | None) -> float | None:
    return min(one, other) if one and other else one or other
