"""What two cards mean, and what the third one pays."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from chiplead.core.chips import ZERO, Chips
from chiplead.core.round import Result
from chiplead.red_dog.rules import RedDogRules

THREE_OF_A_KIND_ROW = 4


class Call(Struct, frozen=True):
    """What the dealer announces, and the row of the paytable where he sets the marker."""

    kind: Literal["spread", "pair", "consecutive"]
    spread: int | None = None
    pays: int | None = None
    row: int | None = None


def call(rules: RedDogRules, first: int, second: int) -> Call:
    if first == second:
        return Call("pair", None, rules.three_of_a_kind_pays, THREE_OF_A_KIND_ROW)
    spread = abs(first - second) - 1
    if spread == 0:
        return Call("consecutive")
    row = min(spread, len(rules.spread_pays)) - 1
    return Call("spread", spread, rules.spread_pays[row], row)


def settle(rules: RedDogRules, ranks: Sequence[int], stake: Chips) -> Result:
    low, high = sorted(ranks[:2])
    odds = call(rules, low, high).pays or 0
    if high - low <= 1:
        return Result("three of a kind", stake * odds) if ranks.count(low) == 3 else Result("push", ZERO)
    return Result("win", stake * odds) if low < ranks[2] < high else Result("lose", -stake)
