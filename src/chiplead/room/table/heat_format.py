"""A tournament's table: bets in turn from the button, hand after hand, until its heat ends."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from chiplead.core.chips import Chips
from chiplead.core.round import Round
from chiplead.records.deal import Deal
from chiplead.room.table.format import Become, DealTo, PlayFor, Task
from chiplead.room.table.heat_view import HeatView, SeatStanding
from chiplead.room.table.seat import Seats
from chiplead.text import msg
from chiplead.tournament.bracket import Reprieve
from chiplead.tournament.heat import Heat
from chiplead.tournament.situation import Situation
from chiplead.tournament.stage_title import StageTitle


class BeforeRemovals(Struct, frozen=True):
    """The heat as it was before anyone left, kept until the next deal so that a removal can be undone."""

    heat: Heat
    stacks: Mapping[int, Chips] | None = None  # if some left during a hand: as that hand ended
    left_in_hand: tuple[int, ...] = ()  # they count as gone before its knockout

    def without(self, gone: Collection[int]) -> Heat:
        heat = self.heat
        if self.stacks:
            heat = heat.after_hand(self.stacks, [seat for seat in self.left_in_hand if seat in gone])
        later = [seat for seat in gone if seat not in heat.forfeited]
        return heat.forfeit(later) if later and not heat.finished else heat


class HeatFormat(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """It is stored as it stands, so a new field needs a default."""

    tournament: str
    stage: StageTitle | str  # earlier releases stored it in English
    heat: Heat
    before_removals: BeforeRemovals | None = None
    final: bool = False
    playoff: bool = False  # whether the whole table is one
    reprieve: Reprieve | None = None
    coach: bool = False
    timed: bool = True  # false for the only person in the tournament
    paused: bool = False
    cancelled: bool = False
    frozen_seconds: float | None = None  # left on the clock at the pause
    others_present: bool = False  # someone at another table waits, so this one must not wait for the absent

    @property
    def stage_name(self) -> str:
        return (StageTitle.from_english(self.stage) if isinstance(self.stage, str) else self.stage).words

    @property
    def stopped(self) -> str | None:
        if self.cancelled:
            return msg("the host has ended the tournament")
        return msg("the host has paused the tournament") if self.paused else None

    @property
    def allows_hints(self) -> bool:
        return self.coach

    def chips(self, seat: int) -> Chips:
        return self.heat.chips(seat)

    def bettors(self, seats: Seats, deal: Deal) -> list[int]:
        if self.heat.finished:
            return []
        return [number for number in self.heat.current.order if number not in deal.open_bets][:1]

    def awaited(self, seats: Seats, deal: Deal) -> list[int]:
        return self.bettors(seats, deal)

    def people_playing(self, seats: Seats) -> list[int]:
        return [number for number, seat in seats.items() if seat.person and self.heat.is_playing(number)]

    def has_clock(self, seats: Seats) -> bool:
        return self.timed

    def next_tasks(self, seats: Seats, deal: Deal, now: float) -> Sequence[Task]:
        if self.heat.finished or self.cancelled:
            return []
        if any(not seats[number].leaving and self.can_return(number) for number in self.heat.forfeited):
            return [self._with_leavers_settled(seats, deal)]
        if self.paused:
            return []
        if not deal.round and _leavers(seats, self.heat, deal.open_bets):
            return [self._with_leavers_settled(seats, deal)]
        if (number := self._in_turn(seats, deal)) is None:
            return [Become(replace(self, before_removals=None)), DealTo(self.heat.current.order)]
        seat = seats[number]
        waited_for = seat.present or (seat.person and not self._anyone_present(seats))
        return [] if waited_for else [PlayFor(number)]

    def when_bets_are_late(self, seats: Seats, deal: Deal) -> Sequence[Task]:
        return [PlayFor(number) for number in self.awaited(seats, deal)]

    def after_round(self, seats: Seats, round: Round) -> Become:
        gone = _leavers(seats, self.heat, {})
        spent = self.heat.spend_secret_bets(round.secret_seats)
        heat = spent.after_hand(round.unstaked, gone)
        before = BeforeRemovals(spent, round.unstaked, tuple(gone)) if gone else None
        return Become(replace(self, heat=heat, before_removals=before), new_hand=True)

    def can_return(self, seat: int) -> bool:
        """Whether a removal from this seat can still be undone."""
        if seat not in self.heat.forfeited:
            return True
        before = self.before_removals
        return bool(before and seat not in before.heat.forfeited and not self.heat.finished)

    def due(self, seats: Seats) -> None:
        return None

    def situation(self, seat: int, deal: Deal) -> Situation:
        return self.heat.situation_for(seat, deal.bets, deal.secret_seats)

    def secret_bets(self, seat: int, deal: Deal) -> int:
        return self.heat.secret_bets_left(seat, deal.secret_seats)

    def record_keys(self) -> dict[str, Any]:
        return self.heat.record_keys() | ({"playoff": True} if self.playoff else {})

    def tournament_news(self, seats: Seats) -> object:
        people = [(seat.away, self.heat.state(number)) for number, seat in seats.items() if not seat.bot]
        return self.heat.finished, people

    def view(self, seats: Seats, deal: Deal) -> HeatView:
        heat, now = self.heat, self.heat.current
        in_turn = self._in_turn(seats, deal)
        return HeatView(
            id=self.tournament,
            stage=self.stage_name,
            playoff=self.playoff or heat.playoff is not None,
            playoff_for=self._playoff_for,
            hand=min(now.played + 1, now.hands),
            hands=now.hands,
            advance=now.places,
            line=_line(now),
            knockout_now=now.knockout_now,
            final=self.final and not heat.knockout_tied,
            reprieve=self.reprieve,
            knockouts=now.knockouts,
            button=None if heat.finished else now.order[0],
            paused=self.paused,
            held=in_turn is not None and seats[in_turn].away and not self._anyone_present(seats),
            cancelled=self.cancelled,
            finished=heat.finished or self.cancelled,
            standings=_standings(heat),
        )

    @property
    def _playoff_for(self) -> Literal["knockout", "place", "title"] | None:
        if self.heat.knockout_tied:
            return "knockout"
        if self.heat.playoff and self.final:
            return "title"
        return "place" if self.heat.playoff or self.playoff else None

    def _in_turn(self, seats: Seats, deal: Deal) -> int | None:
        return next(iter(deal.round.waiting if deal.round else self.awaited(seats, deal)), None)

    def _anyone_present(self, seats: Seats) -> bool:
        return self.others_present or any(seats[number].present for number in self.people_playing(seats))

    def _with_leavers_settled(self, seats: Seats, deal: Deal) -> Become:
        """Before a deal, take out those who have left, and put back those whose removal was undone."""
        before = self.before_removals or BeforeRemovals(self.heat)
        heat = before.without(_leavers(seats, before.heat, deal.open_bets))
        # A leaver whose bet goes back has no hand left to finish, and must not take a place.
        if any(seats[number].leaving for number in self._void_bets(heat, deal)):
            heat = before.without(_leavers(seats, before.heat, {}))
        settled = replace(self, heat=heat, before_removals=before)
        return Become(settled, new_hand=True, bets_returned=self._void_bets(heat, deal))

    def _void_bets(self, heat: Heat, deal: Deal) -> list[int]:
        """The seats that have bet on a hand which, in this heat, they will not play."""
        live = () if heat.finished else heat.current.order
        return [seat for seat in deal.open_bets if seat not in live or heat.chips(seat) != self.chips(seat)]


def _leavers(seats: Seats, heat: Heat, bets: Mapping[int, object]) -> list[int]:
    """Those who are yet to forfeit. A leaver's bet is final, so the house plays that hand first."""
    leaving = (number for number, seat in seats.items() if seat.leaving)
    return [number for number in leaving if number not in heat.forfeited and number not in bets]


def _line(heat: Heat) -> int:
    return len(heat.order) - 1 if heat.knockout_now else heat.places


def _standings(heat: Heat) -> list[SeatStanding]:
    """Those in the present hands by their rank there, and then any who sit out a playoff."""
    now = heat.current
    ranks = dict(now.ranks)
    leads = _leads(now, list(ranks))
    ranks |= {seat: rank for seat, rank in heat.ranks.items() if seat not in ranks}
    at_risk = now.order if now.knockout_now else []
    return [
        SeatStanding(
            seat=seat,
            rank=rank,
            chips=heat.chips(seat),
            state=heat.state(seat),
            lead=leads.get(seat),
            in_danger=seat in at_risk and leads[seat] <= 0,
            out_by=heat.why_out(seat),
            out_in=heat.out.get(seat),
        )
        for seat, rank in ranks.items()
    ]


def _leads(heat: Heat, best_first: list[int]) -> dict[int, Chips]:
    """How far each seat is ahead of its nearest rival across the line."""
    if not (line := _line(heat)):
        return {}
    last_above, first_below = (heat.stacks[seat] for seat in best_first[line - 1 : line + 1])
    return {
        seat: heat.stacks[seat] - (first_below if index < line else last_above)
        for index, seat in enumerate(best_first)
    }
