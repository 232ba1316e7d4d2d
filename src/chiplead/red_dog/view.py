"""A round of Red Dog as the table sees it."""

from msgspec import Struct

from chiplead.core.cards import Card
from chiplead.core.chips import ZERO, Chips
from chiplead.core.round import Result
from chiplead.red_dog.settlement import Call


class Box(Struct, frozen=True):
    """One seat's part in a round. Nothing in it is hidden."""

    seat: int
    chips: Chips
    bet: Chips = ZERO
    raised: Chips = ZERO
    answered: bool = False
    result: Result | None = None


class RedDogView(Struct, frozen=True):
    finished: bool
    cards: tuple[Card, ...]
    call: Call | None
    seats: tuple[Box, ...]

    def reminder(self) -> None:
        """The dealer's call has just said all that there is to decide on."""
