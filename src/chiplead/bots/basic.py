"""The basic bot: minimum bets and basic strategy."""

from chiplead.blackjack.view import BlackjackView
from chiplead.bots.bot import Decision
from chiplead.bots.chart_file import packaged_chart
from chiplead.core.actions import Action
from chiplead.core.cards import parse_card
from chiplead.core.chips import Chips
from chiplead.red_dog.chances import red_dog_odds


def basic(decision: Decision) -> Action:
    options, view = decision.options, decision.view
    if "bet" in options:
        return Action("bet", Chips(decision.rules.min_bet))
    if "decline" in options:
        return Action("decline")
    if isinstance(view, BlackjackView):
        assert view.turn
        cards = view.seat(decision.seat).hands[view.turn.hand].cards
        chart = decision.chart or packaged_chart()
        return Action(chart.play(cards, parse_card(view.dealer.cards[0]), options))
    worth_doubling = red_dog_odds(decision.rules).spreads[view.call.spread].double
    return Action("double" if worth_doubling and "double" in options else "stay")
