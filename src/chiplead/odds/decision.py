"""The value of each action for one hand."""

import math
from collections.abc import Collection, Sequence

from chiplead.blackjack.hands import count, points
from chiplead.blackjack.rules import BlackjackRules
from chiplead.core.cards import Card
from chiplead.core.errors import InvalidInput
from chiplead.odds.hands import hand_of
from chiplead.odds.shoe import Shoe
from chiplead.odds.up_card import UpCard

ORDER = ("stand", "hit", "double", "split", "surrender")


class TooFewCards(InvalidInput):
    def __init__(self, left: int) -> None:
        cards = "1 card is" if left == 1 else f"{left} cards are"
        super().__init__(f"only {cards} unseen, so the shoe could run out before the round ends")


def most_hands(rules: BlackjackRules, value: int) -> int:
    return rules.max_hands if value != 1 or rules.resplit_aces else min(2, rules.max_hands)


def decision_values(
    rules: BlackjackRules,
    cards: Sequence[Card],
    up_card: Card,
    unseen: Shoe,
    legal: Collection[str],
    *,
    from_split: bool = False,
    room_for_hands: int = 4,
) -> dict[str, float]:
    if not len(unseen):
        raise TooFewCards(0)
    values = [points(card) for card in cards]
    hand = hand_of(*values)
    root = hand_of(values[0]) if "split" in legal and values[0] != 1 else hand
    shoe = unseen.by_value(with_cards=cards)
    against = UpCard(rules, shoe, points(up_card), root)
    if not (played := against.played_chance(hand)):
        raise InvalidInput(
            f"every unseen card gives the dealer's {up_card} a blackjack, so his peek ends the round"
        )
    found = against.plays(hand, legal, from_split=from_split)
    if "split" in legal:
        pairing = unseen.ranks[cards[0].rank] if rules.split_by == "rank" else int(shoe[values[0] - 1]) - 2
        found["split"] = against.split(values[0], pairing, min(room_for_hands, most_hands(rules, values[0])))
    if any(map(math.isnan, found.values())):
        raise TooFewCards(len(unseen))
    return {verb: found[verb] / played for verb in ORDER if verb in found}


def check_hand(cards: Sequence[Card]) -> None:
    if len(cards) < 2:
        raise InvalidInput('a hand has at least two cards, like "10 6"')
    if (total := count(cards)[0]) > 21:
        raise InvalidInput(f"{' '.join(cards)} makes {total}, and is bust at the {_busting(cards)}")


def _busting(cards: Sequence[Card]) -> Card:
    return next(card for held, card in enumerate(cards, 1) if count(cards[:held])[0] > 21)
