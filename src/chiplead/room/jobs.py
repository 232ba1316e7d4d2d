"""What the workers do. Each job imports its engine itself, so the server never loads Numba."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from chiplead.blackjack.rules import BlackjackRules
from chiplead.bots.bot import Decision
from chiplead.bots.chart import Chart
from chiplead.core.actions import Action
from chiplead.core.cards import Card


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


def play_values(
    rules: BlackjackRules,
    cards: Sequence[Card],
    up_card: Card,
    seen: tuple[Sequence[Card], Sequence[Card]],
    legal: Collection[str],
    from_split: bool,
    room_for_hands: int,
) -> tuple[dict[str, float], bool]:
    """The values, and whether they are exact. `seen` is the discards, and the cards on the table."""
    from chiplead.odds.decision import TooFewCards, decision_values
    from chiplead.odds.shoe import Shoe

    def values(gone: Sequence[Card]) -> dict[str, float]:
        unseen = Shoe.without(rules.decks, gone)
        return decision_values(
            rules, cards, up_card, unseen, legal, from_split=from_split, room_for_hands=room_for_hands
        )

    discards, on_table = seen
    try:
        return values((*discards, *on_table)), True
    except TooFewCards:
        return values(on_table), False


def warm_up_coach() -> None:
    """Run each kernel once."""
    from chiplead.coach import advise

    warm_up_odds()
    seats = [{"chips": 10}, {"chips": 15}, {"chips": 20}]
    for size, hands_left in ((2, 1), (3, 1), (2, 2)):
        advise({"seats": seats[:size], "tournament": {"hands_left": hands_left, "advance": 1}})


def expert_action(decision: Decision) -> Action:
    from chiplead.coach.expert import expert

    return expert(decision)


def drill(number: int) -> dict[str, Any]:
    from chiplead.coach.drill import drill

    return drill(number)
