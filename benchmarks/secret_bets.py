"""What a secret bet gains the expert who bets first on a last hand, and what playing blind costs a rival.

To take the luck out, the bots make only their bets. The hand is then solved over every deal, with the bets
open, so the gain leaves out what the rivals lose in the play.
"""

import math
from dataclasses import replace  # noqa: TID251 (a Decision is a dataclass)
from random import Random
from statistics import fmean, stdev

from chiplead import BlackjackRules
from chiplead.bots.bot import Bot, Decision
from chiplead.bots.steady import steady
from chiplead.coach.expert import expert
from chiplead.coach.solver.bets.against_bots import against_one_bot
from chiplead.coach.solver.budget import Budget
from chiplead.coach.solver.details import AGAINST_BOTS, LAST_DUEL
from chiplead.coach.solver.hand.plan import Slots
from chiplead.coach.solver.induction.before_deal import EVERY_DEAL, HandDetail, before_the_deal
from chiplead.coach.solver.secret.guesses import guesses
from chiplead.coach.solver.solve import solve
from chiplead.coach.solver.table import Table
from chiplead.coach.solver.value_net.evaluator import Evaluator
from chiplead.core.cards import DECK
from chiplead.core.chips import Chips
from chiplead.core.round import Round
from chiplead.games import start_round
from chiplead.records.position import situation_of

RULES = BlackjackRules()
MATCHES = (("expert", expert, 2, 200), ("expert", expert, 3, 80), ("steady", steady, 2, 200))
BLIND_HANDS, GUESSES = 150, 24


def decision_in(round: Round, secret_bets: int = 0) -> Decision:
    facts = {"hands_left": 1, "advance": 1, "secret_bets": secret_bets}
    return Decision.in_round(round, round.waiting[0], situation_of(round, facts))


def new_round(seats: int, number: int) -> Round:
    rng = Random(number)
    stacks = {seat: Chips(rng.randrange(800, 1205, 5)) for seat in range(1, seats + 1)}
    return start_round(RULES, stacks, rng.sample(DECK * RULES.decks, 60))


def after_bets(round: Round, rival: Bot, secret_bets: int, luck: int) -> Round:
    round, _ = round.apply(1, expert(replace(decision_in(round, secret_bets), luck=luck)))
    while not round.dealt:
        round, _ = round.apply(round.waiting[0], rival(decision_in(round)))
    return round


def chance_of_first(round: Round, name: str, rival: Bot, secret_bets: int, luck: int) -> float:
    table = Table.of(decision_in(round), (), name, 1, 0)
    for seat, bet in after_bets(round, rival, secret_bets, luck).bets.items():
        table.bets[seat - 1] = 10 * bet
    tables, evaluator, budget = table.copies(1), Evaluator(), Budget(math.inf)
    if not table.terms.among_experts:  # A steady bot plays its cards by the chart, and not to beat me.
        return against_one_bot(tables, AGAINST_BOTS, evaluator.after_this_hand(table.terms, 0, budget))
    detail = LAST_DUEL if len(table.stacks) == 2 else HandDetail(Slots(2, ()), EVERY_DEAL, insurances=2)
    return float(before_the_deal(tables, detail, evaluator, budget, table.rng())[0, 0])


def cost_of_blindness(number: int) -> float:
    """To the second of two seats: its chance if it were told the amount before it plays, less its chance."""
    round = after_bets(new_round(2, number), expert, 1, number)
    while not round.finished and not (round.waiting[0] == 2 and "stand" in round.legal(2)):
        round, _ = round.apply(round.waiting[0], expert(decision_in(round)))
    if round.finished or not round.secret_seats:
        return 0
    blind = decision_in(round)
    table = Table.of(blind, (), "expert", 1, 0)
    guessed = guesses(table, GUESSES)
    told = [best_chance(uncovered(blind, each)) for each in guessed.tables(table)]
    return float(guessed.weights @ told) - best_chance(blind)


def uncovered(decision: Decision, table: Table) -> Decision:
    assert decision.tournament
    now = replace(
        decision.tournament, secret=(), bets={seat.seat: seat.bet or Chips(0) for seat in table.seats}
    )
    view = decision.view
    return replace(
        decision, tournament=now, view=type(view)(view.finished, view.dealer, view.turn, table.seats)
    )


def best_chance(decision: Decision) -> float:
    return max(choice.chance for choice in solve(decision).choices)


def in_points(values: list[float]) -> str:
    return f"{100 * fmean(values):+.1f} ± {196 * stdev(values) / math.sqrt(len(values)):.1f} points"


def main() -> None:
    for name, rival, seats, tables in MATCHES:
        gains = []
        for number in range(tables):
            hidden, shown = (
                chance_of_first(new_round(seats, number), name, rival, left, number) for left in (1, 0)
            )
            gains.append(hidden - shown)
        print(f"{seats} seats, {name} rivals, {tables} tables: {in_points(gains)}", flush=True)
    print(f"Playing blind costs {in_points([cost_of_blindness(number) for number in range(BLIND_HANDS)])}")


if __name__ == "__main__":
    main()
