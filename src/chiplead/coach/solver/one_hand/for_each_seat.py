"""One seat's best play of a hand, and what that leaves for every seat at the table."""

import numpy as np

from chiplead.coach.solver.one_hand.draws import Draws
from chiplead.coach.solver.one_hand.hands import BACKWARD, START_STATE, Flags, Singles
from chiplead.jit import kernel, row_operation, step, weighted_rows
from chiplead.odds.hands import VALUES
from chiplead.odds.states import AFTER, BUST_STATE, BUSTED, FINISH, FINISHES, SOFT_21, STATES

# The states of two cards. Without splits, a pair is a total like any other.
OPENINGS = np.unique(START_STATE)
# The lanes come in rows of this many.
ROW = 40
# Between equals, the quieter play is taken.
_SAME = 1e-6

# b × number; a + b × number; and a where b is above the number
_scale = row_operation(ROW, lambda do, into, a, b, number: do.fmul(b, number), single=True)
_add_scaled = row_operation(ROW, lambda do, into, a, b, number: do.fadd(a, do.fmul(b, number)), single=True)
_take_where = row_operation(
    ROW, lambda do, into, a, b, number: do.select(do.fcmp_ordered(">", b, number), a, into), single=True
)
_after_a_card, _after_a_double = weighted_rows(ROW, len(VALUES)), weighted_rows(ROW, FINISHES)
_EACH_FINISH = np.arange(FINISHES)

# The rows that are worked on for each seat: the best play of each state, and then these.
_TRIED, _GAIN, _ROWS = STATES, STATES + 1, STATES + 2


def opening_chances(draws: Draws) -> Singles:
    return np.bincount(START_STATE, draws.starts)[OPENINGS].astype(np.float32)


def best_play(draws: Draws, worth: Singles, seat: int, *, averaged: bool) -> Singles:
    """From [seat, group, end, lane] to [seat, group, opening, lane], or to the average over the openings.

    The ends are each finish for the bet, the same for each amount to double for, a blackjack that is kept,
    and a surrender if there is one.
    """
    cards = draws.chances.astype(np.float32), draws.one_card.astype(np.float32), draws.may_double
    return _best_play(worth, seat, *cards, opening_chances(draws), averaged)


@kernel
def _best_play(
    worth: Singles,
    seat: int,
    chances: Singles,
    one_card: Singles,
    may_double: Flags,
    openings: Singles,
    averaged: bool,
) -> Singles:
    seats, groups, ends, lanes = worth.shape
    rows, kept = lanes // ROW, ends // FINISHES * FINISHES
    found = np.zeros((seats, groups, 1 if averaged else len(OPENINGS), lanes), np.float32)
    work, given = np.zeros((seats, _ROWS, ROW), np.float32), np.zeros((seats, ends, ROW), np.float32)
    for group in range(groups):
        for row in range(rows):
            for each in range(seats):
                for end in range(ends):
                    source = ((each * groups + group) * ends + end) * rows + row
                    _scale(given, each * ends + end, worth, source, worth, source, 1)
            _hit_or_stand(work, given, seat, chances)
            _set(work, SOFT_21, given, kept)
            for opening, state in enumerate(OPENINGS):
                for doubled in range(FINISHES, kept if may_double[state] else 0, FINISHES):
                    for each in range(seats):
                        tried, first = each * _ROWS + _TRIED, each * ends + doubled
                        _after_a_double(work, tried, given, first, _EACH_FINISH, one_card[state])
                    _keep_better(work, state, seat)
                for surrendered in range(kept + 1, ends):
                    _set(work, _TRIED, given, surrendered)
                    _keep_better(work, state, seat)
                at, weight = (0, openings[opening]) if averaged else (opening, 1)
                for each in range(seats):
                    into = ((each * groups + group) * found.shape[2] + at) * rows + row
                    _add_scaled(found, into, found, into, work, each * _ROWS + state, weight)
    return found


@step
def _hit_or_stand(work: Singles, given: Singles, seat: int, chances: Singles) -> None:
    _set(work, BUST_STATE, given, BUSTED)
    for state in BACKWARD:
        _set(work, state, given, FINISH[state])
        if state not in (21, SOFT_21):
            for each in range(len(work)):
                _after_a_card(work, each * _ROWS + _TRIED, work, each * _ROWS, AFTER[state], chances)
            _keep_better(work, state, seat)


@step
def _set(work: Singles, row: int, source: Singles, source_row: int) -> None:
    for each in range(len(work)):
        at = each * source.shape[1] + source_row
        _scale(work, each * _ROWS + row, source, at, source, at, 1)


@step
def _keep_better(work: Singles, state: int, seat: int) -> None:
    """Where the play that was tried is better for this seat, all seats get what comes of it."""
    _add_scaled(work, _GAIN, work, seat * _ROWS + _TRIED, work, seat * _ROWS + state, -1)
    for each in range(len(work)):
        _take_where(work, each * _ROWS + state, work, each * _ROWS + _TRIED, work, _GAIN, _SAME)
