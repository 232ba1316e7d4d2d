"""Keeping a table moving: who must decide, by when, and what happens if they do not."""

from collections.abc import Sequence
from typing import Protocol

from chiplead.core.actions import Action, Options
from chiplead.room import contest_play, practice
from chiplead.room.change import Change
from chiplead.room.errors import TooLate
from chiplead.room.pace import set_pace
from chiplead.room.table import Table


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
    if table.paused:
        raise TooLate("the host has paused the tournament")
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
        change.act(number, round.house_action(number), by_house=True)


def run_on(change: Change) -> None:
    """Play on until a person must decide, and set their clock."""
    table = change.table
    while format_of(table).proceed(change):
        pass
    if change.hushed:
        del change.events[change.hushed :]
    change.showing = change.grace + set_pace(change.events)
    timed = (
        table.clock and format_of(table).has_clock(table) and not table.paused and _awaited_decisions(table)
    )
    if not timed:
        table.deadline = None
    elif table.deadline is None or timed.isdisjoint(_awaited_decisions(change.before)):
        # A countdown that is under way for anyone is never restarted.
        table.deadline = change.now + change.showing + table.clock


def _awaited_decisions(table: Table) -> set[tuple[int, int]]:
    hand, seats = table.hand, table.seats
    return {(hand, seats[number].ticket) for number in waiting(table) if seats[number].present}


def due(table: Table) -> float | None:
    return sooner(table.deadline, format_of(table).due(table))


def sooner(one: float | None, other: float | None) -> float | None:
    return min(one, other) if one and other else one or other
