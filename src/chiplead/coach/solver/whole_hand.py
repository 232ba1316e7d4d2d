"""A whole hand at two or three seats, from the bets on: every deal, with each seat playing for itself.

It holds every seat's chance for each way that all the hands can end. The last seat plays first in the sums,
which turns its ends into the two cards that it may start with; then the seat before it, and so on.
There are no splits and no insurance, and a seat knows of one amount to double for besides its most.
"""

from functools import cache

import numpy as np

from chiplead.blackjack.rules import BlackjackRules
from chiplead.coach.solver.foresight.judge import Judge
from chiplead.coach.solver.one_hand.ends import KEPT, SURRENDERED, payouts
from chiplead.coach.solver.one_hand.for_each_seat import OPENINGS, ROW, best_play, opening_chances
from chiplead.coach.solver.one_hand.hands import Singles
from chiplead.coach.solver.tables import Tables
from chiplead.odds.hands import VALUES, Floats, Ints
from chiplead.odds.states import FINISHES

MOST_SEATS = 3
# Each table takes a lane for each up card, and so many fill a row.
_TABLES_A_ROW = ROW // len(VALUES)
_ROWS_AT_ONCE = {2: 16, 3: 1}
# The results of a hand. Those that the rules do not allow are left out.
_BLACKJACK, _LOST, _PUSHED, _WON, _DOUBLE_LOST, _DOUBLE_WON, _SURRENDERED, _LESS_LOST, _LESS_WON = range(9)


def chances(judge: Judge, tables: Tables) -> Floats:
    """[table, seat]"""
    size = _TABLES_A_ROW * _ROWS_AT_ONCE[tables.seats]
    filled = tables[np.arange(len(tables) + -len(tables) % _TABLES_A_ROW) % len(tables)]
    parts = [_chances(judge, filled[first : first + size]) for first in range(0, len(filled), size)]
    return np.vstack(parts)[: len(tables)]


def final_stacks(tables: Tables) -> Floats:
    """[table, seat, result]"""
    rules, bets = tables.terms.rules, tables.bets
    doubled, for_less = bets + tables.most_doubles, bets + smaller_doubles(tables)
    nets = [np.rint(bets * float(rules.blackjack_odds)), -bets, 0 * bets, bets, -doubled, doubled]
    nets += [-bets / 2, -for_less, for_less]
    used, _ = _results(rules)
    return np.stack([tables.stacks + nets[result] for result in used], axis=-1)


def smaller_doubles(tables: Tables) -> Floats:
    """[table, seat]: just enough to pass the furthest win in reach, or else the furthest doubled win."""
    step, most, won = tables.terms.limits.step, tables.most_doubles, tables.stacks + tables.bets
    rivals = ~np.eye(tables.seats, dtype=bool)

    def to_pass(theirs: Floats) -> Floats:
        enough = (theirs[:, None] - won[..., None]) // step * step + step
        return np.where(rivals & (enough <= most[..., None]), enough, 0).max(axis=2)

    for_a_win = to_pass(won)
    return np.where(for_a_win, for_a_win, to_pass(won + most))


def _chances(judge: Judge, tables: Tables) -> Floats:
    terms, seats, draws = tables.terms, tables.seats, tables.terms.draws
    finals, (_, results) = final_stacks(tables), _results(terms.rules)
    # [table, last seat's result, ..., first seat's result, seat]
    grid = np.indices((finals.shape[2],) * seats).reshape(seats, -1)[::-1]
    stacks = np.stack([finals[:, seat, grid[seat]] for seat in range(seats)], axis=-1).reshape(-1, seats)
    after = judge.after_hand(terms, stacks, tables.me.repeat(grid.shape[1]))
    by_results = after.reshape(len(tables), -1, seats).transpose(2, 1, 0).astype(np.float32, order="C")

    # [seat, last seat's end, ..., first seat's end, up card and table]
    by_ending = by_results.take(_results_of_all(terms.rules, seats), axis=1)
    worth: Singles = draws.dealer.astype(np.float32) @ by_ending
    for played, seat in enumerate(reversed(range(seats))):
        by_my_end = worth.reshape(seats, len(OPENINGS) ** played, len(results), -1)
        worth = best_play(draws, by_my_end, seat, averaged=seat == 0)
    for _ in range(seats - 1):
        worth = opening_chances(draws) @ worth.reshape(seats, len(OPENINGS), -1)
    return (draws.chances @ worth.reshape(seats, -1, len(tables))).T.round(5)


@cache
def _results(rules: BlackjackRules) -> tuple[Ints, Ints]:
    """Those in use, and by [end, dealer's ending] which of them it is. The ends are those of `best_play`."""
    paid = payouts(rules).by_end
    plain = np.sign(paid[:FINISHES]).astype(int) + 1
    found = [np.array([_LOST, _PUSHED, _WON])[plain]]
    for lost, won in [(_DOUBLE_LOST, _DOUBLE_WON), (_LESS_LOST, _LESS_WON)][: 1 + rules.double_for_less]:
        only_the_bet = paid[FINISHES : 2 * FINISHES] == -1  # to a blackjack that the dealer peeks for
        found.append(np.where(only_the_bet, _LOST, np.array([lost, _PUSHED, won])[plain]))
    found.append(np.where(paid[KEPT] > 0, _BLACKJACK, _PUSHED)[None])
    if rules.surrender != "none":
        found.append(np.where(paid[SURRENDERED] == -1, _LOST, _SURRENDERED)[None])
    used, index = np.unique(np.vstack(found), return_inverse=True)
    return used, index.reshape(-1, paid.shape[1])


@cache
def _results_of_all(rules: BlackjackRules, seats: int) -> Ints:
    """[the ends of all seats, dealer's ending]: all their results as one number, the last seat's first."""
    used, results = _results(rules)
    found = results
    for _ in range(seats - 1):
        found = (found[:, None] * len(used) + results).reshape(-1, results.shape[1])
    return found
