"""What a simulation found. Amounts are in units: the flat bet, or the 1 of a bet ramp."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import Any

from chiplead.core.errors import InvalidInput


@dataclass(frozen=True, slots=True)
class AtCount:
    frequency: float
    bet: float
    mean: float  # for each unit bet
    standard_error: float


@dataclass(frozen=True)
class Result:
    seed: int
    outcomes: Mapping[tuple[int, float], int]  # rounds, by the count and the result for each unit bet
    bets: Mapping[int, float]  # by the count

    @cached_property
    def rounds(self) -> int:
        """Those sat out too."""
        return sum(self.outcomes.values())

    @cached_property
    def nets(self) -> dict[float, float]:
        """The chance of each gain or loss in a round."""
        found: Counter[float] = Counter()
        for (count, result), times in sorted(self.outcomes.items()):
            found[self.bets[count] * result] += times
        return {net: times / self.rounds for net, times in found.items()}

    @cached_property
    def mean(self) -> float:
        return math.fsum(net * chance for net, chance in self.nets.items())

    @cached_property
    def standard_deviation(self) -> float:
        return math.sqrt(math.fsum((net - self.mean) ** 2 * chance for net, chance in self.nets.items()))

    @property
    def standard_error(self) -> float:
        return self.standard_deviation / math.sqrt(self.rounds)

    @property
    def interval(self) -> tuple[float, float]:
        """Of the mean, at 95%."""
        return self.mean - 1.96 * self.standard_error, self.mean + 1.96 * self.standard_error

    @property
    def average_bet(self) -> float:
        return math.fsum(each.frequency * each.bet for each in self.by_count.values())

    @property
    def frequencies(self) -> dict[str, float]:
        """How often a round that is played ends in a "win", a "push" and a "loss"."""
        found: Counter[str] = Counter(win=0, push=0, loss=0)
        for (count, result), times in self.outcomes.items():
            found["win" if result > 0 else "loss" if result else "push"] += times * bool(self.bets[count])
        return {kind: times / (found.total() or 1) for kind, times in found.items()}

    @cached_property
    def by_count(self) -> dict[int, AtCount]:
        found = {}
        for count in sorted({count for count, _ in self.outcomes}):
            here = Result(
                self.seed, {key: n for key, n in self.outcomes.items() if key[0] == count}, {count: 1}
            )
            found[count] = AtCount(
                here.rounds / self.rounds, self.bets[count], here.mean, here.standard_error
            )
        return found

    @property
    def n0(self) -> float | None:
        """The rounds after which the expected gain or loss equals one standard deviation."""
        return (self.standard_deviation / self.mean) ** 2 if self.mean else None

    @property
    def score(self) -> float | None:
        """The gain in 100 rounds on a bankroll of 10,000, bet at the Kelly size; negative for a loss."""
        return math.copysign(1e6 / self.n0, self.mean) if self.n0 else None

    def risk_of_ruin(self, bankroll: float, rounds: int | None = None) -> float:
        """Of losing the bankroll ever, or within so many rounds. It treats play as a Brownian motion."""
        if not 0 < bankroll < math.inf or (rounds is not None and rounds < 1):
            raise InvalidInput("a bankroll and its rounds must be above zero")
        if not self.standard_deviation:
            return float(self.mean < 0 and (rounds is None or -self.mean * rounds >= bankroll))
        exponent = -2 * self.mean * bankroll / self.standard_deviation**2
        if rounds is None:
            return math.exp(min(0, exponent))
        spread, gain = self.standard_deviation * math.sqrt(rounds), self.mean * rounds
        recovered = math.erfc((bankroll - gain) / spread / math.sqrt(2)) / 2
        dipped = math.exp(min(0, exponent + math.log(recovered))) if recovered else 0
        return min(1, NormalDist(gain, spread).cdf(-bankroll) + dipped)

    def to_dict(self) -> dict[str, Any]:
        names = ("rounds", "seed", "mean", "interval", "standard_error", "standard_deviation", "average_bet")
        return {name: getattr(self, name) for name in (*names, "frequencies", "n0", "score")}
