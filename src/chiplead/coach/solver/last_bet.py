"""A quick choice of the last bet against bots, for a table that is being played out.

It tries the few bets that matter, in a game cut down to three kinds of dealer and five results.
"""

import numpy as np

from chiplead.coach.solver.betting import Limits, line_to_beat, place_bets
from chiplead.jit import step
from chiplead.odds.hands import Floats, Ints

# The dealer busts, makes 17 to 19, or does better. From the default rules, rounded.
_DEALERS = (0.28, 0.42, 0.30)
_RESULTS = (-2.0, -1.0, 0.0, 1.0, 2.0)
_BASIC = np.array([[0, 0.12, 0, 0.73, 0.15], [0.04, 0.49, 0.09, 0.34, 0.04], [0.08, 0.74, 0.11, 0.06, 0.01]])
# Someone who sees the others' cards doubles more often when that wins a place, and seldom when it loses one.
_ALERT = np.array([[0, 0.12, 0, 0.58, 0.30], [0.02, 0.51, 0.09, 0.28, 0.10], [0.04, 0.78, 0.11, 0.05, 0.02]])
_DOUBLING = np.array([[0.22, 0, 0, 0, 0.78], [0.70, 0, 0.07, 0, 0.23], [0.92, 0, 0.06, 0, 0.02]])
# [dealer, n]: the chance of one of the best n results
_BEST_N = np.pad(_BASIC[:, ::-1].cumsum(axis=1), ((0, 0), (1, 0)))

# Rows of the scratch array.
_TRIED, _BEATEN_BY = 0, 1
SCRATCH_ROWS = _BEATEN_BY + len(_DEALERS)


@step
def place_last_bets(
    stacks: Floats,
    bets: Floats,
    seats: int,
    me: int,
    models: Ints,
    places: int,
    limits: Limits,
    scratch: Floats,
) -> None:
    """`bets` holds those of the rule of thumb, and gets better ones."""
    stack, most, tried = stacks[me], min(limits.most, stacks[me]), scratch[_TRIED]
    low = stack - line_to_beat(stacks, bets, seats, me, places, -1, 0) - limits.step
    high = line_to_beat(stacks, bets, seats, me, places, 1, 0) - stack + limits.step
    lead = stack - line_to_beat(stacks, bets, seats, me, places, 0, 0) - limits.step
    against_double = line_to_beat(stacks, bets, seats, me, places, 2, 0) - stack + limits.step
    best = -1.0
    for wanted in (most, low, high, lead, limits.least, stack / 2, against_double):
        if not limits.least <= wanted <= most:
            continue
        for seat in range(seats):
            tried[seat] = bets[seat] if seat < me else 0
        tried[me] = np.floor(wanted / limits.step) * limits.step
        place_bets(stacks, tried, seats, models, 1, places, False, limits)
        chance = _rough_chance(stacks, tried, seats, me, places, scratch)
        if chance > best:
            best = chance
            for seat in range(seats):
                bets[seat] = tried[seat]


@step
def _rough_chance(stacks: Floats, bets: Floats, seats: int, me: int, places: int, scratch: Floats) -> float:
    basic = doubling = 0.0
    for result, multiple in enumerate(_RESULTS):
        mine = stacks[me] + min(multiple * bets[me], stacks[me])
        for dealer in range(len(_DEALERS)):
            for count in range(places):
                scratch[_BEATEN_BY + dealer, count] = count == 0
        for seat in range(seats):
            ahead = 0
            for theirs in _RESULTS:
                ahead += stacks[seat] + min(theirs * bets[seat], stacks[seat]) >= mine
            for dealer in range(len(_DEALERS) if ahead and seat != me else 0):
                row, passes = _BEATEN_BY + dealer, _BEST_N[dealer, ahead]
                for count in range(places - 1, 0, -1):
                    scratch[row, count] += passes * (scratch[row, count - 1] - scratch[row, count])
                scratch[row, 0] *= 1 - passes
        for dealer, share in enumerate(_DEALERS):
            for count in range(places):
                basic += share * _ALERT[dealer, result] * scratch[_BEATEN_BY + dealer, count]
                doubling += share * _DOUBLING[dealer, result] * scratch[_BEATEN_BY + dealer, count]
    return max(basic, doubling)
