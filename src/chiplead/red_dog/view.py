"""A round of Red Dog as the table sees it."""

from dataclasses import dataclass

from chiplead.core.cards import Card
from chiplead.core.chips import ZERO, Chips
from chiplead.core.round import Result
from chiplead.red_dog.settlement import Call


@dataclass(frozen=True, slots=True)
class Box:
    """One seat's part in a round. Nothing in it is hidden."""

    seat: int
    chips: Chips
    bet: Chips = ZERO
    raised: Chips = ZERO
    answered: bool = False
    result: Result | None = None


@dataclass(frozen=True, slots=True)
class RedDogView:
    finished: bool
    cards: tuple[Card, ...]
    call: Call | None
    seats: tuple[Box, ...]
