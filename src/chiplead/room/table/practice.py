"""A practice table: people bet when they are ready, and no round starts without one of them."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from msgspec import Struct, field
from msgspec.structs import replace

from chiplead.core.chips import Chips
from chiplead.core.round import Round
from chiplead.records.deal import Deal
from chiplead.room.table.format import Become, DealTo, FreeSeat, MarkLeaving, PlayFor, Task
from chiplead.room.table.seat import Seats

SECONDS_UNTIL_FREED = 600


class Practice(Struct, frozen=True):
    fresh_stack: Chips
    stacks: Mapping[int, Chips] = field(default_factory=dict)

    tournament = None
    stopped = None
    allows_hints = True
    final = False

    def chips(self, seat: int) -> Chips:
        return self.stacks[seat]

    def refilled(self, *seats: int) -> Self:
        return replace(self, stacks={**self.stacks, **dict.fromkeys(seats, self.fresh_stack)})

    def bettors(self, seats: Seats, deal: Deal) -> list[int]:
        people = [number for number, seat in seats.items() if not seat.bot and number not in deal.open_bets]
        return [number for number in people if self.stacks[number] >= deal.rules.min_bet]

    def awaited(self, seats: Seats, deal: Deal) -> list[int]:
        return (
            [number for number in self.bettors(seats, deal) if seats[number].present]
            if deal.open_bets
            else []
        )

    def people_playing(self, seats: Seats) -> list[int]:
        return [number for number, seat in seats.items() if seat.person]

    def has_clock(self, seats: Seats) -> bool:
        return len(self.people_playing(seats)) > 1

    def next_tasks(self, seats: Seats, deal: Deal, now: float) -> Sequence[Task]:
        if departures := _departures(seats, deal, now):
            return departures
        if deal.round:
            return [PlayFor(number) for number in deal.round.waiting if not seats[number].present][:1]
        if deal.open_bets and not self.awaited(seats, deal):
            return self.when_bets_are_late(seats, deal)
        return []

    def when_bets_are_late(self, seats: Seats, deal: Deal) -> Sequence[Task]:
        """The bots bet last, and whoever else has no bet down sits the round out."""
        bots = sorted(number for number, seat in seats.items() if seat.bot)
        broke = [number for number in bots if self.stacks[number] < deal.rules.min_bet]
        return [Become(self.refilled(*broke)), *map(PlayFor, bots), DealTo(sorted([*deal.open_bets, *bots]))]

    def after_round(self, seats: Seats, round: Round) -> Become:
        return Become(replace(self, stacks={**self.stacks, **round.unstaked}))

    def due(self, seats: Seats) -> float | None:
        since = [seat.away_since for seat in seats.values() if seat.away_since and not seat.leaving]
        return min(since) + SECONDS_UNTIL_FREED if since else None

    def situation(self, seat: int, deal: Deal) -> None:
        return None

    def secret_bets(self, seat: int, deal: Deal) -> int:
        return 0

    def record_keys(self) -> dict[str, Any]:
        return {}

    def view(self, seats: Seats, deal: Deal) -> None:
        return None

    def tournament_news(self, seats: Seats) -> None:
        return None


def _departures(seats: Seats, deal: Deal, now: float) -> list[Task]:
    """A seat that is in the round is freed once that is over."""
    tasks: list[Task] = []
    for number, seat in seats.items():
        gone_too_long = seat.away_since is not None and seat.away_since + SECONDS_UNTIL_FREED <= now
        if not (gone_too_long or seat.leaving):
            continue
        if not (deal.round and number in deal.round.stacks):
            tasks.append(FreeSeat(number))
        elif not seat.leaving:
            tasks.append(MarkLeaving(number))
    return tasks
