"""What a player needed at a leaderboard's table, once the cut is known."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from chiplead.core.chips import ZERO, Chips, to_number


class Needed(Struct, frozen=True, kw_only=True):
    to_pass: Chips | None  # the last stack with a place among the others alone; none if a place was spare
    finest: Chips  # the least by which two stacks can differ
    stack: Chips  # that the player ended this table with
    best_before: Chips | None = None  # of their earlier attempts
    removed: bool = False

    @property
    def target(self) -> Chips:
        return ZERO if self.to_pass is None else self.to_pass + self.finest

    @property
    def at_stake(self) -> bool:
        """Whether the play at this table could change anything."""
        return (self.best_before or ZERO) < self.target

    def aimed(self, record: Mapping[str, Any]) -> dict[str, Any]:
        """A record of this table, with the target among its tournament's facts."""
        return {**record, "tournament": {**record["tournament"], "target": to_number(self.target)}}

    @property
    def reached(self) -> bool:
        return self.stack >= self.target and not self.removed

    @property
    def level(self) -> bool:
        return self.stack == self.to_pass and not self.removed


def stack_to_pass(best_first: list[Chips], places: int, own: Chips | None) -> Chips | None:
    """`own` is the player's among these stacks, if it is one of them."""
    among_them = own is not None and len(best_first) >= places and own >= best_first[places - 1]
    last_place = places if among_them else places - 1
    return best_first[last_place] if last_place < len(best_first) else None
