"""What differs between a practice table and a tournament's. A format says what comes next; `flow` does it."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeAlias

from msgspec import Struct

from chiplead.core.chips import Chips
from chiplead.core.round import Round
from chiplead.records.deal import Deal
from chiplead.room.table.heat_view import HeatView
from chiplead.room.table.seat import Seats
from chiplead.tournament.situation import Situation


class PlayFor(Struct, frozen=True):
    """The seat's bot acts, or else the house."""

    seat: int


class DealTo(Struct, frozen=True):
    order: Sequence[int]


class MarkLeaving(Struct, frozen=True):
    seat: int


class FreeSeat(Struct, frozen=True):
    seat: int


class Become(Struct, frozen=True):
    format: "Format"
    new_hand: bool = False  # whether the log and the pages hear of it as a hand that begins
    bets_returned: Sequence[int] = ()


Task: TypeAlias = PlayFor | DealTo | MarkLeaving | FreeSeat | Become


class Format(Protocol):
    """Frozen. It owns the seats' chips between rounds."""

    @property
    def tournament(self) -> str | None:
        """The id of the one that this table belongs to."""

    @property
    def stopped(self) -> str | None:
        """Why nobody may act, if that is so."""

    @property
    def allows_hints(self) -> bool: ...

    @property
    def final(self) -> bool:
        """Whether a place here is the title."""

    def chips(self, seat: int) -> Chips:
        """Before the present round's bet."""

    def bettors(self, seats: Seats, deal: Deal) -> list[int]:
        """The seats that may bet now."""

    def awaited(self, seats: Seats, deal: Deal) -> list[int]:
        """The seats whose bets hold up the deal."""

    def people_playing(self, seats: Seats) -> list[int]:
        """Those who still have hands to play here."""

    def has_clock(self, seats: Seats) -> bool:
        """Whether there is anyone to keep waiting."""

    def next_tasks(self, seats: Seats, deal: Deal, now: float) -> Sequence[Task]:
        """What can be done now without any person."""

    def when_bets_are_late(self, seats: Seats, deal: Deal) -> Sequence[Task]:
        """What is done when the clock runs out on the awaited bets."""

    def after_round(self, seats: Seats, round: Round) -> Become: ...

    def due(self, seats: Seats) -> float | None:
        """When time alone will give the house a task, the clock aside."""

    def situation(self, seat: int, deal: Deal) -> Situation | None:
        """What a seat knows of the tournament, and so its bot and its coach."""

    def secret_bets(self, seat: int, deal: Deal) -> int:
        """Those that the seat has left."""

    def record_keys(self) -> dict[str, Any]:
        """What the record of the present round says besides."""

    def view(self, seats: Seats, deal: Deal) -> HeatView | None: ...

    def tournament_news(self, seats: Seats) -> object:
        """All of the table that its tournament must hear of when it changes."""
