"""Hands by their totals alone, which is all that play needs where no card is tracked."""

from collections.abc import Sequence

import numpy as np

from chiplead.blackjack.hands import best_total
from chiplead.core.cards import parse_cards
from chiplead.odds.hands import VALUES

# A hand finishes under 17, on 17 to 21, or bust.
FINISHES, BUSTED = 7, 6
# A state is the hard total, plus SOFT if an ace can still count 11. One state stands for every bust hand.
STATES, SOFT, BUST_STATE = 34, 22, 22


def state_of(values: Sequence[int]) -> int:
    return _state(sum(values), 1 in values)


def _state(hard: int, ace: bool) -> int:
    if hard > 21:
        return BUST_STATE
    _, soft = best_total(hard, ace)
    return hard + SOFT if soft else hard


def _total(state: int) -> tuple[int, bool]:
    return (22, False) if state == BUST_STATE else best_total(state % SOFT, state > SOFT)


def _after(state: int, value: int) -> int:
    return _state(state % SOFT + value, state > SOFT or value == 1)


TOTALS = [_total(state) for state in range(STATES)]
FINISH = np.array([BUSTED if total > 21 else max(0, total - 16) for total, _ in TOTALS])
AFTER = np.array([[_after(state, value) for value in VALUES] for state in range(STATES)])
SOFT_21 = state_of((1, 10))

# Cards for the rules to settle: a hand of each finish, and one for each of the dealer's endings.
FINISHED_HANDS = [
    parse_cards(cards) for cards in ("10 6", "10 7", "10 8", "10 9", "10 10", "7 7 7", "10 6 10")
]
DEALER_HANDS = [*FINISHED_HANDS[1:BUSTED], parse_cards("A 10"), FINISHED_HANDS[BUSTED]]
