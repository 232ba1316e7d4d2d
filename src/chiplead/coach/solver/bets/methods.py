"""Which method gives the chance for every bet."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from chiplead.coach.solver import basic_hand
from chiplead.coach.solver.bets.against_bots import against_bots
from chiplead.coach.solver.bets.in_duel import in_duel
from chiplead.coach.solver.bets.search import BetSearch
from chiplead.coach.solver.bets.steps import RARE, likely_steps
from chiplead.coach.solver.curve import Curve, evenly, trace
from chiplead.coach.solver.foresight.judge import Judge
from chiplead.coach.solver.foresight.likely_bets import likely_bets
from chiplead.coach.solver.one_hand.draws import full_shoe
from chiplead.coach.solver.shortcuts import NETS_ALONE
from chiplead.coach.solver.table import Table
from chiplead.core.actions import Amounts
from chiplead.odds.hands import Floats

# Against bots: the samples for each amount, and the most amounts.
_NEAR_A_CUT, _FAR_FROM_A_CUT = (1024, 48), (384, 24)


def bet_curve(table: Table, legal: Amounts) -> tuple[Curve, float]:
    """The curve, and its error."""
    if table.duel:
        return in_duel(table, legal)
    if table.terms.among_experts:
        return _searched(table, legal)
    return against_bots(table, legal) if table.last_hand else _earlier_against_bots(table, legal)


def _searched(table: Table, legal: Amounts) -> tuple[Curve, float]:
    search = BetSearch(table)
    curve, doubt = _traced(table, legal, search.by_the_nets, search.most_amounts)
    if not search.can_play_out:
        return curve, doubt
    chances, all_played = search.played_out(curve.amounts)
    return Curve(curve.amounts, chances), math.hypot(doubt, 0 if all_played else NETS_ALONE)


def _earlier_against_bots(table: Table, legal: Amounts) -> tuple[Curve, float]:
    """Every bet is tried on the same cards. They come from a full shoe, whose sums are kept."""
    samples, most = _NEAR_A_CUT if table.terms.near_a_cut else _FAR_FROM_A_CUT
    luck = basic_hand.luck_for(len(table.stacks), 1, max(16, int(samples * table.effort)), table.rng())
    table = replace(table, terms=replace(table.terms, draws=full_shoe(table.rules)))

    def chances(amounts: Floats) -> Floats:
        return basic_hand.chances(Judge(), table.after_my_bets(amounts), luck)[:, table.me]

    return _traced(table, legal, chances, most)


def _traced(
    table: Table, legal: Amounts, chances: Callable[[Floats], Floats], most_amounts: int
) -> tuple[Curve, float]:
    most = max(16, int(most_amounts * table.effort))
    _, likely = likely_bets(table.copies(1), table.me, thorough=table.last_hand)
    first = np.union1d(likely.bets[:, table.me], evenly(legal, most // 4))
    if len(every := evenly(legal, most + 1)) <= most:
        first = every
    curve = trace(chances, legal, first, likely_steps(table, legal, RARE, RARE), most)
    return curve, curve.doubt(legal) * table.terms.near_a_cut
