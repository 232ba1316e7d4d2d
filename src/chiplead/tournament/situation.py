"""What a tournament player knows besides the cards."""

from collections.abc import Mapping
from dataclasses import dataclass

from chiplead.core.chips import Chips


@dataclass(frozen=True, slots=True)
class Situation:
    stacks: Mapping[int, Chips]  # of all who are still in, before this hand, in order of play
    bets: Mapping[int, Chips]  # those made so far, but for a rival's secret one
    hands_left: int  # this one included
    advance: int  # 0 when the whole field is ranked together
    knockouts_in: tuple[int, ...] = ()  # 1 is this hand
    secret: tuple[int, ...] = ()  # the rivals who have made a secret bet on this hand
    secret_bets: int = 0  # that this player has left
    target: Chips | None = None  # where no places advance: the stack to end the stage with
