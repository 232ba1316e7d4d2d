"""How hands follow each other at a tournament's table: bets in turn from the button, until the heat ends."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from chiplead.core.actions import Action
from chiplead.core.chips import Chips
from chiplead.room import turns
from chiplead.room.change import Change
from chiplead.room.contest import Contest
from chiplead.room.table import Table

# A table that needs nobody plays this many hands at a stretch, and then lets the others have the processor.
_HANDS_AT_A_STRETCH = 25
_OVERDUE = 1.0


def contest_of(table: Table) -> Contest:
    assert table.contest
    return table.contest


def awaited(table: Table) -> list[int]:
    heat = contest_of(table).heat
    if heat.finished:
        return []
    return [number for number in heat.current.order if number not in table.bets][:1]


def bettors(table: Table) -> list[int]:
    return awaited(table)


def has_clock(table: Table) -> bool:
    return contest_of(table).timed


def people_playing(table: Table) -> list[int]:
    heat = contest_of(table).heat
    people = (number for number, seat in table.seats.items() if not seat.bot and not seat.leaving)
    return [] if heat.finished else [number for number in people if heat.state(number) in ("in", "waiting")]


def proceed(change: Change) -> bool:
    table = change.table
    step = _next_step(table)
    # A stage opens many tables at once, so those without people wait for a change of their own.
    stretch = _HANDS_AT_A_STRETCH if change.before.sequence or table.people else 0
    if step is None or (len(change.step.records) >= stretch and step is not _tally):
        return False
    step(change)
    return True


def close_bets(change: Change) -> None:
    for number in awaited(change.table):
        change.miss(number)
        _house_acts(change, number)


def due(table: Table) -> float | None:
    return _OVERDUE if _next_step(table) or thinker(table) else None


def thinker(table: Table) -> int | None:
    """The seat of an expert bot whose turn it is."""
    if not table.contest or table.paused or _next_step(table):
        return None
    waiting = table.in_play.waiting if table.in_play else awaited(table)
    return next((number for number in waiting[:1] if table.seats[number].bot == turns.EXPERT), None)


def _next_step(table: Table) -> Callable[[Change], None] | None:
    contest = contest_of(table)
    if contest.heat.finished:
        return None
    between_hands = not table.in_play and not table.bets
    if between_hands and (contest.tallied < table.hand - 1 or _forfeiting(table)):
        return _tally
    if contest.paused:
        return None
    waiting = table.in_play.waiting if table.in_play else awaited(table)
    if not waiting:
        return lambda change: change.deal(contest.heat.current.order)
    seat = table.seats[waiting[0]]
    if seat.bot and not seat.leaving:
        return None if seat.bot == turns.EXPERT else partial(turns.bot_acts, number=waiting[0])
    if seat.leaving or (seat.away and _anyone_present(table)):
        return partial(_house_acts, number=waiting[0])
    return None


def _anyone_present(table: Table) -> bool:
    here = any(table.seats[number].present for number in people_playing(table))
    return here or contest_of(table).others_present


def _forfeiting(table: Table) -> list[int]:
    forfeited = contest_of(table).heat.forfeited
    return [number for number, seat in table.seats.items() if seat.leaving and number not in forfeited]


def _house_acts(change: Change, number: int) -> None:
    table = change.table
    action = (
        table.in_play.house_action(number) if table.in_play else Action("bet", Chips(table.rules.min_bet))
    )
    change.act(number, action, by_house=True)


def _tally(change: Change) -> None:
    """Tell the heat of the last hand and of anyone who has left, and set up the next hand."""
    table = change.table
    contest = contest_of(table)
    if table.round and contest.tallied < table.hand - 1:
        heat = contest.heat.after_hand(table.round.unstaked, _forfeiting(table))
    else:
        heat = contest.heat.forfeit(_forfeiting(table))
    table.contest = replace(contest, heat=heat, tallied=table.hand - 1)
    for number in table.seats:
        change.update(number, chips=heat.chips(number))
    change.log("tally")
    if not change.hushed:
        shown = [{"seat": number, "chips": seat.chips} for number, seat in table.seats.items()]
        change.events.append({"type": "hand", "tournament": table.contest.view(), "stacks": shown})
        if not people_playing(table):
            change.hush()
