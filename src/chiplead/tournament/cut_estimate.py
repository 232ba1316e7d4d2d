"""Where a leaderboard's cut is likely to fall, from what everyone can see.

A rival who has hands left is taken to stake their top bet once, and a fifth of it on each other hand.
That gives each a chance to end at or above any stack. The estimate is the least stack at which those
chances add up to less than the places, by half a place: there, you are as likely to get in as not.
"""

from bisect import bisect_left
from collections import Counter
from math import erfc, sqrt

from msgspec import Struct

from chiplead.core.chips import ZERO, Chips

# What a hand pays for each chip bet, and roughly how often. Doubles count with the plain wins and losses.
_ONE_HAND = ((-1, 0.48), (0, 0.085), (1, 0.39), (1.5, 0.045))
_OTHER_BETS = 1 / 5


class Rival(Struct, frozen=True):
    stack: Chips  # before the hand in play, so it tells nothing of a secret bet
    hands_left: int
    top_bet: int  # the most that they are expected to bet
    best: Chips = ZERO  # of their earlier attempts


class Field(Struct, frozen=True, kw_only=True):
    """A leaderboard, as one player in it sees it."""

    rivals: tuple[Rival, ...]
    places: int
    chips: Chips  # of a fresh attempt
    hands: int  # likewise
    attempts_to_come: int = 0
    own_best: Chips = ZERO  # of the player's earlier attempts


def estimate_cut(field: Field) -> Chips:
    """The least stack that is likely to take a place, in whole chips."""
    alike = Counter(field.rivals)

    def is_enough(stack: int) -> bool:
        ahead = sum(count * _chance_to_reach(stack, rival, field) for rival, count in alike.items())
        return ahead < field.places - 0.5

    ample = 1
    while not is_enough(ample):
        ample *= 2
    return Chips(bisect_left(range(ample), True, key=is_enough))


def stack_to_aim_at(cut: Chips, own_best: Chips) -> Chips:
    """Only the best attempt counts, so a stack that does not beat it gains nothing."""
    return max(cut, own_best // 1 + 1)


def _chance_to_reach(goal: int, rival: Rival, field: Field) -> float:
    """In any attempt."""
    if rival.best >= goal:
        return 1
    misses_now = 1 - _chance_in_hands(goal, float(rival.stack), rival.hands_left, rival.top_bet)
    misses_afresh = 1 - _chance_in_hands(goal, float(field.chips), field.hands, rival.top_bet)
    return 1 - misses_now * misses_afresh**field.attempts_to_come


def _chance_in_hands(goal: int, stack: float, hands: int, top_bet: int) -> float:
    bet = min(stack, top_bet) if hands else 0
    spread = bet * _OTHER_BETS * sqrt(max(0, hands - 1))
    return sum(often * _chance_to_gain(goal - stack - pays * bet, spread) for pays, often in _ONE_HAND)


def _chance_to_gain(chips: float, spread: float) -> float:
    """On a bell curve."""
    return erfc(chips / spread / sqrt(2)) / 2 if spread else float(chips <= 0)
