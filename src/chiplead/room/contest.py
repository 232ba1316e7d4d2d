"""A table's part in a tournament, and how it reads in views and records."""

from dataclasses import dataclass
from typing import Any

from chiplead.core.chips import Chips
from chiplead.tournament.heat import Heat


@dataclass(frozen=True, slots=True, kw_only=True)
class Contest:
    tournament: str
    stage: str
    heat: Heat
    final: bool = False
    playoff: bool = False  # whether the whole table is one
    coach: bool = False
    tallied: int = 0  # the rounds that the heat has heard of
    timed: bool = True  # false for the only person in the tournament
    paused: bool = False
    frozen_seconds: float | None = None  # left on the clock at the pause
    others_present: bool = False  # someone at another table waits, so this one must not wait for the absent
    cancelled: bool = False
    before_forfeit: Heat | None = None  # with those who have just left still in it; kept until the next deal

    def can_return(self, seat: int) -> bool:
        """Whether a removal from this seat can still be undone."""
        if seat not in self.heat.forfeited:
            return True
        earlier = self.before_forfeit
        return bool(earlier and seat not in earlier.forfeited and not self.heat.finished)

    @property
    def in_playoff(self) -> bool:
        return self.playoff or self.heat.playoff is not None

    def record_keys(self) -> dict[str, Any]:
        return self.heat.record_keys() | ({"playoff": True} if self.playoff else {})

    def view(self, *, held: bool = False) -> dict[str, Any]:
        heat, now = self.heat, self.heat.current
        ranks = now.ranks
        leads = _leads(now, list(ranks))
        ranks |= {seat: rank for seat, rank in heat.ranks.items() if seat not in ranks}
        return {
            "id": self.tournament,
            "stage": self.stage,
            "playoff": self.in_playoff,
            "hand": min(now.played + 1, now.hands),
            "hands": now.hands,
            "advance": now.places,
            "final": self.final and not heat.knockout_tied,
            "knockouts": now.knockouts,
            "button": None if heat.finished else now.order[0],
            "paused": self.paused,
            "held": held,
            "cancelled": self.cancelled,
            "finished": heat.finished or self.cancelled,
            "standings": [
                {
                    "seat": seat,
                    "rank": rank,
                    "chips": heat.chips(seat),
                    "state": heat.state(seat),
                    "lead": leads.get(seat),
                }
                for seat, rank in ranks.items()
            ],
        }


def _leads(heat: Heat, best_first: list[int]) -> dict[int, Chips]:
    """How far each seat is ahead of its nearest rival across the line."""
    if not heat.places:
        return {}
    last_above, first_below = (heat.stacks[seat] for seat in best_first[heat.places - 1 : heat.places + 1])
    return {
        seat: heat.stacks[seat] - (first_below if index < heat.places else last_above)
        for index, seat in enumerate(best_first)
    }
