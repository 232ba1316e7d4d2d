"""From a decision to advice: choosing the method, and saying what it assumes."""

from collections.abc import Sequence

import numpy as np

from chiplead.bots.bot import Decision
from chiplead.coach.advice import Advice, CannotAdvise, check_opponents
from chiplead.coach.solver.bets import bet_curve
from chiplead.coach.solver.curve import Curve
from chiplead.coach.solver.plays import MyPlay
from chiplead.coach.solver.rollouts import with_skill
from chiplead.coach.solver.table import Table, basic_action
from chiplead.core.actions import Action
from chiplead.core.cards import Card
from chiplead.core.chips import Chips

# Drawing in fixed proportions is off by about this much, over the number of cards unseen.
_FIXED_PROPORTIONS = 0.9
_RIVALS = {
    "basic": "Rivals bet the minimum and play basic strategy.",
    "steady": "Rivals bet like the steady bot and play basic strategy.",
    "expert": "Rivals are experts.",
}


def solve(
    decision: Decision,
    seen: Sequence[Card] = (),
    opponents: str = "expert",
    *,
    effort: float = 1,
    seed: int = 0,
) -> Advice:
    opponents = check_opponents(opponents)
    if not decision.tournament or not decision.tournament.advance:
        raise CannotAdvise(
            "the coach has no figure for the first stage of a leaderboard: the cut depends on other tables"
        )
    table, exact = Table.of(decision, seen, opponents, effort, seed), False
    if legal := decision.options.get("bet"):
        curve, error = bet_curve(table, legal)
        curves, drift = {"bet": curve}, _FIXED_PROPORTIONS / 2
    else:
        play = MyPlay(table, decision.view, decision.options)
        curves, exact = play.curves(), play.exact
        error, drift = play.error, _FIXED_PROPORTIONS * (not exact)
    return Advice(
        str(_best(decision, curves, basic_action(decision).verb)),
        float(np.hypot(error, drift / table.draws.counts.sum())),
        _model(table, opponents, betting=bool(legal), exact=exact),
        decision.options,
        {
            verb: tuple(
                zip(
                    map(_chips, curve.amounts),
                    with_skill(table, curve.chances.clip(0, 1)).tolist(),
                    strict=True,
                )
            )
            for verb, curve in curves.items()
        },
    )


def _chips(amount: float) -> Chips:
    return Chips(int(amount)) / 10


def _best(decision: Decision, curves: dict[str, Curve], usual: str) -> Action:
    """Among equals: basic strategy, and then the smallest amount."""
    verb = max(curves, key=lambda verb: (round(curves[verb].chances.max(), 9), verb == usual))
    amount = curves[verb].amounts[curves[verb].chances.round(9).argmax()]
    return Action(verb, _chips(amount) if decision.options[verb] else None)


def _model(table: Table, opponents: str, *, betting: bool, exact: bool) -> str:
    if exact:
        return "Exact: the rivals have played, and every card is counted."
    if table.hands_left > 1:
        return f"{_RIVALS[opponents]} Sampled: the table is played out, with later bets by a rule of thumb."
    if table.duel and opponents == "expert":
        return "The rival plays perfectly. Solved for cards drawn in the shoe's present proportions."
    method = "Sampled deals, each solved" if betting and not table.duel else "Solved"
    return f"{_RIVALS[opponents]} {method} for cards drawn in the shoe's present proportions."
