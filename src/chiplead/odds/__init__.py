"""Exact odds for both games. Cards are text like "10 6"; `seen` holds the others dealt since the shuffle."""

from functools import singledispatch

from chiplead.blackjack.hands import count, points
from chiplead.blackjack.options import opening_plays
from chiplead.blackjack.rules import BlackjackRules
from chiplead.blackjack.settlement import INSURANCE_ODDS
from chiplead.bots.chart import UP_CARDS, Chart, value_name
from chiplead.core.cards import Card, check_fits, parse_cards
from chiplead.core.errors import InvalidInput, at, quote
from chiplead.core.rules import Rules
from chiplead.odds import game
from chiplead.odds.dealer import ENDINGS, endings, recipe
from chiplead.odds.decision import TooFewCards, check_hand, decision_values
from chiplead.odds.shoe import Shoe
from chiplead.red_dog import chances
from chiplead.red_dog.chances import red_dog_odds
from chiplead.red_dog.rules import RedDogRules

__all__ = [
    "Chart",
    "action_values",
    "basic_strategy",
    "dealer_totals",
    "expected_return",
    "insurance_value",
    "red_dog_odds",
    "removal_effects",
]


def expected_return(rules: Rules, *, seen: str = "", chart: Chart | None = None) -> float:
    """What one round gives back for each unit bet, with the best play or by a chart."""
    return _expected_return(rules, seen, chart)


@singledispatch
def _expected_return(rules: Rules, seen: str, chart: Chart | None) -> float:
    raise _no_odds(rules)


@_expected_return.register
def _blackjack_return(rules: BlackjackRules, seen: str, chart: Chart | None) -> float:
    shoe = Shoe.without(rules.decks, _cards("seen", seen))
    return game.chart_return(rules, shoe, chart) if chart else game.best_return(rules, shoe)


@_expected_return.register
def _red_dog_return(rules: RedDogRules, seen: str, chart: Chart | None) -> float:
    if seen or chart:
        raise InvalidInput("Red Dog is dealt from a full shoe every round, and has no chart")
    return float(red_dog_odds(rules).expected_return)


def action_values(rules: Rules, hand: str, dealer: str = "", seen: str = "") -> dict[str, float]:
    """Each legal action's value for each unit of the first bet, given that a peek found nothing."""
    return _action_values(rules, _cards("hand", hand), dealer, seen)


@singledispatch
def _action_values(rules: Rules, cards: tuple[Card, ...], dealer: str, seen: str) -> dict[str, float]:
    raise _no_odds(rules)


@_action_values.register
def _blackjack_values(
    rules: BlackjackRules, cards: tuple[Card, ...], dealer: str, seen: str
) -> dict[str, float]:
    up_card = _up_card(dealer)
    check_hand(cards)
    unseen = Shoe.without(rules.decks, (*cards, up_card, *_cards("seen", seen)))
    ended = len(cards) > 2 and count(cards)[0] == 21
    return decision_values(rules, cards, up_card, unseen, ["stand"] if ended else opening_plays(rules, cards))


@_action_values.register
def _red_dog_values(rules: RedDogRules, cards: tuple[Card, ...], dealer: str, seen: str) -> dict[str, float]:
    if len(cards) != 2 or dealer or seen:
        raise InvalidInput('Red Dog takes the two cards on the table, like "4 J", and no others')
    check_fits(cards, rules.decks)
    return {verb: float(value) for verb, value in chances.answers(rules, *cards).items()}


def insurance_value(rules: BlackjackRules, hand: str, seen: str = "") -> float:
    """What each chip of insurance gives back, under the dealer's ace."""
    gone = (*_cards("hand", hand), Card("A"), *_cards("seen", seen))
    unseen = Shoe.without(_blackjack(rules).decks, gone)
    if not len(unseen):
        raise TooFewCards(0)
    return (INSURANCE_ODDS + 1) * int(unseen.by_value()[-1]) / len(unseen) - 1


def dealer_totals(rules: BlackjackRules, dealer: str, seen: str = "") -> dict[str, float]:
    """The chances of "17" to "21", "blackjack" and "bust", before any peek."""
    up_card = _up_card(dealer)
    unseen = Shoe.without(_blackjack(rules).decks, (up_card, *_cards("seen", seen)))
    shoe = unseen.by_value()
    if points(up_card) + shoe @ range(1, 11) < 17:
        raise TooFewCards(len(unseen))
    found = endings(recipe(points(up_card), rules.dealer_hits_soft_17), shoe.reshape(1, -1))
    return dict(zip(ENDINGS, found[0].tolist(), strict=True))


def removal_effects(rules: BlackjackRules, *, seen: str = "") -> dict[str, float]:
    """How the expected return changes when one more card of each value is gone."""
    gone = _cards("seen", seen)
    shoe = Shoe.without(_blackjack(rules).decks, gone)
    before, left = game.best_return(rules, shoe), shoe.by_value()
    names = [value_name(value) for value in UP_CARDS if left[value - 1]]
    return {
        name: game.best_return(rules, Shoe.without(rules.decks, (*gone, Card(name)))) - before
        for name in names
    }


def basic_strategy(rules: BlackjackRules) -> Chart:
    """The chart for these rules and a full shoe."""
    return game.derive_chart(_blackjack(rules), Shoe.without(rules.decks, ()))


def _no_odds(rules: object) -> InvalidInput:
    return InvalidInput(f"exact odds need BlackjackRules or RedDogRules, not {type(rules).__name__}")


def _blackjack(rules: object) -> BlackjackRules:
    if not isinstance(rules, BlackjackRules):
        raise InvalidInput(f"this needs BlackjackRules, not {type(rules).__name__}")
    return rules


def _cards(what: str, text: object) -> tuple[Card, ...]:
    with at(what):
        if not isinstance(text, str):
            raise InvalidInput(f'cards are text like "10 6", not {quote(text)}')
        return parse_cards(text)


def _up_card(text: str) -> Card:
    cards = _cards("dealer", text)
    if len(cards) != 1:
        raise InvalidInput(f'the dealer shows one card, like "10"; not {quote(text)}')
    return cards[0]
