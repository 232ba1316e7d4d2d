"""The curves of one decision, on top of the backward pass, and what they rest on."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from chiplead.bots.bot import Decision
from chiplead.coach.solver.curve import Curve, around, evenly, trace
from chiplead.coach.solver.one_hand.ends import tenths
from chiplead.coach.solver.shortcuts import Shortcut
from chiplead.coach.solver.table import Table
from chiplead.coach.solver.target.backward import backward_pass
from chiplead.coach.solver.target.hand import WholeHand, is_plain
from chiplead.coach.solver.target.play import PlayForTarget
from chiplead.coach.solver.target.prospects import Prospects
from chiplead.core.actions import Amounts
from chiplead.core.cards import Card
from chiplead.core.chips import show
from chiplead.tournament.situation import Situation

_BETS_SPREAD, _MOST_BETS = 500, 900
_EFFORT = 3

# As `python -m benchmarks.target` measures them: the error of a chance, and of the difference between two.
_SOME_STACKS, _SOME_AMOUNTS, _SPLIT_DOUBLES = (0.0024, 0.0008), (0.0024, 0.0022), (0.003, 0.003)
_ONE_SPLIT_ON_LAST_HAND, _ONE_SPLIT = (0.0087, 0.0106), (0.0035, 0.0048)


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
    backward = backward_pass(rules, tenths(now.target))
    later = backward.prospects(now.hands_left - 1)
    about, legal = f"The chance to reach {show(now.target)}", decision.options.get("bet")
    if legal:
        curves = {"bet": _bets(table, later, legal)}
        doubt, splits = curves["bet"].doubt(legal), False
    else:
        play = PlayForTarget(table, decision.view, decision.options, later)
        curves = play.curves()
        doubt, splits = play.error, play.may_split
        if now.hands_left == 1 and not splits:
            return curves, Shortcut(f"{about}. Exact: every card is counted.", doubt, doubt), True
    bets_to_come = now.hands_left > 1 or bool(legal)
    shortcuts = [
        (True, (math.hypot(doubt, backward.doubt(now.hands_left - 1)),) * 2),
        (not later.complete, _SOME_STACKS),
        (bets_to_come and not is_plain(rules), _SOME_AMOUNTS),
        (bets_to_come and rules.max_hands > 2, _ONE_SPLIT if now.hands_left > 1 else _ONE_SPLIT_ON_LAST_HAND),
        (splits and rules.double_for_less and rules.double_after_split, _SPLIT_DOUBLES),
    ]
    error, noise = np.linalg.norm([errors for taken, errors in shortcuts if taken], axis=0).tolist()
    words = f"{about}, with the best bets and plays from here on, for cards drawn in fixed proportions."
    return curves, Shortcut(words, error, noise), False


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
