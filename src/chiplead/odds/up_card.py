"""The values of hands against one up card, under a table's rules."""

from collections.abc import Container
from functools import cache

import numpy as np

from chiplead.blackjack.rules import BlackjackRules
from chiplead.blackjack.settlement import INSURANCE_ODDS
from chiplead.bots.chart import Chart
from chiplead.odds.dealer import recipe
from chiplead.odds.hands import EMPTY, HANDS, Floats, Ints, hand_of
from chiplead.odds.play import CHOOSE, DOUBLE, HIT, PLAYED, STAND, hand_values
from chiplead.odds.splits import split_value

MOVES = {"stand": STAND, "hit": HIT, "double": DOUBLE}

_BLACKJACK = hand_of(1, 10)
_TWO_CARDS = np.flatnonzero(HANDS.size == 2)
_CHOOSE_ALWAYS = np.full(len(HANDS.size), CHOOSE)
_ONE_CARD_ONLY = np.where(HANDS.size < 2, HIT, STAND)


class UpCard:
    """`shoe` counts the unseen cards by value, and still holds the player's.

    Only hands that hold `root` are known. They play on as well as they can, or else as the chart says.
    """

    def __init__(
        self, rules: BlackjackRules, shoe: Ints, up: int, root: int = EMPTY, chart: Chart | None = None
    ) -> None:
        self._rules, self._shoe, self._up, self._chart = rules, shoe, up, chart
        self._counts: list[int] = shoe.tolist()
        self._recipe = recipe(up, rules.dealer_hits_soft_17)
        plan = _CHOOSE_ALWAYS
        if chart:
            plan = np.where(HANDS.size > 2, _charted(chart, up, ("stand", "hit")), CHOOSE)
        self._values = self._work_out(root, plan, shoe)
        self._split_plan: Ints | None = None

    def blackjack_chance(self, hand: int) -> float:
        """That the dealer has one, before any peek."""
        if self._up not in (1, 10):
            return 0.0
        hole = 10 - self._up
        left = sum(self._counts) - int(HANDS.size[hand])
        return (self._counts[hole] - int(HANDS.counts[hand, hole])) / left

    def played_chance(self, hand: int) -> float:
        """That the hand gets to be played. Values are to be divided by this."""
        return 1 - self.blackjack_chance(hand) if self._rules.dealer_peeks else 1.0

    def against_blackjack(self, hand: int) -> float:
        """The result of standing, if the dealer has one."""
        if hand != _BLACKJACK:
            return -1.0
        return float(self._rules.blackjack_odds) if self._rules.blackjack_tie == "player" else 0.0

    def insurance(self, hand: int) -> float:
        """Of the most insurance, half the bet."""
        return ((INSURANCE_ODDS + 1) * self.blackjack_chance(hand) - 1) / 2

    def plays(self, hand: int, legal: Container[str], *, from_split: bool = False) -> dict[str, float]:
        """Every legal action but the split."""
        values = {verb: float(self._values[move, hand]) for verb, move in MOVES.items() if verb in legal}
        blackjack = self.blackjack_chance(hand)
        unpeeked = 0.0 if self._rules.dealer_peeks else blackjack
        if hand == _BLACKJACK and not from_split:
            odds = float(self._rules.blackjack_odds)
            values["stand"] = odds * (1 - blackjack) + unpeeked * self.against_blackjack(hand)
        if "surrender" in legal:
            values["surrender"] = -(1 - blackjack) / 2 - unpeeked
        return values

    def split(self, value: int, pairing: int, hands: int) -> float:
        """Into at most so many hands, when `pairing` of the other cards would pair again."""
        root, pair = hand_of(value), hand_of(value, value)
        plan = _ONE_CARD_ONLY if value == 1 else self._plan_after_split()

        def one_hand(gone: int) -> tuple[float, float]:
            shoe = self._shoe.copy()
            shoe[value - 1] -= 1 + gone
            played = self._work_out(root, plan, shoe)[PLAYED]
            return float(played[root]), float(played[pair])

        return split_value(one_hand, sum(self._counts) - 2, pairing, hands)

    def _plan_after_split(self) -> Ints:
        """A split hand is played as the same cards would be unsplit."""
        if self._split_plan is None:
            doubling = _doubling(self._rules.double_on) if self._rules.double_after_split else _TWO_CARDS[:0]
            if self._chart:
                plan = _charted(self._chart, self._up, ("stand", "hit"))
                plan[doubling] = _charted(self._chart, self._up, MOVES)[doubling]
            else:
                stand, hit, double, best = self._values
                plan = np.where(hit > stand, HIT, STAND)
                plan[doubling[double[doubling] > best[doubling]]] = DOUBLE
                if self.plays(_BLACKJACK, ["stand"])["stand"] >= double[_BLACKJACK]:
                    plan[_BLACKJACK] = STAND
            plan[HANDS.size < 2] = HIT
            self._split_plan = plan
        return self._split_plan

    def _work_out(self, root: int, plan: Ints, shoe: Ints) -> Floats:
        return hand_values(HANDS, root, plan, shoe, self._up, self._rules.dealer_peeks, self._recipe)


@cache
def _doubling(double_on: str) -> Ints:
    rules = BlackjackRules(double_on=double_on)
    return np.array([hand for hand in _TWO_CARDS if rules.doubles_on(HANDS.total[hand], HANDS.soft[hand])])


def _charted(chart: Chart, up: int, legal: Container[str]) -> Ints:
    moves = [
        [MOVES[chart.move(total, soft, None, up, legal)] for total in range(22)] for soft in (False, True)
    ]
    plan: Ints = np.array(moves)[HANDS.soft, HANDS.total]
    return plan
