"""What a tournament player knows besides the cards."""

from collections.abc import Mapping
from dataclasses import dataclass

from chiplead.core.chips import Chips


@dataclass(frozen=True, slots=True)
class Situation:
    stacks: Mapping[int, Chips]  # of all who are still in, before this hand, in order of play
    bets: Mapping[int, Chips]  # those made so far
    hands_left: int  # this one included
    advance: int  # 0 when the whole field is ranked together
    knockouts_in: tuple[int, ...] = ()  # 1 is this hand
