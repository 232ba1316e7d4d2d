"""Whom a table waits for, since when, and until when."""

from msgspec.structs import replace

from chiplead.room.table.table import Table

# Where no clock runs, the others may play on without someone who has kept them waiting this long.
PATIENCE_SECONDS = 60


def set_clock(table: Table, before: Table, now: float, showing: float) -> None:
    """After a change. A countdown that is under way for anyone is never restarted."""
    awaited = {} if table.format.stopped else _awaited_decisions(table)
    earlier = _awaited_decisions(before) if before.seats else {}
    unchanged = {number for number, decision in awaited.items() if earlier.get(number) == decision}
    table.asked_at = {n: before.asked_at.get(n, now) if n in unchanged else now for n in awaited}
    if not (awaited and table.clock and table.format.has_clock(table.seats)):
        table.deadline = None
    elif table.deadline is None or not unchanged:
        table.deadline = now + showing + table.clock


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
    for number, seat in table.seats.items():
        if seat.away_since is not None:  # nor is a seat freed for a break
            after.seats[number] = replace(seat, away_since=min(max(seat.away_since, resumed_at), now))
    if not table.format.stopped:
        asked = {number: table.asked_at.get(number, resumed_at) for number in _awaited_decisions(table)}
        after.asked_at = {number: min(max(at, resumed_at), now) for number, at in asked.items()}
    return after


def overdue_at(table: Table) -> dict[int, float]:
    """Where no clock runs: from when the others may play on without each person that they wait for."""
    return {} if table.deadline else {number: at + PATIENCE_SECONDS for number, at in table.asked_at.items()}


def _awaited_decisions(table: Table) -> dict[int, str]:
    return {number: table.decision_id(number) for number in table.waiting if table.seats[number].present}
