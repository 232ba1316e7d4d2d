"""A round for a program to play."""

from collections.abc import Iterable
from random import Random

from chiplead.core.cards import DECK, check_fits, parse_cards
from chiplead.core.chips import Chips, parse_chips
from chiplead.core.errors import InvalidInput
from chiplead.core.round import Round
from chiplead.core.rules import Rules
from chiplead.games import start_round


def new_round(
    rules: Rules, chips: Iterable[float | Chips], *, cards: str | None = None, seed: int | None = None
) -> Round:
    """It waits for a bet from each stack in `chips`. It deals `cards` in order, or a shuffled shoe."""
    if not isinstance(rules, Rules):
        raise InvalidInput(f"this needs BlackjackRules or RedDogRules, not {type(rules).__name__}")
    shoe = DECK * rules.decks
    order = tuple(Random(seed).sample(shoe, len(shoe))) if cards is None else parse_cards(cards)
    check_fits(order, rules.decks)
    return start_round(rules, dict(enumerate(map(parse_chips, chips), 1)), order)
