"""The expert bot: the solver on a small budget."""

from chiplead.bots.bot import Decision
from chiplead.bots.steady import steady
from chiplead.coach.solver.solve import solve
from chiplead.coach.solver.table import Table, basic_action
from chiplead.core.actions import Action
from chiplead.core.chips import Chips

_EFFORT = 0.02
_LAST_HAND_EFFORT = 0.08


def expert(decision: Decision, opponents: str = "expert") -> Action:
    """It leaves its rule of thumb, or basic strategy, only for a gain that is not noise."""
    now = decision.tournament
    if not (now and now.advance):
        return steady(decision)
    seed = int(sum(now.stacks.values())) + now.hands_left
    if "bet" in decision.options:
        table = Table.of(decision, (), opponents, 0, seed)
        usual = Action("bet", Chips(int(table.usual_bet) // 10))
    else:
        usual = basic_action(decision)
    if not worth_thinking(decision):
        return usual
    effort = _LAST_HAND_EFFORT if now.hands_left == 1 else _EFFORT
    advice = solve(decision, (), opponents, effort=effort, seed=seed)
    noise = 0 if now.hands_left == 1 else advice.error / 2
    return Action.parse(advice.best) if advice.loss(usual) > noise else usual


def worth_thinking(decision: Decision) -> bool:
    """Far from the end, a small budget cannot tell one choice from another."""
    now = decision.tournament
    assert now
    return min((now.hands_left, *now.knockouts_in)) <= (5 if "bet" in decision.options else 2)
