"""Playing a hand for whatever its finishes are worth, with cards drawn in fixed proportions.

The last axis of `worth` holds many such problems side by side: its lanes.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from chiplead.blackjack.hands import points
from chiplead.blackjack.rules import BlackjackRules
from chiplead.core.cards import Card
from chiplead.jit import kernel, step
from chiplead.odds.hands import VALUES, Floats, Ints
from chiplead.odds.states import AFTER, BUST_STATE, BUSTED, FINISH, FINISHES, SOFT, SOFT_21, STATES, state_of

Flags: TypeAlias = NDArray[np.bool_]
Singles: TypeAlias = NDArray[np.float32]

_BLOCK = 64
# Each state comes after all that it can draw to.
BACKWARD = np.array(sorted(set(range(2, STATES)) - {BUST_STATE}, key=lambda state: -(state % SOFT)))

# The first two cards: their state, and their value if they may be split.
STARTS = (
    *((hard, 0) for hard in range(5, 21)),
    *((state_of((1, value)), 0) for value in range(2, 11)),
    *((state_of((value, value)), value) for value in VALUES),
)
START_STATE = np.array([state for state, _ in STARTS])
BLACKJACK_START = STARTS.index((SOFT_21, 0))
PAIR_STARTS = slice(len(STARTS) - len(VALUES), None)


def start_of(rules: BlackjackRules, cards: Sequence[Card]) -> int:
    first, second = values = [points(card) for card in cards]
    paired = first == second and (rules.split_by == "value" or cards[0].rank == cards[1].rank)
    return STARTS.index((state_of(values), first * paired))


@step
def _add(into: Floats, row: int, weight: float, source: Floats, source_row: int) -> None:
    for lane in range(_BLOCK):
        into[row, lane] += weight * source[source_row, lane]


@step
def _hit_values(worth: Floats, chances: Floats, hit: Floats, best: Floats) -> None:
    """For one block of lanes: the worth of hitting each state, and of holding it with three cards or more."""
    for lane in range(_BLOCK):
        best[BUST_STATE, lane] = worth[BUSTED, lane]
    for state in BACKWARD:
        # Five terms at a time stay in registers, where the compiler puts them in vector lanes.
        for first in (0, 5):
            a, b, c, d, e = AFTER[state, first : first + 5]
            pa, pb, pc, pd, pe = chances[first : first + 5]
            for lane in range(_BLOCK):
                some = pa * best[a, lane] + pb * best[b, lane] + pc * best[c, lane] + pd * best[d, lane]
                hit[state, lane] = some + pe * best[e, lane] + (hit[state, lane] if first else 0)
        finish, ended = FINISH[state], state in (21, SOFT_21)
        for lane in range(_BLOCK):
            stand = worth[finish, lane]
            best[state, lane] = stand if ended else max(stand, hit[state, lane])


@step
def _load(block: Floats, worth: Floats, first: int) -> int:
    lanes = min(_BLOCK, worth.shape[1] - first)
    for row in range(len(worth)):
        source = worth[row, first : first + lanes]
        for lane in range(lanes):
            block[row, lane] = source[lane]
    return lanes


@kernel
def hit_values(worth: Floats, chances: Floats) -> Floats:
    """[state, lane]: take a card, and then hit or stand as is best."""
    found = np.empty((STATES, worth.shape[1]))
    block, hit, best = np.zeros((len(worth), _BLOCK)), np.zeros((STATES, _BLOCK)), np.zeros((STATES, _BLOCK))
    for first in range(0, worth.shape[1], _BLOCK):
        lanes = _load(block, worth, first)
        _hit_values(block, chances, hit, best)
        for state in range(STATES):
            for lane in range(lanes):
                found[state, first + lane] = hit[state, lane]
    return found


@kernel
def best_values(worth: Floats, chances: Floats, one_card: Floats, may_double: Flags, dealt: Floats) -> Floats:
    """[row, lane]: the best play of two cards, whose state has the chances `dealt[row]`.

    `worth` has a row for each finish, and as many more for each amount that may be doubled for.
    """
    found = np.empty((len(dealt), worth.shape[1]))
    block, hit, best = np.zeros((len(worth), _BLOCK)), np.zeros((STATES, _BLOCK)), np.zeros((STATES, _BLOCK))
    total = np.zeros((1, _BLOCK))
    needed = [state for state in range(STATES) if dealt[:, state].any()]
    for first in range(0, worth.shape[1], _BLOCK):
        lanes = _load(block, worth, first)
        _hit_values(block, chances, hit, best)
        for state in needed:
            for lane in range(_BLOCK):
                best[state, lane] = max(best[state, lane], hit[state, lane])
            for doubled in range(FINISHES, len(worth) if may_double[state] else 0, FINISHES):
                total[:] = 0
                for finish in range(FINISHES):
                    if one_card[state, finish]:
                        _add(total, 0, one_card[state, finish], block, doubled + finish)
                for lane in range(_BLOCK):
                    best[state, lane] = max(best[state, lane], total[0, lane])
        for row in range(len(dealt)):
            total[:] = 0
            for state in needed:
                if dealt[row, state]:
                    _add(total, 0, dealt[row, state], best, state)
            into = found[row, first : first + lanes]
            for lane in range(lanes):
                into[lane] = total[0, lane]
    return found


@kernel
def finishes_after_hit(states: Ints, hits: Flags, chances: Floats) -> Floats:
    """[lane, finish]: hit the lane's state, and go on wherever `hits[state, lane]` says so."""
    found = np.zeros((len(states), FINISHES))
    held = np.zeros(STATES)
    for lane, start in enumerate(states):
        held[start] = 1
        for state in BACKWARD[::-1]:
            chance, held[state] = held[state], 0
            if not chance:
                continue
            if state == start or (hits[state, lane] and state not in (21, SOFT_21)):
                for value in range(10):
                    held[AFTER[state, value]] += chance * chances[value]
            else:
                found[lane, FINISH[state]] += chance
        found[lane, BUSTED], held[BUST_STATE] = held[BUST_STATE], 0
    return found
