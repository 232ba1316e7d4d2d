"""An earlier hand that every seat plays by basic strategy, sampled, with the nets to judge what it leaves."""

from weakref import WeakKeyDictionary

import numpy as np
from cachetools import cached

from chiplead.coach.solver.field import pick
from chiplead.coach.solver.foresight.judge import Judge
from chiplead.coach.solver.one_hand.draws import Draws
from chiplead.coach.solver.one_hand.ends import final_chips, purses
from chiplead.coach.solver.tables import Tables
from chiplead.odds.hands import Floats, Ints

_LUCKS = 1024


def luck_for(seats: int, tables: int, samples: int, rng: np.random.Generator) -> Floats:
    """[the dealer and each seat, table, sample], spread evenly. One table's luck can serve them all."""
    slices = rng.permuted(np.tile(np.arange(samples), (seats + 1, tables, 1)), axis=2)
    return (slices + rng.random(slices.shape)) / samples


def chances(judge: Judge, tables: Tables, luck: Floats) -> Floats:
    """[table, seat]"""
    terms, draws, samples = tables.terms, tables.terms.draws, luck.shape[2]
    cases = pick((draws.chances * draws.dealer.T).ravel(), luck[0])
    of_seats = (np.stack([*luck[1:]], axis=2) * _LUCKS).astype(int)
    purse = purses(terms.rules, tables.stacks - tables.bets, tables.bets)
    results = _results_by_luck(draws)[purse[:, None], cases[..., None], of_seats]
    possible = final_chips(draws.payouts.multiples, tables.stacks, tables.bets)
    finals = np.take_along_axis(possible[:, None], results[..., None], axis=3).reshape(-1, tables.seats)
    found = judge.after_hand(terms, finals, tables.me.repeat(samples))
    return found.reshape(len(tables), samples, -1).mean(axis=1)


@cached(WeakKeyDictionary(), key=lambda draws: draws)
def _results_by_luck(draws: Draws) -> Ints:
    """[purse, dealer's ending and up card, luck]: what basic strategy wins, as an index of the multiples."""
    paid = np.eye(len(draws.payouts.multiples))[draws.payouts.index]
    order = np.argsort(draws.payouts.multiples)
    chances = np.einsum("s,puse,edm->pdum", draws.starts, draws.basic, paid, optimize=True)[..., order]
    luck = (np.arange(_LUCKS) + 0.5) / _LUCKS
    results = [order[pick(row, luck)] for row in chances.reshape(-1, len(order))]
    return np.array(results).reshape(len(chances), -1, _LUCKS)
