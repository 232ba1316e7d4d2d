"""A table in the room: who sits where, the bets that are down, and the round."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from chiplead.bots.chart import Chart
from chiplead.core.chips import Chips
from chiplead.core.round import Round
from chiplead.core.rules import Rules
from chiplead.games import GAMES, Game
from chiplead.records.proof import Proof
from chiplead.room.contest import Contest

MISSES_TO_BE_AWAY = 2


class Seat(Struct, frozen=True, gc=False):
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
        return self.away_since is None and not (self.bot or self.leaving)


class Bet(Struct, frozen=True, gc=False):
    amount: Chips
    seed: bytes
    by_house: bool = False


class Table(Struct, kw_only=True):
    """Only a Change alters a table, and then only its own copy."""

    id: str
    rules: Rules
    owner: str
    chips: Chips  # a fresh stack
    clock: float  # seconds a decision; 0 for none
    shoe: bytes
    secret: bytes  # for the next deal
    sequence: int = 0
    tickets: int = 0
    hand: int = 1  # the round being bet on or played
    seats: dict[int, Seat] = field(default_factory=dict)
    bets: dict[int, Bet] = field(default_factory=dict)
    round: Round | None = None  # in play, or else the last one
    proof: Proof | None = None  # of that round
    by_house: tuple[int, ...] = ()  # places in its moves
    deadline: float | None = None
    asked_at: Mapping[int, float] = {}  # when each person whom the table waits for was asked
    changed_at: float | None = None
    contest: Contest | None = None
    chart: Chart | None = None  # for its bots; never stored

    def __repr__(self) -> str:
        """Without its secrets."""
        return f"Table({self.id!r}, sequence={self.sequence})"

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
        return len([seat for seat in self.seats.values() if not (seat.bot or seat.leaving)])

    @property
    def paused(self) -> bool:
        """By the host, for a while or for good."""
        return bool(self.contest and (self.contest.paused or self.contest.cancelled))

    def seat_of(self, player: str | None) -> int | None:
        for number, seat in self.seats.items():
            if player and seat.player == player:
                return number
        return None

    def decision_id(self, number: int) -> str:
        return f"{self.hand}-{self.seats[number].ticket}"

    def stacks(self) -> dict[int, Chips]:
        """Each seat's chips, without its stakes on the table."""
        stacks = {number: seat.chips for number, seat in self.seats.items()}
        for number, bet in self.bets.items():
            stacks[number] -= bet.amount
        if round := self.in_play:
            stacks |= round.unstaked
        return stacks
