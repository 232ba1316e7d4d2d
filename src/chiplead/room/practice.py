"""How rounds begin at a practice table: people bet when they are ready, and none starts without one."""

from chiplead.room import turns
from chiplead.room.change import Change
from chiplead.room.table import Table

SECONDS_UNTIL_FREED = 600


def bettors(table: Table) -> list[int]:
    bets, least = table.bets, table.rules.min_bet
    return [n for n, seat in table.seats.items() if n not in bets and seat.chips >= least and not seat.bot]


def awaited(table: Table) -> list[int]:
    return [number for number in bettors(table) if table.seats[number].present] if table.bets else []


def has_clock(table: Table) -> bool:
    return table.people > 1


def proceed(change: Change) -> bool:
    table = change.table
    _free_seats(change)
    if round := table.in_play:
        return turns.play_unattended(change, round)
    if not table.bets or awaited(table):
        return False
    _start_round(change)
    return True


def close_bets(change: Change) -> None:
    for number in awaited(change.table):
        change.miss(number)
        change.log(f"sit out {number}")
    _start_round(change)


def due(table: Table) -> float | None:
    """When the next seat is to be freed."""
    since = [seat.away_since for seat in table.seats.values() if seat.away_since and not seat.leaving]
    return min(since) + SECONDS_UNTIL_FREED if since else None


def _free_seats(change: Change) -> None:
    table = change.table
    absent = [(number, seat) for number, seat in table.seats.items() if seat.away_since or seat.leaving]
    for number, seat in absent:
        playing = table.in_play and number in table.in_play.stacks
        gone = seat.away_since and seat.away_since + SECONDS_UNTIL_FREED <= change.now
        if not playing and (gone or seat.leaving):
            del table.seats[number]
            table.bets.pop(number, None)
            change.log(f"free {number}")
        elif gone and not seat.leaving:
            change.update(number, leaving=True)
            change.log(f"leave {number}")


def _start_round(change: Change) -> None:
    table = change.table
    for number, seat in sorted(table.seats.items()):
        if seat.bot:
            if seat.chips < table.rules.min_bet:
                change.update(number, chips=table.chips)
            turns.bot_acts(change, number)
    change.deal(sorted(table.bets))
