"""A table in the room: who sits where, the bets that are down, and the round."""

from dataclasses import dataclass, field
from typing import Self

from chiplead.bots.chart import Chart
from chiplead.core.chips import Chips
from chiplead.core.frozen import replace
from chiplead.core.round import Round
from chiplead.core.rules import Rules
from chiplead.games import GAMES, Game
from chiplead.records.proof import Proof
from chiplead.room.contest import Contest

MISSES_TO_BE_AWAY = 2


@dataclass(frozen=True)
class Seat:
    name: str
    chips: Chips  # as the last round left them
    player: str | None = None
    bot: str | None = None
    ticket: int = 0  # names this seat's next decision
    last_bet: Chips | None = None
    misses: int = 0
    away_since: float | None = None
    leaving: bool = False

    @property
    def away(self) -> bool:
        return self.away_since is not None

    @property
    def present(self) -> bool:
        """Whether this is a person whom the table waits for."""
        return not (self.bot or self.away or self.leaving)


@dataclass(frozen=True, slots=True)
class Bet:
    amount: Chips
    seed: bytes
    by_house: bool = False


@dataclass(kw_only=True)
class Table:
    """Only a Change alters a table, and then only its own copy."""

    id: str
    rules: Rules
    owner: str
    chips: Chips  # a fresh stack
    clock: float  # seconds a decision; 0 for none
    shoe: bytes
    secret: bytes = field(repr=False)  # for the next deal
    sequence: int = 0
    tickets: int = 0
    hand: int = 1  # the round being bet on or played
    seats: dict[int, Seat] = field(default_factory=dict)
    bets: dict[int, Bet] = field(default_factory=dict)
    round: Round | None = None  # in play, or else the last one
    proof: Proof | None = field(default=None, repr=False)  # of that round
    by_house: tuple[int, ...] = ()  # places in its moves
    deadline: float | None = None
    contest: Contest | None = None
    chart: Chart | None = field(default=None, repr=False)  # for its bots; never stored

    def draft(self) -> Self:
        return replace(self, seats=dict(self.seats), bets=dict(self.bets))

    @property
    def game(self) -> Game:
        return GAMES[self.rules.game]

    @property
    def in_play(self) -> Round | None:
        return self.round if self.round and not self.round.finished else None

    @property
    def people(self) -> int:
        return sum(not seat.bot and not seat.leaving for seat in self.seats.values())

    @property
    def paused(self) -> bool:
        return bool(self.contest and self.contest.paused)

    def seat_of(self, player: str | None) -> int | None:
        for number, seat in self.seats.items():
            if player and seat.player == player:
                return number
        return None

    def decision_id(self, number: int) -> str:
        return f"{self.hand}-{self.seats[number].ticket}"

    def stack(self, number: int) -> Chips:
        """A seat's chips, without its stakes on the table."""
        if (round := self.in_play) and number in round.stacks:
            return round.chips(number)
        bet = self.bets.get(number)
        return self.seats[number].chips - (bet.amount if bet else 0)
