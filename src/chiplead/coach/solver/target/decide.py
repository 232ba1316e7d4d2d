"""The curves of one decision, on top of the backward pass, and what they rest on."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from chiplead.bots.bot import Decision
from chiplead.coach.solver.curve import Curve, around, evenly, trace
from chiplead.coach.solver.one_hand.ends import tenths
from chiplead.coach.solver.plays.my_play import MyPlay
from chiplead.coach.solver.plays.outlook import METHODS, DealtTable, Rival
from chiplead.coach.solver.shortcuts import Shortcut
from chiplead.coach.solver.table import Table
from chiplead.coach.solver.target.backward import backward_pass
from chiplead.coach.solver.target.hand import WholeHand
from chiplead.coach.solver.target.prospects import Prospects
from chiplead.core.actions import Amounts
from chiplead.core.cards import Card
from chiplead.core.chips import show
from chiplead.tournament.situation import Situation

_BETS_SPREAD, _MOST_BETS = 500, 900
_EFFORT = 3

# The figures of `python -m benchmarks.target`, as `docs/solver.md` gives them.
_SAMPLED_STACKS, _FEW_AMOUNTS, _ONE_SPLIT = 0.004, 0.003, 0.007


def alone(decision: Decision, seen: Sequence[Card]) -> Table:
    """Without the rivals, but for the cards that they hold. It counts as a last hand: the rest is known."""
    assert decision.tournament
    now, me = decision.tournament, decision.seat
    mine = Situation({me: now.stacks[me]}, {me: now.bets[me]} if me in now.bets else {}, 1, 0)
    table = Table.of(replace(decision, tournament=mine), seen, "basic", _EFFORT, seed=0)
    return replace(table, seats=tuple(seat for seat in table.seats if seat.seat == me))


def target_curves(table: Table, decision: Decision) -> tuple[dict[str, Curve], Shortcut, bool]:
    """The curves, what they rest on, and whether they are exact."""
    now, rules = decision.tournament, table.rules
    assert now
    assert now.target is not None
    later = backward_pass(rules, tenths(now.target)).prospects(now.hands_left - 1)
    if legal := decision.options.get("bet"):
        curve = _bets(table, later, legal)
        curves, doubt, known = {"bet": curve}, curve.doubt(legal), False
    else:
        play = _my_play(table, decision, later)
        curves = play.curves()
        doubt, known = play.error, play.exact and now.hands_left == 1
    about = f"The chance to reach {show(now.target)}"
    if known:
        return curves, Shortcut(f"{about}. Exact: every card is counted.", doubt, doubt), True
    error = math.hypot(
        doubt,
        _SAMPLED_STACKS * (not later.complete),
        _FEW_AMOUNTS * (rules.insurance or rules.double_for_less or rules.max_hands > 1),
        _ONE_SPLIT * (rules.max_hands > 2),
    )
    words = f"{about}, with the best bets and plays from here on, for cards drawn in fixed proportions."
    # Two choices lead to much the same later hands, so most of what those leave out cancels.
    return curves, Shortcut(words, error, error), False


def _bets(table: Table, later: Prospects, legal: Amounts) -> Curve:
    hand, (stack,) = WholeHand(table.draws), table.stacks
    multiples = table.draws.payouts.multiples
    turning = around(np.abs((later.marks - stack)[:, None] / multiples[multiples != 0]), legal)
    return trace(
        lambda bets: hand.chances(later, np.full(len(bets), stack), bets),
        legal,
        np.union1d(evenly(legal, _BETS_SPREAD), turning),
        turning,
        _MOST_BETS,
    )


def _my_play(table: Table, decision: Decision, later: Prospects) -> MyPlay:
    dealt = DealtTable(table, decision.view, METHODS[0], insuring="insure" in decision.options)
    # Amounts are tried around a mark as they would be around a rival who has finished on it.
    dealt.rivals[1] = Rival(later.marks[:, None], np.ones(len(later.marks)))
    return MyPlay(dealt, decision.options, later)
