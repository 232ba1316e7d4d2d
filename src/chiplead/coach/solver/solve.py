"""From a decision to advice: choosing the method, and saying what it assumes."""

import contextlib
import math
from collections.abc import Sequence

import numpy as np

from chiplead.bots.bot import Decision
from chiplead.coach.advice import Advice, CannotAdvise, check_opponents
from chiplead.coach.reach import most_at_stake
from chiplead.coach.solver.bets.methods import bet_curve
from chiplead.coach.solver.curve import Curve, around
from chiplead.coach.solver.idle_seats import without_idle_seats
from chiplead.coach.solver.one_hand.ends import tenths
from chiplead.coach.solver.plays.estimate import Estimate
from chiplead.coach.solver.plays.last_play import TooManyBoards
from chiplead.coach.solver.plays.my_play import MyPlay
from chiplead.coach.solver.plays.outlook import METHODS, DealtTable, Method
from chiplead.coach.solver.secret.facing import facing_secrets
from chiplead.coach.solver.shortcuts import shortcut
from chiplead.coach.solver.table import Table, basic_action
from chiplead.coach.solver.target.decide import alone, target_curves
from chiplead.core.actions import Action
from chiplead.core.cards import Card
from chiplead.core.chips import Chips

# Drawing in fixed proportions is off by about this much, over the number of cards unseen.
_FIXED_PROPORTIONS = 0.9
_NEARLY_CERTAIN = 1 - 1e-8


def solve(
    decision: Decision,
    seen: Sequence[Card] = (),
    opponents: str = "expert",
    *,
    effort: float = 1,
    seed: int = 0,
) -> Advice:
    opponents = check_opponents(opponents)
    if decision.tournament and decision.tournament.target is not None:
        return _for_target(decision, seen)
    if not decision.tournament or not decision.tournament.advance:
        raise CannotAdvise(
            "the coach has no figure for the first stage of a leaderboard, where the cut depends on other "
            'tables, unless it is given a "target": the chips to end with'
        )
    table, exact = Table.of(decision, seen, opponents, effort, seed), False
    if table.secret:
        return _facing_secrets(table, decision)
    # A last play is solved with every seat in it, unless that is too much work.
    if not table.last_hand or "stand" not in decision.options:
        table = without_idle_seats(table)
    if legal := decision.options.get("bet"):
        curve, error = bet_curve(table, legal)
        curves, drift = {"bet": curve}, _FIXED_PROPORTIONS / 2
    else:
        curves, error, exact = _plays(table, decision)
        drift = _FIXED_PROPORTIONS * (not exact)
    model, usual = shortcut(table, betting=bool(legal), exact=exact), basic_action(decision).verb
    drift /= table.draws.counts.sum()
    error, noise = math.hypot(error, model.error, drift), math.hypot(error, model.noise, drift)
    if not exact:
        curves = {verb: _sure_only_if_safe(decision, verb, curve) for verb, curve in curves.items()}
    points = {verb: _points(curve) for verb, curve in curves.items()}
    best = _best(decision, curves, usual, error)
    return Advice(str(best), error, model.words, decision.options, points, noise=noise)


def _for_target(decision: Decision, seen: Sequence[Card]) -> Advice:
    assert decision.tournament
    table = alone(decision, seen)
    curves, model, exact = target_curves(table, decision)
    drift = _FIXED_PROPORTIONS * (not exact) / table.draws.counts.sum()
    error, noise = math.hypot(model.error, drift), math.hypot(model.noise, drift)
    best = _best(decision, curves, basic_action(decision).verb, noise)
    points, target = {verb: _points(curve) for verb, curve in curves.items()}, decision.tournament.target
    return Advice(str(best), error, model.words, decision.options, points, noise=noise, target=target)


def _facing_secrets(table: Table, decision: Decision) -> Advice:
    curves, own, model = facing_secrets(table, decision)
    own = math.hypot(own, _FIXED_PROPORTIONS / table.draws.counts.sum())
    curves = {verb: _sure_only_if_safe(decision, verb, curve) for verb, curve in curves.items()}
    points = {verb: _points(curve) for verb, curve in curves.items()}
    # Basic strategy is no safer against an unknown amount, so that doubt does not favour it.
    best = _best(decision, curves, basic_action(decision).verb, own)
    error, noise = math.hypot(own, model.error), math.hypot(own, model.noise)
    return Advice(str(best), error, model.words, decision.options, points, noise=noise)


def _sure_only_if_safe(decision: Decision, verb: str, curve: Curve) -> Curve:
    """The sums leave out the rarest hands, so certainty is read off the stacks instead."""
    legal, view = decision.options[verb], decision.view
    spare = most_at_stake(decision)
    safe = -1.0 if spare is None else tenths(spare)  # the most that may be added to the stakes
    if view and spare is not None:
        seat = view.seat(decision.seat)
        staked = seat.insurance + sum(hand.stake for hand in seat.hands)
        safe -= tenths(staked + (seat.bet if verb == "split" else 0))
    amounts = np.union1d(curve.amounts, around(safe, legal)) if legal and safe > 0 else curve.amounts
    chances = np.interp(amounts, curve.amounts, curve.chances)
    return Curve(amounts, np.where(amounts <= safe, 1, chances.clip(max=_NEARLY_CERTAIN)))


def plays_by(method: Method, table: Table, decision: Decision) -> tuple[dict[str, Curve], float, bool]:
    """The curves, their error, and whether they are exact."""
    dealt = DealtTable(table, decision.view, method, insuring="insure" in decision.options)
    play = MyPlay(dealt, decision.options, dealt.last_hand if table.last_hand else Estimate(dealt).outlook)
    curves = play.curves()
    return curves, math.hypot(play.error, dealt.shortcut_error), play.exact


def _plays(table: Table, decision: Decision) -> tuple[dict[str, Curve], float, bool]:
    """All figures come from one method, so that they can be compared."""
    for method in METHODS[:-1]:
        with contextlib.suppress(TooManyBoards):
            return plays_by(method, table, decision)
        if len((fewer := without_idle_seats(table)).stacks) < len(table.stacks):
            curves, error, _ = _plays(fewer, decision)
            return curves, error, False
    return plays_by(METHODS[-1], table, decision)


def _points(curve: Curve) -> tuple[tuple[Chips, float], ...]:
    return tuple(zip(map(_chips, curve.amounts), curve.chances.clip(0, 1).tolist(), strict=True))


def _chips(amount: float) -> Chips:
    return Chips(int(amount)) / 10


def _best(decision: Decision, curves: dict[str, Curve], usual: str, error: float) -> Action:
    """Basic strategy, unless something else is better beyond the error; among equals, the smallest amount."""
    chances = {verb: curve.chances.round(9) for verb, curve in curves.items()}
    verb = max(chances, key=lambda verb: (chances[verb].max(), verb == usual))
    best, at = chances[verb].max(), int(chances[verb].argmax())
    if usual != "bet" and best - chances[usual][-1] <= (0 if best == 1 else error):
        verb, at = usual, len(chances[usual]) - 1
    return Action(verb, _chips(curves[verb].amounts[at]) if decision.options[verb] else None)
