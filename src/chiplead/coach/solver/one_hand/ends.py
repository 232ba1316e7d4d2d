"""The ways that a seat's play can end, and what each wins against each of the dealer's endings.

The solver counts chips in tenths, as floats. They are whole numbers, so a tie is exact.
"""

from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from chiplead.blackjack.hands import Hand
from chiplead.blackjack.rules import BlackjackRules
from chiplead.blackjack.settlement import INSURANCE_ODDS, settle
from chiplead.core.chips import Chips
from chiplead.jit import kernel, step
from chiplead.odds.dealer import BLACKJACK, ENDINGS
from chiplead.odds.hands import Floats, Ints
from chiplead.odds.states import DEALER_HANDS, FINISHED_HANDS, FINISHES

# Each finish for one bet and for two, then these, then every two finishes of a split.
PLAYED = 2 * FINISHES
SURRENDERED, KEPT, UNSPLIT = PLAYED, PLAYED + 1, PLAYED + 2
TWO_HANDS = np.array(list(combinations_with_replacement(range(PLAYED), 2)))
ENDS = UNSPLIT + len(TWO_HANDS)
SPLIT_END = np.zeros((PLAYED, PLAYED), np.int64)
SPLIT_END[*TWO_HANDS.T] = SPLIT_END[*TWO_HANDS.T[::-1]] = range(UNSPLIT, ENDS)
# How many more bets each end has needed.
EXTRA_BETS = np.array([0] * FINISHES + [1] * FINISHES + [0, 0, *(1 + (TWO_HANDS >= FINISHES).sum(axis=1))])

# What a seat can pay for after its bet.
ALL_IN, DOUBLE_FOR_LESS, ANYTHING = PURSES = range(3)


def tenths(chips: Chips | int | None) -> float:
    assert chips is not None  # as in the view of a secret bet
    return float(chips * 10)


def hand_nets(rules: BlackjackRules, hand: Hand) -> Floats:
    return np.array([tenths(settle(rules, hand, dealer).net) for dealer in DEALER_HANDS])


def insurance_nets(amount: float) -> Floats:
    return np.where(np.arange(len(ENDINGS)) == BLACKJACK, INSURANCE_ODDS * amount, -amount)


@dataclass(frozen=True)
class Payouts:
    multiples: Floats  # of the bet, that a seat can win; those of an unsplit hand come first
    index: Ints  # [end, dealer's ending] into those
    unsplit: int

    @property
    def by_end(self) -> Floats:
        return self.multiples[self.index]


@cache
def payouts(rules: BlackjackRules) -> Payouts:
    one = Decimal(1)
    hands = [Hand(cards, stake) for stake in (one, 2 * one) for cards in FINISHED_HANDS]
    hands += [Hand(FINISHED_HANDS[0], one, surrendered=True), Hand(DEALER_HANDS[BLACKJACK], one)]
    nets = np.array([hand_nets(rules, hand) for hand in hands]) / 10
    nets = np.vstack([nets, nets[TWO_HANDS].sum(axis=1)])
    if rules.dealer_peeks:
        nets[np.arange(ENDS) != KEPT, BLACKJACK] = -1
    # A blackjack has a place of its own, since a short stack cuts a double short but not that.
    multiples = np.array([rules.blackjack_odds, -2, -1, -0.5, 0, 1, 2, -4, -3, 3, 4], float)
    index = 1 + np.abs(nets[..., None] - multiples[1:]).argmin(axis=-1)
    index[KEPT, nets[KEPT] > 0] = 0
    return Payouts(multiples, index, unsplit=7)


@step
def after_bet(multiples: Floats, at: int, stack: float, bet: float) -> float:
    """The stack after one of a `Payouts`' multiples."""
    won = np.rint(multiples[at] * bet)
    return stack + (max(-stack, min(won, stack)) if at else won)


def final_chips(multiples: Floats, stacks: Floats, bets: Floats) -> Floats:
    """[..., multiple]"""
    return _final_chips(multiples, np.ravel(stacks), np.ravel(bets)).reshape(*np.shape(stacks), -1)


@kernel
def _final_chips(multiples: Floats, stacks: Floats, bets: Floats) -> Floats:
    found = np.empty((len(stacks), len(multiples)))
    for seat in range(len(stacks)):
        for at in range(len(multiples)):
            found[seat, at] = after_bet(multiples, at, stacks[seat], bets[seat])
    return found


def purses(rules: BlackjackRules, spare: Floats, bets: Floats) -> Ints:
    short = (spare >= tenths(rules.bet_step)) * (DOUBLE_FOR_LESS if rules.double_for_less else ALL_IN)
    return np.where(spare >= bets, ANYTHING, short)
