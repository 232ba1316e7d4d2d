"""What comes of a set of bets, by playing the hand: the truth that the nets are fitted to."""

import numpy as np

from chiplead.coach.solver import basic_hand, whole_hand
from chiplead.coach.solver.duel import Duel, Side
from chiplead.coach.solver.field import Deals, Field
from chiplead.coach.solver.foresight.judge import Judge
from chiplead.coach.solver.tables import Tables
from chiplead.odds.hands import Floats
from training.place_play import PlacePlay

# For each table.
_LAST_DEALS, _KNOCKOUT_DEALS, _DEALS_AGAINST_BOTS, _RESULTS_SAMPLED = 40, 4, 16, 20


def outcomes(judge: Judge, tables: Tables, rng: np.random.Generator) -> Floats:
    """[table, seat], by the best method that is quick enough."""
    terms, last = tables.terms, tables.terms.hands_left == 1
    if not terms.among_experts:
        return _against_bots(tables, rng) if last else by_basic_strategy(judge, tables, rng)
    if tables.seats == 2:
        return duels(tables) if last else whole_hand.chances(judge, tables)
    if last and tables.seats == 3:
        return whole_hand.chances(judge, tables)
    if last or terms.knockout_now:
        return playing_for_places(judge, tables, rng, _LAST_DEALS if last else _KNOCKOUT_DEALS)
    return by_basic_strategy(judge, tables, rng)


def duels(tables: Tables) -> Floats:
    duel, found = Duel(tables.terms), []
    for stacks, bets in zip(tables.stacks, tables.bets, strict=True):
        first = duel.before_the_deal(Side(stacks[0], bets[0], True), Side(stacks[1], bets[1], True))
        found.append([first, 1 - first])
    return np.array(found)


def playing_for_places(judge: Judge, tables: Tables, rng: np.random.Generator, count: int) -> Floats:
    terms, each = tables.terms, tables[np.arange(len(tables)).repeat(count)]
    deals = Deals(terms.draws, len(each), tables.seats, rng)
    places = tables.seats - 1 if terms.knockout_now else terms.places
    finals = PlacePlay(each, deals, places).final_stacks()
    chances = judge.after_hand(terms, finals.reshape(-1, tables.seats), each.me.repeat(finals.shape[1]))
    by_deal = np.einsum("lds,ld->ls", chances.reshape(finals.shape), deals.dealer)
    return by_deal.reshape(len(tables), count, -1).mean(axis=1)


def by_basic_strategy(
    judge: Judge, tables: Tables, rng: np.random.Generator, count: int = _RESULTS_SAMPLED
) -> Floats:
    return basic_hand.chances(judge, tables, basic_hand.luck_for(tables.seats, len(tables), count, rng))


def _against_bots(tables: Tables, rng: np.random.Generator) -> Floats:
    terms, me, found = tables.terms, tables.me[0], np.zeros(tables.stacks.shape)
    me_first = np.roll(np.arange(tables.seats), -me)
    each = tables[np.arange(len(tables)).repeat(_DEALS_AGAINST_BOTS)]
    stacks, bets = each.stacks[:, me_first], each.bets[:, me_first]
    deals = Deals(terms.draws, len(stacks), tables.seats, rng)
    field = Field(terms.draws, deals, np.arange(len(stacks)), stacks, bets, terms.places)
    field.play_basic(me_first < me)
    found[:, me] = field.my_best(splits=False).reshape(len(tables), -1).mean(axis=1)
    return found
