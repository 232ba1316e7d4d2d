"""What a table tells those who look at it. Every field is named here, so nothing else can get out."""

from collections.abc import Sequence
from typing import Any

from msgspec import Raw, Struct

from chiplead.core.actions import Amounts
from chiplead.core.chips import Chips
from chiplead.core.json import to_json
from chiplead.core.round import Event, Round
from chiplead.records.proof import commitment
from chiplead.room import flow
from chiplead.room.contest_play import is_held
from chiplead.room.seating import is_broke
from chiplead.room.table import Table


class _Seat(Struct, gc=False):
    seat: int
    name: str
    bot: bool
    chips: Chips
    bet: Chips | None
    away: bool
    leaving: bool
    waiting: bool
    overdue_in: float | None


class _Shared(Struct, omit_defaults=True):
    id: str
    game: str
    sequence: int
    rules: Raw
    capacity: int
    hand: int
    phase: str
    commitment: str
    clock: dict[str, float] | None
    seats: list[_Seat]
    round: Raw
    tournament: dict[str, Any] | None
    events: Sequence[Event] | None = None


class _You(Struct, gc=False):
    seat: int
    chips: Chips
    last_bet: Chips | None
    away: bool
    can_clear: bool
    broke: bool


class _Decision(Struct):
    id: str
    actions: list[str]
    amounts: dict[str, Amounts]


class _Own(Struct):
    owner: bool
    you: _You | None = None
    decision: _Decision | None = None


def _until(moment: float, now: float) -> float:
    return round(max(0, moment - now), 2)


class RoundOnShow:
    """A table's round as JSON. It is kept, because a finished one stays on show through all the bets."""

    __slots__ = ("_json", "_round")

    def __init__(self) -> None:
        self._round: Round | None = None
        self._json = Raw(b"null")

    def json(self, round: Round | None) -> Raw:
        if round is not self._round:
            self._round, self._json = round, Raw(to_json(round and round.view()))
        return self._json


class Views:
    """Everyone's view of one moment. All cards are face up, so most of it is written only once."""

    __slots__ = ("_opening", "_own", "_owner")

    def __init__(
        self,
        table: Table,
        now: float,
        events: Sequence[Event] | None = None,
        on_show: RoundOnShow | None = None,
    ) -> None:
        self._owner = table.owner
        self._own: dict[str | None, _Own] = {}
        shared = _Shared(
            table.id,
            table.rules.game,
            table.sequence,
            table.rules.json,
            table.game.seats,
            table.hand,
            "playing" if table.in_play else "betting",
            commitment(table.secret, table.shoe),
            {"seconds": table.clock, "left": _until(table.deadline, now)} if table.deadline else None,
            self._seats(table, now),
            (on_show or RoundOnShow()).json(table.round),
            table.contest.view(held=is_held(table)) if table.contest else None,
            events,
        )
        self._opening = to_json(shared)[:-1] + b","

    def seen_by(self, player: str | None) -> bytes:
        return self._opening + to_json(self._own.get(player) or _Own(player == self._owner))[1:]

    def _seats(self, table: Table, now: float) -> list[_Seat]:
        """What everyone sees of each. What only its player sees is kept for them."""
        stacks, waiting, offers = table.stacks(), flow.waiting(table), flow.offers(table)
        practice, overdue, seats = not table.contest, flow.overdue_at(table), []
        company = table.people > 1 or not practice
        for number, seat in sorted(table.seats.items()):
            chips, bet, away = stacks[number], table.bets.get(number), seat.away
            amount, bot = bet.amount if bet else None, seat.bot is not None
            overdue_in = _until(overdue[number], now) if number in overdue and company else None
            seats.append(
                _Seat(
                    number, seat.name, bot, chips, amount, away, seat.leaving, number in waiting, overdue_in
                )
            )
            if seat.player:
                broke = practice and is_broke(table, number)
                you = _You(number, chips, seat.last_bet, away, practice and bet is not None, broke)
                own = self._own[seat.player] = _Own(seat.player == table.owner, you)
                if options := offers.get(number):
                    amounts = {verb: amounts for verb, amounts in options.items() if amounts}
                    own.decision = _Decision(table.decision_id(number), list(options), amounts)
        return seats
