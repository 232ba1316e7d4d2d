"""A deciding hand before its cards are dealt, for any number of seats: sample the deals, and solve each."""

from weakref import WeakKeyDictionary

import numpy as np
from cachetools import cached

from chiplead.coach.solver.one_hand import hands
from chiplead.coach.solver.one_hand.draws import Draws
from chiplead.coach.solver.one_hand.ends import (
    ALL_IN,
    ENDS,
    EXTRA_BETS,
    KEPT,
    PLAYED,
    SURRENDERED,
    UNSPLIT,
    final_chips,
    purses,
)
from chiplead.coach.solver.one_hand.hands import START_STATE, STARTS, Flags
from chiplead.coach.solver.standing import padded, standing, worth_of_ends
from chiplead.odds.hands import VALUES, Floats, Ints
from chiplead.odds.states import FINISH, FINISHES

_QUANTILES = 256
# Between equals, the quieter play is taken.
_SAME = 1e-9


def pick(chances: Floats, luck: Floats) -> Ints:
    """The outcomes that these uniform numbers stand for."""
    edges = np.cumsum(chances)
    return np.searchsorted(edges, luck * edges[-1], side="right").clip(max=len(chances) - 1)


def spread(rng: np.random.Generator, count: int) -> Floats:
    """Uniform numbers in random order, one from each equal slice."""
    return (rng.permutation(count) + rng.random(count)) / count


class Deals:
    """Each lane's up card, and each seat's first two cards and luck in drawing."""

    def __init__(self, draws: Draws, count: int, seats: int, rng: np.random.Generator) -> None:
        self.ups = pick(draws.chances, spread(rng, count))
        self.starts = np.stack([pick(draws.starts, spread(rng, count)) for _ in range(seats)], axis=1)
        self.luck = np.stack([spread(rng, count) for _ in range(seats)], axis=1)
        self.dealer = draws.dealer[self.ups]


@cached(WeakKeyDictionary(), key=lambda draws: draws)
def _tables(draws: Draws) -> tuple[Floats, Ints]:
    """The rows of `standing`: one for each end, then basic strategy's. And that strategy's ends, by luck."""
    paid = np.eye(len(draws.payouts.multiples))[draws.payouts.index].transpose(0, 2, 1)
    basic = draws.basic.reshape(-1, ENDS)
    luck = (np.arange(_QUANTILES) + 0.5) / _QUANTILES
    ends = np.array([pick(row, luck) for row in basic])
    return padded(np.vstack([paid, np.tensordot(basic, paid, 1)])), ends


class Field:
    """Stacks and bets by [lane, seat]. I am seat 0, and rivals play basic strategy until told otherwise."""

    def __init__(
        self, draws: Draws, deals: Deals, lanes: Ints, stacks: Floats, bets: Floats, places: int
    ) -> None:
        self._draws, self._places = draws, places
        self._starts, self._luck, self._dealer = deals.starts[lanes], deals.luck[lanes], deals.dealer[lanes]
        self._ups, self._bets, self._spare = deals.ups[lanes], bets, stacks - bets
        self._purses = purses(draws.rules, self._spare, bets)
        self._chips = final_chips(draws.payouts.multiples, stacks, bets)
        self._chances, self._basic_ends = _tables(draws)
        self._rows = ENDS + (self._purses * len(VALUES) + self._ups[:, None]) * len(STARTS) + self._starts

    def play_basic(self, before_me: Flags) -> None:
        """Play out the hands that I will see finished."""
        ends = self._basic_ends[self._rows - ENDS, (self._luck * _QUANTILES).astype(np.int64)]
        self._rows = np.where(before_me, ends, self._rows)

    def my_best(self, *, splits: bool) -> Floats:
        """By lane, over all the cards that I may get."""
        worth = self._worth(0, ENDS if splits and self._draws.rules.max_hands > 1 else UNSPLIT)
        return np.einsum("s,sl->l", self._draws.starts, self._draws.best_starts(worth))

    def _standing(self, seat: int, kinds: int | None) -> Floats:
        rivals = [other for other in range(self._rows.shape[1]) if other != seat]
        mine = np.ascontiguousarray(self._chips[:, seat, :kinds])
        theirs, rows = self._chips.take(rivals, axis=1), self._rows.take(rivals, axis=1)
        return standing(mine, theirs, rows, self._chances, self._places)

    def _worth(self, seat: int, ends: int) -> Floats:
        paid = self._draws.payouts
        standings = self._standing(seat, paid.unsplit if ends == UNSPLIT else None)
        worth = worth_of_ends(standings, paid.index[:ends], self._dealer)
        worth[FINISHES:PLAYED, self._purses[:, seat] == ALL_IN] = -1
        if ends > UNSPLIT:
            worth[UNSPLIT:][EXTRA_BETS[UNSPLIT:, None] * self._bets[:, seat] > self._spare[:, seat]] = -1
        return worth


def best_ends(draws: Draws, worth: Floats, starts: Ints) -> Floats:
    """[lane, unsplit end]: where the best play without a split takes each lane's first two cards."""
    states, lanes = START_STATE[starts], np.arange(len(starts))
    hit = hands.hit_values(worth[:FINISHES], draws.chances)
    stood = np.where(starts == hands.BLACKJACK_START, KEPT, FINISH[states])
    doubled = np.einsum("lf,fl->l", draws.one_card[states], worth[FINISHES:PLAYED])
    values = [
        worth[stood, lanes] + _SAME,
        hit[states, lanes],
        np.where(draws.may_double[states], doubled - _SAME, -1),
        worth[SURRENDERED] - (_SAME if draws.rules.surrender != "none" else 2),
    ]
    stands, hits, doubles, surrenders = np.argmax(values, axis=0) == np.arange(4)[:, None]
    ends = np.zeros((len(starts), UNSPLIT))
    ends[stands, stood[stands]] = ends[surrenders, SURRENDERED] = 1
    ends[doubles, FINISHES:PLAYED] = draws.one_card[states[doubles]]
    go_on = hit > worth[FINISH] + _SAME
    ends[hits, :FINISHES] = hands.finishes_after_hit(states, go_on, draws.chances)[hits]
    return ends
