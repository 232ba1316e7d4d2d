"""Why someone went out of a tournament."""

from typing import Literal

from msgspec import Struct

from chiplead.core.chips import Chips
from chiplead.tournament.heat import Heat, WhyOut


class Exit(Struct, frozen=True):
    why: WhyOut | Literal["cut"]  # a leaderboard's
    hand: int  # their last
    chips: Chips
    rank: int  # at their table


def exit_from(heat: Heat, seat: int, stage_is_playoff: bool) -> Exit | None:
    """For a seat that plays no more. Where the whole field is ranked, its own table cannot tell why."""
    if heat.state(seat) == "through":
        return None
    why: WhyOut | Literal["cut"] = "playoff" if stage_is_playoff else heat.why_out(seat) or "cut"
    return Exit(why, heat.out.get(seat, heat.played), heat.stacks[seat], heat.ranks[seat])
