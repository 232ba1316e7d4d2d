"""From a decision to advice with its reason and its words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from chiplead.bots.bot import Decision
from chiplead.coach import wording
from chiplead.coach.advice import Advice
from chiplead.coach.reasons import Hopeless
from chiplead.coach.why import reason_for
from chiplead.core.cards import Card
from chiplead.records.position import Position

# The solver is imported late, so that the server can name these jobs without loading Numba.


def advice_for(
    position: Position, opponents: str, *, seed: int = 0, final: bool = False, every_seat: bool = False
) -> Advice:
    decision = Decision.in_round(position.round, position.seat, position.situation)
    advice = advice_at(decision, position.seen, position.names, opponents, final, seed)
    if not every_seat:
        return advice
    if advice.target is not None:
        return replace(advice, seats={position.seat: advice.chance(advice.best)})
    from chiplead.coach.solver.every_seat import chances_by_seat

    return replace(advice, seats=chances_by_seat(decision, position.seen, opponents, advice))


def advice_at(
    decision: Decision,
    seen: Sequence[Card],
    names: Mapping[int, str],
    opponents: str,
    final: bool,
    seed: int = 0,
) -> Advice:
    from chiplead.coach.solver.solve import solve
    from chiplead.coach.solver.table import basic_action

    advice = solve(decision, seen, opponents, seed=seed)
    reason = reason_for(advice, decision, basic_action(decision).verb)
    goal, names = wording.goal(advice.target, final=final), wording.as_rivals(names)
    headline = wording.headline(advice.choices[0], reason, names, goal)
    aside = "" if isinstance(reason, Hopeless) else wording.aside(advice)
    # Rivals' bets do not bear on a target.
    hidden = decision.tournament.secret if decision.tournament and advice.target is None else ()
    caveat = wording.secret_bets([names[seat] for seat in hidden]) if hidden else ""
    return replace(advice, reason=reason, headline=headline, aside=aside, caveat=caveat, goal=goal)
