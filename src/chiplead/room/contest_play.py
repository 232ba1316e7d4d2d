"""How hands follow each other at a tournament's table: bets in turn from the button, until the heat ends."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from chiplead.room import turns
from chiplead.room.change import Change
from chiplead.room.contest import Contest
from chiplead.room.table import Table
from chiplead.tournament.heat import Heat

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
        turns.house_acts(change, number)


def due(table: Table) -> float | None:
    return _OVERDUE if _next_step(table) or thinker(table) else None


def thinker(table: Table) -> int | None:
    """The seat of an expert bot whose turn it is."""
    if not table.contest or table.paused or _next_step(table):
        return None
    waiting = table.in_play.waiting if table.in_play else awaited(table)
    return next((number for number in waiting[:1] if table.seats[number].bot == turns.EXPERT), None)


def is_held(table: Table) -> bool:
    """Whether play has stopped because the only people left are away."""
    waiting = table.in_play.waiting if table.in_play else awaited(table)
    return any(table.seats[number].away for number in waiting) and not _anyone_present(table)


def _next_step(table: Table) -> Callable[[Change], None] | None:
    contest = contest_of(table)
    if contest.heat.finished or contest.cancelled:
        return None
    if not table.in_play and contest.tallied < table.hand - 1:
        return _tally
    if _returning(table):
        return _settle_leavers
    if contest.paused:
        return None
    if not table.in_play and _forfeiting(table, contest.heat):
        return _settle_leavers
    waiting = table.in_play.waiting if table.in_play else awaited(table)
    if not waiting:
        return _deal
    seat = table.seats[waiting[0]]
    if seat.bot and not seat.leaving:
        return None if seat.bot == turns.EXPERT else partial(turns.bot_acts, number=waiting[0])
    if seat.leaving or (seat.away and _anyone_present(table)):
        return partial(turns.house_acts, number=waiting[0])
    return None


def _anyone_present(table: Table) -> bool:
    here = any(table.seats[number].present for number in people_playing(table))
    return here or contest_of(table).others_present


def _forfeiting(table: Table, heat: Heat) -> list[int]:
    """A leaver's bet is final, so the house plays that hand first."""
    leavers = (number for number, seat in table.seats.items() if seat.leaving)
    return [number for number in leavers if number not in heat.forfeited and number not in table.bets]


def _returning(table: Table) -> bool:
    contest = contest_of(table)
    return any(not table.seats[n].leaving and contest.can_return(n) for n in contest.heat.forfeited)


def _deal(change: Change) -> None:
    contest = contest_of(change.table)
    if contest.before_forfeit:
        change.table.contest = replace(contest, before_forfeit=None)
    change.deal(contest.heat.current.order)


def _tally(change: Change) -> None:
    """Tell the heat of the last hand and of anyone who left during it."""
    table = change.table
    assert table.round
    heat, stacks = contest_of(table).heat, table.round.unstaked
    gone = _forfeiting(table, heat)
    _go_on_with(change, heat.after_hand(stacks, gone), heat.after_hand(stacks) if gone else None)


def _settle_leavers(change: Change) -> None:
    """Before a deal, take out those who have left, and put back those whose removal was undone."""
    contest = contest_of(change.table)
    whole = contest.before_forfeit or contest.heat
    gone = _forfeiting(change.table, whole)
    _go_on_with(change, whole.forfeit(gone) if gone else whole, whole)


def _go_on_with(change: Change, heat: Heat, before_forfeit: Heat | None) -> None:
    table = change.table
    live = () if heat.finished else heat.current.order
    # A bet for a hand that will now not be played goes back.
    table.bets = {
        n: bet for n, bet in table.bets.items() if n in live and heat.chips(n) == table.seats[n].chips
    }
    table.contest = replace(
        contest_of(table), heat=heat, before_forfeit=before_forfeit, tallied=table.hand - 1
    )
    for number in table.seats:
        change.update(number, chips=heat.chips(number))
    change.log("tally")
    if not change.hushed:
        shown = [{"seat": number, "chips": chips} for number, chips in table.stacks().items()]
        change.events.append({"type": "hand", "tournament": table.contest.view(), "stacks": shown})
        if not people_playing(table):
            change.hush()
