"""The odds of Red Dog, in exact fractions, from the rules that pay it."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import perm

from chiplead.core.cards import ACE, Card
from chiplead.core.chips import Chips
from chiplead.core.errors import InvalidInput
from chiplead.red_dog.rules import RedDogRules
from chiplead.red_dog.settlement import call, settle

_RANKS = range(2, ACE + 1)


@dataclass(frozen=True, slots=True)
class Start:
    """One thing that the first two cards can be."""

    chance: Fraction
    wins: Fraction  # the chance of that, from here
    value: Fraction  # of staying, for each unit bet
    double: bool


@dataclass(frozen=True, slots=True)
class RedDogOdds:
    pair: Start
    consecutive: Start
    spreads: dict[int, Start]

    @property
    def expected_return(self) -> Fraction:
        starts = (self.pair, self.consecutive, *self.spreads.values())
        return sum((start.chance * start.value * (1 + start.double) for start in starts), Fraction())


@lru_cache(maxsize=64)
def red_dog_odds(rules: RedDogRules) -> RedDogOdds:
    """Each spread's chance and value, and whether to double on it."""
    copies, cards = 4 * rules.decks, 52 * rules.decks
    ways: Counter[int] = Counter()
    for first, second in product(_RANKS, repeat=2):
        ways[abs(first - second)] += copies * (copies - (first == second))
    starts = []
    for gap in range(len(_RANKS)):
        shown = [_RANKS[0], _RANKS[gap]]
        wins = value = Fraction()
        for third in _RANKS:
            chance = Fraction(copies - shown.count(third), cards - 2)
            result = settle(rules, [*shown, third], Chips(1))
            wins += chance * (result.outcome not in ("push", "lose"))
            value += chance * int(result.net)
        starts.append(Start(Fraction(ways[gap], perm(cards, 2)), wins, value, gap > 1 and value > 0))
    return RedDogOdds(starts[0], starts[1], dict(enumerate(starts[2:], 1)))


def answers(rules: RedDogRules, first: Card, second: Card) -> dict[str, Fraction]:
    announced = call(rules, first.rank, second.rank)
    if announced.spread is None:
        kind = "a pair" if announced.kind == "pair" else "consecutive"
        raise InvalidInput(f"{first} and {second} are {kind}, so there is nothing to decide")
    value = red_dog_odds(rules).spreads[announced.spread].value
    return {"stay": value, "double": 2 * value}
