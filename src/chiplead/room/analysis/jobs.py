"""What the workers do. Each job imports its engine itself, so the server never loads Numba."""

import contextlib
import os
from typing import Any, NamedTuple

from chiplead.blackjack.rules import BlackjackRules
from chiplead.bots.bot import Decision
from chiplead.bots.chart import Chart
from chiplead.coach.advice import Advice
from chiplead.coach.explain import advice_for
from chiplead.coach.practice import best_plays
from chiplead.coach.review import Verdict, judge, questions
from chiplead.core.actions import Action
from chiplead.core.json import loads
from chiplead.records.position import Position


class Strategy(NamedTuple):
    chart: Chart
    expected_return: float  # of following it


def warm_up_odds() -> None:
    from chiplead.odds import action_values

    action_values(BlackjackRules(), "10 6", "10")


def strategy(rules: BlackjackRules) -> Strategy:
    from chiplead.odds import basic_strategy, expected_return

    chart = basic_strategy(rules)
    return Strategy(chart, expected_return(rules, chart=chart))


def warm_up_coach() -> None:
    """Run each kernel once."""
    from chiplead.coach import advise

    warm_up_odds()
    seats = [{"chips": 10}, {"chips": 15}, {"chips": 20}]
    for size, hands_left in ((2, 1), (3, 1), (2, 2)):
        for opponents in ("expert", "steady"):
            advise({"seats": seats[:size], "tournament": {"hands_left": hands_left, "advance": 1}}, opponents)
    bets = [f"{seat} bet 5" for seat in (1, 2, 3)]
    last_hand = {"hands_left": 1, "advance": 1}
    advise({"seats": seats, "cards": "10 6 9 9 8 8 7 ??", "actions": bets, "tournament": last_hand})


def advice(position: Position, opponents: str) -> Advice:
    return advice_for(position, opponents, every_seat=True)


def expert_action(decision: Decision) -> Action:
    from chiplead.coach.expert import expert

    return expert(decision)


def drill(number: int) -> dict[str, Any]:
    from chiplead.coach.drill import drill

    return drill(number)


def give_way() -> None:
    """To the other workers, as they do to the server."""
    with contextlib.suppress(AttributeError, OSError):
        os.nice(5)


def review_hand(record: str, name: str, opponents: str, final: bool) -> list[Verdict]:
    return [judge(question, opponents, final) for question in questions(loads(record), name)]


def mark_round(record: str, own: list[bool]) -> list[bool | None]:
    return best_plays(loads(record), own)
