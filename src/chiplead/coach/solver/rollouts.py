"""Playing a table out many times over, on the same cards for every choice that is compared."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from chiplead.coach.solver.betting import EXPERT, Limits, place_bets
from chiplead.coach.solver.field import Deals, Field, pick
from chiplead.coach.solver.last_bet import SCRATCH_ROWS, place_last_bets
from chiplead.coach.solver.one_hand.draws import Draws, full_shoe
from chiplead.coach.solver.one_hand.ends import ALL_IN, ANYTHING, DOUBLE_FOR_LESS, after_bet
from chiplead.coach.solver.one_hand.hands import Flags
from chiplead.coach.solver.table import Table
from chiplead.jit import kernel, step
from chiplead.odds.hands import Floats, Ints

LUCKS = 1024
_NOBODY = -1e18
_LANES_AT_ONCE = 2048
_FEWEST_SAMPLES, _MOST_SAMPLES = 100, 10_000
_LAST_HAND_COSTS = 40  # as many earlier ones


@lru_cache(maxsize=8)
def results_by_luck(draws: Draws) -> NDArray[np.int8]:
    """[purse, up card and ending, luck]: the multiple of its bet that basic strategy wins, by its index."""
    paid = np.eye(len(draws.payouts.multiples))[draws.payouts.index]
    order = np.argsort(draws.payouts.multiples)
    chances = np.tensordot(np.einsum("s,puse->pue", draws.starts, draws.basic), paid, 1)[..., order]
    luck = (np.arange(LUCKS) + 0.5) / LUCKS
    results = [order[pick(row, luck)] for row in chances.reshape(-1, len(order))]
    return np.array(results, np.int8).reshape(len(chances), -1, LUCKS)


def dealer_cases(draws: Draws, luck: Floats) -> Ints:
    """His up card and his ending, as one number."""
    return pick((draws.chances[:, None] * draws.dealer).ravel(), luck)


def samples_for(table: Table, choices: int, work: float) -> int:
    """As many as an error of 0.01 can need, or as that much work allows: it counts seats' hands."""
    each = choices * len(table.stacks) * (table.hands_left + _LAST_HAND_COSTS)
    return int(max(_FEWEST_SAMPLES, min(_MOST_SAMPLES, work * table.effort / each)))


def play_out(table: Table, stacks: Floats, rng: np.random.Generator) -> Floats:
    """[sample, choice]: my chance, when this hand leaves `stacks[sample, choice]`."""
    samples, choices, seats = stacks.shape
    draws = full_shoe(table.rules)
    between = table.hands_left - 2
    cases = dealer_cases(draws, rng.random((samples, between)))
    luck = rng.integers(LUCKS, size=(samples, between + 1, seats), dtype=np.uint16)
    knockouts = np.isin(np.arange(table.hands_left + 1), table.knockouts_in)
    short = DOUBLE_FOR_LESS if table.rules.double_for_less else ALL_IN
    game = (results_by_luck(draws), draws.payouts.multiples, short)
    chances, last, bets, before_me = _play_to_last_hand(
        stacks, table.me, table.model, table.places, knockouts, table.limits, game, cases, luck
    )
    deals, open_lanes = Deals(draws, samples, seats, rng), np.flatnonzero(np.isnan(chances))
    for first in range(0, len(open_lanes), _LANES_AT_ONCE):
        lanes = open_lanes[first : first + _LANES_AT_ONCE]
        field = Field(draws, deals, lanes // choices, last[lanes], bets[lanes], table.places)
        if table.model == EXPERT:
            # Solving for every seat would take too long, and solving for mine alone would flatter it.
            chances[lanes] = field.my_basic()
        else:
            field.play_basic(before_me[lanes])
            chances[lanes] = field.my_best(splits=False)
    return chances.reshape(samples, choices)


@kernel
def _play_to_last_hand(
    after_this_hand: Floats,
    my_seat: int,
    model: int,
    places: int,
    knockouts: Flags,
    limits: Limits,
    game: tuple[NDArray[np.int8], Floats, int],
    cases: Ints,
    luck: NDArray[np.uint16],
) -> tuple[Floats, Floats, Floats, Flags]:
    """My chance where it is settled early. Elsewhere NaN, and the last hand's table with me as seat 0."""
    samples, choices, size = after_this_hand.shape
    results, multiples, short = game
    hands_left = len(knockouts) - 1
    chances = np.full(samples * choices, np.nan)
    last_stacks, last_bets = np.full((len(chances), size), _NOBODY), np.zeros((len(chances), size))
    before_me = np.zeros((len(chances), size), np.bool_)
    stacks, bets, models = np.zeros(size), np.zeros(size), np.zeros(size, np.int64)
    scratch = np.zeros((SCRATCH_ROWS, size))
    for lane in range(len(chances)):
        sample, me, seats = lane // choices, my_seat, size
        for seat in range(size):
            stacks[seat] = after_this_hand[sample, lane % choices, seat]
        for played in range(1, hands_left):
            lot = luck[sample, -played, 0] if knockouts[played] else -1
            seats, me, chances[lane] = _next_hand(stacks, bets, seats, me, places, lot, limits.least)
            if not np.isnan(chances[lane]):
                break
            for seat in range(seats):
                bets[seat], models[seat] = 0, EXPERT if seat == me else model
            place_bets(
                stacks, bets, seats, models, hands_left - played, places, knockouts[played + 1], limits
            )
            for seat in range(seats if played + 1 < hands_left else 0):
                spare = stacks[seat] - bets[seat]
                purse = ANYTHING if spare >= bets[seat] else short if spare >= limits.step else ALL_IN
                result = results[purse, cases[sample, played - 1], luck[sample, played - 1, seat]]
                stacks[seat] = after_bet(multiples, result, stacks[seat], bets[seat])
        else:
            if model != EXPERT:
                place_last_bets(stacks, bets, seats, me, models, places, limits, scratch)
            for seat in range(seats):
                column = seat - me + seats * (seat < me)
                last_stacks[lane, column], last_bets[lane, column] = stacks[seat], bets[seat]
                before_me[lane, column] = seat < me
    return chances, last_stacks, last_bets, before_me


@step
def _next_hand(
    stacks: Floats, scratch: Floats, seats: int, me: int, places: int, lot: int, least: float
) -> tuple[int, int, float]:
    """Put out the broke, and the shortest if there is a `lot` for a knockout; move the button.

    Returns the number of seats, my new one, and my chance if that is now settled.
    """
    live, above, level = 0, 0, 0
    for seat in range(seats):
        live += stacks[seat] >= least
    if stacks[me] < least:
        for seat in range(seats):
            above += stacks[seat] > stacks[me]
            level += stacks[seat] == stacks[me]
        return 0, 0, max(0.0, min(1.0, (places - above) / level))
    knocked_out, shortest = -1, np.inf
    for turn in range(seats if lot >= 0 and live > places else 0):
        seat = (turn + lot) % seats
        if least <= stacks[seat] < shortest:
            knocked_out, shortest = seat, stacks[seat]
    if knocked_out == me:
        return 0, 0, 0.0
    live, my_next = 0, 0
    for turn in range(1, seats + 1):
        seat = turn if turn < seats else 0
        if seat == me:
            my_next = live
        scratch[live] = stacks[seat]
        live += stacks[seat] >= least and seat != knocked_out
    for seat in range(live):
        stacks[seat] = scratch[seat]
    return live, my_next, 1.0 if live <= places else np.nan


def with_skill(table: Table, chances: Floats) -> Floats:
    """Following the coach beats the rule of thumb that the table was played out with.

    These odds were fitted to tables against steady bots. Against experts everyone gains alike.
    """
    if table.model == EXPERT or table.hands_left == 1:
        return chances
    better = chances * (1.08 if table.hands_left == 2 else 1.17)
    return better / (better + 1 - chances)


def error_of(chances: Floats, strata: Ints) -> float:
    """Of their mean, at 95%, when each stratum was drawn in its right proportion."""
    counts = np.bincount(strata)
    means = np.bincount(strata, chances) / counts.clip(1)
    freedom = max(1, len(chances) - np.count_nonzero(counts))
    return float(1.96 * np.sqrt(((chances - means[strata]) ** 2).sum() / freedom / len(chances)))
