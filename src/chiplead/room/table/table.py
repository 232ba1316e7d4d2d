"""A table in the room: who sits where, the deal, and the clock."""

from collections.abc import Mapping, Sequence
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from chiplead.bots.bot import Decision
from chiplead.bots.chart import Chart
from chiplead.core.actions import Options
from chiplead.core.chips import Chips
from chiplead.core.game import Game
from chiplead.core.rules import Rules
from chiplead.games import GAMES
from chiplead.records.deal import Deal
from chiplead.room.table.format import Format
from chiplead.room.table.heat_format import HeatFormat
from chiplead.room.table.seat import Seat


class Table(Struct, kw_only=True):
    """Only a TableChange alters a table, and then only its own copy."""

    id: str
    owner: str
    clock: float  # seconds a decision; 0 for none
    format: Format
    deal: Deal  # being bet on or played
    last_deal: Deal | None = None  # on show until the next cards come
    seats: dict[int, Seat] = field(default_factory=dict)
    sequence: int = 0  # of the last line of its log
    tickets: int = 0  # given out so far, one for each decision
    deadline: float | None = None
    asked_at: Mapping[int, float] = field(default_factory=dict)  # for each person whom the table waits for
    unseated: Mapping[str, str] = field(default_factory=dict)  # why the last few players lost their seats
    changed_at: float | None = None

    def draft(self) -> Self:
        return replace(self, seats=dict(self.seats))

    @property
    def rules(self) -> Rules:
        return self.deal.rules

    @property
    def game(self) -> Game:
        return GAMES[self.rules.game]

    @property
    def on_show(self) -> Deal | None:
        """The one whose cards lie on the table."""
        return self.deal if self.deal.round else self.last_deal

    @property
    def waiting(self) -> Sequence[int]:
        """The seats that hold up the play."""
        return self.deal.round.waiting if self.deal.round else self.format.awaited(self.seats, self.deal)

    @property
    def asked(self) -> Sequence[int]:
        """The seats that have a decision. At a practice table that is more than are waited for."""
        if self.format.stopped:
            return ()
        return self.deal.round.waiting if self.deal.round else self.format.bettors(self.seats, self.deal)

    def seat_of(self, player: str | None) -> int | None:
        for number, seat in self.seats.items():
            if player and seat.player == player:
                return number
        return None

    def decision_id(self, number: int) -> str:
        return f"{self.deal.number}-{self.seats[number].ticket}"

    def options(self, number: int) -> Options:
        return self.deal.options(number, self.format.chips(number))

    def decision(self, number: int, chart: Chart | None = None) -> Decision:
        """What a bot or the coach may know when it is this seat's turn."""
        situation = self.format.situation(number, self.deal)
        return Decision.in_deal(self.deal, number, self.format.chips(number), situation, chart)

    def stack(self, number: int) -> Chips:
        """The seat's chips as anyone may see them. Behind a secret bet they are as they were before it."""
        return self.format.chips(number) if number in self.deal.secret_seats else self.own_stack(number)

    def own_stack(self, number: int) -> Chips:
        """The seat's chips without its stakes on the table, for its own player."""
        return self.deal.unstaked(number, self.format.chips(number))


def heat_format(table: Table) -> HeatFormat:
    """For the code of tournaments and their reviews, which knows that the table is one of theirs."""
    assert isinstance(table.format, HeatFormat)
    return table.format
