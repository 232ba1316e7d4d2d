"""What each stack is worth between hands. Chips are counted in tenths."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from chiplead.odds.hands import Floats

_MOST_MARKS = 8


@dataclass(frozen=True)
class Prospects:
    """The chance at some stacks, and straight lines between them."""

    stacks: Floats
    chances: Floats
    complete: bool = True  # no stack and no bet was passed over, on any hand

    @classmethod
    def at_the_end(cls, target: float) -> "Prospects":
        return cls(np.array([target - 1, target]), np.array([0.0, 1.0]))

    def __call__(self, stacks: Floats) -> Floats:
        return np.interp(stacks, self.stacks, self.chances)

    @cached_property
    def marks(self) -> Floats:
        """The stacks that are worth aiming at, where the chance leaps: the largest leap first."""
        leaps = np.diff(self.chances) * (np.diff(self.stacks) <= 1)
        largest = np.argsort(-leaps, kind="stable")[:_MOST_MARKS]
        return self.stacks[1:][largest[leaps[largest] > 0]]
