"""Who wins, and how much."""

from collections.abc import Sequence

from chiplead.blackjack.hands import Hand, count, is_blackjack
from chiplead.blackjack.rules import BlackjackRules
from chiplead.core.cards import Card
from chiplead.core.chips import ZERO
from chiplead.core.round import Result

INSURANCE_ODDS = 2


def awaits_dealer(hand: Hand) -> bool:
    """Whether the dealer must draw to settle this hand."""
    return not (hand.surrendered or hand.blackjack or hand.total > 21)


def settle(rules: BlackjackRules, hand: Hand, dealer: Sequence[Card]) -> Result:
    dealer_blackjack = is_blackjack(dealer)
    if hand.surrendered:
        return Result("surrender", -hand.stake if dealer_blackjack else -hand.stake / 2)
    if hand.blackjack:
        if dealer_blackjack and rules.blackjack_tie == "push":
            return Result("push", ZERO)
        return Result("blackjack", hand.stake * rules.blackjack_odds)
    total, dealer_total = hand.total, count(dealer)[0]
    if total > 21:
        return Result("bust", -hand.stake)
    if dealer_blackjack or total < dealer_total <= 21:
        return Result("lose", -hand.stake)
    if total == dealer_total:
        return Result("push", ZERO)
    return Result("win", hand.stake)
