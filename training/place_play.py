"""A deciding hand among more experts than can be solved whole: each in turn plays for a place.

A seat sees how those before it ended, and knows what those behind would do against basic strategy. It does
not foresee their answer to its own end, and it never splits or insures.
"""

import numpy as np

from chiplead.coach.solver.field import Deals, Field, best_ends
from chiplead.coach.solver.one_hand.ends import ALL_IN, PLAYED, UNSPLIT
from chiplead.coach.solver.one_hand.hands import START_STATE
from chiplead.coach.solver.standing import worth_of_ends
from chiplead.coach.solver.tables import Tables
from chiplead.coach.solver.whole_hand import smaller_doubles
from chiplead.odds.hands import Floats
from chiplead.odds.states import FINISHES

# A seat with nothing to fear plays for chips.
_WORTH_OF_A_BET = 0.001


class PlacePlay(Field):
    def __init__(self, tables: Tables, deals: Deals, places: int) -> None:
        """A table for each deal."""
        super().__init__(
            tables.terms.draws, deals, np.arange(len(tables)), tables.stacks, tables.bets, places
        )
        multiples = self._draws.payouts.multiples
        self._doubled = [np.flatnonzero(multiples[1:] == times)[0] + 1 for times in (-2, 2)]
        self._after_most = self._chips[..., self._doubled]
        for_less = tables.bets + smaller_doubles(tables)
        self._after_less = tables.stacks[..., None] + for_less[..., None] * [-1, 1]

    def final_stacks(self) -> Floats:
        """[deal, dealer's ending, seat]"""
        lanes, seats = self._rows.shape
        paid, plans = self._chances[:UNSPLIT], len(self._chances)
        self._chances = np.vstack([self._chances, np.empty((lanes * seats, *paid.shape[1:]))])
        for seat in range(1, seats):
            rows = plans + seat * lanes + np.arange(lanes)
            self._chances[rows] = np.tensordot(self._best_ends(seat), paid, 1)
            self._rows[:, seat] = rows
        for seat in range(seats):
            drawn = (self._best_ends(seat).cumsum(axis=1) <= self._luck[:, seat, None]).sum(axis=1)
            self._rows[:, seat] = drawn.clip(max=UNSPLIT - 1)
        results = self._draws.payouts.index[self._rows]
        return np.take_along_axis(self._chips, results, axis=2).transpose(0, 2, 1)

    def _best_ends(self, seat: int) -> Floats:
        """[deal, end]. It also settles how much the seat would double for."""
        worth, doubles = self._worth_doubling_for(seat, self._after_most), slice(FINISHES, PLAYED)
        if self._draws.rules.double_for_less:
            for_less = self._worth_doubling_for(seat, self._after_less)
            one_card = self._draws.one_card[START_STATE[self._starts[:, seat]]]
            most = np.einsum("lf,fl->l", one_card, (worth - for_less)[doubles]) >= 0
            worth[doubles, ~most] = for_less[doubles, ~most]
            self._chips[np.ix_(most, [seat], self._doubled)] = self._after_most[most, seat, None]
        worth[doubles, self._purses[:, seat] == ALL_IN] = -1
        return best_ends(self._draws, worth, self._starts[:, seat])

    def _worth_doubling_for(self, seat: int, after: Floats) -> Floats:
        """[end, deal]"""
        self._chips[:, seat, self._doubled] = after[:, seat]
        paid = self._draws.payouts
        standings = (
            self._standing(seat, paid.unsplit) + _WORTH_OF_A_BET * paid.multiples[: paid.unsplit, None]
        )
        return worth_of_ends(standings, paid.index[:UNSPLIT], self._dealer)
