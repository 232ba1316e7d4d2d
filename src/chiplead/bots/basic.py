"""The basic bot: minimum bets and basic strategy."""

from chiplead.blackjack.view import BlackjackView
from chiplead.bots.bot import Decision
from chiplead.bots.chart import packaged_chart
from chiplead.core.actions import Action
from chiplead.core.cards import parse_card
from chiplead.core.chips import Chips

# From this spread on, the third card is likelier to fall inside than outside.
RED_DOG_DOUBLES_FROM = 7


def basic(decision: Decision) -> Action:
    options, view = decision.options, decision.view
    if "bet" in options:
        return Action("bet", Chips(decision.rules.min_bet))
    if "decline" in options:
        return Action("decline")
    if isinstance(view, BlackjackView):
        assert view.turn
        cards = view.seat(decision.seat).hands[view.turn.hand].cards
        return Action(packaged_chart().play(cards, parse_card(view.dealer.cards[0]), options))
    return Action("double" if "double" in options and view.call.spread >= RED_DOG_DOUBLES_FROM else "stay")
