"""A few ways to play, each best for some aim, as the chances of winning each multiple of the bet.

Taking the best of a menu is far quicker than solving the play, and never claims more than it can have.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from chiplead.blackjack.rules import BlackjackRules
from chiplead.coach.solver.one_hand.draws import Draws, full_shoe
from chiplead.coach.solver.one_hand.ends import EXTRA_BETS, PLAYED, SPLIT_END
from chiplead.odds.hands import VALUES, Floats

MOST_EXTRA_BETS = 3  # a split, with both hands doubled
_NUDGE = 1e-9


def chances_of_multiples(draws: Draws) -> Floats:
    """[end, up card - 1, dealer's ending, multiple]"""
    paid = np.eye(len(draws.payouts.multiples))[draws.payouts.index]
    return paid[:, None] * draws.dealer[:, :, None]


def menu(multiples: Floats, best_play: Callable[[Floats], Floats]) -> Floats:
    """[..., way, multiple], where `best_play` takes worths by [multiple, lane] to values by [..., lane].

    A play's value rises with the worth of a multiple at just the rate at which it wins that multiple.
    """
    aims = _aims(multiples)
    nudges = _NUDGE * np.eye(len(multiples) + 1)[:-1]
    values = best_play((aims.T[:, :, None] + nudges[:, None]).reshape(len(multiples), -1))
    values = values.reshape(*values.shape[:-1], len(aims), -1)
    chances = ((values[..., :-1] - values[..., -1:]) / _NUDGE).clip(0)
    return chances / chances.sum(axis=-1, keepdims=True)


def _aims(multiples: Floats) -> Floats:
    """[aim, multiple]: to win at least so many bets, one of two such, or chips with more or less caution."""
    # Just over one bet is a blackjack or a double.
    at_least = {bets: 1.0 * (multiples >= bets) for bets in (-1, 0, 1, 1.1, 2, 3, 4)}
    either = [at_least[low] + at_least[high] for low, high in ((0, 1), (0, 2), (1, 2), (-1, 1))]
    chips = [multiples + 4, 4 - np.exp(-multiples / 3), np.exp(multiples / 4), np.exp(multiples / 1.5)]
    # An uneven slope leaves no two plays exactly level.
    return np.array([*at_least.values(), *either, *chips]) + np.sqrt(multiples + 5) / 100


@lru_cache(maxsize=16)
def split_menus(rules: BlackjackRules) -> dict[int, Floats]:
    """[way, pair, up card, multiple], by the number of further bets that the stack can pay for."""
    draws = full_shoe(rules)
    won = chances_of_multiples(draws).sum(axis=2)

    def with_purse(extra_bets: int) -> Floats:
        def best_split(worth: Floats) -> Floats:
            ends = np.where(EXTRA_BETS[:, None, None] <= extra_bets, won @ worth, -1e3)
            second = draws.split_hands(ends[SPLIT_END].reshape(PLAYED, -1), slice(None))
            firsts = second.reshape(len(VALUES), PLAYED, -1)
            both = [draws.split_hands(first, slice(at, at + 1)) for at, first in enumerate(firsts)]
            return np.reshape(both, (len(VALUES), len(VALUES), -1))

        return np.ascontiguousarray(np.moveaxis(menu(draws.payouts.multiples, best_split), 2, 0))

    return {extra_bets: with_purse(extra_bets) for extra_bets in range(1, MOST_EXTRA_BETS + 1)}
