"""How each model of a player bets. Seats are in order of play, and a bet of zero is not yet made."""

from typing import NamedTuple

import numpy as np

from chiplead.bots.steady import CHASES_FROM_HANDS_LEFT
from chiplead.jit import kernel, step
from chiplead.odds.hands import Floats, Ints

MODELS = ("basic", "steady", "expert")
STEADY, EXPERT = MODELS.index("steady"), MODELS.index("expert")

# The expert's rule of thumb. These did best against steady bots, over tables of two to six.
_CHASES_FROM = 8
_MARGIN = 0.1  # of a big bet


class Limits(NamedTuple):
    least: float
    most: float
    step: float


@step
def place_bets(
    stacks: Floats,
    bets: Floats,
    seats: int,
    models: Ints,
    hands_left: int,
    places: int,
    knockout: bool,
    limits: Limits,
) -> None:
    """Fill in the bets of the first so many seats."""
    last_above, first_below = _at_the_cut(stacks, seats, places)
    for seat in range(seats):
        if bets[seat]:
            continue
        below = stacks[seat] < stacks[last_above] or (
            stacks[seat] == stacks[last_above] and seat > last_above
        )
        target = last_above if below else first_below
        wanted = limits.least
        if models[seat] == STEADY:
            wanted = _steady(stacks[target] - stacks[seat], bets[target], hands_left, limits)
        elif models[seat] == EXPERT and (hands_left == 1 or knockout):
            wanted = _high_or_low(stacks, bets, seats, seat, seats - 1 if hands_left > 1 else places, limits)
        elif models[seat] == EXPERT:
            wanted = _chase_or_cover(stacks, bets, seats, seat, target, hands_left, places, limits)
        wanted = min(wanted, limits.most, stacks[seat])
        bets[seat] = limits.least if wanted <= limits.least else np.floor(wanted / limits.step) * limits.step


@step
def _at_the_cut(stacks: Floats, seats: int, places: int) -> tuple[int, int]:
    """The last seat with a place and the first without. Of two level stacks, the earlier seat is ahead."""
    taken, previous, best = 0, 0, 0
    for _ in range(places + 1):
        previous, most = best, -1.0
        for seat in range(seats):
            if stacks[seat] > most and not taken >> seat & 1:
                best, most = seat, stacks[seat]
        taken |= 1 << best
    return previous, best


@step
def _steady(deficit: float, their_bet: float, hands_left: int, limits: Limits) -> float:
    their_bet = max(their_bet, limits.least)
    if deficit < 0:
        return their_bet
    if hands_left > CHASES_FROM_HANDS_LEFT:
        return limits.least
    return deficit + their_bet + limits.step if hands_left > 1 else limits.most


@step
def line_to_beat(
    stacks: Floats, bets: Floats, seats: int, me: int, places: int, won: float, unknown: float
) -> float:
    """The stack to beat, if every rival wins this multiple of their bet."""
    taken, line = 1 << me, 0.0
    for _ in range(places):
        best, line = 0, -np.inf
        for seat in range(seats):
            chips = stacks[seat] + won * (bets[seat] or min(unknown, stacks[seat]))
            if chips > line and not taken >> seat & 1:
                best, line = seat, chips
        taken |= 1 << best
    return line


@step
def _high_or_low(stacks: Floats, bets: Floats, seats: int, me: int, places: int, limits: Limits) -> float:
    """A deciding hand. Those who have yet to bet are expected to bet all that they may."""
    stack, unit = stacks[me], limits.step
    high = line_to_beat(stacks, bets, seats, me, places, 1, limits.most) - stack + unit
    low = stack - line_to_beat(stacks, bets, seats, me, places, -1, limits.least) - unit
    if high <= low:
        against_double = line_to_beat(stacks, bets, seats, me, places, 2, limits.most) - stack + unit
        return max(high, min(against_double, low))
    if low >= limits.least and (seats - places == 1 or high > min(limits.most, stack)):
        return low
    return limits.most


@step
def _chase_or_cover(
    stacks: Floats,
    bets: Floats,
    seats: int,
    me: int,
    target: int,
    hands_left: int,
    places: int,
    limits: Limits,
) -> float:
    """An earlier hand: wait, then bet to take the lead, and keep it by covering the bets of those behind."""
    if hands_left > _CHASES_FROM:
        return limits.least
    high = line_to_beat(stacks, bets, seats, me, places, 1, limits.least) - stacks[me] + limits.step
    return high if stacks[me] > stacks[target] else high + _MARGIN * min(limits.most, stacks[me] / 2)


@kernel
def bets_of_rivals(
    stacks: Floats, bets: Floats, model: int, hands_left: int, places: int, knockout: bool, limits: Limits
) -> None:
    """`place_bets` for each row of bets."""
    models = np.full(len(stacks), model)
    for row in bets:
        place_bets(stacks, row, len(stacks), models, hands_left, places, knockout, limits)
