"""Everyone's chance if the advice is followed. The rivals' are rougher than that of the seat which asks."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from chiplead.bots.bot import Decision
from chiplead.coach.advice import Advice
from chiplead.coach.solver.curve import just
from chiplead.coach.solver.foresight.judge import Judge, adding_up
from chiplead.coach.solver.one_hand.ends import tenths
from chiplead.coach.solver.plays.estimate import Estimate
from chiplead.coach.solver.plays.last_play import TooManyBoards
from chiplead.coach.solver.plays.my_play import MyPlay
from chiplead.coach.solver.plays.outlook import METHODS, DealtTable, Method
from chiplead.coach.solver.secret.guesses import guesses
from chiplead.coach.solver.table import Table
from chiplead.core.actions import Action, Options
from chiplead.core.cards import Card
from chiplead.odds.hands import Floats

# Caring this little for a rival's chance changes none of my choices, and shows what they leave that rival.
_CARE = 1e-6
_GUESSES_FOR_A_BET, _GUESSES_FOR_A_PLAY = 24, 2  # at the rivals' secret bets


def chances_by_seat(
    decision: Decision, seen: Sequence[Card], opponents: str, advice: Advice
) -> dict[int, float]:
    assert decision.tournament
    table, best = Table.of(decision, seen, opponents, 1, 0), Action.parse(advice.best)
    mine, chances = advice.chance(best), np.full(len(table.stacks), 0.5)
    if len(table.stacks) > 2:
        chances = _after(table, decision, best)
    rivals = chances[None, table.rivals].clip(1e-6, 1 - 1e-6)
    # Each step shares out most of what is missing.
    for _ in range(30):
        rivals = adding_up(rivals, table.terms.places - mine).clip(1e-12, 1 - 1e-12)
    chances[table.rivals], chances[table.me] = rivals[0], mine
    return dict(zip(decision.tournament.stacks, chances.tolist(), strict=True))


def _after(table: Table, decision: Decision, best: Action) -> Floats:
    if table.secret:
        guessed = guesses(table, _GUESSES_FOR_A_BET if best.verb == "bet" else _GUESSES_FOR_A_PLAY)
        tables = guessed.tables(replace(table, effort=1 / len(guessed.bets)))
        return guessed.weights @ np.array([_after(each, decision, best) for each in tables])
    return _after_bet(table, best) if best.verb == "bet" else _after_play(table, decision, best)


def _as_experts(table: Table) -> Table:
    """The nets for bots know only my chance."""
    return replace(table, terms=replace(table.terms, opponents="expert"))


def _after_bet(table: Table, best: Action) -> Floats:
    bets = table.after_my_bets(np.array([tenths(best.amount or 0)])).bets[0]
    return Judge().chances(replace(_as_experts(table), bets=bets).copies(1))[0]


def _after_play(table: Table, decision: Decision, best: Action) -> Floats:
    if not table.last_hand:
        return _after_play_by(METHODS[-1], _as_experts(table), decision, best)
    for method in METHODS[:-1]:
        with contextlib.suppress(TooManyBoards):
            return _after_play_by(method, table, decision, best)
    return _after_play_by(METHODS[-1], table, decision, best)


def _after_play_by(method: Method, table: Table, decision: Decision, best: Action) -> Floats:
    options: Options = {verb: just(legal, best.amount) for verb, legal in decision.options.items()}
    dealt = DealtTable(table, decision.view, method, insuring="insure" in options)
    for_all = dealt.last_hand_for_all if table.last_hand else Estimate(dealt).for_all
    known = {}

    def chance_caring_for(seat: int, care: float) -> float:
        def outlook(finals: Floats) -> Floats:
            if (key := finals.tobytes()) not in known:
                known[key] = for_all(finals)
            return known[key][..., table.me] + care * known[key][..., seat]

        return float(MyPlay(dealt, options, outlook).curves()[best.verb].chances[0])

    alone = chance_caring_for(table.me, 0)
    return np.array([(chance_caring_for(seat, _CARE) - alone) / _CARE for seat in range(len(table.stacks))])
