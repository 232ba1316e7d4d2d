"""What a hand is worth if it stands, hits or doubles, by working back from the longest hands.

Where the dealer peeks, a value counts only the deals in which he has no blackjack, and is not yet divided by
their chance. That keeps every step a plain sum. A value that needs more cards than are left is NaN.
"""

import numpy as np

from chiplead.jit import kernel
from chiplead.odds.dealer import BLACKJACK, DEALER_BUSTS, endings
from chiplead.odds.hands import Floats, Hands, Ints

# What a plan says for each hand, and the rows of the answer. CHOOSE works out all three and takes the best.
STAND, HIT, DOUBLE, CHOOSE = range(4)
PLAYED = 3


@kernel
def hand_values(
    hands: Hands, root: int, plan: Ints, shoe: Ints, up: int, peeks: bool, recipe: Ints
) -> Floats:
    """[STAND, HIT, DOUBLE or PLAYED, hand], for the hands that `root` draws to. The shoe still holds it."""
    reached, standing = _reach(hands, root, plan, shoe)
    values = np.zeros((4, len(plan)))
    _stand(hands, standing, shoe, up, peeks, recipe, values[STAND])
    hole = (11 - up) - 1 if peeks and up in (1, 10) else -1  # the value that would have made a blackjack
    cards = shoe.sum()
    for hand in reached[::-1]:
        move = plan[hand]
        if move == STAND or (hands.total[hand] == 21 and hands.size[hand] > 2):
            values[PLAYED, hand] = values[STAND, hand]
            continue
        left = cards - hands.size[hand]
        hit = once = 0.0 if left > 1 else np.nan  # the last card is the dealer's hole card
        for value in range(10):
            copies = shoe[value] - hands.counts[hand, value]
            if copies <= 0:
                continue
            after = hands.after[hand, value]
            if after < 0:
                blackjacks = 0 if hole < 0 else shoe[hole] - hands.counts[hand, hole] - (value == hole)
                bust = copies * (blackjacks / (left - 1) - 1)
                hit += bust
                once += bust
                continue
            if move != DOUBLE:
                hit += copies * values[PLAYED, after]
            if move != HIT:
                once += copies * values[STAND, after]
        values[HIT, hand], values[DOUBLE, hand] = hit / left, 2 * once / left
        if move == CHOOSE:
            values[PLAYED, hand] = np.maximum(values[STAND, hand], values[HIT, hand])
        else:
            values[PLAYED, hand] = values[move, hand]
    return values


@kernel
def _reach(hands: Hands, root: int, plan: Ints, shoe: Ints) -> tuple[Ints, Ints]:
    """The hands that the plan must play, and those that may meet the dealer."""
    reached, standing = np.zeros(len(plan), np.bool_), np.zeros(len(plan), np.bool_)
    reached[root] = True
    for hand in range(root, len(plan)):
        if not reached[hand]:
            continue
        move = STAND if hands.total[hand] == 21 and hands.size[hand] > 2 else plan[hand]
        standing[hand] |= move in (STAND, CHOOSE)
        if move == STAND:
            continue
        for value in range(10):
            after = hands.after[hand, value]
            if after >= 0 and shoe[value] > hands.counts[hand, value]:
                reached[after] |= move != DOUBLE
                standing[after] |= move != HIT
    return np.flatnonzero(reached), np.flatnonzero(standing)


@kernel
def _stand(
    hands: Hands, standing: Ints, shoe: Ints, up: int, peeks: bool, recipe: Ints, into: Floats
) -> None:
    shoes = np.empty((len(standing), 10), np.int64)
    for row, hand in enumerate(standing):
        for value in range(10):
            shoes[row, value] = shoe[value] - hands.counts[hand, value]
    chances = endings(recipe, shoes)
    for row, hand in enumerate(standing):
        worth = chances[row, DEALER_BUSTS] - (0.0 if peeks else chances[row, BLACKJACK])
        for ending in range(BLACKJACK):
            worth += chances[row, ending] * np.sign(hands.total[hand] - 17 - ending)
        points = up
        for value in range(10):
            points += (value + 1) * shoes[row, value]
        into[hand] = worth if points >= 17 else np.nan
