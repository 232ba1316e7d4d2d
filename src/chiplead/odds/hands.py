"""Every hand that has not bust. The order of its cards does not matter, so there are about 3,000."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from chiplead.blackjack.hands import best_total

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]

VALUES = range(1, 11)  # the ace is 1; a count of cards by value keeps it at index 0
EMPTY = 0


class Hands(NamedTuple):
    """Hands by number. A hand comes before all those that it can draw to."""

    counts: Ints  # [hand, value - 1]
    after: Ints  # [hand, value - 1]: the hand with that card too, or -1 for a bust
    total: Ints
    soft: Ints
    size: Ints


def _list_hands() -> Hands:
    hands: list[tuple[int, ...]] = [()]
    numbers = {hands[0]: EMPTY}
    after = []
    for hand in hands:
        row = [-1] * len(VALUES)
        for value in VALUES[: 21 - sum(hand)]:
            longer = tuple(sorted((*hand, value)))
            if longer not in numbers:
                numbers[longer] = len(hands)
                hands.append(longer)
            row[value - 1] = numbers[longer]
        after.append(row)
    totals = [best_total(sum(hand), 1 in hand) for hand in hands]
    columns = (
        [[hand.count(value) for value in VALUES] for hand in hands],
        after,
        [total for total, _ in totals],
        [soft for _, soft in totals],
        [len(hand) for hand in hands],
    )
    return Hands(*(np.array(column, np.int64) for column in columns))


HANDS = _list_hands()


def hand_of(*values: int) -> int:
    hand = EMPTY
    for value in values:
        hand = int(HANDS.after[hand, value - 1])
    return hand
