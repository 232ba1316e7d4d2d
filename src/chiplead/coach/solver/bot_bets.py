"""How the `basic` and `steady` bots bet, for many tables at once."""

import numpy as np

from chiplead.bots.steady import CHASES_FROM_HANDS_LEFT
from chiplead.coach.solver.tables import Tables
from chiplead.odds.hands import Floats


def with_bots_bets(tables: Tables, seats: range) -> Tables:
    least, _, step = tables.terms.limits
    for seat in seats:
        wanted = _steady(tables, seat) if tables.terms.opponents == "steady" else np.zeros(len(tables))
        tables = tables.with_bet(seat, (wanted // step * step).clip(least, tables.most_bets[:, seat]))
    return tables


def _steady(tables: Tables, seat: int) -> Floats:
    terms, rows = tables.terms, np.arange(len(tables))
    rivals = np.where(np.arange(tables.seats) == seat, -1, tables.stacks)
    target = np.argsort(-rivals, axis=1, kind="stable")[:, terms.places - 1]
    deficit = tables.stacks[rows, target] - tables.stacks[:, seat]
    their_bet = tables.bets[rows, target].clip(terms.limits.least)
    hands_left = terms.hands_left + terms.hands_cut_short
    if hands_left > CHASES_FROM_HANDS_LEFT:
        return np.where(deficit < 0, their_bet, terms.limits.least)
    chase = deficit + their_bet + terms.limits.step if hands_left > 1 else terms.limits.most
    return np.where(deficit < 0, their_bet, chase)
