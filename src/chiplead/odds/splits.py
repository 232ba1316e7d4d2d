"""The value of a split with its resplits, from the values of single hands.

Cards that other hands draw change nothing on average. Only their second cards matter: a pair adds a hand.
A second card known not to pair is "any card" less "a card that pairs", so the whole split comes to a sum,
with whole coefficients, over hands played with so many more of the pair's cards gone.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache
from math import comb, perm

ANY, PAIRED = 0, 1  # the second card of the hand in question


def split_value(
    hand_values: Callable[[int], tuple[float, float]], cards: int, pairing: int, hands: int
) -> float:
    """`hand_values(gone)` is one hand's value with any second card, and with one that pairs.

    Besides the pair and the up card there are `cards` left, of which `pairing` would pair again.
    """
    known = cache(hand_values)
    value = 0.0
    for (second, gone), times in _terms(hands).items():
        drawn = gone + (second == PAIRED)
        if times and drawn <= pairing:
            value += times * perm(pairing, drawn) / perm(cards, drawn) * known(gone)[second]
    return value


@cache
def _terms(most_hands: int) -> Counter[tuple[int, int]]:
    terms: Counter[tuple[int, int]] = Counter()

    def add(second: int, pairs: int, others: int, times: int) -> None:
        for more in range(others + 1):
            terms[second, pairs + more] += times * comb(others, more) * (-1) ** more

    def deal(hands: int, unpaired: int) -> None:
        if unpaired < hands < most_hands:
            deal(hands + 1, unpaired)
            deal(hands, unpaired + 1)
            return
        add(ANY, hands - 2, unpaired - 1, unpaired)
        add(PAIRED, hands - 2, unpaired - 1, -unpaired)
        add(ANY, hands - 2, unpaired, hands - unpaired)

    deal(2, 0)
    return terms
