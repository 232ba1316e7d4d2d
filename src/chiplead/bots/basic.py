"""The basic bot: minimum bets and basic strategy."""

from functools import singledispatch

from chiplead.blackjack.rules import BlackjackRules
from chiplead.bots.bot import Decision
from chiplead.bots.chart_file import packaged_chart
from chiplead.core.actions import Action
from chiplead.core.cards import parse_card
from chiplead.core.chips import Chips
from chiplead.core.rules import Rules
from chiplead.games import GAMES
from chiplead.red_dog.chances import red_dog_odds
from chiplead.red_dog.rules import RedDogRules


def basic(decision: Decision) -> Action:
    if "bet" in decision.options:
        return Action("bet", Chips(decision.rules.min_bet))
    return Action(basic_play(decision.rules, decision))


@singledispatch
def basic_play(rules: Rules, decision: Decision) -> str:
    """The verb to play. In a game that registers no strategy, it is the house's."""
    return next(verb for verb in GAMES[rules.game].round.house_verbs if verb in decision.options)


@basic_play.register
def _blackjack(rules: BlackjackRules, decision: Decision) -> str:
    if "decline" in decision.options:
        return "decline"
    view, chart = decision.view, decision.chart or packaged_chart()
    cards = view.seat(decision.seat).hands[view.turn.hand].cards
    return chart.play(cards, parse_card(view.dealer.cards[0]), decision.options)


@basic_play.register
def _red_dog(rules: RedDogRules, decision: Decision) -> str:
    worth_doubling = red_dog_odds(rules).spreads[decision.view.call.spread].double
    return "double" if worth_doubling and "double" in decision.options else "stay"
